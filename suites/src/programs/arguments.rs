//! Kernel arguments: each kind arrives whole, and a launch has those that were set when it was enqueued.

use super::kernels::signatures;
use crate::support::output::{expect_output, expect_stored, output};
use crate::support::runtime::names::STATUSES;
use crate::support::runtime::names::expect_named;
use crate::support::runtime::words::{FACTOR, WORDS, advance_kernel, advanced, expect_words, guarded, noise};
use bytemuck::{bytes_of, cast_slice};
use clproof_harness::cl::{Arg, Buffer, Kernel, Query};
use clproof_harness::engine::{Execution, Launch, NdRange, Object, Source};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::ARGUMENTS;
use clproof_reference::types::Scalar;
use opencl_sys::*;

/// Each type of `vectors_TYPE`.
const ELEMENTS: [Scalar; 6] = [Scalar::I8, Scalar::U16, Scalar::I32, Scalar::F32, Scalar::I64, Scalar::F64];

pub fn tests() -> Vec<Test> {
    let whole = "OpenCL API, clSetKernelArg: the kernel gets the value that was set";
    let kept =
        "OpenCL API, clSetKernelArg: a value is used by every enqueue of that kernel until it is changed";
    let cloned =
        "OpenCL API, clCloneKernel: the clone has the arguments of its source, and then goes its own way";
    let mut tests = vec![
        Test::new("argument::scalars", whole, scalars),
        Test::new("argument::structure", whole, structure),
        Test::new("argument::pointers", whole, pointers),
        Test::new("argument::locals", whole, locals),
        Test::new(
            "argument::empty_local",
            "OpenCL API, clSetKernelArg: a local argument may have a size of 0",
            empty_local,
        )
        .needs(Need::Version(3, 1)),
        Test::new("argument::kept", kept, kept_until_changed),
        Test::new("argument::captured", kept, captured_at_enqueue),
        Test::new("argument::cloned", cloned, cloning).needs(Need::Version(2, 1)),
    ];
    tests.extend(ELEMENTS.map(|scalar| {
        Test::new(format!("argument::vectors::{scalar}"), whole, move |cx| vectors(cx, scalar))
            .needs(Need::Type(scalar))
            .needs(Need::ParameterSize(64 * scalar.size()))
    }));
    tests.into_iter().map(|test| test.needs(Need::Version(1, 1))).collect()
}

/// Launches one work-item of a kernel of `arguments.cl`, with its output and then these values.
fn expect_arrived(cx: &TestContext, kernel: &str, values: &[&[u8]], expected: &[u32]) -> Check {
    let launch = Source::new(ARGUMENTS, "").build_once(cx)?.launch(kernel)?.with(output(expected.len()));
    expect_stored(values.iter().copied().fold(launch, Launch::bytes), &NdRange::free(&[1]), expected)
}

fn scalars(cx: &TestContext) -> Check {
    let values = [
        bytes_of(&-3i8),
        bytes_of(&-70_000i32),
        bytes_of(&0xfdu8),
        bytes_of(&-300i16),
        bytes_of(&-1.1f32),
        bytes_of(&0xfedcu16),
        bytes_of(&0x89ab_cdefu32),
    ];
    let expected = [-3, -70_000, 0xfd, -300, (-1.1f32).to_bits() as i32, 0xfedc, 0x89ab_cdefu32 as i32];
    expect_arrived(cx, "scalars", &values, cast_slice(&expected))
}

fn vectors(cx: &TestContext, scalar: Scalar) -> Check {
    let number = |n: i8| scalar.from_whole(n.into()).to_le_bytes().into_iter().take(scalar.size());
    // The elements count up from -20. The fourth of the 3-vector is padding, and the gap takes its place.
    let run = |first: i8, count: i8| Vec::from_iter((first..first + count).flat_map(number));
    let three = [-18, -17, -16, 99].into_iter().flat_map(number).collect();
    let values =
        [run(-20, 2), three, bytes_of(&-15i8).to_vec(), run(-14, 16), run(2, 1), run(3, 8), run(11, 4)];
    let expected: Vec<u8> = (-20..15).chain([2]).flat_map(number).collect();
    let expected: Vec<u32> = expected.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    expect_arrived(cx, &format!("vectors_{scalar}"), &values.each_ref().map(Vec::as_slice), &expected)
}

fn structure(cx: &TestContext) -> Check {
    let words = &noise(1)[..16];
    let (bytes, halves): (&[u8], &[u16]) = (cast_slice(words), cast_slice(words));
    let expected = [7, bytes[0].into(), words[1], halves[5].into(), words[7], words[9], words[15], 9];
    expect_arrived(cx, "structure", &[&[7], bytes, bytes_of(&9u32)], &expected)
}

/// NULL takes the place of buffers that were set before.
fn pointers(cx: &TestContext) -> Check {
    let (execution, kernel) =
        (Execution::new(cx), Source::new(ARGUMENTS, "").build_once(cx)?.kernel("pointers")?);
    let input =
        |words: [u32; 3]| execution.add(Object::buffer_from(bytes_of(&words)).flags(CL_MEM_READ_ONLY));
    let (shared, table, null_handle) = (input([1, 2, 3])?, input([4, 5, 6])?, bytes_of(&0usize));
    let launch = || execution.launch(&kernel).with(output(2));
    for (name, launch, expected) in [
        ("two buffers", launch().object(&shared).object(&table), [2, 6]),
        ("a NULL arg_value", launch().null().null(), [11, 22]),
        ("one buffer twice", launch().object(&table).object(&table), [5, 6]),
        ("a pointer to NULL", launch().bytes(null_handle).bytes(null_handle), [11, 22]),
    ] {
        cx.case(name, || expect_stored(launch, &NdRange::free(&[1]), &expected));
    }
    Ok(())
}

/// The first argument's size is odd, and the second must be aligned all the same.
fn locals(cx: &TestContext) -> Check {
    let mut expected: Vec<u32> = (0..32).rev().flat_map(|at| [100 + at, 200 + at, 300 + at]).collect();
    expected.push(0);
    let launch =
        signatures(cx)?.launch("locals")?.with(output(expected.len())).local(132).local(128).uint(31);
    expect_stored(launch, &NdRange::free(&[1]), &expected)
}

fn empty_local(cx: &TestContext) -> Check {
    let kernel = cx.program(clproof_kernels::runtime::IDLE, "")?.kernel("idle_local")?;
    let event = cx.queue().event_of(|queue| queue.launch(&kernel, &[Arg::Local(0)], &[1], None))?;
    event.wait()?;
    expect_named(cx, STATUSES, "the launch's status", CL_COMPLETE, event.status()?)
}

fn set(kernel: &Kernel, buffer: &Buffer, salt: u32) -> Check {
    Ok(kernel.set_args(&[buffer.into(), buffer.into(), Arg::value(salt)])?)
}

fn launch(cx: &TestContext, kernel: &Kernel) -> Check {
    Ok(cx.queue().launch(kernel, &[], &[WORDS], None)?)
}

fn after(salts: &[u32]) -> Vec<u32> {
    salts.iter().fold(noise(1), |words, &salt| advanced(&words, FACTOR, salt))
}

fn kept_until_changed(cx: &TestContext) -> Check {
    let (first, second) = (advance_kernel(cx)?, advance_kernel(cx)?);
    let (a, b) = (guarded(cx, &noise(1))?, guarded(cx, &noise(1))?);
    set(&first, &a, 5)?;
    set(&second, &b, 6)?;
    [&first, &second, &first].into_iter().try_for_each(|kernel| launch(cx, kernel))?;
    first.set_arg(2, &Arg::value(7u32))?;
    // A refused call changes nothing. That it is refused is for api_errors to check.
    if first.set_arg(2, &Arg::value(8u8)).is_ok() {
        first.set_arg(2, &Arg::value(7u32))?;
    }
    launch(cx, &first)?;
    expect_words(cx, "the first kernel's buffer", &after(&[5, 5, 7]), &a)?;
    expect_words(cx, "the second kernel's buffer", &after(&[6]), &b)
}

fn captured_at_enqueue(cx: &TestContext) -> Check {
    let (kernel, a, b) = (advance_kernel(cx)?, guarded(cx, &noise(1))?, guarded(cx, &noise(1))?);
    let gate = cx.user_event()?;
    for (buffer, salt) in [(&a, 5), (&b, 6), (&a, 7)] {
        set(&kernel, buffer, salt)?;
        cx.queue().after(&[&gate]).launch(&kernel, &[], &[WORDS], None)?;
    }
    set(&kernel, &b, 8)?;
    gate.complete()?;
    expect_words(cx, "the buffer of the first and third launch", &after(&[5, 7]), &a)?;
    expect_words(cx, "the buffer of the second launch", &after(&[6]), &b)
}

fn cloning(cx: &TestContext) -> Check {
    let (source, a, b) = (advance_kernel(cx)?, guarded(cx, &noise(1))?, guarded(cx, &noise(1))?);
    set(&source, &a, 5)?;
    let (second_reference, clone) = (source.retain()?, source.cloned()?);
    let count = |kernel: &Kernel| kernel.info().scalar::<u32>(CL_KERNEL_REFERENCE_COUNT);
    cx.case("reference counts", || {
        cx.expect_eq("the source's and the clone's", [2, 1], [count(&source)?, count(&clone)?])
    });
    source.set_arg(2, &Arg::value(6u32))?;
    launch(cx, &clone)?;
    set(&clone, &b, 7)?;
    launch(cx, &source)?;
    drop((source, second_reference));
    launch(cx, &clone)?;
    expect_words(cx, "the buffer that both kernels had", &after(&[5, 6]), &a)?;
    expect_words(cx, "the clone's own buffer", &after(&[7]), &b)?;
    cx.case("local arguments", || {
        let source = signatures(cx)?.kernel("locals")?;
        source.set_args(&[(&a).into(), Arg::Local(16), Arg::Local(16), Arg::value(0u32)])?;
        let clone = source.cloned()?;
        expect_output(cx, &[100, 200, 300, 0], |out| cx.queue().launch(&clone, &[out.into()], &[1], None))
    });
    Ok(())
}
