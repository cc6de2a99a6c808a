//! The table and its rules, tried on devices that exist only as data.

use super::facts::{Fact, Facts};
use super::layout::Layout;
use super::table::{Row, SOURCE, TABLE, Table};
use super::value::{Packed, Value};
use super::{judge, report};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde_yaml::Value as Yaml;
use std::collections::{BTreeMap, HashSet};

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

type Answers = BTreeMap<String, Yaml>;

#[derive(Deserialize)]
struct Device {
    name: String,
    like: Option<String>,
    answers: Answers,
    minimums: Answers,
}

fn devices() -> Vec<Device> {
    serde_yaml::from_str(include_str!("least_devices.yaml")).unwrap()
}

/// A device's answers, with those of `changes` in place of its own.
fn answers(name: &str, changes: &str) -> Answers {
    let device = devices().into_iter().find(|device| device.name == name).unwrap();
    let mut all = device.like.map_or_else(Answers::new, |like| answers(&like, "{}"));
    all.extend(device.answers.into_iter().chain(device.minimums));
    all.extend(serde_yaml::from_str::<Answers>(changes).unwrap());
    all
}

fn encode(layout: &Layout, answer: Option<&Yaml>) -> Vec<u8> {
    match (layout, answer, layout.size()) {
        (Layout::Array(element), list, _) => list
            .and_then(Yaml::as_sequence)
            .into_iter()
            .flatten()
            .flat_map(|one| encode(element, Some(one)))
            .collect(),
        (_, None, size) => vec![0; size.unwrap_or(1)],
        (_, Some(Yaml::String(text)), None) => [text.as_bytes(), &[0]].concat(),
        (_, Some(Yaml::String(text)), Some(size)) => {
            let (name, version) = text.rsplit_once(' ').unwrap();
            [&Packed::parse(version).unwrap().0.to_ne_bytes(), name.as_bytes(), &[0; 64]].concat()[..size]
                .to_vec()
        }
        (_, Some(number), Some(4)) => (number.as_u64().unwrap() as u32).to_ne_bytes().to_vec(),
        (_, Some(number), _) => number.as_u64().unwrap().to_ne_bytes().to_vec(),
    }
}

/// Every failure that the table finds in a device.
fn failures(answers: &Answers) -> Vec<String> {
    let facts = Facts::new(|row| row.layout.decode(&encode(&row.layout, answers.get(&row.name))));
    let of_row = |row: &Row| {
        let failures = match facts.get(&row.name) {
            Fact::Known(decoded) => judge::answer(&facts, row, &decoded).failures,
            Fact::Broken(failure) => vec![failure],
            Fact::Absent | Fact::Undecided => Vec::new(),
        };
        failures.into_iter().map(|failure| failure.input(&row.name)).collect::<Vec<_>>()
    };
    let groups = TABLE.agreements.iter().filter(|group| facts.holds(Some(&group.when)));
    let disagreements = groups.flat_map(|group| judge::rules(&facts, &group.must, &group.should).failures);
    TABLE.rows().flat_map(of_row).chain(disagreements).map(|failure| failure.to_string()).collect()
}

#[test]
fn the_least_devices_pass_and_one_less_fails() {
    for Device { name, minimums, .. } in devices() {
        assert_eq!(failures(&answers(&name, "{}")), [""; 0], "{name}");
        for (query, least) in minimums {
            let found = failures(&answers(&name, &format!("{query}: {}", least.as_u64().unwrap() - 1)));
            assert!(found.iter().any(|failure| failure.starts_with(&query)), "{name}, {query}: {found:?}");
        }
    }
}

#[test]
fn a_custom_device_need_not_reach_the_minimums() {
    let changes = "{CL_DEVICE_TYPE: 16, CL_DEVICE_LOCAL_MEM_TYPE: 0, CL_DEVICE_LOCAL_MEM_SIZE: 0, CL_DEVICE_EXTENSIONS: '',
        CL_DEVICE_COMPILER_AVAILABLE: 0, CL_DEVICE_OPENCL_C_VERSION: '', CL_DEVICE_SINGLE_FP_CONFIG: 0}";
    assert_eq!(failures(&answers("full 1.2", changes)), [""; 0]);
}

#[test]
fn one_wrong_answer_gives_one_failure_that_names_it() {
    for (change, message) in [
        (
            "CL_DEVICE_LOCAL_MEM_SIZE: 16384",
            "CL_DEVICE_LOCAL_MEM_SIZE: expected at least 32768 (given full and 1.1+), got 16384",
        ),
        ("CL_DEVICE_AVAILABLE: 2", "expected CL_TRUE or CL_FALSE, got 0x2"),
        ("CL_DEVICE_SINGLE_FP_CONFIG: 0x106", "expected only bits that the specification defines, got 0x100"),
        ("CL_DEVICE_SINGLE_FP_CONFIG: 4", "got CL_DEVICE_SINGLE_FP_CONFIG without CL_FP_INF_NAN"),
        ("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: 3", "expected a value that the specification defines, got 0x3"),
        ("CL_DEVICE_TYPE: 6", "got CL_DEVICE_TYPE = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU"),
        (
            "CL_DEVICE_NAME: \"a\\0b\"",
            "expected a size of 2 bytes, that of the string and its terminator, got 4 bytes",
        ),
        ("CL_DEVICE_VERSION: OpenCL3.0", "CL_DEVICE_VERSION: expected text of the form"),
        ("CL_DEVICE_MAX_WORK_ITEM_SIZES: [1, 1]", "got CL_DEVICE_MAX_WORK_ITEM_SIZES = [1, 1]"),
        ("CL_DEVICE_MAX_WORK_ITEM_SIZES: [1, 1, 0]", "expected at least 1, got [1, 1, 0]"),
        (
            "CL_DEVICE_MAX_PIPE_ARGS: 16",
            "expected `it == 0` (given not pipes), got CL_DEVICE_MAX_PIPE_ARGS = 16",
        ),
        (
            "CL_DEVICE_NUMERIC_VERSION: 0xC01000",
            "got CL_DEVICE_NUMERIC_VERSION = 3.1.0; CL_DEVICE_VERSION = OpenCL 3.0 ",
        ),
        ("CL_DEVICE_ILS_WITH_VERSION: [SPIR-V 1.2]", "got CL_DEVICE_IL_VERSION without SPIR-V_1.2"),
        ("CL_DEVICE_BUILT_IN_KERNELS: a;b", "got CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION without a b"),
        (
            "CL_DEVICE_OPENCL_C_FEATURES: [__opencl_c_int64 1.0, __opencl_c_acme 1.0]",
            "including [__opencl_c_int64 1.0.0]",
        ),
        ("CL_DEVICE_MAX_NUM_SUB_GROUPS: 1", "without __opencl_c_subgroups; CL_DEVICE_MAX_NUM_SUB_GROUPS = 1"),
        (
            "CL_DEVICE_OPENCL_C_FEATURES: [__opencl_c_int64 3.0, __opencl_c_pipes 3.0]",
            "CL_DEVICE_PIPE_SUPPORT = CL_FALSE",
        ),
    ] {
        let found = failures(&answers("full 3.0", change));
        assert!(matches!(&found[..], [only] if only.contains(message)), "{change}: {found:?}");
    }
}

#[test]
fn the_table_has_no_repeats_and_no_gap_in_the_core_queries() {
    serde_yaml::from_str::<Yaml>(SOURCE).expect("no map repeats a key");
    let (mut ids, mut names) = (HashSet::new(), HashSet::new());
    for row in TABLE.rows() {
        assert!(ids.insert(row.id) && names.insert(&row.name), "{}", row.name);
    }
    for id in (0x0900..=0x0909).chain(0x1000..=0x1077) {
        assert!(ids.contains(&id), "{id:#x}");
    }
}

#[test]
fn a_mistake_in_the_table_is_named() {
    for (right, wrong, message) in [
        ("it <= CL_DEVICE_GLOBAL_MEM_SIZE", "it <= CL_DEVICE_GLOBAL_SIZE", "no query CL_DEVICE_GLOBAL_SIZE"),
        ("it has CL_EXEC_KERNEL", "it has CL_EXEC", "has no member CL_EXEC"),
        ("it == 32 or it == 64", "it = 32", "CL_DEVICE_ADDRESS_BITS: cannot read \"it = 32\""),
        ("if cl_khr_subgroups then it", "if cl_khr_subgroups it", "has no `then`"),
        ("zero_unless: pipes", "zero_unless: pipe", "cannot read \"pipe\""),
        ("type: luid", "type: \"string[]\"", "string has no size"),
        ("unit: MHz", "units: MHz", "unknown field `units`"),
    ] {
        let problem = Table::parse(&SOURCE.replace(right, wrong)).err().unwrap();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn structures_have_the_sizes_of_the_headers() {
    let element = |name| match &TABLE.row(name).layout {
        Layout::Array(element) => element.size(),
        other => other.size(),
    };
    assert_eq!(element("CL_DEVICE_PCI_BUS_INFO_KHR"), Some(16));
    assert_eq!(element("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT"), Some(24));
    assert_eq!(element("CL_DEVICE_EXTENSIONS_WITH_VERSION"), Some(68));
    assert_eq!(element("CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL"), Some(88));
}

#[test]
fn an_integer_of_the_wrong_width_is_flawed_but_read() {
    let decoded = TABLE.row("CL_DEVICE_LOCAL_MEM_SIZE").layout.decode(&7u32.to_ne_bytes()).unwrap();
    assert_eq!(decoded.value, Value::Number(7));
    assert_eq!(decoded.flaws[0].to_string(), "expected a size of 8 bytes, got 4 bytes");
}

#[test]
fn facts_are_shown_with_their_units() {
    assert_eq!(report::lines(&Value::Number(65536), Some("bytes")), ["65536 bytes (64.00 KiB)"]);
    assert_eq!(report::lines(&Value::Number(0x10de), Some("hex")), ["0x10de"]);
    assert_eq!(report::lines(&Value::List(Vec::new()), None), ["(none)"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_are_decoded_or_refused_and_shown_harmlessly(noise in prop::collection::vec(any::<u8>(), 176), length in 0..=176usize) {
        for row in TABLE.rows() {
            let bytes = &noise[..row.layout.size().unwrap_or(length)];
            prop_assert!(row.layout.size().is_none() || row.layout.decode(&bytes[1..]).is_err());
            if let Ok(decoded) = row.layout.decode(bytes) {
                let shown = report::lines(&decoded.value, row.unit.as_deref()).concat() + &decoded.value.to_json().to_string();
                prop_assert!(!shown.contains(char::is_control), "{}", row.name);
            }
        }
    }

    #[test]
    fn versions_survive_packing_and_text(major in 0..1024u32, minor in 0..1024u32, patch in 0..4096u32) {
        let text = format!("{major}.{minor}.{patch}");
        prop_assert_eq!(Packed::parse(&text).map(|version| version.to_string()), Some(text));
    }
}
