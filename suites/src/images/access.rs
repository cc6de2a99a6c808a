//! Kernels read, write and describe images of every format.

use super::kind::{ImageKind, Listed};
use super::programs::{Access, KernelImage, Kernels, UNREAD, Words, whole_places};
use super::test_each;
use clproof_harness::cl::Query;
use clproof_harness::engine::{Execution, NdRange, Scalar};
use clproof_harness::{Check, Failure, Harm, Kind, Need, Test, TestContext};
use clproof_reference::images::{Format, Picture};
use opencl_sys::*;
use rand::Rng;
use std::convert::identity;

/// Elements and colours that any device gets right come first, so that a defect at the edges hides nothing.
const PASSES: [(&str, bool); 2] = [("ordinary values", false), ("extreme values", true)];

pub fn tests() -> Vec<Test> {
    let each = |group, rule, body| test_each(group, rule, &ImageKind::ALL, body);
    let fetches = each(
        "kernel::read",
        "OpenCL C, Built-in Image Sampler-less Read Functions, and Conversion Rules",
        fetch,
    );
    let writing = |tests: Vec<Test>| {
        let of = |(test, kind): (Test, ImageKind)| match kind {
            ImageKind::VOLUME => test.needs(Need::Extension("cl_khr_3d_image_writes")),
            _ => test,
        };
        tests.into_iter().zip(ImageKind::ALL).map(of).collect()
    };
    let modifying =
        each("kernel::read_write", "OpenCL C, Reading and Writing to the Same Image in a Kernel", modify);
    let groups = [
        fetches.into_iter().map(|test| test.needs(Need::Version(1, 2))).collect(),
        writing(each(
            "kernel::write",
            "OpenCL C, Built-in Image Write Functions, and Conversion Rules",
            write,
        )),
        writing(modifying.into_iter().map(|test| test.needs(Need::ReadWriteImages)).collect()),
        each("kernel::query", "OpenCL C, Built-in Image Query Functions", describe),
    ];
    groups.into_iter().flatten().map(|test: Test| test.needs(Need::Compiler)).collect()
}

fn fetch(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let (mut rng, embedded) = (cx.rng(), !cx.has(Need::FullProfile)?);
    Kernels::new(cx, kind, "fetch")?.each(&kind.formats(cx, &[CL_MEM_READ_ONLY])?, |listed, access| {
        for (name, awkward) in PASSES {
            let picture = Picture::random(&listed.format, kind.extent, &mut || rng.next_u32(), awkward);
            let image = KernelImage::new(&Execution::new(cx), kind, listed.flags, picture)?;
            let positions: Vec<_> = image.positions().collect();
            let colours =
                access.run(&image, &whole_places(&positions), &vec![UNREAD; positions.len()], identity)?;
            let bounds = |&position: &[usize; 3]| {
                // Arithmetic in half may flush its subnormals.
                listed.format.read(image.picture.element(position), embedded || access.half)
            };
            cx.case(name, || access.expect(&listed.format, &positions, (&colours, 0), true, bounds));
        }
        Ok(())
    });
    Ok(())
}

/// The formats that a kernel may write with this access.
fn writable(cx: &TestContext<'_>, kind: ImageKind, access: u64) -> Check<Vec<Listed>> {
    let (mut formats, srgb) =
        (kind.formats(cx, &[access])?, cx.has(Need::Extension("cl_khr_srgb_image_writes"))?);
    formats.retain(|listed| srgb || !listed.format.order.starts_with('s'));
    Ok(formats)
}

/// Colours for all elements but every seventh, which must stay as it is.
struct Writes {
    positions: Vec<[usize; 3]>,
    colours: Vec<[f64; 4]>,
}

impl Writes {
    fn new(image: &KernelImage<'_>, access: &Access<'_>, rng: &mut impl Rng, awkward: bool) -> Self {
        let format = &image.picture.format;
        let positions: Vec<_> =
            image.positions().enumerate().filter(|(at, _)| at % 7 != 3).map(|(_, it)| it).collect();
        let mut colour = |at| {
            let random = &mut || rng.next_u32();
            // Those of an ordinary element are exact in half.
            if access.half {
                format.read(format.element(at, random, false), false).map(|it| it.low)
            } else {
                format.colour(at, random, awkward)
            }
        };
        Self { colours: (0..positions.len()).map(&mut colour).collect(), positions }
    }

    fn words(&self, format: &Format) -> Vec<Words> {
        self.colours.iter().map(|colour| colour.map(|component| format.to_word(component))).collect()
    }

    fn verify(self, cx: &TestContext<'_>, image: &mut KernelImage<'_>) -> Check {
        image.verify_colours(cx, self.positions.into_iter().zip(self.colours))
    }
}

fn write(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let mut rng = cx.rng();
    Kernels::new(cx, kind, "write")?.each(&writable(cx, kind, CL_MEM_WRITE_ONLY)?, |listed, access| {
        let mut image = KernelImage::random(cx, kind, listed, &mut rng)?;
        for (name, awkward) in PASSES {
            let writes = Writes::new(&image, access, &mut rng, awkward);
            access.run(&image, &whole_places(&writes.positions), &writes.words(&listed.format), identity)?;
            cx.case(name, || writes.verify(cx, &mut image));
        }
        Ok(())
    });
    Ok(())
}

fn modify(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    let (mut rng, embedded) = (cx.rng(), !cx.has(Need::FullProfile)?);
    let narrowest = cx.capabilities().version()?.0 == 2
        || cx.device().scalar::<u64>(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES)? & CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM
            != 0;
    let mut kernels = Kernels::new(cx, kind, "modify")?;
    kernels.definitions =
        format!("#define FENCE_SCOPE memory_scope_{}\n", if narrowest { "work_item" } else { "work_group" });
    kernels.each(&writable(cx, kind, CL_MEM_KERNEL_READ_AND_WRITE)?, |listed, access| {
        let (format, mut image) = (&listed.format, KernelImage::random(cx, kind, listed, &mut rng)?);
        let writes = Writes::new(&image, access, &mut rng, false);
        let (positions, count) = (writes.positions.clone(), writes.positions.len());
        let colours = [writes.words(format), vec![UNREAD; 2 * count]].concat();
        let colours = access.run(&image, &whole_places(&positions), &colours, identity)?;
        let expect = |picture: &Picture, first, is_reproducible| {
            access.expect(format, &positions, (&colours, first), is_reproducible, |&at| {
                format.read(picture.element(at), embedded)
            })
        };
        cx.case("before the write", || expect(&image.picture, count, true));
        cx.case("the write", || writes.verify(cx, &mut image));
        // What is read now follows how this driver rounded.
        cx.case("after the write and a fence", || expect(&image.picture, 2 * count, false));
        Ok(())
    });
    Ok(())
}

fn describe(cx: &TestContext<'_>, kind: ImageKind) -> Check {
    const NAMES: [&str; 10] = [
        "get_image_channel_order less CLK_R",
        "get_image_channel_data_type less CLK_SNORM_INT8",
        "get_image_width",
        "get_image_height",
        "get_image_depth",
        "get_image_array_size",
        "get_image_dim.x",
        "get_image_dim.y",
        "get_image_dim.z",
        "get_image_dim.w",
    ];
    let mut rng = cx.rng();
    let mut kernels = Kernels::new(cx, kind, "describe")?;
    kernels.definitions = "#define ACCESS read_only\n".to_owned();
    kernels.each(&kind.formats(cx, &[CL_MEM_READ_ONLY])?, |listed, access| {
        let (image, spec) =
            (KernelImage::random(cx, kind, listed, &mut rng)?, kind.spec(listed, kind.extent));
        let launch = image.execution.launch(&access.kernel).object(&image.handle);
        let outcome =
            launch.memory("out", Scalar::I32, &[0; NAMES.len()]).run(&NdRange::of_groups(&[1], &[1]))?;
        let [width, height, depth] = spec.size;
        let [order, data_type] =
            [spec.format[0] - CL_R, spec.format[1] - CL_SNORM_INT8].map(|code| code as usize);
        let expected = [
            order,
            data_type,
            width,
            height,
            depth,
            spec.array_size,
            width * height.min(1),
            height,
            depth,
            0,
        ];
        let actual = outcome["out"].values(Scalar::I32, 0, NAMES.len());
        for (at, (expected, actual)) in expected.into_iter().map(|it| it as u64).zip(actual).enumerate() {
            cx.ensure(expected == actual, || {
                let failure = Failure::new(Kind::WrongFact, expected, actual as i32)
                    .input(NAMES[at])
                    .with_harm(Harm::WrongResult);
                outcome["out"].reproducible(failure, Scalar::I32, at, &[(expected, expected)])
            })?;
        }
        Ok(())
    });
    Ok(())
}
