//! Trying an operation on every `float`.
//!
//! The device makes the inputs. While the host's cores judge one chunk of results where the driver
//! has mapped it, the next is computed and transferred.

use super::Subject;
use super::report::{Errors, report_wrong};
use super::run::{Setup, stray_store};
use clproof_harness::engine::{Execution, NdRange, Object, Source, in_parts};
use clproof_harness::{Check, TestContext};
use clproof_kernels::language::{Call, ENTRY, Layout};
use clproof_reference::language::{Findings, Operation, Rows};
use opencl_sys::{CL_MAP_READ, CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_WRITE};
use std::rc::Rc;

const MAX_INPUTS: u64 = 1 << 24;
const MIN_INPUTS: u64 = 1 << 17;

/// A function with a pointer is swept with a private one only.
pub(super) fn takes(operation: &Operation) -> bool {
    operation.sweeps() && !["{global}", "{local}"].iter().any(|space| operation.code.contains(space))
}

pub(super) fn every_float(cx: &TestContext<'_>, setup: &Setup) -> Check {
    // The results of one input take at most eight bytes.
    let chunk = 1 << (cx.device().max_alloc_size(2)? / 16).clamp(MIN_INPUTS, MAX_INPUTS).ilog2();
    let mut errors = Errors::default();
    let mut sweep = |Subject { operation, name }: &Subject| {
        let call = |bits: usize| {
            let rows = Rc::new(Rows::new(1, vec![bits as u64]));
            Call { operation, width: 1, scalars: String::new(), literals: String::new(), rows }
        };
        let (what, layout) = (call(0).describe(None), Layout::sweep(&call(0), chunk));
        let mut outcome = Ok(());
        cx.doing(&what);
        let wrong = errors.judge(name, operation, |findings| {
            outcome = Sweep { cx, operation, layout: &layout, chunk, what: &what }
                .run(&setup.compiler.options, findings);
        });
        report_wrong(cx, &setup.compiler, wrong, None, |bits| (call(bits), 0));
        outcome.map_err(|stop| stop.after(&what))
    };
    for subject in setup.subjects.iter().filter(|subject| takes(&subject.operation)) {
        in_parts(cx, &[subject], |_, _| true, |_| sweep(subject));
    }
    if setup.measured {
        errors.record(cx);
    }
    Ok(())
}

struct Sweep<'a> {
    cx: &'a TestContext<'a>,
    operation: &'a Operation,
    layout: &'a Layout,
    chunk: usize,
    what: &'a str,
}

impl Sweep<'_> {
    fn run(&self, options: &str, findings: &mut Findings) -> Check {
        let Self { cx, operation, layout, chunk, what } = *self;
        let (execution, kernel) =
            (Execution::new(cx), Source::new(&layout.source, options).build(cx)?.kernel(ENTRY)?);
        let buffer = || {
            execution.add(Object::buffer(layout.output_size).flags(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR))
        };
        let buffers = [buffer()?, buffer()?];
        let compute = |index: usize| -> Check<_> {
            let buffer = &buffers[index % 2];
            execution.launch(&kernel).uint(index * chunk).object(buffer).enqueue(&NdRange::free(&[chunk]))?;
            Ok(cx.queue().map(buffer.buffer(), CL_MAP_READ, 0, layout.output_size)?)
        };
        let chunks = ((1u64 << 32) / chunk as u64) as usize;
        let mut mapped = Some(compute(0)?);
        for index in 0..chunks {
            let Some(current) = mapped.take() else { break };
            let arrays: Vec<_> =
                layout.results[0].iter().map(|place| &current.as_slice()[place.clone()]).collect();
            let next = || (index + 1 < chunks).then(|| compute(index + 1)).transpose();
            mapped = operation.judge_sweep((index * chunk) as u32, &arrays, findings, next)?;
            if index + 2 >= chunks
                && let Some((_, failure)) = stray_store(layout, current.as_slice(), what)
            {
                cx.report(failure);
            }
            current.unmap()?;
        }
        Ok(())
    }
}
