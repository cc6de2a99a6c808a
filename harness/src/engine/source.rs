//! Programs as data, and building them.

use super::model::{Dispatch, KernelTest};
use super::{Execution, Launch, Reproducer};
use crate::cl::{CallError, Context, Kernel, Program, Query};
use crate::{Check, TestContext, skip};
use opencl_sys::{CL_DEVICE_LOCAL_MEM_SIZE, CL_KERNEL_FUNCTION_NAME};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::ops::Deref;
use std::path::PathBuf;
use std::rc::Rc;

/// A program that is not yet built, with its build options.
///
/// Its serialised form is for clproof's own workers, and may change in any release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub(crate) code: Code,
    pub(crate) options: String,
    /// A `#line` directive, so that the compiler's messages point into the user's file.
    pub(crate) origin: String,
    /// Where `#include` finds the files beside the source.
    pub(crate) folder: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Code {
    /// OpenCL C.
    Text(String),
    /// SPIR-V.
    Il(#[serde(with = "hex")] Vec<u8>),
    Binary(#[serde(with = "hex")] Vec<u8>),
    /// That of a program which the suite made itself.
    Unknown,
}

impl Source {
    /// A program in OpenCL C.
    pub fn new(text: impl Into<String>, options: impl Into<String>) -> Self {
        Self { options: options.into(), ..Self::of(Code::Text(text.into())) }
    }

    /// A program in SPIR-V.
    pub fn spirv(module: Vec<u8>, options: impl Into<String>) -> Self {
        Self { options: options.into(), ..Self::of(Code::Il(module)) }
    }

    pub(crate) fn of(code: Code) -> Self {
        Self { code, options: String::new(), origin: String::new(), folder: None }
    }

    /// Builds it. A refusal carries the build log; it, a crash and a hang all get a reproducer.
    pub fn build<'a>(self, cx: &'a TestContext<'a>) -> Check<Built<'a>> {
        self.build_for(cx, &KernelTest::default())
    }

    /// Its reproducers are `template` with this program.
    pub(super) fn build_for<'a>(self, cx: &'a TestContext<'a>, template: &KernelTest) -> Check<Built<'a>> {
        self.built_by(cx, template, |source| match (&template.checking.library, &source.code) {
            (Some(library), Code::Text(_)) => {
                cx.link("", &[&source.object(cx)?, &library.object(cx)?]).map(Rc::new)
            }
            // A recording has many launches of each program, and none whose program has variables.
            (None, Code::Text(_)) if template.recorded_on.is_some() => {
                cx.program(&source.whole_text(), &source.all_options())
            }
            _ => source.compile(cx).map(Rc::new),
        })
    }

    /// Like [`build`](Self::build), but the worker keeps the program for later tests. Its kernels
    /// must not change program-scope variables.
    pub fn build_once<'a>(self, cx: &'a TestContext<'a>) -> Check<Built<'a>> {
        self.built_by(cx, &KernelTest::default(), |source| cx.program(source.text(), &source.options))
    }

    fn built_by<'a>(
        self,
        cx: &'a TestContext<'a>,
        template: &KernelTest,
        build: impl FnOnce(&Self) -> Result<Rc<Program>, CallError>,
    ) -> Check<Built<'a>> {
        let reproducer =
            || Reproducer(KernelTest { sources: vec![self.clone()], recorded_on: None, ..template.clone() });
        let program = cx.suspecting(reproducer, || build(&self));
        let program = program.map_err(|error| cx.reproducible(error.into(), reproducer))?;
        Ok(Built { cx, source: Rc::new(self), program })
    }

    pub(super) fn compile(&self, cx: &TestContext<'_>) -> Result<Program, CallError> {
        let program = match &self.code {
            Code::Text(_) => cx.program_from_source(&self.whole_text())?,
            Code::Il(module) => {
                super::spirv::instruction_names(module).for_each(|name| crate::cl::note_use(&name));
                cx.program_from_il(module)?
            }
            Code::Binary(binary) => cx.program_from_binary(binary)?,
            Code::Unknown => unreachable!("such a program is built already"),
        };
        program.build(self.all_options().as_str()).map(|()| program)
    }

    fn object(&self, cx: &TestContext<'_>) -> Result<Program, CallError> {
        let program = cx.program_from_source(&self.whole_text())?;
        program.compile(self.all_options().as_str(), &[]).map(|()| program)
    }

    fn whole_text(&self) -> String {
        format!("{}{}", self.origin, self.text())
    }

    fn all_options(&self) -> String {
        match self.folder.as_ref().map(|folder| folder.display().to_string()) {
            Some(folder) if folder.contains(' ') => format!("{} -I \"{folder}\"", self.options),
            Some(folder) => format!("{} -I {folder}", self.options),
            None => self.options.clone(),
        }
    }

    /// The same, with more OpenCL C in front. Its own lines keep their numbers.
    pub(crate) fn with_prelude(&self, prelude: &str) -> Self {
        let first = if self.origin.is_empty() { "#line 1\n" } else { &self.origin };
        Self { origin: format!("{prelude}\n{first}"), ..self.clone() }
    }

    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { code: Code::Text(text), ..self.clone() }
    }

    /// Its OpenCL C, if it has any.
    pub(crate) fn text(&self) -> &str {
        if let Code::Text(text) = &self.code { text } else { "" }
    }

    pub(crate) fn code_bytes(&self) -> &[u8] {
        if let Code::Il(bytes) | Code::Binary(bytes) = &self.code { bytes } else { self.text().as_bytes() }
    }

    pub(crate) fn size(&self) -> usize {
        self.code_bytes().len()
    }

    pub(crate) fn with_option(&self, option: &str) -> Self {
        Self { options: format!("{} {option}", self.options).trim().to_owned(), ..self.clone() }
    }

    /// Whether it may have variables that last from one launch to the next, as OpenCL C 1.x does not.
    pub(crate) fn may_keep_state(&self) -> bool {
        !matches!(self.code, Code::Text(_)) || self.options.replace("-cl-std=CL1", "").contains("-cl-std")
    }
}

/// A program, with the source that made it. It dereferences to the [`Program`].
#[derive(Clone)]
pub struct Built<'a> {
    cx: &'a TestContext<'a>,
    pub(super) source: Rc<Source>,
    program: Rc<Program>,
}

impl Deref for Built<'_> {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}

impl<'a> Built<'a> {
    /// One of its kernels.
    pub fn kernel(&self, name: &str) -> Check<BuiltKernel> {
        let reproducer = || Reproducer::of_source(Source::clone(&self.source));
        let kernel = self.cx.suspecting(reproducer, || self.program.kernel(name));
        let kernel = kernel.map_err(|error| self.cx.reproducible(error.into(), reproducer))?;
        Ok(self.holding(kernel, name))
    }

    pub(super) fn holding(&self, kernel: Kernel, name: &str) -> BuiltKernel {
        BuiltKernel::new(kernel, name.to_owned(), Rc::clone(&self.source))
    }

    /// Starts a launch of one of its kernels, which shares no object with another.
    pub fn launch(&self, kernel: &str) -> Check<Launch<'a>> {
        Ok(Execution::new(self.cx).launch(&self.kernel(kernel)?))
    }
}

/// A kernel, with the source that made it. It dereferences to the [`Kernel`].
#[derive(Clone)]
pub struct BuiltKernel {
    kernel: Rc<Kernel>,
    pub(super) name: String,
    pub(super) source: Rc<Source>,
    /// The local memory that it declares, which must be asked for before any argument is set.
    declared_local: Rc<OnceCell<u64>>,
}

impl Deref for BuiltKernel {
    type Target = Kernel;

    fn deref(&self) -> &Kernel {
        &self.kernel
    }
}

impl BuiltKernel {
    /// A kernel of a program that the test made by other calls, such as linking. Its launches get no reproducer.
    pub fn adopt(kernel: Kernel) -> Self {
        let name = kernel.info().string(CL_KERNEL_FUNCTION_NAME).unwrap_or_default();
        Self::new(kernel, name, Rc::new(Source::of(Code::Unknown)))
    }

    fn new(kernel: Kernel, name: String, source: Rc<Source>) -> Self {
        Self { kernel: Rc::new(kernel), name, source, declared_local: Rc::default() }
    }

    /// Skips a launch that takes more local memory than the device has.
    pub(super) fn require_local_memory(&self, context: &Context, dispatch: &Dispatch) -> Check {
        let declared = self.declared_local.get().copied().map_or_else(|| self.local_mem_size(), Ok)?;
        let needed = self.declared_local.get_or_init(|| declared).saturating_add(dispatch.local_bytes());
        if needed > 0 && needed > context.device().scalar(CL_DEVICE_LOCAL_MEM_SIZE)? {
            return skip(format!("needs {needed} bytes of local memory"));
        }
        Ok(())
    }
}
