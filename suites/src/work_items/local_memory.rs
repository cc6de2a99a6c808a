//! Objects in local memory are aligned, and apart from one another and from other work-groups'.

use crate::support::kernel_test::{Dialect, Part, Template, random_values, test};
use clproof_harness::cl::Query;
use clproof_harness::engine::Built;
use clproof_harness::{Check, Test, TestContext};
use clproof_kernels::execution::{LAYOUT, LOCAL_MEMORY};
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use opencl_sys::CL_DEVICE_LOCAL_MEM_SIZE;

const RULE: &str =
    "OpenCL C, Address Space Qualifiers: each work-group has its own local objects; Alignment of Types";
/// The objects that the kernel declares, and their bytes.
const DECLARED: [(&str, usize); 3] = [("own_bytes", 5), ("own_words", 132), ("own_word", 4)];

pub fn tests() -> Vec<Test> {
    vec![
        test("local_memory::separate_objects", RULE, separate_objects),
        test("local_memory::unused_object", RULE, unused_object),
    ]
}

/// The optimiser would remove the object.
fn unused_object(cx: &TestContext<'_>) -> Check {
    let parts = [Part::new("local uint unused[8], 7".to_owned(), ())];
    Template::new(LAYOUT, Dialect::newest(cx)?[1]).run_parts(cx, &parts, |built, _| {
        let launch = built.launch("layout")?.output("out", Scalar::U32, 1);
        launch.run(&NdRange::of_groups(&[1], &[1]))?["out"].expect(
            Scalar::U32,
            0,
            &[7],
            |_| "the value stored",
        )
    });
    Ok(())
}

fn separate_objects(cx: &TestContext<'_>) -> Check {
    let memory = cx.device().scalar::<u64>(CL_DEVICE_LOCAL_MEM_SIZE)?.min(1 << 20) as usize;
    let groups = if cx.device().is_simulator()? { 3 } else { 300 };
    let quarter = (memory / 4).next_multiple_of(64);
    for dialect in Dialect::both(cx)? {
        Template::new(LOCAL_MEMORY, dialect).run(cx, |built| {
            for (sizes, groups) in
                [([1, 64, 2], groups), ([67, 192, 30], groups), ([quarter - 1, quarter, quarter - 2], 3)]
            {
                cx.case(format_args!("arguments of {sizes:?} bytes"), || judge(cx, built, sizes, groups));
            }
            Ok(())
        });
    }
    Ok(())
}

fn judge(cx: &TestContext<'_>, built: &Built<'_>, sizes: [usize; 3], groups: usize) -> Check {
    let objects: Vec<_> = ["bytes", "vectors", "shorts"].into_iter().zip(sizes).chain(DECLARED).collect();
    let total: usize = objects.iter().map(|(_, size)| size).sum();
    let bytes = random_values(&mut cx.rng(), Scalar::U8, groups * total);
    let launch = built.launch("local_memory")?;
    let range = NdRange::of_groups(&[groups], &launch.fit(&[48], 0)?);
    let outcome = launch
        .input(Scalar::U8, &bytes)
        .local(sizes[0])
        .local(sizes[1])
        .local(sizes[2])
        .value(Scalar::U32, &[sizes[0], sizes[1], sizes[2], total].map(|size| size as u64))
        .output("out", Scalar::U8, bytes.len())
        .output("misalignment", Scalar::U32, 2 * groups)
        .run(&range)?;
    outcome["out"].expect(Scalar::U8, 0, &bytes, |at| {
        let mut places = objects.iter().flat_map(|&(name, size)| (0..size).map(move |byte| (name, byte)));
        let (name, byte) = places.nth(at % total).expect("the objects fill the total");
        format!("work-group {}, byte {byte} of {name}", at / total)
    })?;
    outcome["misalignment"].expect(Scalar::U32, 0, &vec![0; 2 * groups], |at| {
        format!("the address of a local {} argument modulo its size", ["float16", "short"][at % 2])
    })
}
