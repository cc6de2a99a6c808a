//! What a case's objects hold after its steps, and keeping that in a folder for another process.

use super::model::KernelTest;
use super::runner::{Run, Runner};
use super::values::POINTER;
use super::verdict::guarded;
use crate::{Check, Failure, Kind, Stop, TestContext};
use std::io;
use std::path::Path;

const NAMES: &str = "names.json";

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Outputs {
    /// What failures call each object.
    pub names: Vec<String>,
    pub bytes: Vec<Vec<u8>>,
}

impl Outputs {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let names: Vec<String> = serde_json::from_slice(&std::fs::read(folder.join(NAMES))?)?;
        let bytes = (0..names.len()).map(|index| std::fs::read(folder.join(index.to_string())));
        Ok(Self { bytes: bytes.collect::<Result<_, _>>()?, names })
    }

    fn write(&self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir(folder)?;
        std::fs::write(folder.join(NAMES), serde_json::to_vec(&self.names)?)?;
        (0..)
            .zip(&self.bytes)
            .try_for_each(|(index, bytes)| std::fs::write(folder.join(index.to_string()), bytes))
    }
}

/// Leaves the outputs of the test's one case in `folder`, with zeros for pointers. One with no case is only built.
pub(super) fn keep(cx: &TestContext<'_>, test: &KernelTest, folder: &Path) -> Check {
    let runner = Runner::new(cx, test, "")?;
    let Some(case) = test.cases.first() else {
        return Outputs::default().write(folder).map_err(|error| no_room(folder, error));
    };
    let Run { execution, mut outputs, .. } = guarded(&runner, case, &case.steps)?;
    for bytes in outputs.bytes.iter_mut().filter(|_| case.has_shared_memory()) {
        bytes
            .chunks_mut(POINTER.size())
            .filter(|word| execution.pointer(0, word).is_some())
            .for_each(|word| word.fill(0));
    }
    outputs.write(folder).map_err(|error| no_room(folder, error))
}

pub(super) fn no_room(path: &Path, error: io::Error) -> Stop {
    Failure::new(Kind::Shortfall, format!("room in {}", path.display()), error).into()
}
