//! The versions of an extension in which a rule changed.

use clproof_harness::{Capabilities, Check, skip};

/// An extension, and the first of its versions that has some rule.
#[derive(Clone, Copy)]
pub struct Revision(pub &'static str, pub (u32, u32, u32));

impl Revision {
    /// Whether the device reports this version or a later one.
    pub fn holds(self, device: &Capabilities) -> Check<bool> {
        Ok(device.extension_version(self.0)? >= Some(self.1))
    }

    /// Skips on an earlier version.
    pub fn require(self, device: &Capabilities) -> Check {
        let Self(name, (major, minor, patch)) = self;
        if self.holds(device)? {
            Ok(())
        } else {
            skip(format!("needs {name} {major}.{minor}.{patch} or later"))
        }
    }

    /// Skips on this version and later ones.
    pub fn require_earlier(self, device: &Capabilities) -> Check {
        let Self(name, (major, minor, patch)) = self;
        if self.holds(device)? {
            skip(format!("needs {name} before {major}.{minor}.{patch}"))
        } else {
            Ok(())
        }
    }
}
