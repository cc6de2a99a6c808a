//! Launching the kernels of `access.cl`, and judging the colours that they read.

use super::fixture::{expect_colours, picture};
use super::kind::{ImageKind, Listed};
use crate::support::kernel_test::Dialect;
use clproof_harness::engine::{
    BuiltKernel, Execution, Handle, Launch, NdRange, Object, Outcome, POISON, Scalar, Source,
};
use clproof_harness::{Check, Failure, Kind, Need, TestContext};
use clproof_kernels::images::ACCESS;
use clproof_reference::images::{Bounds, Encoding, Format, Picture, Region};
use opencl_sys::CL_MEM_READ_ONLY;
use rand::Rng;
use std::collections::HashMap;
use std::fmt::Debug;

/// The bits of four coordinates or components.
pub type Words = [u32; 4];

/// What a colour holds before a kernel has read it.
pub const UNREAD: Words = [u32::from_ne_bytes([POISON; 4]); 4];

/// The kernels that do one thing to one type of image.
pub struct Kernels<'a> {
    cx: &'a TestContext<'a>,
    kind: ImageKind,
    /// `fetch`, `sample` and so on.
    verb: &'static str,
    /// Whether the device computes in `half`.
    half: bool,
    /// Lines that go before the source.
    pub definitions: String,
    /// Each family's kernel, or `None` once its build has failed and been reported.
    built: HashMap<&'static str, Option<BuiltKernel>>,
}

impl<'a> Kernels<'a> {
    pub fn new(cx: &'a TestContext<'a>, kind: ImageKind, verb: &'static str) -> Check<Self> {
        Ok(Self {
            cx,
            kind,
            verb,
            half: cx.has(Need::Fp16)?,
            definitions: String::new(),
            built: HashMap::new(),
        })
    }

    /// Runs `body` as a sub-case for each format, with each kernel that takes it.
    pub fn each(&mut self, formats: &[Listed], mut body: impl FnMut(&Listed, &Access<'a>) -> Check) {
        for listed in formats {
            for family in self.families(&listed.format) {
                if !self.built.contains_key(family) {
                    let mut kernel = None;
                    self.cx.case(format_args!("{}_{family}", self.verb), || {
                        self.build(family).map(|built| kernel = Some(built))
                    });
                    self.built.insert(family, kernel);
                }
                if let Some(kernel) = &self.built[family] {
                    let access = Access { cx: self.cx, kernel: kernel.clone(), half: family == "h" };
                    self.cx.case(format_args!("{}, {}_{family}", listed.format, self.verb), || {
                        body(listed, &access)
                    });
                }
            }
        }
    }

    fn families(&self, format: &Format) -> Vec<&'static str> {
        match format.encoding {
            _ if format.order == "DEPTH" && self.kind.shape.dimensions != 2 => vec![],
            _ if format.order == "DEPTH" => vec!["depth"],
            _ if self.verb == "describe" => vec!["f"],
            Encoding::Signed => vec!["i"],
            Encoding::Unsigned => vec!["ui"],
            _ if format.data_type == "HALF_FLOAT" && self.half => vec!["f", "h"],
            _ => vec!["f"],
        }
    }

    fn build(&self, family: &str) -> Check<BuiltKernel> {
        let (kind, shape) = (self.kind, self.kind.shape);
        let mut options = format!(
            "-D{} -DIMAGE=image{kind}_t -DAXES={} -DDIMENSIONS={} -DLAYERED={}",
            self.verb.to_uppercase(),
            kind.axes(),
            shape.dimensions,
            u8::from(shape.layered)
        );
        match family {
            "h" => options += " -DHALF",
            "depth" => options += &format!(" -DDEPTH_IMAGE=image{kind}_depth_t"),
            _ => {}
        }
        if family == "depth" || self.verb == "modify" {
            options += &format!(" {}", Dialect::newest(self.cx)?[0].options());
        }
        let program = Source::new(format!("{}{ACCESS}", self.definitions), options).build_once(self.cx)?;
        program.kernel(&format!("{}_{family}", self.verb))
    }
}

/// An image that kernels use, with what it must hold.
pub struct KernelImage<'a> {
    pub execution: Execution<'a>,
    pub handle: Handle<'a>,
    pub picture: Picture,
}

impl<'a> KernelImage<'a> {
    pub fn new(execution: &Execution<'a>, kind: ImageKind, flags: u64, picture: Picture) -> Check<Self> {
        let object = Object::image(kind.code, &picture.format, picture.extent, &picture.bytes);
        let handle = execution.add(object.flags(flags).named("image"))?;
        Ok(Self { execution: execution.clone(), handle, picture })
    }

    /// A test image of random elements, in an execution of its own.
    pub fn random(
        cx: &'a TestContext<'a>,
        kind: ImageKind,
        listed: &Listed,
        rng: &mut impl Rng,
    ) -> Check<Self> {
        Self::new(&Execution::new(cx), kind, listed.flags, picture(&listed.format, kind.extent, rng))
    }

    pub fn positions(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        Region::whole(self.picture.extent).positions()
    }

    /// Checks that the `written` elements hold their colours and that no other has changed.
    pub fn verify_colours(
        &mut self,
        cx: &TestContext<'_>,
        written: impl IntoIterator<Item = ([usize; 3], [f64; 4])>,
    ) -> Check {
        let output = self.execution.read(&self.handle)?;
        let actual = Picture { bytes: output.bytes().to_vec(), ..self.picture.clone() };
        expect_colours(cx, &mut self.picture, actual, written, Some(&output))
    }
}

/// One kernel.
pub struct Access<'a> {
    cx: &'a TestContext<'a>,
    pub kernel: BuiltKernel,
    /// Whether colours pass through `half`.
    pub half: bool,
}

impl<'a> Access<'a> {
    /// Launches a work-item for each place, on the `colours` and then on what `more` adds.
    pub fn run(
        &self,
        image: &KernelImage<'a>,
        places: &[Words],
        colours: &[Words],
        more: impl FnOnce(Launch<'a>) -> Launch<'a>,
    ) -> Check<Outcome<'a>> {
        let launch = image.execution.launch(&self.kernel).object(&image.handle);
        let launch = launch.with(Object::buffer_from(bytemuck::cast_slice(places)).flags(CL_MEM_READ_ONLY));
        let launch = launch.with(Object::buffer_from(bytemuck::cast_slice(colours)).named("the colours"));
        // One local size, since some drivers compile again for each.
        let local = self.cx.device().is_cpu()?.then(|| vec![1]);
        more(launch).run(&NdRange { local, ..NdRange::free(&[places.len()]) })
    }

    /// Checks the colours read at some places, which the outcome has from the one at `first`.
    /// A reproducer can show a wrong one only if `bounds` are the same on every driver.
    pub fn expect<P: Debug>(
        &self,
        format: &Format,
        places: &[P],
        (outcome, first): (&Outcome<'_>, usize),
        is_reproducible: bool,
        bounds: impl Fn(&P) -> [Bounds; 4],
    ) -> Check {
        let (output, mut wrong) = (&outcome["the colours"], Vec::new());
        for (at, place) in (first..).zip(places) {
            let values =
                output.values(Scalar::U32, 4 * at, 4).into_iter().map(|word| format.from_word(word as u32));
            let mut components = bounds(place).into_iter().zip(values).enumerate();
            wrong.extend(
                components.find(|&(_, (bounds, value))| !bounds.admit(value)).map(|found| (at, found)),
            );
        }
        self.cx.ensure(wrong.is_empty(), || {
            let (at, (component, (bounds, value))) = wrong[0];
            let actual = format!("{value:?} ({} of {} reads wrong)", wrong.len(), places.len());
            let failure = Failure::new(Kind::WrongData, bounds, actual);
            let failure = failure.input(format_args!("at {:?}, component {component}", places[at - first]));
            let (scalar, spans) = format.words_within(bounds);
            if is_reproducible {
                output.reproducible(failure, scalar, 4 * at + component, &spans)
            } else {
                failure
            }
        })
    }
}

pub fn whole_places(positions: &[[usize; 3]]) -> Vec<Words> {
    positions.iter().map(|&[x, y, z]| [x as u32, y as u32, z as u32, 0]).collect()
}
