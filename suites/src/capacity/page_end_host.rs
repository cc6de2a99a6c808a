//! Calls whose host memory ends at the end of a page, with an inaccessible page after it.

use crate::support::kernel_test::{random_values, test};
use clproof_harness::cl::{HostMemory, RectSide};
use clproof_harness::engine::{BuiltKernel, Execution, NdRange, POISON, Scalar, isolated};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::capacity::{NAMED_KERNELS, step};
use opencl_sys::{CL_MEM_COPY_HOST_PTR, CL_MEM_READ_WRITE};

const TRANSFERS: &str =
    "OpenCL API, clCreateBuffer, clEnqueueReadBuffer and clEnqueueWriteBuffer: size bytes are copied";
const RECTANGLES: &str = "OpenCL API, clEnqueueReadBufferRect and clEnqueueWriteBufferRect: the region is copied, \
                          and not the rest of its last row";
const SOURCE: &str = "OpenCL API, clCreateProgramWithSource: a string that has a length needs no terminator";

const SIZES: [usize; 6] = [1, 3, 61, 4097, 65_537, (1 << 20) + 3];
const REGION: [usize; 3] = [13, 3, 2];
const ROW_PITCH: usize = 64;

pub(super) fn tests() -> Vec<Test> {
    vec![
        Test::new("page_end::transfers", TRANSFERS, transfers),
        Test::new("page_end::rectangles", RECTANGLES, rectangles).needs(Need::Version(1, 1)),
        test("page_end::source", SOURCE, source),
    ]
}

fn random_bytes(cx: &TestContext<'_>, size: usize) -> Vec<u8> {
    random_values(&mut cx.rng(), Scalar::U8, size).into_iter().map(|byte| byte as u8).collect()
}

fn transfers(cx: &TestContext<'_>) -> Check {
    for size in SIZES {
        let bytes = random_bytes(cx, size);
        isolated(cx, format_args!("CL_MEM_COPY_HOST_PTR of {size} bytes"), || {
            let buffer =
                cx.create_buffer(CL_MEM_COPY_HOST_PTR, size, Some(&HostMemory::at_page_end(&bytes)))?;
            cx.expect_bytes("the buffer", &bytes, &cx.queue().read_all(&buffer)?)
        });
        isolated(cx, format_args!("a write of {size} bytes"), || {
            let buffer = cx.buffer(CL_MEM_READ_WRITE, size)?;
            cx.queue().write_from(&buffer, 0, &HostMemory::at_page_end(&bytes))?;
            cx.expect_bytes("the buffer", &bytes, &cx.queue().read_all(&buffer)?)
        });
        isolated(cx, format_args!("a read of {size} bytes"), || {
            let host = HostMemory::at_page_end(&vec![POISON; size]);
            cx.queue().read_into(&cx.buffer_from(CL_MEM_READ_WRITE, &bytes)?, 0, &host)?;
            cx.expect_bytes("the host's memory", &bytes, &host.read(0..size))
        });
    }
    Ok(())
}

fn rectangles(cx: &TestContext<'_>) -> Check {
    let packed = random_bytes(cx, REGION.iter().product());
    let rows: Vec<_> = packed.chunks(REGION[0]).collect();
    let pitched = rows.join(&[POISON; ROW_PITCH - REGION[0]][..]);
    let in_buffer = RectSide { origin: [0; 3], row_pitch: 0, slice_pitch: 0 };
    let on_host = RectSide { row_pitch: ROW_PITCH, ..in_buffer };
    isolated(cx, "a write", || {
        let buffer = cx.buffer(CL_MEM_READ_WRITE, packed.len())?;
        cx.queue().write_rect_from(
            &HostMemory::at_page_end(&pitched),
            on_host,
            &buffer,
            in_buffer,
            REGION,
        )?;
        cx.expect_bytes("the buffer", &packed, &cx.queue().read_all(&buffer)?)
    });
    isolated(cx, "a read", || {
        let (buffer, host) =
            (cx.buffer_from(0, &packed)?, HostMemory::at_page_end(&vec![POISON; pitched.len()]));
        cx.queue().read_rect_into(&buffer, in_buffer, &host, on_host, REGION)?;
        cx.expect_bytes("the host's memory", &pitched, &host.read(0..pitched.len()))
    });
    Ok(())
}

fn source(cx: &TestContext<'_>) -> Check {
    let text = HostMemory::at_page_end(format!("{NAMED_KERNELS}KERNEL(last, 7)\n").as_bytes());
    let program = cx.program_from_unterminated(&text)?;
    program.build("")?;
    let launch = Execution::new(cx).launch(&BuiltKernel::adopt(program.kernel("last")?));
    let outcome = launch.output("out", Scalar::U32, 1).uint(3).run(&NdRange::free(&[1]))?;
    outcome["out"].expect(Scalar::U32, 0, &[u64::from(step(3, 7))], |_| "the result")
}
