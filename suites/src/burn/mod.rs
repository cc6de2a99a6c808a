//! The steps of `clproof burn`. The parent has one worker take them in turn, over and over, and each lasts about a second.

mod link;
mod load;
mod log;
mod memory;
mod product;
mod sweep;

use clproof_harness::{Check, Need, Suite, Test, TestContext};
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

/// What a worker keeps from one step to the next.
struct Fixtures {
    rng: ChaCha8Rng,
    products: Vec<Product>,
    link: Link,
    memory: Memory,
}

impl Fixtures {
    fn new(cx: &TestContext<'_>) -> Check<Self> {
        let mut rng = cx.rng();
        let types = [Scalar::F32, Scalar::U32].into_iter().chain(cx.has(Need::Fp64)?.then_some(Scalar::F64));
        let products = types.map(|scalar| Product::new(cx, scalar, &mut rng)).collect::<Check<_>>()?;
        // The memory comes last, since it takes all that is left.
        Ok(Self { products, link: Link::new(cx, &mut rng)?, memory: Memory::new(cx)?, rng })
    }

    fn product(&self, scalar: Scalar) -> &Product {
        self.products.iter().find(|product| product.scalar == scalar).expect("the step needs the type")
    }
}

fn step(name: &str, rule: &str, body: fn(&TestContext<'_>, &mut Fixtures) -> Check) -> Test {
    thread_local!(static FIXTURES: RefCell<Option<Fixtures>> = const { RefCell::new(None) });
    let test = Test::new(name, rule, move |cx| {
        FIXTURES.with_borrow_mut(|kept| match kept {
            Some(fixtures) => body(cx, fixtures),
            None => body(cx, kept.insert(Fixtures::new(cx)?)),
        })
    });
    // A new worker would get other memory, and a fault would seem to move.
    test.needs(Need::Compiler).needs(Need::Version(1, 1)).needs(Need::NativeSpeed).contained()
}

/// The steps of `clproof burn`, in their order. Internal to clproof's own crates.
#[doc(hidden)]
pub fn burn_steps() -> Suite {
    let steps = [
        step("memory::patterns", MEMORY_RULE, |cx, own| own.memory.patterns(cx, &mut own.rng)),
        step("arithmetic::f32", ARITHMETIC_RULE, |cx, own| own.product(Scalar::F32).steady(cx)),
        step("arithmetic::f64", ARITHMETIC_RULE, |cx, own| own.product(Scalar::F64).steady(cx))
            .needs(Need::Fp64),
        step("link::both_ways", LINK_RULE, |cx, own| own.link.both_ways(cx)),
        step("arithmetic::integer", ARITHMETIC_RULE, |cx, own| own.product(Scalar::U32).steady(cx)),
        step("arithmetic::pulses", ARITHMETIC_RULE, |cx, own| own.products[0].pulses(cx, &mut own.rng)),
        step("memory::retention", MEMORY_RULE, |cx, own| own.memory.retention(cx)),
    ];
    Suite::new("burn", steps)
}
