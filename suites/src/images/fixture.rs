//! An image on the device, with what it must hold.

use super::kind::{ImageKind, Listed};
use clproof_harness::cl::{Buffer, CallError, HostMemory, Image, ImageCall, ImageSpec};
use clproof_harness::engine::Output;
use clproof_harness::{Check, Failure, Kind, Need, TestContext};
use clproof_reference::images::{Format, Picture, Region};
use opencl_sys::CL_MEM_COPY_HOST_PTR;
use rand::Rng;

/// What host memory holds where a command must not write.
pub const PADDING: u8 = 0xa5;

pub struct ImageFixture<'a> {
    cx: &'a TestContext<'a>,
    pub image: Image,
    /// The storage of a 1D image buffer.
    pub buffer: Option<Buffer>,
    pub picture: Picture,
}

/// Creates an image by the device's usual entry point.
pub fn create(cx: &TestContext<'_>, spec: &ImageSpec<'_>) -> Result<Image, CallError> {
    cx.image(
        spec,
        if !cx.capabilities().has(Need::Version(1, 2))? { ImageCall::Legacy } else { ImageCall::Plain },
    )
}

/// A picture whose elements survive any copy.
pub fn picture(format: &Format, extent: [usize; 3], rng: &mut impl Rng) -> Picture {
    Picture::random(format, extent, &mut || rng.next_u32(), false)
}

impl<'a> ImageFixture<'a> {
    /// A test image of random elements.
    pub fn random(
        cx: &'a TestContext<'a>,
        kind: ImageKind,
        listed: &Listed,
        rng: &mut impl Rng,
    ) -> Check<Self> {
        Self::new(cx, kind, listed, picture(&listed.format, kind.extent, rng))
    }

    pub fn new(cx: &'a TestContext<'a>, kind: ImageKind, listed: &Listed, picture: Picture) -> Check<Self> {
        let spec = kind.spec(listed, picture.extent);
        if kind == ImageKind::BUFFER {
            let buffer = cx.buffer_from(0, &picture.bytes)?;
            let image = create(cx, &ImageSpec { memory: Some(&buffer), ..spec })?;
            return Ok(Self { cx, image, buffer: Some(buffer), picture });
        }
        let host = HostMemory::new(&picture.bytes, 0);
        let image =
            create(cx, &ImageSpec { flags: spec.flags | CL_MEM_COPY_HOST_PTR, host: Some(&host), ..spec })?;
        // The driver must have taken its copy by now.
        host.write(0, &vec![PADDING; host.size()]);
        Ok(Self::of(cx, image, picture))
    }

    pub fn of(cx: &'a TestContext<'a>, image: Image, picture: Picture) -> Self {
        Self { cx, image, buffer: None, picture }
    }

    /// What the image holds now.
    pub fn read(&self) -> Check<Picture> {
        let host = HostMemory::new(&vec![PADDING; self.picture.bytes.len()], 0);
        self.cx.queue().read_image(&self.image, [0; 3], self.picture.extent, [0, 0], &host)?;
        self.cx.queue().finish()?;
        expect_guards(self.cx, &host)?;
        Ok(Picture {
            format: self.picture.format.clone(),
            extent: self.picture.extent,
            bytes: host.read(0..host.size()),
        })
    }

    /// Checks every element.
    pub fn verify(&self) -> Check {
        expect_same(self.cx, &self.picture, &self.read()?, None)
    }

    /// Checks that a filled region holds its colour, as `judge` sees it, and that no other element has changed.
    pub fn verify_fill(&mut self, region: Region, colour: [f64; 4], judge: Judge) -> Check {
        let (actual, written) = (self.read()?, region.positions().map(|position| (position, colour)));
        expect_judged(self.cx, &mut self.picture, actual, written, None, judge)
    }
}

/// Gives the first component of a colour that an element does not hold, with its bits.
pub type Judge = fn(&Format, [f64; 4], u128) -> Option<(usize, u32)>;

/// Checks that `actual` is `picture` with colours `written` to some elements, and makes `picture` that.
/// Where kernels wrote them, `output` gives a failure its reproducer.
pub fn expect_colours(
    cx: &TestContext<'_>,
    picture: &mut Picture,
    actual: Picture,
    written: impl IntoIterator<Item = ([usize; 3], [f64; 4])>,
    output: Option<&Output<'_>>,
) -> Check {
    expect_judged(cx, picture, actual, written, output, Format::misstored)
}

fn expect_judged(
    cx: &TestContext<'_>,
    picture: &mut Picture,
    actual: Picture,
    written: impl IntoIterator<Item = ([usize; 3], [f64; 4])>,
    output: Option<&Output<'_>>,
    judge: Judge,
) -> Check {
    let mut wrong = Vec::new();
    for (position, colour) in written {
        let misstored = judge(&actual.format, colour, actual.element(position));
        wrong.extend(misstored.map(|(component, bits)| (position, component, colour, bits)));
        let element = Region { origin: position, size: [1; 3] };
        picture.put(element, &actual.get(element));
    }
    let others = expect_same(cx, picture, &actual, output);
    *picture = actual;
    cx.ensure(wrong.is_empty(), || {
        let (position, component, colour, bits) = wrong[0];
        let (expected, actual) = (
            format!("the bits for {:?}", colour[component]),
            format!("{bits:#x} ({} elements wrong)", wrong.len()),
        );
        let failure = Failure::new(Kind::WrongData, expected, actual);
        let (value, allowed) = picture.format.storable(colour, component);
        let failure = failure.input(format_args!("element {position:?}, component {component}"));
        reproducible(failure, output, picture, position, value, &allowed)
    })?;
    others
}

fn expect_same(
    cx: &TestContext<'_>,
    expected: &Picture,
    actual: &Picture,
    output: Option<&Output<'_>>,
) -> Check {
    let difference = expected.first_difference(&actual.bytes);
    cx.ensure(difference.is_none(), || {
        let (position, scalar) = (difference.unwrap_or_default(), expected.format.stored_as());
        let [right, wrong] = [expected, actual].map(|picture| picture.element(position));
        let failure = Failure::new(Kind::WrongData, format!("{right:#x}"), format!("{wrong:#x}"));
        let value = (right ^ wrong).trailing_zeros() / scalar.bits();
        let bits = (right >> (value * scalar.bits())) as u64 & scalar.mask();
        reproducible(
            failure.input(format_args!("element {position:?}")),
            output,
            expected,
            position,
            value as usize,
            &[bits],
        )
    })
}

/// Gives a failure the reproducer that expects one of `allowed` as a stored `value` of an element.
fn reproducible(
    failure: Failure,
    output: Option<&Output<'_>>,
    picture: &Picture,
    [x, y, z]: [usize; 3],
    value: usize,
    allowed: &[u64],
) -> Failure {
    let Some(output) = output else { return failure };
    let (scalar, [width, height, _]) = (picture.format.stored_as(), picture.extent);
    let index = ((z * height + y) * width + x) * picture.format.size / scalar.size() + value;
    output.reproducible(failure, scalar, index, &allowed.iter().map(|&bits| (bits, bits)).collect::<Vec<_>>())
}

pub fn expect_guards(cx: &TestContext<'_>, host: &HostMemory) -> Check {
    cx.ensure(host.guards_intact(), || {
        Failure::new(Kind::WrongData, "no write outside the host's memory", "one")
    })
}
