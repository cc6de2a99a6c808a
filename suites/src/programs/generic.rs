//! What holds for a pointer to the generic address space, whichever memory it points to.

use crate::support::kernel_test::{Dialect, Part, Template, test};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::runtime::GENERIC_POINTERS;
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;
use rand::RngExt;

const WAYS: [&str; 4] =
    ["global memory", "local memory", "private memory", "memory that is chosen at run time"];

/// Each test's name and clause, and its conditions in the words of `generic_pointers.cl`.
const TESTS: [(&str, &str, &[&str]); 4] = [
    (
        "access",
        "The Generic Address Space: a generic pointer reaches the object that it was made from",
        &[
            "p[0] == FIRST && p[3] == FIRST + 3",
            "(p[2] = 7, NAMED(2) == 7 && NAMED(1) == FIRST + 1 && NAMED(3) == FIRST + 3)",
            "(*p = 0, in_global[0] + in_local[0] + in_private[0] == 6000 + 12 * id - FIRST)",
            "(in_global[1] = in_local[1] = in_private[1] = 7, p[1] == 7)",
            "(((uchar *)p)[5] = ~((uchar *)p)[5], popcount(NAMED(1) ^ (FIRST + 1)) == 8)",
            "(words = *(Words *)p, words.head == FIRST && words.rest[2] == FIRST + 3)",
            "(((Words *)p)->rest[1] = 7, NAMED(2) == 7)",
        ],
    ),
    (
        "passing",
        "The Generic Address Space: a generic pointer is a value like any other",
        &[
            "*advanced(p, 2) == FIRST + 2",
            "(kept = p, advance(&kept), *kept == FIRST + 1)",
            "(holder.tag = 3, holder.pointer = p, through(holder) == FIRST + 3)",
            "*(uint *)(void *)p == FIRST",
            "*(uint *)(uintptr_t)advanced(p, 1) == FIRST + 1",
            "advanced(p, 3) - p == 3 && p < advanced(p, 1) && p != advanced(p, 1)",
        ],
    ),
    (
        "conversions",
        "Address Space Conversions",
        &[
            "space != GLOBAL || (global uint *)advanced(p, 1) == in_global + 1",
            "space != LOCAL || (local uint *)advanced(p, 1) == in_local + 1",
            "space != PRIVATE || (private uint *)advanced(p, 1) == in_private + 1",
            "(p == in_global) == (space == GLOBAL)",
            "(p == in_local) == (space == LOCAL)",
            "(p == in_private) == (space == PRIVATE)",
            "p != NULL && (bool)advanced(p, 0)",
            "(kept = no_global, !kept)",
            "(kept = no_local, !kept)",
            "(kept = no_private, !kept)",
        ],
    ),
    (
        "functions",
        "Address Space Qualifier Functions",
        &[
            // A device on which all memory is one may cast a pointer to any space.
            "to_global(p) ? *to_global(p) == FIRST : space != GLOBAL",
            "to_local(p) ? *to_local(p) == FIRST : space != LOCAL",
            "to_private(p) ? *to_private(p) == FIRST : space != PRIVATE",
            "space != GLOBAL || to_global((const uchar *)advanced(p, 1) + 1) == (global uchar *)in_global + 5",
            "space != LOCAL || to_local((const uchar *)advanced(p, 1) + 1) == (local uchar *)in_local + 5",
            "space != PRIVATE || to_private((const uchar *)advanced(p, 1) + 1) == (private uchar *)in_private + 5",
            "space != GLOBAL || (to_global((Words *)p)->rest[0] = 7, in_global[1] == 7)",
            "space != LOCAL || (to_local((Words *)p)->rest[0] = 7, in_local[1] == 7)",
            "space != PRIVATE || (to_private((Words *)p)->rest[0] = 7, in_private[1] == 7)",
            "space_of(p, in_global, in_local) == space",
            "(kept = no_global, !to_global(kept) && !to_local(kept) && !to_private(kept))",
            "(get_fence((const uint *)p) & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)) == 0",
        ],
    ),
];

pub fn tests() -> Vec<Test> {
    let of = |(name, clause, conditions): (&str, &str, &'static [&str])| {
        test(format!("generic::{name}"), &format!("OpenCL C, {clause}"), move |cx| check(cx, conditions))
            .needs(Need::GenericAddressSpace)
    };
    TESTS.map(of).into()
}

fn check(cx: &TestContext<'_>, conditions: &[&str]) -> Check {
    let parts = Vec::from_iter(conditions.iter().map(|&condition| Part::new(condition.to_owned(), ())));
    for dialect in Dialect::newest(cx)? {
        Template::new(GENERIC_POINTERS, dialect).run_parts(cx, &parts, |built, parts| {
            let (launch, mut rng) = (built.launch("generic_pointers")?, cx.rng());
            let group = launch.fit(&[32], 16)?[0];
            let items = 2 * group;
            let outcome = launch
                .words((0..items).map(|_| rng.random_range(0..3)))
                .output("cells", Scalar::U32, 4 * items)
                .local(16 * group)
                .output("holds", Scalar::U32, WAYS.len() * parts.len() * items)
                .null()
                .run(&NdRange::of_groups(&[2], &[group]))?;
            let all = vec![1; WAYS.len() * items];
            for (slot, part) in parts.iter().enumerate() {
                let place = |at: usize| format!("p in {}, work-item {}", WAYS[at / items], at % items);
                cx.case(&part.label, || outcome["holds"].expect(Scalar::U32, slot * all.len(), &all, place));
            }
            Ok(())
        });
    }
    Ok(())
}
