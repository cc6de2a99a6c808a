//! Wraps the extension functions of `clproof-extensions`, so that each row there is a [`Call`].
//!
//! The loader does not dispatch these functions, and their arguments need not name a platform. So a
//! process has those of one platform wrapped: the first that it asks for an address.

use std::collections::BTreeMap;
use std::ffi::{CString, c_void};
use std::ptr::{NonNull, with_exposed_provenance_mut};
use std::sync::{Mutex, OnceLock};

use clproof_extensions::{Function, Layer, Signature, Version, version_in, wrappers};
use opencl_sys::*;

use super::calls::{Call, DeviceInfo, FunctionAddress, Outcome};
use super::host::load_text;
use crate::objects::{devices, text};
use crate::selection;

static PLATFORM: OnceLock<usize> = OnceLock::new();
/// The driver's address of each function whose wrapper has been given out.
static DRIVER: Mutex<BTreeMap<&str, usize>> = Mutex::new(BTreeMap::new());

struct Faults;

impl Layer for Faults {
    fn handle<F: Function>(call: F) -> Outcome<F::Made> {
        selection::handle(call)
    }
}

impl<F: Function> Call for F {
    type Made = F::Made;
    const NAME: &'static str = F::SIGNATURE.name;

    fn platform(&self) -> cl_platform_id {
        with_exposed_provenance_mut(PLATFORM.get().copied().unwrap_or_default())
    }

    fn forward(self) -> Outcome<F::Made> {
        if let Some(outcome) = selection::emulated(self) {
            return outcome;
        }
        let known = DRIVER.lock().unwrap().get(Self::NAME).copied().map(with_exposed_provenance_mut);
        let address = known.or_else(|| look_up(self.platform(), &F::SIGNATURE));
        let address = address.and_then(NonNull::new).ok_or(CL_INVALID_OPERATION)?;
        let mut code = CL_SUCCESS;
        // SAFETY: only the wrapper with the driver's signature is given out or looked up, and the
        // arguments are the application's, or a fault's change of them.
        let made = unsafe { self.call(address, &mut code) };
        if code == CL_SUCCESS { Ok(made) } else { Err(code) }
    }
}

/// The driver's address of a function that a fault calls, though the application has not asked for it.
fn look_up(platform: cl_platform_id, row: &Signature) -> Option<*mut c_void> {
    let name = CString::new(row.name).ok().filter(|_| is_signature_on(platform, row))?;
    FunctionAddress { platform, name: name.as_ptr() }.forward().ok()
}

/// Answers with a wrapper, where the table has the signature that the platform's function has.
pub fn wrap(call: FunctionAddress) -> Option<Outcome<*mut c_void>> {
    let name = load_text(call.name);
    let mut rows = wrappers::<Faults>().into_iter();
    let (row, wrapper) = rows.find(|(row, _)| row.name == name && is_signature_on(call.platform, row))?;
    let address = NonNull::new(call.forward().ok()?)?;
    is_wrapped(call.platform).then(|| {
        DRIVER.lock().unwrap().insert(row.name, address.as_ptr().expose_provenance());
        Ok(wrapper)
    })
}

/// Answers with a wrapper for a function of an emulated extension, which the driver need not have.
pub fn supply(call: FunctionAddress, extension: &str, version: Version) -> Option<Outcome<*mut c_void>> {
    let name = load_text(call.name);
    let is_asked =
        |row: &Signature| row.name == name && row.extension == extension && row.covers(Some(version));
    let (_, wrapper) = wrappers::<Faults>().into_iter().find(|(row, _)| is_asked(row))?;
    is_wrapped(call.platform).then_some(Ok(wrapper))
}

fn is_wrapped(platform: cl_platform_id) -> bool {
    let platform = platform.expose_provenance();
    *PLATFORM.get_or_init(|| platform) == platform
}

/// Whether the platform has devices with the extension, and all of them have it in a version of this row.
fn is_signature_on(platform: cl_platform_id, row: &Signature) -> bool {
    let mut devices = devices(platform);
    devices.retain(|&device| {
        text(&DeviceInfo::ask(device, CL_DEVICE_EXTENSIONS)).split(' ').any(|name| name == row.extension)
    });
    let version =
        |device| version_in(&DeviceInfo::ask(device, CL_DEVICE_EXTENSIONS_WITH_VERSION), row.extension);
    !devices.is_empty() && devices.into_iter().all(|device| row.covers(version(device)))
}
