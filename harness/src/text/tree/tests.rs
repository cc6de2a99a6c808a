use super::*;
use proptest::prelude::*;

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Sample {
    fail_fast: bool,
    name: Vec<String>,
}

const BOTH: [Syntax; 2] = [Syntax::Tests, Syntax::Settings];

fn read(yaml: &str, syntax: Syntax) -> Result<Vec<Sample>, String> {
    Ok(parse(yaml, syntax)?.expect("it is not empty").deserialize()?)
}

#[test]
fn a_mistake_names_its_own_line() {
    for (yaml, cause) in [
        ("fail_fast: true\nname: a\n\nNAME: b\n", "the key `name` is repeated from line 2 at line 4"),
        ("fail_fast: true\nnmae: a\n", "unknown key `nmae`, expected one of fail_fast, name at line 2"),
        ("name: a\n", "missing field `fail_fast` at line 1"),
        ("name: a\nfail_fast: 7", "true or false at line 2"),
        ("name: a\nfail_fast: *b", "at line 2"),
        ("name: a\n<<: 7", "or a list of such at line 2"),
        ("name: a\nfail_fast: '\x07'", "at line 2"),
        ("name: a\n---\nname: b", "at line 3"),
    ] {
        for syntax in BOTH {
            let error = read(yaml, syntax).unwrap_err();
            assert!(error.contains(cause), "{syntax:?}: {error}");
        }
    }
}

#[test]
fn own_keys_outrank_merged_ones_and_earlier_maps_later_ones() {
    let yaml = "- &a { name: a, fail_fast: no }\n- &b { Name: b, <<: *a }\n- { <<: [*b, { name: c }], fail-fast: yes }";
    for syntax in BOTH {
        let read = read(yaml, syntax).unwrap();
        let read: Vec<_> = read.iter().map(|own| (own.name[0].as_str(), own.fail_fast)).collect();
        assert_eq!(read, [("a", false), ("b", false), ("b", true)]);
    }
}

#[test]
fn depth_aliases_and_merges_past_the_limits_are_refused() {
    let keys: String = (0..2000).map(|at| format!("k{at}: 1,")).collect();
    for (yaml, cause) in [
        (format!("name: a\nfail_fast: {}", "[".repeat(1 << 20)), "32 deep at line 2"),
        (format!("name: [&a {}{}]", "x".repeat(100_000), ",*a".repeat(700)), "64 MiB at line 1"),
        (format!("- &a {{{keys}}}\n- [{}]", "{<<: *a},".repeat(500)), "64 MiB at line 2"),
    ] {
        for syntax in BOTH {
            assert!(read(&yaml, syntax).unwrap_err().contains(cause), "{cause}");
        }
    }
}

#[test]
fn settings_need_not_indent_within_brackets_or_quotes() {
    let read = read("name: [\na, 'b\nc'\n]\nfail_fast: true", Syntax::Settings).unwrap();
    assert_eq!(read[0].name, ["a", "b c"]);
}

#[test]
fn a_block_may_end_the_file_without_a_line_break() {
    for (block, text) in [("|\n a", "a"), ("|\n a\n", "a\n"), (">-\n a", "a"), ("|\n a\n# b", "a\n")] {
        assert_eq!(read(&format!("fail_fast: no\nname: {block}"), Syntax::Settings).unwrap()[0].name, [text]);
    }
}

#[test]
fn a_tag_may_stand_right_before_a_comma() {
    assert_eq!(read("fail_fast: no\nname: [!a, b]", Syntax::Settings).unwrap()[0].name, ["", "b"]);
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn every_way_of_saving_reads_alike(
        mark in "\u{feff}?", key in "[fF]ai[lL][-_][fF]as[tT]", end in "(\r?\n){1,3}", name in "[a-zA-Z]{1,8}",
    ) {
        let yaml = format!("{mark}{key}: true{end}Name: {name}{end}");
        for syntax in BOTH {
            prop_assert_eq!(read(&yaml, syntax), Ok(vec![Sample { fail_fast: true, name: vec![name.clone()] }]));
        }
    }
}
