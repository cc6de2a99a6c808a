//! The steps of `clproof burn`. The parent has one worker take them in turn, over and over, and each lasts about a second.

mod link;
mod load;
mod log;
mod memory;
mod product;
mod sweep;

use clproof_harness::{Check, Need, Sensors, Suite, Test, TestContext};
use clproof_reference::types::Scalar;
use link::Link;
use memory::Memory;
use product::Product;
use rand::rngs::ChaCha8Rng;
use std::cell::RefCell;

const MEMORY_RULE: &str = "OpenCL API, Memory Objects: a buffer keeps what was last written to it";
const ARITHMETIC_RULE: &str =
    "OpenCL C, Operators, and Relative Error as ULPs: these products and sums have one right value";
const LINK_RULE: &str =
    "OpenCL API, clEnqueueReadBuffer and clEnqueueWriteBuffer: they move the bytes unchanged";

/// What a worker keeps from one step to the next. What could not be made fails only the steps that need it.
struct Fixtures {
    rng: ChaCha8Rng,
    products: Vec<(Scalar, Check<Product>)>,
    link: Check<Link>,
    /// It is made last, and only if it is needed, since it takes all that is left.
    memory: Option<Memory>,
}

impl Fixtures {
    fn new(cx: &TestContext<'_>) -> Check<Self> {
        let mut rng = cx.rng();
        let types = [Scalar::F32, Scalar::U32].into_iter().chain(cx.has(Need::Fp64)?.then_some(Scalar::F64));
        let products = types.map(|scalar| (scalar, Product::new(cx, scalar, &mut rng))).collect();
        Ok(Self { products, link: Link::new(cx, &mut rng), memory: None, rng })
    }

    fn product(&mut self, scalar: Scalar) -> Check<(&Product, &mut ChaCha8Rng)> {
        let (_, product) =
            self.products.iter().find(|(own, _)| *own == scalar).expect("the step needs the type");
        Ok((product.as_ref().map_err(Clone::clone)?, &mut self.rng))
    }

    fn memory(&mut self, cx: &TestContext<'_>) -> Check<(&mut Memory, &mut ChaCha8Rng)> {
        let memory = self.memory.take().map_or_else(|| Memory::new(cx), Ok)?;
        Ok((self.memory.insert(memory), &mut self.rng))
    }
}

fn step(name: &str, rule: &str, body: fn(&TestContext<'_>, &mut Fixtures) -> Check) -> Test {
    thread_local!(static FIXTURES: RefCell<Option<Fixtures>> = const { RefCell::new(None) });
    let test = Test::new(name, rule, move |cx| {
        let sensors = Sensors::of(cx.device());
        let outcome = FIXTURES.with_borrow_mut(|kept| match kept {
            Some(fixtures) => body(cx, fixtures),
            None => body(cx, kept.insert(Fixtures::new(cx)?)),
        });
        // An error that ECC cannot correct is what ends many a step.
        sensors.iter().for_each(|sensors| sensors.count_errors(cx));
        outcome
    });
    // A new worker would get other memory, and a fault would seem to move.
    test.needs(Need::Compiler).needs(Need::Version(1, 1)).needs(Need::NativeSpeed).contained()
}

/// The steps of `clproof burn`, in their order. Internal to clproof's own crates.
#[doc(hidden)]
pub fn burn_steps() -> Suite {
    let steps = [
        step("memory::patterns", MEMORY_RULE, |cx, own| {
            own.memory(cx).and_then(|(memory, rng)| memory.patterns(cx, rng))
        }),
        step("arithmetic::f32", ARITHMETIC_RULE, |cx, own| own.product(Scalar::F32)?.0.steady(cx)),
        step("arithmetic::f64", ARITHMETIC_RULE, |cx, own| own.product(Scalar::F64)?.0.steady(cx))
            .needs(Need::Fp64),
        step("link::both_ways", LINK_RULE, |cx, own| own.link.as_ref().map_err(Clone::clone)?.both_ways(cx)),
        step("arithmetic::integer", ARITHMETIC_RULE, |cx, own| own.product(Scalar::U32)?.0.steady(cx)),
        step("arithmetic::pulses", ARITHMETIC_RULE, |cx, own| {
            own.product(Scalar::F32).and_then(|(product, rng)| product.pulses(cx, rng))
        }),
        step("memory::retention", MEMORY_RULE, |cx, own| own.memory(cx)?.0.retention(cx)),
    ];
    Suite::new("burn", steps)
}
