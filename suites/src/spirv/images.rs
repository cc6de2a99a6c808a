//! The image instructions, on each kind of image.

use super::{build, named, test};
use crate::support::kernel_test::random_values;
use crate::support::spirv::Since;
use clproof_harness::engine::{Execution, NdRange, Object};
use clproof_harness::{Check, Need, Test, TestContext};
use clproof_kernels::spirv::{Target, generated};
use clproof_reference::images::{Format, Region};
use clproof_reference::types::Scalar::{self, F32, U32};
use opencl_sys::*;

const RULE: &str = "SPIR-V, Image Instructions; OpenCL SPIR-V Environment, Image Addressing and Filtering";

/// The words that the work-item of a texel must write.
type OfTexel<'a> = &'a dyn Fn(usize) -> Vec<u64>;

pub(super) struct Kind {
    name: &'static str,
    code: u32,
    pub dimensions: usize,
    pub arrayed: bool,
    /// Its size in each coordinate, of which an array's last is the layer.
    extent: [usize; 3],
}

pub(super) const KINDS: [Kind; 5] = [
    Kind { name: "1d", code: CL_MEM_OBJECT_IMAGE1D, dimensions: 1, arrayed: false, extent: [8, 1, 1] },
    Kind {
        name: "1d_array",
        code: CL_MEM_OBJECT_IMAGE1D_ARRAY,
        dimensions: 1,
        arrayed: true,
        extent: [4, 3, 1],
    },
    Kind { name: "2d", code: CL_MEM_OBJECT_IMAGE2D, dimensions: 2, arrayed: false, extent: [4, 2, 1] },
    Kind {
        name: "2d_array",
        code: CL_MEM_OBJECT_IMAGE2D_ARRAY,
        dimensions: 2,
        arrayed: true,
        extent: [4, 2, 3],
    },
    Kind { name: "3d", code: CL_MEM_OBJECT_IMAGE3D, dimensions: 3, arrayed: false, extent: [8, 2, 4] },
];

/// The data types of `CL_RGBA` that every device has, with their numbers in SPIR-V.
const TEXELS: [(Scalar, u32, u64); 2] = [(F32, CL_FLOAT, 14), (U32, CL_UNSIGNED_INT32, 12)];
const RGBA: u64 = 5;

pub(super) fn tests() -> Vec<Test> {
    let of = |kind: &'static Kind| {
        let body = move |cx: &TestContext<'_>, target| {
            TEXELS.into_iter().for_each(|texel| _ = cx.case(texel.0, || check(cx, target, kind, texel)));
            Ok(())
        };
        test(format!("images::{}", kind.name), RULE, Since(0), body).needs(Need::ImageType(kind.code))
    };
    let of_sampled = test("images::of_sampled_image", RULE, Since(0), of_sampled_image).needs(Need::Images);
    KINDS.iter().map(of).chain([of_sampled]).collect()
}

fn of_sampled_image(cx: &TestContext<'_>, target: Target) -> Check {
    let format = Format::from_codes([CL_RGBA, CL_FLOAT]).expect("it is a format");
    let image =
        Object::image(CL_MEM_OBJECT_IMAGE2D, &format, [3, 2, 1], &[0; 6 * 16]).flags(CL_MEM_READ_ONLY);
    let launch = build(cx, named("image_of_sampled"), target)?.launch("image_of_sampled")?.with(image);
    let outcome = launch.output("out", U32, 2).run(&NdRange::free(&[1]))?;
    outcome["out"].expect(U32, 0, &[3_u64, 2], |at| format!("size {at} of what OpImage gave"))
}

/// The three kinds of coordinates that a work-item takes.
fn places(kind: &Kind, position: [usize; 3]) -> impl Iterator<Item = u64> {
    let whole = move |further: usize| {
        (0..4)
            .map(move |at| position.get(at).map_or(0, |&own| own + if at == 0 { further } else { 0 }) as u64)
    };
    let normalized = move |at: usize| match position.get(at) {
        Some(&own) if at < kind.dimensions => {
            (own as f64 + 0.5) / kind.extent[at] as f64 + f64::from(at == 0)
        }
        own => own.map_or(0.0, |&layer| layer as f64),
    };
    whole(0).chain(whole(1)).chain((0..4).map(move |at| F32.nearest(normalized(at))))
}

fn check(
    cx: &TestContext<'_>,
    target: Target,
    kind: &Kind,
    (texel, data_type, number): (Scalar, u32, u64),
) -> Check {
    let writes = kind.dimensions < 3 || cx.has(Need::Extension("cl_khr_3d_image_writes"))?;
    let built = build(cx, &generated::images(kind.dimensions, kind.arrayed, texel, writes), target)?;
    let positions: Vec<_> = Region::whole(kind.extent).positions().collect();
    let (count, format) =
        (positions.len(), Format::from_codes([CL_RGBA, data_type]).expect("it is a format"));
    let values = random_values(&mut cx.rng(), texel, 4 * count);
    let places: Vec<_> = positions.iter().flat_map(|&position| places(kind, position)).collect();
    let image = |values: &[u64], flags| {
        Object::image(kind.code, &format, kind.extent, &texel.pack(values)).flags(flags)
    };

    let execution = Execution::new(cx);
    let source = execution.add(image(&values, CL_MEM_READ_ONLY))?;
    let launch = execution.launch(&built.kernel("images")?).object(&source);
    let launch = launch.with(Object::sampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)).input(U32, &places);
    let outcome = launch.output("out", U32, 24 * count).run(&NdRange::free(&[count]))?;
    let at = |index: usize| values[4 * index..][..4].to_vec();
    let next = |index: usize| (positions[index][0] + 1 < kind.extent[0]).then(|| at(index + 1));
    let size = kind.extent[..kind.dimensions + usize::from(kind.arrayed)].iter().map(|&size| size as u64);
    let results: [(&str, OfTexel<'_>); 6] = [
        ("OpImageRead", &at),
        ("OpImageSampleExplicitLod with the kernel's sampler", &|index| next(index).unwrap_or(vec![0; 4])),
        ("OpConstantSampler ClampToEdge", &|index| next(index).unwrap_or(at(index))),
        ("OpConstantSampler Repeat", &at),
        ("the query of the size", &|_| size.clone().collect()),
        ("OpImageQueryFormat and OpImageQueryOrder", &|_| vec![number, RGBA]),
    ];
    for (slot, (what, expected)) in results.into_iter().enumerate() {
        let expect = |index: usize| {
            let place = |lane| format!("texel {:?}, component {lane}", positions[index]);
            outcome["out"].expect(U32, 24 * index + 4 * slot, &expected(index), place)
        };
        cx.case(what, || (0..count).try_for_each(expect));
    }
    if writes {
        let launch = execution.launch(&built.kernel("copy")?).object(&source);
        let launch =
            launch.with(image(&vec![0; 4 * count], CL_MEM_WRITE_ONLY).named("copy")).input(U32, &places);
        launch.run(&NdRange::free(&[count]))?["copy"]
            .expect_bytes("what OpImageWrite wrote", &texel.pack(&values))?;
    }
    Ok(())
}
