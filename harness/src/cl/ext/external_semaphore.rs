//! `cl_khr_external_semaphore`: exporting and importing semaphores as file descriptors.

use super::flaw::operand;
use super::{Extension, Flaw, Semaphore};
use crate::cl::call::status;
use crate::cl::{Answer, Ask, CallError, Context};
use crate::host::system::Descriptor;
use clproof_extensions::{GetSemaphoreHandleForType, ReImportSemaphoreSyncFd};
use std::ptr::null_mut;

/// As a sync file, it stands for one that has been signalled.
const NO_FILE: i32 = -1;

/// An exported semaphore: a file descriptor, or -1. Dropping it closes the descriptor.
#[derive(Debug)]
pub struct SemaphoreFd(Option<Descriptor>);

impl SemaphoreFd {
    /// Whether this system has file descriptors.
    pub const EXISTS: bool = Descriptor::EXISTS;

    /// The descriptor -1.
    pub const SIGNALLED: Self = Self(None);

    /// Whether it is a file, and not -1.
    pub fn is_file(&self) -> bool {
        self.0.is_some()
    }

    /// Another descriptor of the same file, by `dup`.
    pub fn duplicate(&self) -> std::io::Result<Self> {
        self.0.as_ref().map(Descriptor::try_clone).transpose().map(Self)
    }

    /// Makes an import. The descriptor is the driver's if that succeeds, and is closed otherwise.
    fn hand_over<T>(self, import: impl FnOnce(i32) -> Result<T, CallError>) -> Result<T, CallError> {
        let number = self.0.as_ref().map_or(NO_FILE, Descriptor::number);
        let imported = import(number);
        // A driver may wrongly have closed it after a refusal, and closing it again would abort.
        if imported.is_ok() || !Descriptor::is_open(number) {
            std::mem::forget(self);
        }
        imported
    }
}

/// The process's descriptors, or none if the system does not list them.
fn open_descriptors() -> Vec<i32> {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let mut numbers: Vec<_> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    // The listing had a descriptor of its own, whose number is free again.
    numbers.retain(|&number| Descriptor::is_open(number));
    numbers
}

impl Semaphore {
    /// One call of `clGetSemaphoreHandleForTypeKHR`, whose operand is the device. A descriptor that it gives stays open.
    pub fn ask_handle(&self, handle_type: u32, ask: Ask, flaw: Option<Flaw>) -> Result<Answer, CallError> {
        let extension = Extension::of::<GetSemaphoreHandleForType>(&self.device)?;
        let (sema_object, device) = (self.handle, operand(self.device.id, flaw));
        // SAFETY: the semaphore and the device are live or NULL.
        let answer = unsafe {
            extension.ask(ask, |handle_size, handle_ptr, handle_size_ret| GetSemaphoreHandleForType {
                sema_object,
                device,
                handle_type,
                handle_size,
                handle_ptr,
                handle_size_ret,
            })
        };
        status(answer.call, answer.code).map(|()| answer)
    }

    /// Exports it as a type of handle that is a file descriptor.
    pub fn export(&self, handle_type: u32) -> Result<SemaphoreFd, CallError> {
        let earlier = open_descriptors();
        let answer = self.ask_handle(handle_type, Ask::value(size_of::<i32>()), None)?;
        let malformed = |how: String| Err(CallError::malformed(answer.call, how));
        match bytemuck::pod_read_unaligned(&answer.bytes) {
            _ if answer.overran => malformed("it wrote past the size given".to_owned()),
            NO_FILE => Ok(SemaphoreFd::SIGNALLED),
            number => {
                let is_new = number > 2 && !earlier.contains(&number);
                // SAFETY: the descriptor was not open before, so the export has made it ours.
                match is_new.then(|| unsafe { Descriptor::adopt(number) }).flatten() {
                    Some(file) => Ok(SemaphoreFd(Some(file))),
                    None => malformed(format!("it gave {number}, which is no new file descriptor")),
                }
            }
        }
    }

    /// `clReImportSemaphoreSyncFdKHR`, with no properties.
    pub fn reimport(&self, file: SemaphoreFd) -> Result<(), CallError> {
        let extension = Extension::of::<ReImportSemaphoreSyncFd>(&self.device)?;
        let call = |fd| ReImportSemaphoreSyncFd { sema_object: self.handle, reimport_props: null_mut(), fd };
        // SAFETY: the semaphore is live or NULL, and the descriptor is ours to give away.
        file.hand_over(|fd| unsafe { extension.call(call(fd)) })
    }
}

impl Context {
    /// Creates a semaphore from a handle, which is added to `properties`.
    pub fn import_semaphore(
        &self,
        properties: &[u64],
        handle_type: u32,
        file: SemaphoreFd,
    ) -> Result<Semaphore, CallError> {
        file.hand_over(|fd| {
            self.semaphore(Some(&[properties, &[handle_type.into(), fd as u64]].concat()), None)
        })
    }
}
