//! Kernels take scalars, vectors and structs.

use super::{build, test};
use crate::support::kernel_test::random_values;
use crate::support::runtime::Convention;
use crate::support::spirv::Since;
use clproof_harness::engine::{NdRange, Object, Output, in_parts};
use clproof_harness::{Check, Test, TestContext, skip};
use clproof_kernels::spirv::Target;
use clproof_kernels::spirv::generated::{self, CELL, Passing};
use clproof_reference::types::Scalar::{self, F32, U8, U16, U32};
use clproof_reference::types::{Type, Vector};

const RULE: &str = "OpenCL SPIR-V Environment, Kernel Arguments and Alignment of Types";
const BY_VAL: &str = "the environment does not list such a parameter, but compilers make one of every struct";

pub(super) fn tests() -> Vec<Test> {
    let structs = |passing| move |cx: &TestContext<'_>, target| each_struct(cx, target, passing);
    vec![
        test("arguments::values", RULE, Since(0), values),
        test("arguments::struct_by_value", RULE, Since(0), structs(Passing::Value)),
        test("arguments::struct_in_buffer", RULE, Since(0), structs(Passing::Buffer)),
        test("arguments::struct_by_pointer", RULE, Since(0), by_pointer),
    ]
}

/// The parameters of each kernel. They fit the 256 bytes that any device allows.
pub(super) fn parameter_lists(types: &[Scalar]) -> Vec<Vec<Vector>> {
    let distinct = types.iter().filter(|&&scalar| scalar.is_float() || scalar == scalar.unsigned());
    let in_width = |width| distinct.clone().map(|scalar| scalar.vector(width)).collect();
    vec![
        in_width(1),
        in_width(3),
        vec![U8.vector(1), F32.vector(16), U16.vector(2), U32.vector(8), U8.vector(4)],
    ]
}

/// Padding, nesting, vectors and packing. The environment allows an array only in memory.
pub(super) fn structs(passing: Passing) -> Vec<Type> {
    let of = |scalar: Scalar, width| Type::Vector(scalar.vector(width));
    let inner = Type::Struct(vec![of(U16, 1), of(F32, 3)]);
    let mut structs = vec![
        Type::Struct(vec![of(U8, 1), of(U32, 1), of(U16, 1)]),
        Type::Struct(vec![of(U8, 1), inner.clone(), of(U8, 2), of(F32, 1)]),
        Type::Packed(vec![of(U8, 1), of(U32, 1), of(U16, 2)]),
    ];
    structs.extend(
        (passing != Passing::Value).then(|| Type::Struct(vec![of(U8, 1), Type::Array(Box::new(inner), 2)])),
    );
    structs
}

fn expect_cell(cx: &TestContext<'_>, out: &Output<'_>, slot: usize, of: Vector, values: &[u64]) {
    let place = |lane| format!("value {slot}, a {of}, component {lane}");
    cx.case("", || out.expect(of.scalar, slot * CELL / of.scalar.size(), values, place));
}

fn values(cx: &TestContext<'_>, target: Target) -> Check {
    let mut rng = cx.rng();
    for types in parameter_lists(&cx.capabilities().types()?) {
        let values: Vec<_> =
            types.iter().map(|of| random_values(&mut rng, of.scalar, of.size() / of.scalar.size())).collect();
        cx.case("", || {
            let launch = build(cx, &generated::values(&types), target)?.launch("values")?.output(
                "out",
                U8,
                types.len() * CELL,
            );
            let launch = types
                .iter()
                .zip(&values)
                .fold(launch, |launch, (of, values)| launch.value(of.scalar, values));
            let outcome = launch.run(&NdRange::free(&[1]))?;
            for (slot, (&of, values)) in types.iter().zip(&values).enumerate() {
                expect_cell(cx, &outcome["out"], slot, of, &values[..of.width]);
            }
            Ok(())
        });
    }
    Ok(())
}

fn each_struct(cx: &TestContext<'_>, target: Target, passing: Passing) -> Check {
    for of in structs(passing) {
        // A crash then costs only this struct.
        in_parts(cx, &[of], |_, _| true, |of| members(cx, target, &of[0], passing));
    }
    Ok(())
}

/// A driver may refuse such a module, but one that takes it must get it right.
fn by_pointer(cx: &TestContext<'_>, target: Target) -> Check {
    let first = generated::members(&structs(Passing::ByVal)[0], Passing::ByVal);
    match build(cx, &first, target) {
        Ok(_) => each_struct(cx, target, Passing::ByVal),
        Err(refusal) => {
            Convention::new(BY_VAL).check(cx, || Err(refusal));
            skip("the driver takes no struct by a pointer with ByVal")
        }
    }
}

fn members(cx: &TestContext<'_>, target: Target, of: &Type, passing: Passing) -> Check {
    const LAST: u64 = 0x1234_5678;
    let (fields, mut bytes, mut rng) = (of.fields(), vec![0; of.size()], cx.rng());
    let values: Vec<_> =
        fields.iter().map(|field| random_values(&mut rng, field.vector.scalar, field.vector.width)).collect();
    for (field, values) in fields.iter().zip(&values) {
        let packed = field.vector.scalar.pack(values);
        bytes[field.offset..][..packed.len()].copy_from_slice(&packed);
    }
    cx.case(of.declare("given"), || {
        let launch = build(cx, &generated::members(of, passing), target)?.launch("members")?;
        let launch = launch.output("out", U8, (fields.len() + 1) * CELL);
        let launch = if passing == Passing::Buffer {
            launch.with(Object::buffer_from(&bytes))
        } else {
            launch.bytes(&bytes)
        };
        let outcome = launch.value(U32, &[LAST]).run(&NdRange::free(&[1]))?;
        for (slot, (field, values)) in fields.iter().zip(&values).enumerate() {
            expect_cell(cx, &outcome["out"], slot, field.vector, values);
        }
        expect_cell(cx, &outcome["out"], fields.len(), U32.vector(1), &[LAST]);
        Ok(())
    });
    Ok(())
}
