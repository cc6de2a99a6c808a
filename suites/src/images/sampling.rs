//! Every sampler's addressing and filtering, against the model.

use super::kind::ImageKind;
use super::programs::{Access, KernelImage, Kernels, UNREAD};
use super::{test, test_each};
use clproof_harness::engine::{Launch, Object};
use clproof_harness::{Check, Level, Need, Test, TestContext};
use clproof_reference::images::{Addressing, Encoding, Format, Sampler};
use opencl_sys::*;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const RULE: &str = "OpenCL C, Addressing and Filter Modes, and Determining the Border Color or Value";
const READS: usize = 96;

pub fn tests() -> Vec<Test> {
    let mut tests = test_each("sampler::argument", RULE, &ImageKind::ALL[..5], as_argument);
    tests.push(test("sampler::declared", "OpenCL C, Samplers", declared));
    tests.into_iter().map(|test| test.needs(Need::Compiler)).collect()
}

/// The samplers that are defined for a format.
fn samplers_for(format: &Format, embedded: bool) -> Vec<Sampler> {
    let filters = !format.is_integer() && (!embedded || format.encoding != Encoding::Float);
    Sampler::all().into_iter().filter(|sampler| filters || !sampler.linear).collect()
}

fn as_argument(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let (mut rng, embedded) = (cx.rng(), !cx.has(Need::FullProfile)?);
    let (mut seen, mut turn) = (Vec::new(), 0);
    Kernels::new(cx, kind, "sample")?.each(&kind.formats(cx, &[CL_MEM_READ_ONLY])?, |listed, access| {
        let image = KernelImage::random(cx, kind, listed, &mut rng)?;
        let mut samplers = samplers_for(&listed.format, embedded);
        // At `quick`, the first format of each encoding has every sampler. The others have the
        // border, and one more of each filter in turn.
        if cx.level() == Level::Quick && seen.contains(&listed.format.encoding) {
            turn += 1;
            let mut index = 0..;
            samplers.retain(|it| {
                index.next().is_some_and(|at| at % 8 == turn % 8)
                    || it.is_exact() && it.addressing == Addressing::Clamp
            });
        }
        seen.push(listed.format.encoding);
        for sampler in samplers {
            let filter = if sampler.linear { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST };
            let object = image.execution.add(
                Object::sampler(sampler.normalized, addressing_mode(sampler), filter).named("sampler"),
            )?;
            for whole in [false, true].into_iter().filter(|&whole| !whole || sampler.is_exact()) {
                let reads = Reads::new(kind, sampler, whole, &mut rng);
                cx.case(
                    format_args!("{sampler}, {} coordinates", if whole { "int" } else { "float" }),
                    || {
                        reads.check(
                            access,
                            &image,
                            |launch| launch.object(&object).uint(whole.into()),
                            embedded,
                        )
                    },
                );
            }
        }
        Ok(())
    });
    Ok(())
}

/// Samplers that the source declares. Each program has two, so `quick` takes a few that have every setting.
fn declared(cx: &TestContext<'_>) -> Check {
    let (kind, mut rng, embedded) = (ImageKind::PLANE, cx.rng(), !cx.has(Need::FullProfile)?);
    let mut formats = kind.formats(cx, &[CL_MEM_READ_ONLY])?;
    formats.retain(|listed| listed.format.codes == [CL_RGBA, CL_UNORM_INT8]);
    let all = Sampler::all();
    let chosen: Vec<_> =
        if cx.level() == Level::Quick { [0, 14, 2, 9, 7, 13].map(|at| all[at]).into() } else { all };
    for pair in chosen.chunks(2) {
        let mut kernels = Kernels::new(cx, kind, "declared")?;
        kernels.definitions = format!("#define OUTER {}\n#define INNER {}\n", pair[0], pair[1]);
        kernels.each(&formats, |listed, access| {
            let image = KernelImage::random(cx, kind, listed, &mut rng)?;
            for (which, &sampler) in (0..).zip(pair) {
                let reads = Reads::new(kind, sampler, false, &mut rng);
                cx.case(sampler, || reads.check(access, &image, |launch| launch.uint(which), embedded));
            }
            Ok(())
        });
    }
    Ok(())
}

fn addressing_mode(sampler: Sampler) -> u32 {
    match sampler.addressing {
        Addressing::None => CL_ADDRESS_NONE,
        Addressing::ClampToEdge => CL_ADDRESS_CLAMP_TO_EDGE,
        Addressing::Clamp => CL_ADDRESS_CLAMP,
        Addressing::Repeat => CL_ADDRESS_REPEAT,
        Addressing::MirroredRepeat => CL_ADDRESS_MIRRORED_REPEAT,
    }
}

/// Where a kernel reads with one sampler.
struct Reads {
    kind: ImageKind,
    sampler: Sampler,
    /// Whether the coordinates are passed as integers.
    whole: bool,
    places: Vec<[f32; 3]>,
}

impl Reads {
    fn new(kind: ImageKind, sampler: Sampler, whole: bool, rng: &mut impl Rng) -> Self {
        let mut reads = Self { kind, sampler, whole, places: Vec::new() };
        reads.places = (0..READS).map(|_| std::array::from_fn(|axis| reads.coordinate(axis, rng))).collect();
        reads
    }

    /// Half are inside, and the others at an edge or up to three times the size away.
    fn coordinate(&self, axis: usize, rng: &mut impl Rng) -> f32 {
        let (sampler, size) = (self.sampler, self.kind.extent[axis] as i32);
        let mut pick = |fractions: &[f32]| {
            if self.whole { 0.0 } else { *fractions.choose(rng).expect("there are some") }
        };
        if axis >= self.kind.axes() {
            return 0.0;
        } else if axis == self.kind.shape.dimensions {
            return pick(&[-0.4, 0.0, 0.4]) + rng.random_range(-1..=size) as f32;
        }
        // Where precision is not defined, coordinates keep an eighth of an element from any choice.
        let fraction = match (sampler.is_exact(), sampler.linear) {
            (true, _) => pick(&[0.0, 0.5, 1.0 - 1.0 / 4096.0]),
            (_, false) => pick(&[0.125, 0.5, 0.875]),
            (_, true) => pick(&[0.0, 0.125, 0.25, 0.375, 0.625, 0.75, 0.875]),
        };
        let element = match (sampler.addressing, rng.random_range(0..4)) {
            (Addressing::None, _) if sampler.linear => rng.random_range(1..size - 1),
            (Addressing::None, _) | (_, 0 | 1) => rng.random_range(0..size),
            (_, 2) => *[-1, 0, size - 1, size].choose(rng).expect("there are some"),
            _ => rng.random_range(-3 * size..4 * size),
        };
        (element as f32 + fraction) / if sampler.normalized { size as f32 } else { 1.0 }
    }

    fn check<'a>(
        &self,
        access: &Access<'a>,
        image: &KernelImage<'a>,
        more: impl FnOnce(Launch<'a>) -> Launch<'a>,
        embedded: bool,
    ) -> Check {
        let word = |coordinate: f32| if self.whole { coordinate as i32 as u32 } else { coordinate.to_bits() };
        let places: Vec<_> = self.places.iter().map(|&[x, y, z]| [x, y, z, 0.0].map(word)).collect();
        let colours = access.run(image, &places, &[UNREAD; READS], more)?;
        let bounds =
            |&place: &[f32; 3]| self.sampler.sample(&image.picture, self.kind.shape, place, embedded);
        access.expect(&image.picture.format, &self.places, (&colours, 0), true, bounds)
    }
}
