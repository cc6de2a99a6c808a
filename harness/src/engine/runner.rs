//! Running a test that is all data: building its programs, checking that it suits them and the device, and taking its steps.

use super::kept::Outputs;
use super::model::{Case, Dispatch, Given, KernelTest, Piglit, Step, origin};
use super::object::{Contents, Object, ObjectKind, Typing};
use super::printing::{printed_by, require_standard_output, text_difference};
use super::signature::{Parameter, check_count, check_types, mistake};
use super::source::Code;
use super::{Built, BuiltKernel, Execution, NdRange, Reproducer, Scalar, Source, spirv};
use crate::cl::{Kernel, Program, Query, Version};
use crate::device::ImageType;
use crate::text::counted;
use crate::{Capabilities, Check, Stop, TestContext, byte_size, skip};
use clproof_reference::images::Format;
use opencl_sys::*;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub(crate) const UNOPTIMISED: &str = "-cl-opt-disable";

/// A test with its programs built.
pub(super) struct Runner<'a> {
    pub cx: &'a TestContext<'a>,
    pub test: &'a KernelTest,
    programs: Vec<Built<'a>>,
    /// Each program again, built so that it describes its parameters.
    described: Vec<OnceCell<Option<Program>>>,
    /// What each program's compiler gives as the size of a type.
    sizes: RefCell<HashMap<(usize, String), Option<usize>>>,
}

/// A kernel that suits a launch.
pub(super) struct Ready {
    kernel: BuiltKernel,
    /// Empty where the driver does not describe them.
    pub parameters: Vec<Parameter>,
}

/// Steps that have ended.
pub(super) struct Run<'a> {
    pub execution: Execution<'a>,
    pub outputs: Outputs,
    /// The first object that was written past its end.
    pub overrun: Option<usize>,
}

/// The test's programs as they are built on a device, with one more option. It skips if the device lacks what the test needs.
pub(crate) fn sources_on(device: &Capabilities, test: &KernelTest, option: &str) -> Check<Vec<Source>> {
    let on_device = |source: &Source| {
        let standard =
            test.piglit.map_or(Ok(String::new()), |piglit| piglit_standard(device, piglit, source))?;
        if let Code::Il(module) = &source.code
            && let Some(bits) = spirv::address_bits(module)
            && bits != device.address_bits()?
        {
            return skip(format!("needs addresses of {bits} bits"));
        }
        Ok(source.with_option(&standard).with_option(option))
    };
    test.needs.iter().try_for_each(|&need| device.require(need))?;
    test.sources.iter().map(on_device).collect()
}

/// piglit builds in the newest OpenCL C that both the file and the device allow.
fn piglit_standard(device: &Capabilities, Piglit { least, most }: Piglit, source: &Source) -> Check<String> {
    let newest = device.full_opencl_c()?.min(device.version()?);
    let version = most.map_or(newest, |most| most.min(newest));
    match least {
        Some(least) if version < least => skip(format!("needs OpenCL C {least}")),
        _ if version <= Version(1, 0) || source.options.contains("-cl-std") => Ok(String::new()),
        _ => Ok(format!("-cl-std=CL{version}")),
    }
}

/// What a test's reproducers keep of it.
pub(super) fn template_of(test: &KernelTest) -> KernelTest {
    KernelTest {
        place: test.place.clone(),
        needs: test.needs.iter().filter(|need| need.is_portable()).copied().collect(),
        timeout: test.timeout,
        build_error: test.build_error.clone(),
        allowed_errors: test.allowed_errors.clone(),
        recorded_on: test.recorded_on.clone(),
        checking: test.checking.clone(),
        ..KernelTest::default()
    }
}

/// Such as `building with -O2`, for the message if the driver crashes.
pub(super) fn activity(what: &str, source: &Source) -> String {
    if source.options.is_empty() { what.into() } else { format!("{what} with {}", source.options) }
}

impl<'a> Runner<'a> {
    /// Builds the test's programs, with one more option.
    pub fn new(cx: &'a TestContext<'a>, test: &'a KernelTest, option: &str) -> Check<Self> {
        let build = |source: Source| {
            if let (Code::Binary(_), Some(recorded_on)) = (&source.code, &test.recorded_on)
                && origin(&cx.device().name()?, &cx.device().string(CL_DRIVER_VERSION)?) != *recorded_on
            {
                return skip(format!("its program is a binary for {recorded_on}"));
            }
            let building = activity("building", &source);
            cx.doing(&building);
            source.build_for(cx, &template_of(test)).map_err(|stop| stop.after(building))
        };
        let programs =
            sources_on(cx.capabilities(), test, option)?.into_iter().map(build).collect::<Check<Vec<_>>>()?;
        let described = programs.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { cx, test, programs, described, sizes: RefCell::default() })
    }

    pub fn is_optimised(&self) -> bool {
        let has_option =
            |program: &Built<'_>| program.source.options.split_whitespace().any(|own| own == UNOPTIMISED);
        !self.programs.iter().all(has_option)
    }

    /// The launch's kernel, once the arguments are seen to suit it and the device.
    pub fn ready(&self, dispatch: &Dispatch, objects: &[Object]) -> Check<Ready> {
        let program = &self.programs[dispatch.source];
        let kernel = kernel_of(program, dispatch)?;
        let name = kernel.info().string(CL_KERNEL_FUNCTION_NAME)?;
        check_count(&kernel, &name, dispatch)?;
        let parameters = self.parameters(dispatch.source, &kernel, &name)?;
        // piglit lets a test see memory as any type of the same size.
        if self.test.piglit.is_none() {
            check_types(&parameters, dispatch, objects)?;
            self.check_struct_sizes(&parameters, dispatch, objects)?;
            for (at, index) in dispatch.objects() {
                if parameters.get(at).is_some_and(Parameter::reads_and_writes_image) {
                    self.require_format(&objects[index], CL_MEM_KERNEL_READ_AND_WRITE)?;
                }
            }
        }
        let kernel = program.holding(kernel, &name);
        self.require_work_group(&kernel, &dispatch.range)?;
        kernel.require_local_memory(self.cx, dispatch)?;
        Ok(Ready { kernel, parameters })
    }

    /// A driver need describe them only for OpenCL C, under an option which the program under test must not be given.
    fn parameters(&self, source: usize, kernel: &Kernel, name: &str) -> Check<Vec<Parameter>> {
        let own = &self.programs[source].source;
        if self.test.is_trusted
            || self.cx.capabilities().version()? < Version(1, 2)
            || matches!(own.code, Code::Il(_))
        {
            return Ok(Vec::new());
        }
        let build = || own.with_option("-cl-kernel-arg-info").compile(self.cx).ok();
        let from_second_build = || {
            let program = self.described[source].get_or_init(build).as_ref()?;
            Parameter::all(&program.kernel(name).ok()?).ok()
        };
        let described = Parameter::all(kernel).ok();
        Ok(described.or_else(|| self.test.piglit.is_none().then(from_second_build)?).unwrap_or_default())
    }

    /// A driver may read past an argument that is smaller than its struct, so the compiler is asked first.
    fn check_struct_sizes(&self, parameters: &[Parameter], dispatch: &Dispatch, objects: &[Object]) -> Check {
        for (parameter, argument) in parameters.iter().zip(&dispatch.arguments) {
            let Some(Typing::Struct(given)) = typing_of(&argument.given, objects) else { continue };
            let is_struct = parameter.element().is_none() && parameter.element_name() != "void";
            let size = is_struct.then(|| self.size_of(dispatch.source, parameter.element_name())).flatten();
            if let Some(size) = size.filter(|&size| size != given) {
                let expected = format!("a struct of {size} bytes for `{parameter}`");
                return Err(mistake(&argument.place, expected, format!("members that take {given}")));
            }
        }
        Ok(())
    }

    fn size_of(&self, source: usize, name: &str) -> Option<usize> {
        let ask = || {
            let own = &self.programs[source].source;
            let probe = format!(
                "kernel void clproof_size(global uint *clproof_to) {{ *clproof_to = sizeof({name}); }}"
            );
            let probe = own.with_text(format!("{}\n{probe}\n", own.text()));
            let launch = probe.build(self.cx)?.launch("clproof_size")?.output("size", Scalar::U32, 1);
            Check::Ok(launch.run(&NdRange::free(&[1]))?["size"].values(Scalar::U32, 0, 1)[0] as usize)
        };
        *self.sizes.borrow_mut().entry((source, name.to_owned())).or_insert_with(|| ask().ok())
    }

    fn require_work_group(&self, kernel: &Kernel, range: &NdRange) -> Check {
        let Some(local) = &range.local else { return Ok(()) };
        let limits = self.cx.device().array::<usize>(CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let items = local.iter().fold(1usize, |items, &size| items.saturating_mul(size));
        if items > kernel.work_group_size()? || local.iter().zip(limits).any(|(&size, limit)| size > limit) {
            return skip(format!("needs work-groups of {local:?}"));
        }
        Ok(())
    }

    /// Skips an object that the device cannot have.
    fn require_object(&self, object: &Object) -> Check {
        let (device, size) = (self.cx.device(), object.contents.size() as u64);
        match object.kind {
            _ if size > device.max_alloc_size(1)? => skip(format!("needs a buffer of {}", byte_size(size))),
            ObjectKind::SubBuffer { origin, .. } => match device.base_alignment()? {
                alignment if origin.is_multiple_of(alignment) => Ok(()),
                alignment => skip(format!(
                    "needs a sub-buffer at byte {origin}, and this device's start at multiples of {alignment}"
                )),
            },
            ObjectKind::Pipe { packet_size, .. }
                if packet_size > device.scalar(CL_DEVICE_PIPE_MAX_PACKET_SIZE)? =>
            {
                skip(format!("needs packets of {packet_size} bytes"))
            }
            // cl-program-tester fails where the format is not supported.
            ObjectKind::Image(shape) if self.test.piglit.is_none() => {
                let kind = ImageType::of(shape.kind);
                let limits = self.cx.capabilities().image_limits(shape.kind)?;
                if shape.extent.iter().zip(limits).any(|(&size, limit)| size > limit) {
                    return skip(format!(
                        "needs {} images of {:?}",
                        kind.name,
                        &shape.extent[..kind.limits.len()]
                    ));
                }
                self.require_format(object, object.flags)
            }
            _ => Ok(()),
        }
    }

    /// Skips an image whose format the device does not have with these flags.
    fn require_format(&self, object: &Object, flags: u64) -> Check {
        let ObjectKind::Image(shape) = object.kind else { return Ok(()) };
        match Format::from_codes(shape.format) {
            Some(format) if !self.cx.image_formats(flags, shape.kind)?.contains(&shape.format) => {
                let access = if flags == CL_MEM_KERNEL_READ_AND_WRITE { "read-write " } else { "" };
                skip(format!(
                    "needs {access}{} images of the format {format}",
                    ImageType::of(shape.kind).name
                ))
            }
            _ => Ok(()),
        }
    }

    /// Takes `steps` on new objects of `case`, and reads them all.
    pub fn run(&self, case: &Case, steps: &[Step]) -> Check<Run<'a>> {
        let (mut objects, mut steps, mut kernels) = (case.objects.clone(), steps.to_vec(), Vec::new());
        for step in &mut steps {
            let Step::Launch(dispatch) = step else { continue };
            let ready = self.ready(dispatch, &case.objects)?;
            self.adapt(dispatch, &mut objects, &ready.parameters);
            // As in an application, a kernel's arguments replace those of its last launch.
            let is_same = |own: &&BuiltKernel| {
                own.name == ready.kernel.name && Rc::ptr_eq(&own.source, &ready.kernel.source)
            };
            kernels.push(kernels.iter().find(is_same).cloned().unwrap_or(ready.kernel));
        }
        objects.iter().try_for_each(|object| self.require_object(object))?;
        let names = objects.iter().map(|object| object.name.clone()).collect();
        let execution = self.create(objects)?;
        let mut run = Run { execution, outputs: Outputs { names, bytes: Vec::new() }, overrun: None };
        let mut kernels = kernels.iter();
        for step in steps {
            match step {
                Step::Write(index, parts) => run.execution.store(index, parts)?,
                Step::Launch(dispatch) => {
                    let kernel = kernels.next().expect("each launch has one");
                    self.launch(&run.execution, kernel, dispatch)?;
                }
            }
        }
        run.execution.finish()?;
        for (index, object) in case.objects.iter().enumerate() {
            let (bytes, is_intact) =
                if object.has_elements() { run.execution.fetch(index)? } else { (Vec::new(), true) };
            run.overrun = run.overrun.or((!is_intact).then_some(index));
            run.outputs.bytes.push(bytes);
        }
        Ok(run)
    }

    /// Names objects after their parameters, and makes `bytes` of what only piglit lets a parameter take.
    fn adapt(&self, dispatch: &mut Dispatch, objects: &mut [Object], parameters: &[Parameter]) {
        for (at, argument) in dispatch.arguments.iter_mut().enumerate() {
            let suits = parameters.get(at).is_some_and(|own| own.takes(&argument.given, objects));
            let contents = match &mut argument.given {
                Given::Value(contents) | Given::Local(contents) => Some(contents),
                Given::Object { index, .. } => {
                    let Object { name, kind, contents, .. } = &mut objects[*index];
                    if name.is_empty() {
                        *name = parameters
                            .get(at)
                            .map_or_else(|| format!("argument {at}"), |own| own.name.clone());
                    }
                    (*kind == ObjectKind::Buffer).then_some(contents)
                }
                Given::Null | Given::NullShared => None,
            };
            contents
                .filter(|_| self.test.piglit.is_some() && !suits)
                .into_iter()
                .for_each(Contents::forget_type);
        }
    }

    /// The addresses in the objects' data are stored once all objects exist.
    fn create(&self, objects: Vec<Object>) -> Check<Execution<'a>> {
        let (execution, mut addresses) =
            (Execution::with_template(self.cx, self.cx, template_of(self.test)), Vec::new());
        for (index, mut object) in objects.into_iter().enumerate() {
            let parts: Vec<_> = object.contents.data.extract_if(.., |part| part.target().is_some()).collect();
            addresses.extend((!parts.is_empty()).then_some((index, parts)));
            object.contents.expect.clear();
            execution.add(object)?;
        }
        addresses.into_iter().try_for_each(|(index, parts)| execution.store(index, parts))?;
        Ok(execution)
    }

    /// Enqueues a launch. One that must print is waited for, and its text is checked.
    fn launch(&self, execution: &Execution<'a>, kernel: &BuiltKernel, dispatch: Dispatch) -> Check {
        self.cx.doing(activity(&format!("running {}", kernel.name), &kernel.source));
        let enqueue = || match execution.enqueue(kernel, Dispatch { printf: None, ..dispatch.clone() }) {
            Err(Stop::Fail(failure)) if !self.test.allowed_errors.contains(&failure.code) => {
                Err(match demand_behind(failure.code, kernel, &dispatch) {
                    Some(demand) => mistake(&dispatch.place, demand, failure.actual),
                    None => Stop::Fail(failure),
                })
            }
            result => result,
        };
        let Some(expected) = &dispatch.printf else { return enqueue() };
        execution.finish()?;
        let [_, printed] = printed_by(self.cx, || enqueue().and_then(|()| execution.finish()))?;
        if printed.is_empty() && !expected.is_empty() {
            require_standard_output(self.cx)?;
        }
        let reproducer = || {
            let Reproducer(mut test) = execution.reproducer(execution.steps() - 1, execution.steps(), None);
            if let Some(Step::Launch(last)) = test.cases[0].steps.last_mut() {
                last.printf = Some(expected.clone());
            }
            Reproducer(test)
        };
        let difference = text_difference(&dispatch, expected, &printed);
        self.cx.expect_none(difference.map(|failure| self.cx.reproducible(failure, reproducer)));
        Ok(())
    }
}

/// What the launch lacks, where a driver was right to refuse it with this code.
fn demand_behind(code: i32, kernel: &BuiltKernel, dispatch: &Dispatch) -> Option<String> {
    let required =
        kernel.scalar::<[usize; 3]>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE).ok().filter(|size| size[0] > 0);
    let is_given = |size: &[usize; 3]| dispatch.range.local.is_some() && dispatch.range.local_size() == *size;
    match (code, required.filter(|size| !is_given(size))) {
        (CL_INVALID_WORK_GROUP_SIZE, Some(size)) => {
            Some(format!("the local size {size:?}, which the kernel requires"))
        }
        (CL_INVALID_WORK_GROUP_SIZE, _) if dispatch.is_uneven() => {
            Some("a global size that is a multiple of the local size".into())
        }
        // The types of a module's parameters could not be checked before.
        (CL_INVALID_ARG_SIZE, _) if matches!(kernel.source.code, Code::Il(_)) => {
            Some("arguments of the sizes of the kernel's parameters".into())
        }
        _ => None,
    }
}

fn typing_of(given: &Given, objects: &[Object]) -> Option<Typing> {
    match given {
        Given::Value(contents) | Given::Local(contents) => Some(contents.typing),
        Given::Object { index, .. } => Some(objects[*index].contents.typing),
        Given::Null | Given::NullShared => None,
    }
}

fn kernel_of(program: &Program, dispatch: &Dispatch) -> Check<Kernel> {
    let names = |kernels: &[Kernel]| {
        let name = |kernel: &Kernel| kernel.info().string(CL_KERNEL_FUNCTION_NAME).unwrap_or_default();
        let names: Vec<_> = kernels.iter().map(name).collect();
        format!("a program with {}: {}", counted(kernels.len(), "kernel"), names.join(", "))
    };
    let Some(name) = &dispatch.kernel else {
        let mut kernels = program.kernels()?;
        return match kernels.len() {
            1 => Ok(kernels.remove(0)),
            _ => Err(mistake(&dispatch.place, "the name of the kernel to run", names(&kernels))),
        };
    };
    match program.kernel(name) {
        Err(error) if error.code == CL_INVALID_KERNEL_NAME => {
            Err(mistake(&dispatch.place, format!("a kernel named {name}"), names(&program.kernels()?)))
        }
        kernel => Ok(kernel?),
    }
}
