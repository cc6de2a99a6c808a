//! `cl_ext_buffer_device_address`: a buffer keeps one address, and kernels reach its bytes through it.

use super::kernels::{expect_seen, inverse, pointer_kernel, replaced};
use crate::support::runtime::answers::{Answers, named};
use crate::support::runtime::{Convention, expect_that};
use crate::support::shared_memory::kernels::{arguments, kernel, linked_lists};
use crate::support::shared_memory::{Store, random_bytes};
use clproof_harness::cl::{Buffer, CallError, HostMemory, Query};
use clproof_harness::engine::Sharing::{self, DeviceAddress};
use clproof_harness::{Check, Harm, Harms, Need, Test, TestContext};
use clproof_reference::buffers::MemFlags;
use opencl_sys::*;

const SIZE: usize = 4096;

pub fn tests() -> Vec<Test> {
    let test = |name: &str, clause: &str, body: fn(&TestContext<'_>) -> Check| {
        Test::new(format!("device_address::{name}"), format!("cl_ext_buffer_device_address, {clause}"), body)
            .needs(DeviceAddress.need())
            .needs(Need::Version(3, 0))
    };
    let (property, setting) = ("CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT", "clSetKernelArgDevicePointerEXT");
    let with_kernels = [
        test("arguments", setting, |cx| arguments(cx, DeviceAddress)),
        test(
            "replaced",
            "clSetKernelArgDevicePointerEXT: launches use the address until another is set",
            |cx| replaced(cx, DeviceAddress),
        ),
        test("values", "clSetKernelArgDevicePointerEXT: any address is valid until it is followed", values),
        // The nodes of the lists are made of the host's words.
        test("pointers", "CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT", |cx| linked_lists(cx, DeviceAddress))
            .needs(Need::AddressBits(64)),
        test("fixed", "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT: a buffer has one address for its lifetime", fixed),
        test(
            "sub_buffer",
            "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT: a sub-buffer lies at its origin from its parent",
            sub_buffer,
        ),
        test(
            "invalid::argument_index",
            "clSetKernelArgDevicePointerEXT: CL_INVALID_ARG_INDEX",
            argument_index,
        )
        .hazardous(),
        test("invalid::null_kernel", "clSetKernelArgDevicePointerEXT: CL_INVALID_KERNEL", |cx| {
            let kernel = pointer_kernel(cx, "count")?;
            cx.expect_refusal(|| kernel.set_device_address_arg_of_null(), &[CL_INVALID_KERNEL])
        })
        .hazardous(),
    ];
    let others = [
        test("query", "CL_MEM_DEVICE_ADDRESS_EXT", query),
        test("svm", &format!("{property}: a buffer of SVM has that memory's address"), svm)
            .needs(Sharing::Coarse.need()),
        test(
            "invalid::query",
            "clGetMemObjectInfo: CL_INVALID_OPERATION for a buffer without an address",
            no_address,
        )
        .hazardous(),
    ];
    with_kernels.into_iter().map(|test| test.needs(Need::Compiler)).chain(others).collect()
}

fn addressed(
    cx: &TestContext<'_>,
    flags: u64,
    size: usize,
    host: Option<&HostMemory>,
) -> Result<Buffer, CallError> {
    cx.create_buffer_with_properties(Some(Buffer::WITH_DEVICE_ADDRESS), flags, size, host)
}

fn address_of(buffer: &Buffer) -> Result<u64, CallError> {
    buffer.scalar(CL_MEM_DEVICE_ADDRESS_EXT)
}

/// Has a kernel invert [`SIZE`] bytes from one address to another.
fn invert(cx: &TestContext<'_>, to: u64, from: u64) -> Check {
    let kernel = kernel(cx, "invert")?;
    kernel.set_device_address_arg(0, to)?;
    kernel.set_device_address_arg(1, from)?;
    Ok(cx.queue().launch(&kernel, &[], &[SIZE], None)?)
}

fn query(cx: &TestContext<'_>) -> Check {
    let buffers = [1, SIZE + 1, 1 << 20, 100].into_iter().map(|size| addressed(cx, 0, size, None));
    let buffers = buffers.collect::<Result<Vec<_>, _>>()?;
    let answers = Answers::of(cx, &buffers[0]);
    answers.judged(named!(CL_MEM_DEVICE_ADDRESS_EXT), |id| {
        cx.expect_eq("the number of addresses, for one device", 1, buffers[0].array::<u64>(id)?.len())
    });
    answers.array(named!(CL_MEM_PROPERTIES), &[Buffer::WITH_DEVICE_ADDRESS, &[0]].concat());
    let span = |buffer: &Buffer| Ok((address_of(buffer)?, buffer.size() as u64));
    let mut spans = buffers.iter().map(span).collect::<Check<Vec<_>>>()?;
    spans.sort_unstable();
    let are_apart = spans.windows(2).all(|pair| pair[0].1 <= pair[1].0 - pair[0].0);
    expect_that(cx, are_apart, "addresses of its own for each buffer", "ranges that overlap")
        .harms(Harm::WrongResult)
}

/// After each command the address is the same, and a kernel finds the buffer's present bytes there.
fn fixed(cx: &TestContext<'_>) -> Check {
    let (mut rng, queue) = (cx.rng(), cx.queue());
    for flags in [0, CL_MEM_COPY_HOST_PTR, CL_MEM_ALLOC_HOST_PTR, CL_MEM_USE_HOST_PTR] {
        cx.case(format_args!("the flags {}", MemFlags::from_bits_retain(flags)), || {
            let mut bytes = random_bytes(2 * SIZE, &mut rng);
            let host = (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR) != 0)
                .then(|| HostMemory::new(&bytes, 0));
            let buffer = addressed(cx, flags, 2 * SIZE, host.as_ref())?;
            let address = address_of(&buffer)?;
            if host.is_none() {
                queue.write(&buffer, 0, &bytes)?;
            }
            let mut after = |command: &str, first_half: Option<&[u8]>| {
                first_half.into_iter().for_each(|half| bytes[..SIZE].copy_from_slice(half));
                let is_same = address_of(&buffer)? == address;
                expect_that(cx, is_same, format_args!("the same address after {command}"), "another")
                    .harms(Harm::WrongResult)?;
                invert(cx, address + SIZE as u64, address)?;
                bytes = [&bytes[..SIZE], &inverse(&bytes[..SIZE])].concat();
                cx.expect_bytes(
                    format_args!("the buffer after {command} and a kernel"),
                    &bytes,
                    &queue.read_all(&buffer)?,
                )
            };
            after("its creation", None)?;
            queue.fill(&buffer, &[1], 0, SIZE)?;
            after("a fill", Some(&[1; SIZE]))?;
            queue.copy(&cx.buffer_from(0, &[2; SIZE])?, 0, &buffer, 0, SIZE)?;
            after("a copy", Some(&[2; SIZE]))?;
            let mut mapping = queue.map(&buffer, CL_MAP_WRITE, 0, SIZE)?;
            mapping.write(0, &[3; SIZE]);
            mapping.unmap()?;
            after("a map", Some(&[3; SIZE]))?;
            queue.write(&buffer, 0, &[4; SIZE])?;
            queue.migrate(&[&buffer], CL_MIGRATE_MEM_OBJECT_HOST)?;
            after("a migration to the host", Some(&[4; SIZE]))
        });
    }
    Ok(())
}

fn sub_buffer(cx: &TestContext<'_>) -> Check {
    let origin = SIZE.next_multiple_of(cx.device().base_alignment()?);
    let (parent, bytes) = (addressed(cx, 0, origin + SIZE, None)?, random_bytes(SIZE, &mut cx.rng()));
    let (part, start) = (parent.sub_buffer(0, origin, SIZE)?, address_of(&parent)?);
    cx.case("the query", || match address_of(&part) {
        // The query is promised only for a buffer that was itself created with the property.
        Err(error) if error.code == CL_INVALID_OPERATION => Ok(()),
        address => cx
            .expect_eq("its distance from its parent", origin as u64, address?.wrapping_sub(start))
            .harms(Harm::WrongResult),
    });
    cx.queue().write(&parent, 0, &bytes)?;
    invert(cx, start + origin as u64, start)?;
    cx.expect_bytes(
        "the sub-buffer, after a kernel wrote at its address",
        &inverse(&bytes),
        &cx.queue().read_all(&part)?,
    )
}

fn svm(cx: &TestContext<'_>) -> Check {
    let store = Store::random(cx, Sharing::Coarse, SIZE, &mut cx.rng())?;
    let address = store.svm().as_addressed_buffer(address_of)??;
    expect_that(cx, address == store.at(0).address() as u64, "the address of the SVM", "another")
        .harms(Harm::WrongResult)
}

fn values(cx: &TestContext<'_>) -> Check {
    let buffer = addressed(cx, 0, SIZE, None)?;
    let start = address_of(&buffer)?;
    for (name, address) in [
        ("a buffer's start", start),
        ("its last byte", start + SIZE as u64 - 1),
        ("NULL", 0),
        ("no buffer's", 0x1230),
    ] {
        cx.case(name, || {
            expect_seen(cx, address, |kernel, index| kernel.set_device_address_arg(index, address))
        });
    }
    Ok(())
}

fn argument_index(cx: &TestContext<'_>) -> Check {
    let (kernel, buffer) = (pointer_kernel(cx, "tell_address")?, addressed(cx, 0, SIZE, None)?);
    let address = address_of(&buffer)?;
    let refused =
        |index| cx.expect_refusal(|| kernel.set_device_address_arg(index, address), &[CL_INVALID_ARG_INDEX]);
    cx.case("an argument past the last", || refused(4));
    let late = Convention::new("that error was added to the extension without a new version");
    late.check(cx, || refused(2).map_err(|stop| stop.after("a uint")));
    late.check(cx, || refused(3).map_err(|stop| stop.after("a pointer to local memory")));
    Ok(())
}

fn no_address(cx: &TestContext<'_>) -> Check {
    let plain = cx.buffer(0, SIZE)?;
    cx.expect_refusal(|| address_of(&plain), &[CL_INVALID_OPERATION])?;
    let declined = cx.create_buffer_with_properties(
        Some(&[CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_FALSE.into()]),
        0,
        SIZE,
        None,
    );
    Convention::new("the extension does not say what the property means when it is CL_FALSE")
        .check(cx, || cx.expect_refusal(|| address_of(&declined?), &[CL_INVALID_OPERATION]));
    Ok(())
}
