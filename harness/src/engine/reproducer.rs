//! Reproducers: a failure as one small kernel test.
//!
//! A worker puts a [`Reproducer`] on each failure. The parent takes that of a test's first new
//! failure, has a worker run it alone and reduce it, and writes it.

use super::model::{Case, Dispatch, Given, KernelTest, Step};
use super::object::{Contents, Object, ObjectKind, POISON};
use super::source::Code;
use super::values::{Part, Values};
use super::{NdRange, Source};
use crate::{Failure, Need, TestContext};
use clproof_reference::images::Format;
use clproof_reference::types::Vector;

/// A kernel that shows a failure by itself, for `--repro` to write.
///
/// The [engine](crate::engine) makes one for each failure of a launch. Make one by hand where a
/// smaller kernel than the one that ran shows the failure, and hand it to
/// [`TestContext::reproducible`]. Arguments are added in the order of the kernel's parameters, and
/// types are named as in OpenCL C.
#[derive(Debug, Clone)]
pub struct Reproducer(pub(super) KernelTest);

impl Reproducer {
    /// A program that must build.
    pub fn new(source: &str, options: &str) -> Self {
        Self::of_source(Source::new(source, options))
    }

    /// A program, in any language, that must build.
    pub fn of_source(source: Source) -> Self {
        Self(KernelTest { sources: vec![source], ..KernelTest::default() })
    }

    /// Launches one of its kernels.
    pub fn launch(
        mut self,
        kernel: &str,
        offset: Option<&[usize]>,
        global: &[usize],
        local: Option<&[usize]>,
    ) -> Self {
        let range = NdRange {
            offset: offset.map(<[_]>::to_vec),
            global: global.to_vec(),
            local: local.map(<[_]>::to_vec),
        };
        let steps = vec![Step::Launch(Dispatch::new(Some(kernel.to_owned()), range))];
        self.0.cases = vec![Case { steps, ..Case::default() }];
        self
    }

    /// Adds a scalar, vector or struct.
    pub fn value(self, bytes: &[u8]) -> Self {
        self.with(Given::Value(Contents::from_bytes(bytes)))
    }

    /// Adds so many bytes of local memory.
    pub fn local(self, size: usize) -> Self {
        self.with(Given::Local(Contents::untyped(size)))
    }

    /// Adds a buffer of `size` bytes that starts with `bytes`, and goes on in bytes of `0xa5`.
    pub fn buffer(mut self, size: usize, bytes: &[u8]) -> Self {
        let mut contents = Contents::untyped(size);
        contents.data.extend(bytes.iter().any(|&byte| byte != POISON).then(|| Part::from_bytes(0, bytes)));
        contents.expect.push(contents.whole(Values::any()));
        let given = self.case().add(Object::new(ObjectKind::Buffer, contents));
        self.with(given)
    }

    /// Gives the buffer that was added last these values from the byte `offset` on, so that they are written as numbers.
    ///
    /// # Panics
    /// If `scalar` names no scalar type.
    pub fn holding(mut self, offset: usize, scalar: &str, bytes: &[u8]) -> Self {
        let of = Vector::parse(scalar).expect("the suite names a type");
        let values = Values::List(bytes.chunks_exact(of.size()).map(|bytes| of.scalar.load(bytes)).collect());
        let part = Part { start: offset, ..Part::whole(of, bytes.len() / of.size(), values) };
        self.case().objects.last_mut().expect("a buffer was added").contents.data.push(part);
        self
    }

    /// Says what the value at the byte `offset` of a buffer must be: within one of `spans`, each
    /// the bits of its least and its greatest value. A NaN stands for every NaN.
    ///
    /// # Panics
    /// If `scalar` names no scalar type.
    pub fn expecting(mut self, argument: usize, offset: usize, scalar: &str, spans: &[(u64, u64)]) -> Self {
        let scalar = Vector::parse(scalar).expect("the suite names a type").scalar;
        let part = Part::single(scalar, offset, Values::Choices(vec![spans.to_vec()]));
        let checked = self.dispatch().objects().find(|&(at, _)| at == argument).map(|(_, index)| index);
        for (index, object) in self.case().objects.iter_mut().enumerate() {
            object.contents.expect = Vec::from_iter((checked == Some(index)).then(|| part.clone()));
        }
        self
    }

    fn with(mut self, given: Given) -> Self {
        self.dispatch().arguments.push(given.into());
        self
    }

    fn case(&mut self) -> &mut Case {
        self.0.cases.first_mut().expect("the launch comes before its arguments")
    }

    fn dispatch(&mut self) -> &mut Dispatch {
        let [Step::Launch(dispatch)] = &mut self.case().steps[..] else { unreachable!("it has one launch") };
        dispatch
    }

    /// As it travels on a failure, if a test file can hold it.
    pub(super) fn encode(mut self, needs: &[Need]) -> Option<Box<str>> {
        self.0.needs.extend(needs);
        let can_be_named = |object: &Object| match object.kind {
            ObjectKind::Image(shape) => Format::from_codes(shape.format).is_some(),
            kind => kind != ObjectKind::Adopted,
        };
        let KernelTest { sources, cases, .. } = &self.0;
        let fits = !sources.is_empty()
            && sources.iter().all(|source| matches!(source.code, Code::Text(_) | Code::Il(_)))
            && cases.iter().all(|case| case.check_size().is_ok() && case.objects.iter().all(can_be_named))
            && cases.iter().flat_map(Case::dispatches).all(|dispatch| dispatch.items().is_ok());
        fits.then(|| serde_json::to_string(&self.0).expect("a test is plain data").into())
    }
}

impl TestContext<'_> {
    /// Puts a kernel that shows a failure on it. `reproducer` is called only under `--repro`.
    pub fn reproducible(&self, failure: Failure, reproducer: impl FnOnce() -> Reproducer) -> Failure {
        self.attach(failure, || reproducer().encode(&self.needs))
    }

    /// Runs `body`, having said which kernel shows it if the driver crashes or hangs there.
    pub fn suspecting<T>(&self, reproducer: impl FnOnce() -> Reproducer, body: impl FnOnce() -> T) -> T {
        self.suspect(|| reproducer().encode(&self.needs));
        let result = body();
        self.suspect(|| None);
        result
    }
}
