//! Checking a kernel under Oclgrind, which interprets it and sees each access.
//!
//! Programs are not optimised, since most of Oclgrind's own defects are in what its optimiser makes.

mod finding;
mod reads;
mod unwritten;

pub(super) use finding::Finding;

use super::comparison::Comparison;
use super::observe::{Ending, observe};
use super::variants::{
    Text, with_addressing, with_prelude, with_sources, with_sub_buffers_apart, without_options,
};
use crate::engine::kept::Outputs;
use crate::engine::model::{Checking, KernelTest};
use crate::engine::object::{Object, ObjectKind};
use crate::engine::{Source, UNOPTIMISED};
use crate::run::task_runner::{Exchange, TaskRunner};
use crate::{Error, Kind, Selection, Target, byte_size};
use clproof_reference::types::Vector;
use opencl_sys::{CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_NONE, CL_FILTER_NEAREST};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const REPORT: &str = include_str!("report.cl");
const LIBRARY: &str = "liboclgrind-rt-icd.so";
/// Its check for races takes some 40 bytes for each.
const MAX_BYTES: usize = 64 << 20;
const SANITISERS: &str = "signed-integer-overflow,integer-divide-by-zero,float-cast-overflow";

/// Its limits are raised past those of any device.
const SETTINGS: [(&str, &str); 5] = [
    ("OCLGRIND_GLOBAL_MEM_SIZE", "1073741824"),
    ("OCLGRIND_CONSTANT_MEM_SIZE", "67108864"),
    ("OCLGRIND_LOCAL_MEM_SIZE", "4194304"),
    ("OCLGRIND_MAX_WGSIZE", "8192"),
    ("OCLGRIND_MAX_ERRORS", "5000"),
];

/// What the checker makes of a test.
pub(super) enum Checked {
    Mistakes(Vec<Finding>),
    /// It ran every check to the end, and gave this.
    Clean(Ending),
    /// The same, but for an operation with an unspecified value, which is either dropped or happens to be the expected one.
    Dropped(Ending, Finding),
    /// Why it could not check all, as a sentence.
    Unchecked(String),
}

/// Oclgrind with one set of its plug-ins.
struct Pass {
    runner: TaskRunner,
    log: PathBuf,
}

pub(super) struct Checker {
    accesses: Pass,
    plain: Pass,
    library: Source,
    _exchange: Exchange,
}

/// The library of the `oclgrind` on `PATH`, or else one in the usual places.
pub(super) fn installed() -> Option<PathBuf> {
    let programs = std::env::var_os("PATH").unwrap_or_default();
    let own = std::env::split_paths(&programs)
        .filter(|folder| folder.join("oclgrind").exists())
        .map(|folder| folder.join(".."));
    let folders = own
        .chain(["/usr", "/usr/local"].map(PathBuf::from))
        .flat_map(|prefix| ["lib/oclgrind", "lib", "lib64"].map(|own| prefix.join(own)));
    folders.map(|folder| folder.join(LIBRARY)).find(|path| crate::host::system::IS_LINUX && path.exists())
}

impl Pass {
    fn new(target: &Target, exchange: &Exchange, plug_in: &str) -> Self {
        let log = exchange.path(&format!("{plug_in}.log"));
        let mut variables =
            BTreeMap::from_iter(SETTINGS.map(|(name, value)| (name.to_owned(), value.to_owned())));
        variables.insert("OCLGRIND_LOG".into(), log.display().to_string());
        for name in ["DATA_RACES", "UNINITIALIZED", "QUICK", "INTERACTIVE"] {
            variables.insert(format!("OCLGRIND_{name}"), u8::from(name == plug_in).to_string());
        }
        // One thread takes the groups in the same order every time.
        variables.insert("OCLGRIND_NUM_THREADS".into(), "1".into());
        Self { runner: TaskRunner::new(target.clone(), variables), log }
    }

    /// With the mistakes that it logged, and what it could not do.
    fn run(&mut self, test: &KernelTest) -> Result<(Ending, Vec<Finding>, Option<String>), Error> {
        let ending = observe(&mut self.runner, test)?;
        let log = std::fs::read(&self.log).unwrap_or_default();
        // Each process starts the log afresh, and has its own count of messages.
        if !log.is_empty() {
            self.runner.restart();
            let _ = std::fs::remove_file(&self.log);
        }
        let (findings, trouble) = Finding::all_in(&String::from_utf8_lossy(&log));
        Ok((ending, findings, trouble))
    }
}

/// The test as Oclgrind is given it. Whether it has what the kernel needs shows when it tries.
fn prepared(test: &KernelTest) -> KernelTest {
    let is_foreign = |word: &str| {
        ["-cl-nv-", "-cl-intel-", "-cl-amd-", "-O", "-Werror"].iter().any(|start| word.starts_with(start))
    };
    let options = format!("{UNOPTIMISED} -fdebug-compilation-dir=/");
    // It has none of the optional features of OpenCL C 3.0, and cannot build for that version.
    let older = |source: &Source| Source {
        options: source.options.replace("-cl-std=CL3.0", "-cl-std=CL1.2"),
        ..source.clone()
    };
    let test = with_sources(test, |source| without_options(&older(source), is_foreign).with_option(&options));
    KernelTest {
        checking: Checking { is_unguarded: true, library: None },
        needs: Vec::new(),
        recorded_on: None,
        ..test
    }
}

impl Checker {
    pub fn new(library: &Path) -> Result<Self, Error> {
        let unusable = |cause: String| {
            Error::Usage(format!(
                "Oclgrind cannot be used from {}: {cause}. --no-oclgrind does without it",
                library.display()
            ))
        };
        if !library.exists() {
            return Err(unusable("there is no such file".into()));
        }
        let devices = Selection::of_drivers([library.to_owned()])
            .devices()
            .map_err(|error| unusable(error.to_string()))?;
        let target = devices.iter().find(|target| target.facts().platform == "Oclgrind");
        let (target, exchange) =
            (target.ok_or_else(|| unusable("this is another driver".into()))?, Exchange::new()?);
        // Oclgrind's compiler takes LLVM's own language too, but only from a real file with the name of its input.
        let of_type = |[name, sign, letter]: [&str; 3]| {
            include_str!("overflow.ll").replace("$T", name).replace("$SIGN", sign).replace("$L", letter)
        };
        let intrinsics = [["i32", "31", "i"], ["i64", "63", "l"]].map(of_type).concat();
        std::fs::write(exchange.path("input.cl"), &intrinsics)
            .map_err(|error| unusable(error.to_string()))?;
        let options = format!(
            "{UNOPTIMISED} -x ir -disable-llvm-verifier -disable-llvm-passes -working-directory \"{}\"",
            exchange.path("").display()
        );
        let [accesses, plain] = ["DATA_RACES", "none"].map(|plug_in| Pass::new(target, &exchange, plug_in));
        Ok(Self { accesses, plain, library: Source::new(intrinsics, options), _exchange: exchange })
    }

    /// What it gives for the test, without any check but that of bounds.
    pub fn outputs(&mut self, test: &KernelTest) -> Result<Option<Outputs>, Error> {
        let (ending, findings, trouble) = self.plain.run(&prepared(test))?;
        Ok(ending.outputs().filter(|_| findings.is_empty() && trouble.is_none()).cloned())
    }

    pub fn builds(&mut self, test: &KernelTest) -> Result<bool, Error> {
        let (ending, ..) = self.plain.run(&KernelTest { cases: Vec::new(), ..prepared(test) })?;
        Ok(ending.build_log().is_none())
    }

    /// The mistakes that only a changed test shows: past the end of a sub-buffer, and past the edge of an image.
    fn past_the_edges(&mut self, plain: &KernelTest, text: &Text) -> Result<Vec<Finding>, Error> {
        let mut findings = with_sub_buffers_apart(plain)
            .map(|apart| self.plain.run(&apart))
            .transpose()?
            .map(|(_, own, _)| own)
            .unwrap_or_default();
        let is_none =
            |object: &Object| matches!(object.kind, ObjectKind::Sampler { addressing: CL_ADDRESS_NONE, .. });
        if text.has_word("CLK_ADDRESS_NONE") || plain.cases.iter().flat_map(|case| &case.objects).any(is_none)
        {
            let modes = [
                ("CLK_ADDRESS_CLAMP", CL_ADDRESS_CLAMP),
                ("CLK_ADDRESS_CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE),
            ];
            let [border, edge] =
                modes.map(|(name, mode)| self.plain.run(&with_addressing(plain, name, mode)));
            if border?.0.outputs().zip(edge?.0.outputs()).is_some_and(|(border, edge)| border != edge) {
                findings.push(Finding::anywhere(
                    "an image is read past its edge, which CLK_ADDRESS_NONE leaves undefined".into(),
                ));
            }
        }
        Ok(findings)
    }

    pub fn check(&mut self, test: &KernelTest) -> Result<Checked, Error> {
        let unchecked =
            |cause: String| Ok(Checked::Unchecked(format!("Oclgrind could not check the kernel: {cause}.")));
        let size = test
            .cases
            .iter()
            .flat_map(|case| &case.objects)
            .map(|object| object.contents.size())
            .sum::<usize>();
        if test.sources.iter().any(|source| source.text().is_empty()) {
            return unchecked("it takes only OpenCL C".into());
        } else if size > MAX_BYTES {
            return unchecked(format!(
                "its objects take {}, and the most is {}",
                byte_size(size as u64),
                byte_size(MAX_BYTES as u64)
            ));
        }
        let plain = prepared(test);
        let options =
            format!("-fsanitize={SANITISERS} -fsanitize-recover={SANITISERS} -fsanitize-minimal-runtime");
        let text = Text::of(test);
        let samplers =
            if has_no_plain_sampler(test, &text) { "#define CLPROOF_NO_PLAIN_SAMPLER\n" } else { "" };
        let prelude = [samplers, REPORT, include_str!("arithmetic.cl"), &conversions(&text)].concat();
        let mut sanitised =
            with_sources(&with_prelude(&plain, &prelude), |source| source.with_option(&options));
        sanitised.checking.library = Some(self.library.clone());

        let (mut ending, mut findings, mut trouble) = self.accesses.run(&sanitised)?;
        let unsequenced =
            ending.build_log().and_then(Finding::of_build).filter(|error| error.what.contains("unsequenced"));
        let is_sanitised = ending.build_log().is_none();
        if let Some(finding) = unsequenced {
            return Ok(Checked::Mistakes(vec![finding.with_directives_of(&sanitised)]));
        } else if !is_sanitised {
            (ending, findings, trouble) = self.accesses.run(&plain)?;
        }
        let is_met = ending.outputs().is_some_and(|outputs| Comparison::of_all(test).is_met(outputs));
        let counts =
            |findings: &[Finding]| findings.iter().any(|finding| !(is_met && finding.is_unspecified()));
        if counts(&findings) {
            return Ok(Checked::Mistakes(findings));
        } else if let Some(cause) = trouble.or_else(|| obstacle(&ending)) {
            return unchecked(cause);
        } else if !is_sanitised {
            return unchecked(
                "its accesses are in order, but it does not build with the checks of arithmetic".into(),
            );
        }

        let Some(outputs) = ending.outputs().filter(|_| !test.cases.is_empty()) else {
            return Ok(Checked::Clean(ending));
        };
        findings.extend(self.past_the_edges(&plain, &text)?);
        match unwritten::find(&mut self.plain, &plain, outputs)? {
            Ok(more) => findings.extend(more),
            Err(_) if counts(&findings) => {}
            Err(cause) => {
                return unchecked(format!(
                    "its accesses and arithmetic are in order, but not with poison in unwritten memory: {cause}"
                ));
            }
        }
        findings.sort_by_key(Finding::is_unspecified);
        Ok(match findings.first() {
            _ if counts(&findings) => Checked::Mistakes(findings),
            Some(finding) => Checked::Dropped(ending, finding.clone()),
            None => Checked::Clean(ending),
        })
    }
}

/// A macro for each conversion to integers that the text makes without `_sat`.
fn conversions(text: &Text) -> String {
    let checked = |name: &str| {
        let of = Vector::parse(name.split('_').nth(1)?)
            .ok()
            .filter(|of| !of.scalar.is_float() && !name.contains("_sat"))?;
        let (width, (least, greatest)) =
            (if of.width > 1 { of.width.to_string() } else { String::new() }, of.scalar.bounds());
        Some(format!(
            "#define {name}(...) CLPROOF_CONVERT({name}, {width}, {least}.0, {greatest}.0, __VA_ARGS__)\n"
        ))
    };
    text.words_from(&["convert_"]).filter_map(checked).collect()
}

/// Whether the test has samplers, and each of them filters linearly or each takes normalised coordinates.
fn has_no_plain_sampler(test: &KernelTest, text: &Text) -> bool {
    let objects = test.cases.iter().flat_map(|case| &case.objects);
    let is_plain = |object: &Object| {
        matches!(object.kind, ObjectKind::Sampler { normalized: false, filter: CL_FILTER_NEAREST, .. })
    };
    let samplers = Vec::from_iter(
        objects.filter(|object| matches!(object.kind, ObjectKind::Sampler { .. })).map(is_plain),
    );
    let own = [
        ("CLK_FILTER_LINEAR", "CLK_FILTER_NEAREST"),
        ("CLK_NORMALIZED_COORDS_TRUE", "CLK_NORMALIZED_COORDS_FALSE"),
    ];
    let in_source = text.has_word_from(&["CLK_FILTER_", "CLK_NORMALIZED_", "CLK_ADDRESS_"]);
    let is_each = own.iter().any(|(other, plain)| text.has_word(other) && !text.has_word(plain));
    !samplers.contains(&true) && if in_source { is_each } else { !samplers.is_empty() }
}

/// Why a run under Oclgrind says nothing of the kernel.
fn obstacle(ending: &Ending) -> Option<String> {
    match ending {
        Ending::Outputs(_) => None,
        Ending::Skipped(reason) => Some(format!("it {reason}")),
        Ending::Failed(failure, printed) => match failure.kind {
            Kind::WrongData | Kind::Harness => None,
            Kind::Timeout => Some(format!(
                "it gave {}; a longer --timeout, or a smaller launch, may let it end",
                failure.actual
            )),
            _ => Some(match ending.build_log().and_then(Finding::of_build) {
                Some(error) => format!("its compiler says: {error}"),
                None => format!(
                    "it gave {} {}",
                    failure.actual,
                    printed.lines().skip_while(|line| !line.contains("FATAL")).nth(1).unwrap_or_default()
                )
                .trim()
                .to_owned(),
            }),
        },
    }
}
