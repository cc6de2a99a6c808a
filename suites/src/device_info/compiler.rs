//! What the compiler predefines, and what a kernel sees, agree with the queries.

use super::reading;
use super::value::{Packed, Value};
use crate::support::output::{input, output_of};
use clproof_harness::cl::{Query, Version};
use clproof_harness::{Check, Failure, Kind, Level, Need, Test, TestContext, skip};
use clproof_kernels::device_info::{LIMITS, PREDEFINED};
use opencl_sys::*;
use std::collections::BTreeMap;

/// Room for the text of `predefined.cl`, which lies in constant memory.
const TEXT_SIZE: usize = 4096;
const MACROS: &str = "OpenCL C, Preprocessor Directives and Macros";
const LANGUAGES: [Version; 6] =
    [Version(1, 0), Version(1, 1), Version(1, 2), Version(2, 0), Version(3, 0), Version(3, 1)];

pub fn tests() -> impl Iterator<Item = Test> {
    [
        Test::new("compiler::default_language", MACROS, default_language),
        Test::new("compiler::newest_language", MACROS, newest_language),
        Test::new("compiler::every_language", "OpenCL API, CL_DEVICE_OPENCL_C_ALL_VERSIONS", every_language)
            .level(Level::Full),
        Test::new(
            "compiler::data_model",
            "OpenCL API, CL_DEVICE_ADDRESS_BITS and CL_DEVICE_ENDIAN_LITTLE",
            data_model,
        ),
        Test::new("compiler::single_fp_config", "OpenCL API, CL_DEVICE_SINGLE_FP_CONFIG", single_fp_config),
    ]
    .into_iter()
    .map(|test| test.needs(Need::Compiler))
}

/// The names that `predefined.cl` asks about, each with its expansion if it is a macro.
struct Macros(BTreeMap<String, Option<String>>);

impl Macros {
    fn of(cx: &TestContext<'_>, options: &str) -> Check<Self> {
        if cx.device().max_constant_buffer_size(1)? < TEXT_SIZE as u64 {
            return skip(format!("needs {TEXT_SIZE} bytes of constant memory"));
        }
        let kernel = cx.program(PREDEFINED, options)?.kernel("predefined")?;
        let words =
            output_of(cx, TEXT_SIZE, |out| cx.queue().launch(&kernel, &[out.into()], &[TEXT_SIZE], None))?;
        let text: String =
            words.iter().take_while(|&&word| word != 0).map(|&word| char::from(word as u8)).collect();
        let lines = text.lines().filter_map(|line| line.split_once('='));
        let macros: BTreeMap<_, _> =
            lines.map(|(name, body)| (name.to_owned(), (body != name).then(|| body.to_owned()))).collect();
        let asked: usize = PREDEFINED
            .lines()
            .filter(|line| !line.starts_with('#'))
            .map(|line| line.matches("SHOW(").count())
            .sum();
        cx.ensure(macros.len() == asked, || {
            Failure::new(Kind::WrongData, format!("{asked} lines from a constant string"), macros.len())
        })?;
        Ok(Self(macros))
    }

    fn expansion(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_deref()
    }

    fn expect(&self, cx: &TestContext<'_>, name: &str, wanted: &str, fits: impl Fn(Option<&str>) -> bool) {
        let body = self.expansion(name);
        let actual = || body.map_or("no such macro".to_owned(), |body| format!("the value {body:?}"));
        cx.case(name, || cx.ensure(fits(body), || Failure::new(Kind::WrongFact, wanted, actual())));
    }

    fn expect_number(&self, cx: &TestContext<'_>, name: &str, number: u32) {
        self.expect(cx, name, &number.to_string(), |body| body.and_then(integer) == Some(number));
    }

    /// A macro that is 1 where `query` says so, and otherwise undefined.
    fn expect_flag(&self, cx: &TestContext<'_>, name: &str, defined: bool, query: &str) {
        let wanted = format!("{} by {query}", if defined { "1" } else { "no such macro" });
        self.expect(cx, name, &wanted, |body| body.map(integer) == defined.then_some(Some(1)));
    }

    fn named(&self, prefix: &'static str) -> impl Iterator<Item = &String> {
        self.0.keys().filter(move |name| name.starts_with(prefix))
    }
}

/// The value of an integer constant such as `120` or `(1U)`.
fn integer(body: &str) -> Option<u32> {
    body.trim_matches(['(', ')', ' ']).trim_end_matches(['u', 'U', 'l', 'L']).parse().ok()
}

fn macro_value(Version(major, minor): Version) -> u32 {
    100 * major + 10 * minor
}

/// The versions of OpenCL C that the device says it compiles, oldest first.
pub fn languages(cx: &TestContext<'_>) -> Vec<Version> {
    let facts = reading::facts(cx.device());
    let versions = |query| {
        Some(
            facts
                .value(query)?
                .elements()
                .iter()
                .filter_map(Value::version)
                .map(Packed::release)
                .collect::<Vec<_>>(),
        )
    };
    let listed = versions("CL_DEVICE_OPENCL_C_ALL_VERSIONS").unwrap_or_default();
    let named = versions("CL_DEVICE_OPENCL_C_VERSION")
        .and_then(|named| named.first().copied())
        .unwrap_or(Version(1, 0));
    let implied = |version: Version| version <= named.min(Version(1, 2)) || version == named;
    LANGUAGES.into_iter().filter(|&version| listed.contains(&version) || implied(version)).collect()
}

fn default_language(cx: &TestContext<'_>) -> Check {
    let language = languages(cx).into_iter().rfind(|version| version.0 == 1).unwrap_or(Version(1, 0));
    cx.case("no -cl-std", || expect_core_macros(cx, &Macros::of(cx, "")?, language));
    Ok(())
}

fn newest_language(cx: &TestContext<'_>) -> Check {
    let language = languages(cx).pop().unwrap_or(Version(1, 0));
    let options = if language.0 == 1 { String::new() } else { format!("-cl-std=CL{language}") };
    let macros = Macros::of(cx, &options)?;
    if !options.is_empty() {
        cx.case(&options, || expect_core_macros(cx, &macros, language));
    }
    let extensions = cx.device().extensions()?;
    cx.case(format!("OpenCL C {language}"), || {
        for name in macros.named("cl_") {
            let reported = extensions.contains(name);
            let wanted =
                format!("{} by CL_DEVICE_EXTENSIONS", if reported { "a macro" } else { "no such macro" });
            macros.expect(cx, name, &wanted, |body| body.is_some() == reported);
        }
        // Older versions of the language may define feature macros or not.
        const FEATURES: &str = "CL_DEVICE_OPENCL_C_FEATURES";
        if let Some(features) = reading::facts(cx.device()).names(FEATURES).filter(|_| language.0 >= 3) {
            macros
                .named("__opencl_c_")
                .for_each(|name| macros.expect_flag(cx, name, features.contains(name), FEATURES));
        }
        Ok(())
    });
    Ok(())
}

fn every_language(cx: &TestContext<'_>) -> Check {
    // There is no -cl-std=CL1.0.
    let selectable: Vec<_> = languages(cx).into_iter().filter(|&version| version > Version(1, 0)).collect();
    if selectable.is_empty() || cx.device().version()? < Version(1, 1) {
        return skip("OpenCL 1.0 has no -cl-std");
    }
    for language in selectable {
        let options = format!("-cl-std=CL{language}");
        cx.case(&options, || expect_core_macros(cx, &Macros::of(cx, &options)?, language));
    }
    Ok(())
}

fn expect_core_macros(cx: &TestContext<'_>, macros: &Macros, language: Version) -> Check {
    let device = cx.device();
    match device.version()? {
        version if version <= Version(2, 0) => {
            macros.expect_number(cx, "__OPENCL_VERSION__", macro_value(version))
        }
        _ => macros
            .expect(cx, "__OPENCL_VERSION__", "more than 200", |body| body.and_then(integer) > Some(200)),
    }
    if language >= Version(1, 2) {
        macros.expect_number(cx, "__OPENCL_C_VERSION__", macro_value(language));
    }
    for known in LANGUAGES.into_iter().filter(|&known| known <= language && language >= Version(1, 1)) {
        macros.expect_number(cx, &format!("CL_VERSION_{}_{}", known.0, known.1), macro_value(known));
    }
    macros.expect_flag(
        cx,
        "__ENDIAN_LITTLE__",
        device.scalar::<u32>(CL_DEVICE_ENDIAN_LITTLE)? != 0,
        "CL_DEVICE_ENDIAN_LITTLE",
    );
    macros.expect_flag(
        cx,
        "__IMAGE_SUPPORT__",
        device.scalar::<u32>(CL_DEVICE_IMAGE_SUPPORT)? != 0,
        "CL_DEVICE_IMAGE_SUPPORT",
    );
    macros.expect_flag(cx, "__FAST_RELAXED_MATH__", false, "the build options");
    Ok(())
}

fn data_model(cx: &TestContext<'_>) -> Check {
    let kernel = cx.program(LIMITS, "")?.kernel("data_model")?;
    let seen = output_of(cx, 3, |out| cx.queue().launch(&kernel, &[out.into()], &[1], None))?;
    let bits: u32 = cx.device().scalar(CL_DEVICE_ADDRESS_BITS)?;
    cx.case("CL_DEVICE_ADDRESS_BITS", || {
        cx.expect_eq("bits of a global pointer in a kernel", bits, seen[0])?;
        cx.expect_eq("bits of size_t in a kernel", bits, seen[1])
    });
    let little = cx.device().scalar::<u32>(CL_DEVICE_ENDIAN_LITTLE)? != 0;
    cx.expect_eq("CL_DEVICE_ENDIAN_LITTLE, a kernel stores the low byte first", little, seen[2] == 1)
}

/// Multiplication is correctly rounded on every device, so each claimed capability fixes some products.
fn single_fp_config(cx: &TestContext<'_>) -> Check {
    const SUBNORMAL: f32 = f32::MIN_POSITIVE / 1024.0;
    let products = [
        ("any configuration", 0, 3.0, -0.25),
        ("CL_FP_DENORM", CL_FP_DENORM, f32::MIN_POSITIVE, 0.5),
        ("CL_FP_DENORM", CL_FP_DENORM, SUBNORMAL, 4096.0),
        ("CL_FP_INF_NAN", CL_FP_INF_NAN, f32::INFINITY, -2.0),
        ("CL_FP_INF_NAN", CL_FP_INF_NAN, f32::INFINITY, 0.0),
        // Both products lie halfway between two floats: the even one is above the first and below the second.
        ("CL_FP_ROUND_TO_NEAREST", CL_FP_ROUND_TO_NEAREST, 1.0 + f32::EPSILON, 1.5),
        ("CL_FP_ROUND_TO_NEAREST", CL_FP_ROUND_TO_NEAREST, 1.0 + 3.0 * f32::EPSILON, 1.5),
    ];
    let config: u64 = cx.device().scalar(CL_DEVICE_SINGLE_FP_CONFIG)?;
    let kernel = cx.program(LIMITS, "")?.kernel("multiply")?;
    let pairs =
        input(cx, products.map(|(_, _, a, b): (_, _, f32, f32)| [a.to_bits(), b.to_bits()]).as_flattened())?;
    let count = products.len();
    let results = output_of(cx, count, |out| {
        cx.queue().launch(&kernel, &[(&pairs).into(), out.into()], &[count], None)
    })?;
    for ((name, needed, a, b), result) in products.into_iter().zip(results) {
        let (expected, actual) = (a * b, f32::from_bits(result));
        if config & needed == needed {
            cx.case(format!("{name}, {a:e} * {b:e}"), || {
                let same = expected.to_bits() == result || expected.is_nan() && actual.is_nan();
                cx.ensure(same, || {
                    Failure::new(Kind::WrongData, format!("{expected:e}"), format!("{actual:e}"))
                })
            });
        }
    }
    Ok(())
}
