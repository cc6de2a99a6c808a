//! A kernel test as data, whether a file gave it or a suite made it.

use super::NdRange;
use super::object::{Contents, MAX_BYTES, Object, ObjectKind};
use super::source::Source;
use super::values::{Part, Values};
use crate::Need;
use crate::cl::Version;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// Programs, and the cases that use their kernels. With no case, the programs must only build.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KernelTest {
    /// `FILE:LINE`.
    pub place: String,
    pub sources: Vec<Source>,
    pub needs: Vec<Need>,
    pub timeout: Option<Duration>,
    /// The build must fail, with this text in its log.
    pub build_error: Option<String>,
    /// The codes with which a driver may refuse the work, if it goes on taking commands.
    pub allowed_errors: Vec<i32>,
    pub piglit: Option<Piglit>,
    /// Its arguments are known to suit its kernels, so no second build is spent on checking them.
    pub is_trusted: bool,
    /// The device whose results are its expected values, as [`origin`] words it.
    pub recorded_on: Option<String>,
    pub checking: Checking,
    pub cases: Vec<Case>,
}

/// How a test is run where the driver itself checks the kernel.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checking {
    /// Its buffers have no guards, which would hide an access past the end from the driver.
    pub is_unguarded: bool,
    /// What each program is linked with.
    pub library: Option<Source>,
}

/// The device and the driver that a recording is from.
pub(crate) fn origin(device: &str, driver_version: &str) -> String {
    format!("{}, driver {}", device.trim(), driver_version.trim())
}

/// Marks a test as piglit's, and bounds the version of OpenCL C that it is built as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Piglit {
    pub least: Option<Version>,
    pub most: Option<Version>,
}

/// Objects, and the steps that use them. The objects are judged after the last step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub place: String,
    /// What failures call it, where a test has several.
    pub name: String,
    pub objects: Vec<Object>,
    pub steps: Vec<Step>,
    /// Other steps that make the expected values, from fresh objects.
    pub reference: Vec<Step>,
    /// Each object with expected values must not have them.
    pub must_differ: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    Launch(Dispatch),
    /// The host stores values in the object with this index.
    Write(usize, Vec<Part>),
}

/// One launch of a kernel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dispatch {
    pub place: String,
    /// The index of its program.
    pub source: usize,
    /// Without one, the program must have just one kernel.
    pub kernel: Option<String>,
    pub range: NdRange,
    pub arguments: Vec<Argument>,
    /// What it must print.
    pub printf: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Argument {
    pub place: String,
    pub given: Given,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Given {
    Value(Contents),
    /// An object of the case. Only shared memory has an `offset`, in bytes.
    Object {
        index: usize,
        offset: usize,
    },
    Local(Contents),
    /// A pointer that is NULL.
    Null,
    /// The same, set as a pointer to shared memory.
    NullShared,
}

impl From<Given> for Argument {
    fn from(given: Given) -> Self {
        Self { place: String::new(), given }
    }
}

impl Dispatch {
    pub fn new(kernel: Option<String>, range: NdRange) -> Self {
        Self { place: String::new(), source: 0, kernel, range, arguments: Vec::new(), printf: None }
    }

    /// The index of each argument that is an object, with the object's.
    pub fn objects(&self) -> impl Iterator<Item = (usize, usize)> {
        self.arguments.iter().enumerate().filter_map(|(at, argument)| match argument.given {
            Given::Object { index, .. } => Some((at, index)),
            _ => None,
        })
    }

    pub fn local_bytes(&self) -> u64 {
        let size = |argument: &Argument| match &argument.given {
            Given::Local(contents) => contents.size() as u64,
            _ => 0,
        };
        self.arguments.iter().map(size).sum()
    }

    /// Whether some work-groups are smaller than others.
    pub fn is_uneven(&self) -> bool {
        let NdRange { global, local, .. } = &self.range;
        local.iter().flatten().zip(global).any(|(local, global)| !global.is_multiple_of(*local))
    }

    /// Its work-items, or why they cannot be counted.
    pub fn items(&self) -> Result<usize, String> {
        let NdRange { global, offset, .. } = &self.range;
        let mut ends = global.iter().zip(offset.iter().flatten());
        let items = global.iter().try_fold(1usize, |items, &size| items.checked_mul(size));
        items
            .filter(|_| ends.all(|(size, offset)| size.checked_add(*offset).is_some()))
            .ok_or_else(|| "the launch has more work-items than a size_t can count".into())
    }
}

impl Step {
    pub fn dispatch(&self) -> Option<&Dispatch> {
        if let Self::Launch(dispatch) = self { Some(dispatch) } else { None }
    }
}

impl Case {
    /// Adds an object, and gives the argument that stands for it.
    pub fn add(&mut self, object: Object) -> Given {
        self.objects.push(object);
        Given::Object { index: self.objects.len() - 1, offset: 0 }
    }

    /// The launches, those of the reference too.
    pub fn dispatches(&self) -> impl Iterator<Item = &Dispatch> {
        self.steps.iter().chain(&self.reference).filter_map(Step::dispatch)
    }

    /// Each part that has expected values, with its object's index.
    pub fn expectations(&self) -> impl Iterator<Item = (usize, &Part)> {
        let objects = self.objects.iter().enumerate();
        objects.flat_map(|(index, object)| object.contents.expect.iter().map(move |part| (index, part)))
    }

    /// Every part that is stored or expected.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let written = self.steps.iter().flat_map(|step| match step {
            Step::Write(_, parts) => &parts[..],
            Step::Launch(_) => &[],
        });
        let contents = self.objects.iter().map(|object| &object.contents);
        contents.flat_map(|contents| contents.data.iter().chain(&contents.expect)).chain(written)
    }

    pub fn has_shared_memory(&self) -> bool {
        self.objects.iter().any(|object| matches!(object.kind, ObjectKind::Shared(_)))
    }

    /// Every file that its parts name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.parts().filter_map(Part::file)
    }

    /// Whether some results are held against those of another run.
    pub fn compares(&self) -> bool {
        self.expectations().any(|(_, part)| part.values == Values::Same)
    }

    /// The object that holds an object's bytes, and where they start in it.
    pub fn storage_of(&self, index: usize) -> (usize, usize) {
        match self.objects[index].kind {
            ObjectKind::SubBuffer { parent, origin } => (parent, origin),
            _ => (index, 0),
        }
    }

    /// Whether two objects have a byte in common.
    pub fn overlap(&self, one: usize, other: usize) -> bool {
        let [(storage, start), (other_storage, other_start)] =
            [one, other].map(|index| self.storage_of(index));
        let [size, other_size] = [one, other].map(|index| self.objects[index].contents.size());
        storage == other_storage && start < other_start + other_size && other_start < start + size
    }

    /// What an object would hold if no kernel changed it, but for the addresses in it.
    pub fn unlaunched(&self, index: usize) -> Result<Vec<u8>, String> {
        let (storage, origin) = self.storage_of(index);
        let mut bytes = self.objects[storage].contents.start()?;
        for step in &self.steps {
            if let Step::Write(target, parts) = step
                && let (own, start) = self.storage_of(*target)
                && own == storage
            {
                let mut plain = parts.iter().filter(|part| part.target().is_none());
                plain.try_for_each(|part| part.write(&mut bytes[start..]))?;
            }
        }
        Ok(bytes[origin..][..self.objects[index].contents.size()].to_vec())
    }

    /// Why its objects are past the limit, if they are.
    pub fn check_size(&self) -> Result<(), String> {
        let own = self.objects.iter().filter(|object| !matches!(object.kind, ObjectKind::SubBuffer { .. }));
        if own.map(|object| object.contents.size() as u64).sum::<u64>() > MAX_BYTES as u64 {
            return Err(format!("the buffers take more than {} GiB together", MAX_BYTES >> 30));
        }
        Ok(())
    }
}

impl KernelTest {
    /// Whether its results are held against those of other devices.
    pub fn compares_devices(&self) -> bool {
        self.cases.iter().any(|case| case.compares() && case.reference.is_empty())
    }
}
