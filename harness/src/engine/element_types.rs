//! What a kernel's parameters hold, even behind a `typedef`: the compiler is asked, with kernels of our own.

use super::kept::no_room;
use super::signature::Parameter;
use super::{NdRange, Scalar, Source};
use crate::{Check, TestContext};
use clproof_reference::types::Vector;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const PROBES: &str = include_str!("element_types.cl");
/// The words that the probe of a struct gives: its size, and then its first bytes.
const WORDS: usize = 65;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Described {
    pub name: String,
    /// Its type, or the one that it points to. A struct of only `float` or only `double` counts as that.
    pub element: Option<Vector>,
    pub is_local: bool,
    /// Whether it takes an object, and no plain bytes.
    pub is_opaque: bool,
}

/// By the name of the kernel.
pub(crate) type Descriptions = BTreeMap<String, Vec<Described>>;

pub(super) fn describe(cx: &TestContext<'_>, source: &Source, kernels: &[String], file: &Path) -> Check {
    let program = source.with_option("-cl-kernel-arg-info").compile(cx)?;
    let of = |name: &String| Check::Ok(Parameter::all(&program.kernel(name)?)?);
    let parameters = kernels.iter().map(of).collect::<Check<Vec<_>>>()?;
    let hidden = parameters
        .iter()
        .flatten()
        .filter(|own| own.is_pointer() && !own.is_local() && own.element().is_none());
    let mut names = BTreeSet::from_iter(hidden.map(Parameter::element_name).filter(|&name| name != "void"));

    let mut found = BTreeMap::new();
    for (name, words) in names.iter().zip(ask(cx, source, "CLPROOF_TYPE", &names)) {
        let scalar = Scalar::ALL.iter().find(|scalar| code_of(**scalar) == words[0] >> 8);
        found.extend(scalar.map(|&scalar| (*name, Vector { scalar, width: (words[0] & 0xff) as usize })));
    }
    names.retain(|name| !found.contains_key(name));
    for (name, words) in names.iter().zip(ask(cx, source, "CLPROOF_ONES", &names)) {
        let bytes = Vec::from_iter(words[1..].iter().flat_map(|&word| (word as u32).to_ne_bytes()));
        let is_all_ones = |scalar: &Scalar| {
            let own = bytes
                .get(..words[0] as usize)
                .filter(|own| !own.is_empty() && own.len().is_multiple_of(scalar.size()));
            own.is_some_and(|own| {
                own.chunks(scalar.size()).all(|one| scalar.load(one) == scalar.nearest(1.0))
            })
        };
        found.extend(
            [Scalar::F32, Scalar::F64].into_iter().find(is_all_ones).map(|scalar| (*name, scalar.into())),
        );
    }

    let described = |own: &Parameter| Described {
        name: own.name.clone(),
        element: own.element().or(found.get(own.element_name()).copied().filter(|_| own.is_pointer())),
        is_local: own.is_local(),
        is_opaque: own.is_opaque(),
    };
    let all = Descriptions::from_iter(
        kernels.iter().cloned().zip(parameters.iter().map(|own| own.iter().map(described).collect())),
    );
    std::fs::write(file, serde_json::to_vec(&all).expect("they are plain data"))
        .map_err(|error| no_room(file, error))
}

/// The number by which the probe tells a scalar type.
fn code_of(scalar: Scalar) -> u64 {
    let kind = if scalar.is_float() { 2 } else { u64::from(scalar != scalar.unsigned()) };
    kind << 4 | scalar.size() as u64
}

/// What a probe gives for each type. The probes use extensions of Clang, so they may well not build.
fn ask(cx: &TestContext<'_>, source: &Source, probe: &str, names: &BTreeSet<&str>) -> Vec<Vec<u64>> {
    let run = || {
        let calls = (0..)
            .step_by(WORDS)
            .zip(names)
            .map(|(at, name)| format!("{probe}({name}, (clproof_to + {at}))\n"));
        let kernel =
            format!("kernel void clproof_probe(global uint *clproof_to) {{\n{}}}", String::from_iter(calls));
        let program = source
            .with_text(format!("{}\n{PROBES}\n{kernel}\n", source.text()))
            .with_option("-w")
            .build(cx)?;
        let launch = program.launch("clproof_probe")?.output("words", Scalar::U32, WORDS * names.len());
        Check::Ok(launch.run(&NdRange::free(&[1]))?["words"].values(Scalar::U32, 0, WORDS * names.len()))
    };
    let words =
        if names.is_empty() || source.text().is_empty() { Vec::new() } else { run().unwrap_or_default() };
    words.chunks(WORDS).map(<[u64]>::to_vec).collect()
}
