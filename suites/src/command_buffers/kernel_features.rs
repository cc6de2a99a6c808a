//! Recorded kernels that print, enqueue kernels, sample images or follow pointers, and updates of the last two.

use super::needs::{is_capable, only_if, updatable};
use super::scene::{image, svm};
use super::{flagged, queue_with, run, test};
use crate::support::runtime::words::{expect_words, guarded};
use clproof_harness::cl::{
    Arg, CallError, Command, CommandBuffer, Context, HostMemory, Image, Kernel, Recording, Update, Wait,
};
use clproof_harness::engine::{printed_by, require_standard_output};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_kernels::command_buffers::{ENQUEUES, IMAGES, PRINTS, SOURCE};
use opencl_sys::*;

const PRINTF: u64 = CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR;
const DEVICE_ENQUEUE: u64 = CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR;

pub fn tests() -> Vec<Test> {
    let capability = "cl_khr_command_buffer, clCommandNDRangeKernelKHR: a kernel that prints or enqueues runs if the device has that capability, and is otherwise CL_INVALID_OPERATION";
    let capture = "cl_khr_command_buffer, clCommandNDRangeKernelKHR: a command captures the kernel's arguments and execution information";
    let update = "cl_khr_command_buffer_mutable_dispatch, clUpdateMutableCommandsKHR: later runs have the new arguments and execution information";
    let tests = [
        test("launch::printf", capability, prints).needs_that(|device| {
            only_if(device.has(Need::FullProfile)? || is_capable(device, PRINTF)?, "printf")
        }),
        test("launch::device_enqueue", capability, enqueues).needs(Need::DeviceEnqueue),
        test("launch::image", capture, reads_an_image).needs(Need::Images),
        test("launch::sampler", capture, |cx| samples(cx, false)).needs(Need::Images),
        test("launch::indirect_svm", capture, |cx| follows(cx, false)).needs(Need::Svm),
        test("update::image_and_sampler", update, |cx| samples(cx, true))
            .needs(Need::Images)
            .needs_that(|device| updatable(device, CL_MUTABLE_DISPATCH_ARGUMENTS_KHR)),
        test("update::exec_info", update, |cx| follows(cx, true))
            .needs(Need::Svm)
            .needs_that(|device| updatable(device, CL_MUTABLE_DISPATCH_EXEC_INFO_KHR)),
    ];
    tests.map(|test| test.needs(Need::Compiler)).into()
}

fn task<'a>(kernel: &Kernel) -> Command<'_, 'a> {
    Command::Launch { kernel, offset: None, global: &[1], local: Some(&[1]) }
}

fn record_task(commands: &mut CommandBuffer<'_>, kernel: &Kernel) -> Result<(), CallError> {
    commands.record_unnamed(task(kernel), Recording::default())
}

fn prints(cx: &TestContext) -> Check {
    let (queue, kernel) = (queue_with(cx, 0)?, cx.program(PRINTS, "")?.kernel("say")?);
    let mut commands = flagged(cx, &queue, 0)?;
    kernel.set_args(&[Arg::value(7_u32)])?;
    if !is_capable(cx.capabilities(), PRINTF)? {
        return cx.expect_refusal(|| record_task(&mut commands, &kernel), &[CL_INVALID_OPERATION]);
    }
    require_standard_output(cx)?;
    record_task(&mut commands, &kernel)?;
    commands.finalize()?;
    (1..=3).try_for_each(|turn| {
        let [printed, _] =
            printed_by(cx, || Ok(queue.queue().waiting(Wait::Finish).enqueue_command_buffer(&commands)?))?;
        cx.expect_eq(format_args!("what run {turn} printed"), "recorded 7\n", &printed)
            .harms(Harm::WrongResult)
    })
}

/// It has a context of its own, since a context keeps its default queue.
fn enqueues(cx: &TestContext) -> Check {
    let context = Context::new(*cx.device())?;
    let on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    let _default = context.device_queue(&[CL_QUEUE_PROPERTIES.into(), on_device])?;
    let options = format!("-cl-std=CL{}", cx.capabilities().newest_opencl_c()?);
    let (kernel, out) =
        (context.program(ENQUEUES, &options)?.kernel("parent")?, context.buffer_from(0, &[0; 8])?);
    let queue = context.create_queue(cx.capabilities().command_buffers()?.required_queue_properties)?;
    let mut commands = context.command_buffer(&queue)?;
    kernel.set_args(&[(&out).into()])?;
    if !is_capable(cx.capabilities(), DEVICE_ENQUEUE)? {
        return cx.expect_refusal(|| record_task(&mut commands, &kernel), &[CL_INVALID_OPERATION]);
    }
    record_task(&mut commands, &kernel)?;
    commands.finalize()?;
    (1..=2).try_for_each(|turn| {
        run(&queue, &commands, turn)?;
        let what = format_args!("the children's work-items and the failed enqueues after run {turn}");
        cx.expect_bytes(what, bytemuck::bytes_of(&[4 * turn, 0]), &context.queue().read_all(&out)?)
    })
}

/// Records and runs one work-item. If there are `changes`, it then updates the launch and runs it again.
fn runs_then_changes(
    cx: &TestContext,
    kernel: &Kernel,
    expect_recorded: impl FnOnce() -> Check,
    changes: Option<(Update<'_>, &dyn Fn() -> Check)>,
) -> Check {
    let queue = queue_with(cx, 0)?;
    let Some((update, expect_updated)) = changes else {
        let mut commands = flagged(cx, &queue, 0)?;
        record_task(&mut commands, kernel)?;
        commands.finalize()?;
        run(&queue, &commands, 1)?;
        return expect_recorded();
    };
    let mut commands = flagged(cx, &queue, CL_COMMAND_BUFFER_MUTABLE_KHR)?;
    let command = commands.record_mutable(task(kernel), Recording::default())?;
    commands.finalize()?;
    run(&queue, &commands, 1)?;
    expect_recorded()?;
    commands.update(&[(&command, Update { dimensions: 1, ..update })], None)?;
    run(&queue, &commands, 2)?;
    expect_updated()
}

/// An image whose channels count up from `first`.
fn two_pixels(cx: &TestContext, first: u8) -> Check<Image> {
    let (image, bytes) = (image(cx, CL_MEM_OBJECT_IMAGE2D, [2, 1, 1])?, Vec::from_iter(first..first + 8));
    cx.queue().write_image(&image, [0; 3], [2, 1, 1], [0; 2], &HostMemory::new(&bytes, 0))?;
    Ok(image)
}

fn reads_an_image(cx: &TestContext) -> Check {
    let (image, out) = (two_pixels(cx, 10)?, guarded(cx, &[1; 8])?);
    let kernel = cx.program(IMAGES, "")?.kernel("sample_at_edge")?;
    kernel.set_args(&[(&image).into(), (&out).into()])?;
    runs_then_changes(
        cx,
        &kernel,
        || expect_words(cx, "the image's pixels", &Vec::from_iter(10..18), &out),
        None,
    )
}

fn samples(cx: &TestContext, updates: bool) -> Check {
    let (old, new, out) = (two_pixels(cx, 10)?, two_pixels(cx, 20)?, guarded(cx, &[1; 8])?);
    let sampler = |addressing| cx.sampler(false, addressing, CL_FILTER_NEAREST);
    let (edge, border) = (sampler(CL_ADDRESS_CLAMP_TO_EDGE)?, sampler(CL_ADDRESS_CLAMP)?);
    let kernel = cx.program(IMAGES, "")?.kernel("sample")?;
    kernel.set_args(&[(&old).into(), (&out).into(), Arg::Sampler(&edge)])?;
    let recorded = || expect_words(cx, "the recorded image and sampler", &Vec::from_iter(10..18), &out);
    let update = Update { args: vec![(0, (&new).into()), (2, Arg::Sampler(&border))], ..Default::default() };
    let updated = || expect_words(cx, "the new image and sampler", &[0, 0, 0, 0, 24, 25, 26, 27], &out);
    runs_then_changes(cx, &kernel, recorded, updates.then_some((update, &updated)))
}

/// Only `CL_KERNEL_EXEC_INFO_SVM_PTRS` tells the driver of the memory that the kernel reads.
fn follows(cx: &TestContext, updates: bool) -> Check {
    let (old, new) = (svm(cx, &11_u32.to_ne_bytes())?, svm(cx, &22_u32.to_ne_bytes())?);
    let [old_address, new_address] = [&old, &new].map(|svm| svm.start().address().to_ne_bytes());
    let (link, out) = (cx.buffer_from(0, &old_address)?, guarded(cx, &[0])?);
    let kernel = cx.program(SOURCE, "")?.kernel("follow")?;
    kernel.set_args(&[(&link).into(), (&out).into()])?;
    kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, &old_address)?;
    let recorded = || {
        expect_words(cx, "the word behind the recorded pointer", &[11], &out)?;
        Ok(cx.queue().waiting(Wait::Finish).write(&link, 0, &new_address)?)
    };
    let update =
        Update { exec_infos: vec![(CL_KERNEL_EXEC_INFO_SVM_PTRS, new_address.into())], ..Default::default() };
    let updated = || expect_words(cx, "the word behind the new pointer", &[22], &out);
    runs_then_changes(cx, &kernel, recorded, updates.then_some((update, &updated)))
}
