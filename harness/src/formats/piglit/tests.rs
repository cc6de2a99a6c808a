use super::*;
use crate::engine::Scalar;
use crate::engine::model::Given;
use crate::engine::number::show;
use crate::engine::values::Values;
use proptest::prelude::*;

const SAMPLE: &str = "[config]\nkernel_name: k # the default\nclc_version_min: 11\nglobal_size: 4 2 0\ndimensions: 2\n\
    [test]\nlocal_size: NULL\narg_out: 0 buffer float3[2] repeat 0x1p-1 \\\n -inf tolerance 2 ulp\n\
    arg_in: 0 buffer uchar[32] random\narg_in: 2 char2 010 255\narg_in: 1 int4 NULL\n\
    [test]\nname: second\nkernel_name: other\ndimensions: 1\nexpect_test_fail: true\n\
    [program source]\n#define A\n";

fn program_test(text: &str) -> Result<KernelTest, Mistake> {
    read(Path::new("t.program_test"), text, false)
}

#[test]
fn sections_inherit_and_arguments_find_their_places() {
    let test = program_test(SAMPLE).unwrap();
    assert_eq!((test.sources[0].text(), test.piglit.unwrap().least), ("#define A\n", Some(Version(1, 1))));
    let [first, second] = [0, 1].map(|at| test.cases[at].dispatches().next().unwrap());
    assert_eq!((first.kernel.as_deref(), &first.range), (Some("k"), &NdRange::free(&[4, 2])));
    assert_eq!(
        (second.kernel.as_deref(), &second.range.local, test.cases[1].must_differ),
        (Some("other"), &Some(vec![1]), true)
    );
    let given: Vec<_> = first.arguments.iter().map(|argument| &argument.given).collect();
    let [Given::Object { index, .. }, Given::Local(local), Given::Value(value)] = given[..] else {
        panic!("{given:?}")
    };
    let memory = &test.cases[0].objects[*index].contents;
    assert_eq!((memory.data.len(), memory.tolerance.ulp, local.size()), (1, Some(2.0), 16));
    assert_eq!(memory.expect[0].values, Values::List(vec![0x3f00_0000, 0xff80_0000]));
    assert_eq!(value.data[0].values, Values::List(vec![8, 0xff]));
}

#[test]
fn only_a_comment_with_a_config_section_is_a_configuration() {
    assert!(has_config("// a\n/*!\n [config] # b\n!*/") && !has_config("/*! \\brief a kernel */"));
    let mistake = read(Path::new("t.cl"), "// a\n/*!\n[config]\nnmae: b\n!*/", true).unwrap_err();
    assert_eq!(mistake, Mistake::new(4, "unknown key `nmae` in [config]"));
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    for (fourth, line, cause) in [
        ("global: 1 1 1", 4, "unknown key `global` in [test]"),
        ("[tset]", 4, "unknown section"),
        ("dimensions: 4", 4, "1, 2 or 3"),
        ("arg_in: 0 int2 1", 4, "expected 2 values"),
        ("arg_in: 0 int 1.5", 4, "not an integer"),
        ("arg_in: 0 long 99999999999999999999", 4, "out of range"),
        ("arg_in: 0 buffer int[999999999] random", 4, "more than 1 GiB"),
        ("arg_in: 0 sampler filter_mode LINEAR", 4, "expected normalized_coords"),
        (
            "arg_in: 0 image char random image_type 2d image_width 1 image_height 1 \\\n image_channel_order RG image_channel_data_type FLOAT",
            4,
            "has 8 bytes, and char has 1",
        ),
        ("arg_out: 0 int 1", 4, "takes a buffer"),
        ("arg_out: 0 buffer int[1] 1 tolerance 1 ulp", 4, "floating-point type"),
        ("arg_in: 1 int 1", 3, "argument 0 is missing"),
        ("arg_in: 0 buffer int[1] 1\narg_out: 0 buffer int[2] 1 1", 3, "differ in kind or size"),
        ("global_size: 0 0 0", 3, "from 1 up"),
    ] {
        let mistake =
            program_test(&format!("[config]\nkernel_name: k\n[test]\n{fourth}\n[program source]\nx"))
                .unwrap_err();
        assert!(mistake.line == line && mistake.cause.contains(cause), "{fourth}: {mistake:?}");
    }
    let missing = program_test("[config]\nprogram_source_file: absent.cl").unwrap_err();
    assert!(missing.line == 2 && missing.cause.contains("absent.cl: No such file"));
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn values_read_back_however_they_are_spaced(
        scalar in prop::sample::select(Scalar::ALL),
        bits in prop::collection::vec(any::<u64>(), 1..9),
        gap in "[ \t]{1,3}| \\\\ ?(#[a-z ]{0,5})?\n",
        is_loud: bool,
    ) {
        let bits: Vec<_> = bits.iter().map(|&bits| scalar.wrap(bits.into())).collect();
        prop_assume!(!bits.iter().any(|&bits| scalar.real(bits).is_nan()));
        let values: Vec<_> = bits.iter().map(|&bits| show(scalar, bits)).collect();
        let (name, count) = (scalar.name(), bits.len());
        let text = format!("[config]\nkernel_name: k\n[test]\narg_in: 0 buffer {name}[{count}]{gap}{}\n[program source]\nx", values.join(&gap));
        let test = program_test(&if is_loud { text.to_uppercase() } else { text }).unwrap();
        let memory = &test.cases[0].objects[0].contents;
        prop_assert_eq!(&memory.data[0].values, &Values::List(bits));
    }

    #[test]
    fn damage_gives_a_mistake_or_a_test_that_can_run(
        at in 0..SAMPLE.len(), cut in 0..3_usize, text in "[-0-9a-z:#\\\\ \n\\[\\]]{0,3}|9{5,25}",
    ) {
        let damaged = format!("{}{text}{}", &SAMPLE[..at], SAMPLE.get(at + cut..).unwrap_or_default());
        match program_test(&damaged) {
            Err(mistake) => prop_assert!((1..=damaged.lines().count()).contains(&mistake.line)),
            Ok(test) => for memory in test.cases.iter().flat_map(|case| &case.objects).map(|object| &object.contents) {
                prop_assert!(memory.data.iter().chain(&memory.expect).all(|part| part.end() == memory.size()));
            },
        }
    }
}
