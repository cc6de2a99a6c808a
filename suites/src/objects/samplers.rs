//! What samplers say of themselves. How they sample is for the suite `images`.

use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::names::{BOOLEANS, SAMPLER_MODES, SAMPLER_PROPERTIES};
use clproof_harness::cl::Sampler;
use clproof_harness::{Check, Need, Test, TestContext};
use opencl_sys::*;

/// Normalized coordinates, the addressing mode and the filter mode.
type Modes = (bool, u32, u32);

const DEFAULTS: Modes = (true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);

pub fn tests() -> Vec<Test> {
    let rule =
        "OpenCL API, clGetSamplerInfo: a sampler has the modes that it was created with, or the defaults";
    vec![
        Test::new("sampler::arguments", rule, from_arguments).needs(Need::Version(1, 1)).needs(Need::Images),
        Test::new("sampler::property_list", rule, from_list).needs(Need::Version(2, 0)).needs(Need::Images),
    ]
}

fn valid_modes() -> Vec<Modes> {
    let any = [CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP];
    let addressing = any.iter().flat_map(|&mode| [(false, mode), (true, mode)]);
    addressing
        .chain([(true, CL_ADDRESS_REPEAT), (true, CL_ADDRESS_MIRRORED_REPEAT)])
        .flat_map(|(normalized, mode)| {
            [CL_FILTER_NEAREST, CL_FILTER_LINEAR].map(|filter| (normalized, mode, filter))
        })
        .collect()
}

fn expect_sampler(
    cx: &TestContext,
    sampler: &Sampler,
    (normalized, addressing, filter): Modes,
    list: &[u64],
) -> Check {
    let answers = Answers::of(cx, sampler);
    answers.handles(named!(CL_SAMPLER_CONTEXT), "its context", &[cx.address()]);
    answers.named(named!(CL_SAMPLER_NORMALIZED_COORDS), BOOLEANS, u32::from(normalized));
    answers.named(named!(CL_SAMPLER_ADDRESSING_MODE), SAMPLER_MODES, addressing);
    answers.named(named!(CL_SAMPLER_FILTER_MODE), SAMPLER_MODES, filter);
    if cx.has(Need::Version(3, 0))? {
        answers.array(named!(CL_SAMPLER_PROPERTIES), list);
    }
    Ok(())
}

fn from_arguments(cx: &TestContext) -> Check {
    for modes @ (normalized, addressing, filter) in valid_modes() {
        cx.case(
            format_args!(
                "normalized {normalized}, addressing {}, filter {}",
                SAMPLER_MODES.of(addressing),
                SAMPLER_MODES.of(filter)
            ),
            || expect_sampler(cx, &cx.sampler(normalized, addressing, filter)?, modes, &[]),
        );
    }
    Ok(())
}

fn from_list(cx: &TestContext) -> Check {
    cx.case("properties NULL", || expect_sampler(cx, &cx.sampler_with_properties(None)?, DEFAULTS, &[]));
    let mut lists = vec![(DEFAULTS, Vec::new())];
    for modes @ (normalized, addressing, filter) in valid_modes() {
        let all = [
            (CL_SAMPLER_FILTER_MODE, filter, DEFAULTS.2),
            (CL_SAMPLER_NORMALIZED_COORDS, normalized.into(), DEFAULTS.0.into()),
            (CL_SAMPLER_ADDRESSING_MODE, addressing, DEFAULTS.1),
        ];
        let entry = |(name, value, _): &(u32, u32, u32)| [u64::from(*name), u64::from(*value)];
        lists.push((modes, all.iter().flat_map(entry).collect()));
        lists.push((
            modes,
            all.iter().rev().filter(|(_, value, default)| value != default).flat_map(entry).collect(),
        ));
    }
    for (modes, list) in lists {
        let pair = |pair: &[u64]| format!("{} {}", SAMPLER_PROPERTIES.of(pair[0]), SAMPLER_MODES.of(pair[1]));
        cx.case(format_args!("properties [{}]", Vec::from_iter(list.chunks(2).map(pair)).join(", ")), || {
            expect_sampler(cx, &cx.sampler_with_properties(Some(&list))?, modes, &[&list[..], &[0]].concat())
        });
    }
    Ok(())
}
