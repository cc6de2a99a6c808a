//! Running steps on objects, and keeping them as data for a reproducer.

use super::instance::Instance;
use super::model::{Case, Dispatch, Given, KernelTest, Step};
use super::object::{Contents, Object, ObjectKind, POISON};
use super::signature::unreadable;
use super::slice::slice;
use super::values::{POINTER, Part, Values};
use super::{BuiltKernel, Launch, NdRange, Output, Reproducer, SharedMemory, Source};
use crate::cl::{Arg, Buffer, Context, SvmPointer};
use crate::{Check, Failure, Kind, Stop, TestContext};
use opencl_sys::CL_TRUE;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Objects on a device, and the steps taken on them so far. A clone is the same execution.
#[derive(Clone)]
pub struct Execution<'a>(Rc<State<'a>>);

struct State<'a> {
    cx: &'a TestContext<'a>,
    context: &'a Context,
    /// What its reproducers have beside programs and a case.
    template: KernelTest,
    sources: RefCell<Vec<Rc<Source>>>,
    case: RefCell<Case>,
    instances: RefCell<Vec<Rc<Instance<'a>>>>,
    /// The objects whose addresses have been stored, and which a kernel can so reach without an argument.
    pointed_at: RefCell<BTreeSet<usize>>,
    /// How many of the steps are known to have ended.
    ended: Cell<usize>,
}

impl Drop for State<'_> {
    fn drop(&mut self) {
        self.cx.suspect(|| None);
    }
}

/// An object of an [`Execution`].
#[derive(Clone)]
pub struct Handle<'a> {
    pub(super) index: usize,
    instance: Rc<Instance<'a>>,
}

impl<'a> Handle<'a> {
    /// The buffer itself, with its guard.
    ///
    /// # Panics
    /// If the object is an image, a sampler or shared memory.
    pub fn buffer(&self) -> &Buffer {
        self.instance.buffer()
    }

    /// The shared memory itself, with its guard.
    ///
    /// # Panics
    /// If the object is of another kind.
    pub fn shared(&self) -> &SharedMemory<'a> {
        self.instance.shared().expect("the object is shared memory")
    }
}

impl<'a> Execution<'a> {
    /// One with no objects, in the test's context.
    pub fn new(cx: &'a TestContext<'a>) -> Self {
        Self::in_context(cx, cx)
    }

    /// One in a context that the test has made.
    pub fn in_context(cx: &'a TestContext<'a>, context: &'a Context) -> Self {
        Self::with_template(cx, context, KernelTest::default())
    }

    pub(super) fn with_template(cx: &'a TestContext<'a>, context: &'a Context, template: KernelTest) -> Self {
        let (sources, case, instances, pointed_at, ended) = Default::default();
        Self(Rc::new(State { cx, context, template, sources, case, instances, pointed_at, ended }))
    }

    pub(super) fn cx(&self) -> &'a TestContext<'a> {
        self.0.cx
    }

    pub(super) fn context(&self) -> &'a Context {
        self.0.context
    }

    /// Creates an object.
    pub fn add(&self, object: Object) -> Check<Handle<'a>> {
        let (device, is_unguarded) = (self.0.cx.capabilities(), self.0.template.checking.is_unguarded);
        let instance =
            Instance::new(self.0.context, device, &object, is_unguarded, &self.0.instances.borrow())?;
        Ok(self.keep(object, instance))
    }

    /// Takes in a memory object that the test has made itself. The launches that use it get no reproducer.
    pub fn adopt(&self, memory: &Buffer) -> Check<Handle<'a>> {
        let object = Object::new(ObjectKind::Adopted, Contents::untyped(memory.size()));
        Ok(self.keep(object, Instance::Buffer(memory.retain()?)))
    }

    fn keep(&self, object: Object, instance: Instance<'a>) -> Handle<'a> {
        let (mut instances, instance) = (self.0.instances.borrow_mut(), Rc::new(instance));
        instances.push(Rc::clone(&instance));
        self.0.case.borrow_mut().objects.push(object);
        Handle { index: instances.len() - 1, instance }
    }

    /// Starts a launch, which is given its arguments next.
    pub fn launch(&self, kernel: &BuiltKernel) -> Launch<'a> {
        Launch::new(self.clone(), kernel.clone())
    }

    /// Stores bytes as the host. Kernels may follow any pointers among them into the execution's shared memory.
    pub fn write(&self, object: &Handle<'a>, offset: usize, bytes: &[u8]) -> Check {
        let starts = (offset.next_multiple_of(POINTER.size())..offset + bytes.len()).step_by(POINTER.size());
        let pointers = starts.filter_map(|start| self.pointer(start, &bytes[start - offset..]));
        self.store(object.index, [Part::from_bytes(offset, bytes)].into_iter().chain(pointers).collect())
    }

    /// The part at the byte `start`, if `bytes` begin with an address in the shared memory.
    pub(super) fn pointer(&self, start: usize, bytes: &[u8]) -> Option<Part> {
        let address = POINTER.scalar.load(bytes.get(..POINTER.size())?) as usize;
        let instances = self.0.instances.borrow();
        let mut found = instances.iter().map(|instance| instance.offset_of(address)).enumerate();
        let values = found.find_map(|(object, offset)| Some(Values::Address { object, offset: offset? }))?;
        Some(Part::single(POINTER.scalar, start, values))
    }

    /// The part with a number in the place of an address.
    pub(super) fn resolved(&self, part: &Part) -> Part {
        let Values::Address { object, offset } = part.values else { return part.clone() };
        let instance = Rc::clone(&self.0.instances.borrow()[object]);
        let address = instance.shared().expect("only shared memory has an address").at(offset).address();
        Part { values: Values::List(vec![address as u64]), ..part.clone() }
    }

    pub(super) fn store(&self, index: usize, parts: Vec<Part>) -> Check {
        let resolved: Vec<_> = parts.iter().map(|part| self.resolved(part)).collect();
        self.0.pointed_at.borrow_mut().extend(parts.iter().filter_map(Part::target));
        self.0.case.borrow_mut().steps.push(Step::Write(index, parts));
        let place = &self.0.case.borrow().objects[index].place;
        self.blaming_steps(self.0.instances.borrow()[index].write(self.0.context, &resolved, place))
    }

    /// Enqueues a launch. Until it is seen to have ended, a crash or a hang is put down to it.
    pub(super) fn enqueue(&self, kernel: &BuiltKernel, dispatch: Dispatch) -> Check {
        let source = self.index_of(&kernel.source);
        let dispatch = Dispatch { source, kernel: Some(kernel.name.clone()), ..dispatch };
        self.0.case.borrow_mut().steps.push(Step::Launch(dispatch.clone()));
        self.0.cx.suspect(|| self.reproducer_of_running().encode(&self.0.cx.needs));
        self.blaming_steps(self.submit(kernel, &dispatch))
    }

    fn index_of(&self, source: &Rc<Source>) -> usize {
        let mut sources = self.0.sources.borrow_mut();
        sources.iter().position(|own| Rc::ptr_eq(own, source)).unwrap_or_else(|| {
            sources.push(Rc::clone(source));
            sources.len() - 1
        })
    }

    fn submit(&self, kernel: &BuiltKernel, dispatch: &Dispatch) -> Check {
        let instances = self.0.instances.borrow();
        for (at, argument) in (0..).zip(&dispatch.arguments) {
            match &argument.given {
                Given::Value(value) => {
                    let bytes = value.start().map_err(|cause| unreadable(&argument.place, cause))?;
                    kernel.set_arg(at, &Arg::Bytes(bytes))
                }
                &Given::Object { index, offset } => instances[index].set_as_argument(kernel, at, offset),
                Given::Local(contents) => kernel.set_arg(at, &Arg::Local(contents.size())),
                Given::Null => kernel.set_arg(at, &Arg::Null),
                Given::NullShared => kernel.set_svm_arg(at, SvmPointer::NULL),
            }?;
        }
        let mut reached = BTreeMap::<_, Vec<u8>>::new();
        for memory in self.0.pointed_at.borrow().iter().filter_map(|&index| instances[index].shared()) {
            let (start, list) =
                (memory.at(0).address(), reached.entry(memory.sharing.declaration()).or_default());
            match memory.buffer() {
                Some(_) => list.extend((start as u64).to_ne_bytes()),
                None => list.extend(start.to_ne_bytes()),
            }
        }
        for (declaration, list) in reached {
            let value = if declaration.is_list { list } else { CL_TRUE.to_ne_bytes().into() };
            kernel.set_exec_info(declaration.id, &value)?;
        }
        let NdRange { offset, global, local } = &dispatch.range;
        Ok(self.0.context.queue().launch_at(kernel, &[], offset.as_deref(), global, local.as_deref())?)
    }

    /// Waits for every step.
    pub fn finish(&self) -> Check {
        self.waiting(self.0.context.queue().finish().map_err(Stop::from))
    }

    /// What an object holds after the steps so far. A write into its guard is a failure.
    pub fn read(&self, object: &Handle<'a>) -> Check<Output<'a>> {
        let (bytes, is_intact) = self.fetch(object.index)?;
        self.0.cx.ensure(is_intact, || {
            let case = self.0.case.borrow();
            let takes_it = |dispatch: &&Dispatch| dispatch.objects().any(|(_, index)| index == object.index);
            let last = case.dispatches().filter(takes_it).last().map(|Dispatch { kernel, range, .. }| {
                format!("the kernel {}, {range}", kernel.as_deref().unwrap_or_default())
            });
            self.overrun(object.index, &case.objects[object.index].name).input(last.unwrap_or_default())
        })?;
        Ok(Output { execution: self.clone(), object: object.index, steps: self.steps(), bytes })
    }

    /// An object's bytes, and whether its guard is intact.
    pub(super) fn fetch(&self, index: usize) -> Check<(Vec<u8>, bool)> {
        let mut bytes = self.waiting(self.0.instances.borrow()[index].read(self.0.context))?;
        let guard = bytes.split_off(self.0.case.borrow().objects[index].contents.size());
        Ok((bytes, guard.iter().all(|&byte| byte == POISON)))
    }

    pub(super) fn overrun(&self, index: usize, name: &str) -> Failure {
        let failure = Failure::new(Kind::WrongData, format!("no write past the end of {name}"), "one");
        self.0.cx.reproducible(failure, || self.reproducer(self.steps(), self.steps(), Some((index, None))))
    }

    /// Passes on the result of a call that waits for the queue.
    fn waiting<T>(&self, result: Check<T>) -> Check<T> {
        let value = self.blaming_steps(result)?;
        self.0.ended.set(self.steps());
        self.0.cx.suspect(|| None);
        Ok(value)
    }

    fn blaming_steps<T>(&self, result: Check<T>) -> Check<T> {
        result.map_err(|stop| match stop {
            Stop::Fail(failure) if failure.kind != Kind::Harness => {
                self.0.cx.reproducible(*failure, || self.reproducer_of_running()).into()
            }
            other => other,
        })
    }

    pub(super) fn steps(&self) -> usize {
        self.0.case.borrow().steps.len()
    }

    /// The steps that may not have ended, and those that they depend on. It expects only to end.
    fn reproducer_of_running(&self) -> Reproducer {
        self.reproducer(self.0.ended.get(), self.steps(), None)
    }

    /// The first `count` steps as a test of their own, without those that can change neither the
    /// steps from `first` on nor the object in `focus`. That object has the one value that is checked.
    pub(super) fn reproducer(
        &self,
        first: usize,
        count: usize,
        focus: Option<(usize, Option<Part>)>,
    ) -> Reproducer {
        let (sources, case) = slice(&self.0.sources.borrow(), &self.0.case.borrow(), first..count, focus);
        Reproducer(KernelTest { sources, cases: vec![case], recorded_on: None, ..self.0.template.clone() })
    }
}
