//! Launching the kernels of `access.cl`, and judging the colours that they read.

use super::kind::{ImageKind, Listed};
use crate::support::kernel_test::Dialect;
use clproof_harness::cl::{Arg, Image, Kernel};
use clproof_harness::{Check, Failure, Kind, Need, TestContext};
use clproof_kernels::images::ACCESS;
use clproof_reference::images::{Bounds, Encoding, Format};
use std::collections::HashMap;
use std::fmt::Debug;

/// The bits of four coordinates or components.
pub type Words = [u32; 4];

/// What a colour holds before a kernel has read it.
pub const UNREAD: Words = [0xa5a5_a5a5; 4];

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
    built: HashMap<&'static str, Option<Kernel>>,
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
    pub fn each(&mut self, formats: &[Listed], mut body: impl FnMut(&Listed, &Access<'_>) -> Check) {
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
                    let access = Access { cx: self.cx, kernel, half: family == "h" };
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

    fn build(&self, family: &str) -> Check<Kernel> {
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
        let program = self.cx.program(&format!("{}{ACCESS}", self.definitions), &options)?;
        Ok(program.kernel(&format!("{}_{family}", self.verb))?)
    }
}

/// One kernel.
pub struct Access<'a> {
    cx: &'a TestContext<'a>,
    pub kernel: &'a Kernel,
    /// Whether colours pass through `half`.
    pub half: bool,
}

impl Access<'_> {
    /// Launches a work-item for each place, and gives `colours` as the kernel left them.
    pub fn run(
        &self,
        image: &Image,
        places: &[Words],
        colours: &[Words],
        more: &[Arg<'_>],
    ) -> Check<Vec<Words>> {
        let cx = self.cx;
        let list = cx.buffer_from(0, bytemuck::cast_slice(places))?;
        let out = cx.buffer_from(0, bytemuck::cast_slice(&[colours, &[UNREAD]].concat()))?;
        let args = [&[image.into(), (&list).into(), (&out).into()], more].concat();
        // One local size, since some drivers compile again for each.
        let group = if cx.device().is_cpu()? { Some(&[1][..]) } else { None };
        cx.queue().launch(self.kernel, &args, &[places.len()], group)?;
        let mut colours: Vec<Words> =
            cx.queue().read_all(&out)?.chunks(16).map(bytemuck::pod_read_unaligned).collect();
        cx.ensure(colours.pop() == Some(UNREAD), || {
            Failure::new(Kind::WrongData, "no write past the colours", "one")
        })?;
        Ok(colours)
    }

    /// Checks the colours read at some places.
    pub fn expect<P: Debug>(
        &self,
        format: &Format,
        places: &[P],
        colours: &[Words],
        bounds: impl Fn(&P) -> [Bounds; 4],
    ) -> Check {
        let mut wrong = Vec::new();
        for (place, colour) in places.iter().zip(colours) {
            let components =
                bounds(place).into_iter().zip(colour.map(|word| format.from_word(word))).enumerate();
            wrong.extend(
                components
                    .filter(|&(_, (bounds, value))| !bounds.admit(value))
                    .take(1)
                    .map(|found| (place, found)),
            );
        }
        self.cx.ensure(wrong.is_empty(), || {
            let (place, (component, (bounds, value))) = wrong[0];
            Failure::new(
                Kind::WrongData,
                bounds,
                format!("{value:?} ({} of {} reads wrong)", wrong.len(), places.len()),
            )
            .input(format_args!("at {place:?}, component {component}"))
        })
    }
}

pub fn whole_places(positions: &[[usize; 3]]) -> Vec<Words> {
    positions.iter().map(|&[x, y, z]| [x as u32, y as u32, z as u32, 0]).collect()
}
