//! Hands libFuzzer's inputs to the parser that the variable `PARSER` names.

#![no_main]

use clproof_cpu::{Combination, Mix};
use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names one"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| match PARSER.as_str() {
    "mixes" => mix(&String::from_utf8_lossy(input)),
    parser => clproof_harness::parse_as(parser, input),
});

fn mix(text: &str) {
    if let Ok(mix) = text.parse::<Mix>() {
        assert_eq!(mix.to_string().parse::<Mix>().map(|again| again.terms().len()), Ok(mix.terms().len()));
        let _ = Combination::new(&mix);
    }
}
