//! Reducing a reproducer of one launch to the work-group and the input that fail.
//!
//! That a smaller test still fails proves little: it might fail on a right driver too. So a cut is
//! made only where the source shows that it cannot change the right answer, and is kept only if the
//! same wrong value comes back.

use super::difference::{Rigour, against_others, against_stated};
use super::model::{Case, Dispatch, KernelTest, Step};
use super::object::{Contents, ObjectKind};
use super::runner::{Runner, UNOPTIMISED};
use super::signature::Parameter;
use super::values::{Part, Values};
use super::verdict::judge;
use crate::{Check, TestContext};
use clproof_reference::types::Vector;
use regex::Regex;
use std::ops::Range;

/// Words by which a work-item may depend on the size of the launch, or on other groups, or hide that it does.
const ACROSS_GROUPS: [&str; 10] = [
    "get_global_size",
    "get_global_offset",
    "get_global_linear_id",
    "get_num_groups",
    "get_group_id",
    "atom",
    "enqueue",
    "pipe",
    "include",
    "##",
];
/// Likewise for its own group.
const WITHIN_GROUPS: [&str; 4] = ["local", "barrier", "work_group", "sub_group"];

/// Judges the smallest form of `test` that fails as it does.
pub(super) fn judge_smallest(cx: &TestContext<'_>, test: &KernelTest) -> Check {
    let cases = smallest(cx, test).map_or_else(|| test.cases.clone(), |case| vec![case]);
    judge(cx, &KernelTest { cases, ..test.clone() }, &[])
}

fn smallest(cx: &TestContext<'_>, test: &KernelTest) -> Option<Case> {
    let case = test.cases.first()?;
    let [Step::Launch(dispatch)] = &case.steps[..] else { return None };
    let (source, mut dispatch) = (&test.sources[dispatch.source], dispatch.clone());
    let text = format!("{} {}", source.options, source.text());
    let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let has_groups = dispatch.range.local.is_some();
    if source.text().is_empty()
        || mentions(&ACROSS_GROUPS)
        || dispatch.is_uneven()
        || (!has_groups && mentions(&WITHIN_GROUPS))
    {
        return None;
    }
    let probe = Probe::new(cx, test).ok()?;
    let with = |dispatch: &Dispatch| Case { steps: vec![Step::Launch(dispatch.clone())], ..case.clone() };
    let symptom = Some(probe.symptom(case)?);
    for dimension in 0..dispatch.range.global.len() {
        while let Some(half) =
            halves(&dispatch, dimension).into_iter().find(|half| probe.symptom(&with(half)) == symptom)
        {
            dispatch = half;
        }
    }
    let parameters = probe.runner.ready(&dispatch, &case.objects).ok()?.parameters;
    let narrow = narrowed(with(&dispatch), &dispatch, &parameters, source.text());
    Some(if probe.symptom(&narrow) == symptom { narrow } else { with(&dispatch) })
}

/// The programs that a reproducer needs, built once.
struct Probe<'a> {
    runner: Runner<'a>,
    unoptimised: Option<Runner<'a>>,
}

impl<'a> Probe<'a> {
    fn new(cx: &'a TestContext<'a>, test: &'a KernelTest) -> Check<Self> {
        let unoptimised = test.compares_devices().then(|| Runner::new(cx, test, UNOPTIMISED)).transpose()?;
        Ok(Self { runner: Runner::new(cx, test, "")?, unoptimised })
    }

    /// The wrong value, if the launch wrote one. One that it left alone says nothing of who should have written it.
    fn symptom(&self, case: &Case) -> Option<u64> {
        let run = self.runner.run(case, &case.steps).ok().filter(|run| run.overrun.is_none())?;
        let wrong = match &self.unoptimised {
            Some(runner) => against_others(
                case,
                &run.outputs,
                Some(&run.execution),
                &runner.run(case, &case.steps).ok()?.outputs,
            ),
            None => against_stated(case, &run.outputs, Some(&run.execution), Rigour::Full).ok()?,
        };
        let wrong = wrong.first()?;
        let start = case.unlaunched(wrong.index).ok()?;
        Some(wrong.actual).filter(|&actual| wrong.part.values_in(&start).nth(wrong.component) != Some(actual))
    }
}

/// The launch's two halves along a dimension, in whole groups; none if it has just one.
fn halves(dispatch: &Dispatch, dimension: usize) -> Vec<Dispatch> {
    let range = &dispatch.range;
    let (size, group) = (range.global[dimension], range.local.as_ref().map_or(1, |local| local[dimension]));
    let middle = size / group / 2 * group;
    let half = |items: Range<usize>| {
        let mut half = dispatch.clone();
        half.range.global[dimension] = items.len();
        if items.start > 0 {
            half.range.offset.get_or_insert_with(|| vec![0; range.global.len()])[dimension] += items.start;
        }
        half
    };
    if middle > 0 { vec![half(0..middle), half(middle..size)] } else { Vec::new() }
}

/// The case with only the launch's own elements in each buffer that the kernel indexes by the global id alone.
fn narrowed(mut case: Case, dispatch: &Dispatch, parameters: &[Parameter], source: &str) -> Case {
    let first = dispatch.range.global_offset()[0];
    for (at, index) in dispatch.objects() {
        let uses = dispatch.objects().filter(|&(_, other)| case.storage_of(other).0 == index).count();
        let has_sub_buffer =
            (0..case.objects.len()).any(|other| other != index && case.storage_of(other).0 == index);
        let is_alone = uses == 1 && !has_sub_buffer && case.objects[index].kind == ObjectKind::Buffer;
        let parameter = parameters.get(at).filter(|own| is_alone && is_indexed_by_id(source, &own.name));
        if let Some(element) = parameter.and_then(Parameter::element) {
            let bytes = |items: usize| items.saturating_mul(element.size());
            keep_only(
                &mut case.objects[index].contents,
                bytes(first)..bytes(first + dispatch.range.global[0]),
            );
        }
    }
    case
}

fn keep_only(contents: &mut Contents, bytes: Range<usize>) {
    let (scalar, Ok(start)) = (contents.of.scalar, contents.start()) else { return };
    let is_aligned = bytes.start.is_multiple_of(scalar.size()) && bytes.end.is_multiple_of(scalar.size());
    if !is_aligned || bytes.end > start.len() || contents.expect.iter().any(|part| part.end() > bytes.end) {
        return;
    }
    contents.count = bytes.end.div_ceil(contents.of.size());
    if !contents.data.is_empty() {
        let values: Vec<_> =
            start[bytes.clone()].chunks(scalar.size()).map(|bytes| scalar.load(bytes)).collect();
        let part = Part::whole(Vector { scalar, width: 1 }, values.len(), Values::List(values));
        contents.data = vec![Part { start: bytes.start, ..part }];
    }
}

/// Whether the source, but for declaring `name`, has it only as `name[get_global_id(0)]`, or with
/// a variable for that id which nothing changes.
fn is_indexed_by_id(source: &str, name: &str) -> bool {
    const ID: &str = r"get_global_id\s*\(\s*0\s*\)";
    let regex = |pattern: &str| Regex::new(pattern).expect("the pattern is valid");
    let count = |pattern: String| regex(&pattern).find_iter(source).count();
    let is_constant = |id: &&str| {
        let changed = format!(r"\b{id}\s*(\+\+|--|([-+*/%&|^]|<<|>>)?=[^=])|(\+\+|--|&)[\s(]*{id}\b");
        count(changed) == 1
    };
    let declaration = regex(&format!(r"\b(?:size_t|u?int|u?long|unsigned)\s+(\w+)\s*=\s*{ID}\s*;"));
    let variables = declaration.captures_iter(source).filter_map(|found| Some(found.get(1)?.as_str()));
    let ids: Vec<_> = variables.filter(is_constant).chain([ID]).collect();
    let name = regex::escape(name);
    let indexed = count(format!(r"\b{name}\s*\[\s*(?:{})\s*\]", ids.join("|")));
    count(format!(r"\b{name}\b")) == indexed + 1 && count(format!(r"&[\s(]*{name}\b")) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_index_by_the_id_lets_a_buffer_be_cut() {
        let cuts = |body: &str| {
            is_indexed_by_id(&format!("kernel void k(global int *x, global int *y) {{ {body} }}"), "x")
        };
        assert!(cuts("y[0] = x[get_global_id(0)];"));
        assert!(cuts("size_t i = get_global_id(0); if (i == 1 || i <= 5) y[i] = x[i] * x[ i ];"));
        for body in [
            "int i = get_global_id(0); y[i] = x[i] + x[i + 1];",
            "int i = get_global_id(0); y[i] = vload4(i, x).y;",
            "int i = get_global_id(0); y[i] = (&x[i])[1];",
            "int i = get_global_id(0); for (; i < 9; i++) y[0] += x[i];",
            "int i = get_global_id(0); i >>= 1; y[i] = x[i];",
            "int i = get_global_id(0); { int i = 3; y[i] = x[i]; }",
            "int i = get_global_id(0) * 2; y[i] = x[i];",
            "uchar i = get_global_id(0); y[i] = x[i];",
            "int i = get_global_id(1); y[i] = x[i];",
        ] {
            assert!(!cuts(body), "{body}");
        }
    }
}
