//! Which versions of an extension a row of the table belongs to.

use crate::SIGNATURES;
use opencl_sys::cl_name_version;
use std::ops::Range;

/// An extension's major, minor and patch version.
pub type Version = (u32, u32, u32);

/// Versions before this one are provisional: any of them may change a signature.
const FIRST_RELEASE: Version = (1, 0, 0);

/// A function's name, and the versions of its extension in which it has one list of parameters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    /// The function's name.
    pub name: &'static str,
    /// The extension's name.
    pub extension: &'static str,
    /// The versions, each range without its end.
    pub versions: &'static [Range<Version>],
}

impl Signature {
    /// Whether the function has this signature on a device that reports the extension at `version`.
    ///
    /// Devices before OpenCL 3.0 need not give versions. Such a device is taken to have 1.0.0, unless
    /// the table knows a provisional version of the extension, which it might have as well.
    pub fn covers(&self, version: Option<Version>) -> bool {
        let rows = SIGNATURES.iter().filter(|row| row.extension == self.extension);
        let released = rows.flat_map(|row| row.versions).all(|range| range.start >= FIRST_RELEASE);
        let version = version.or(released.then_some(FIRST_RELEASE));
        version.is_some_and(|version| self.versions.iter().any(|range| range.contains(&version)))
    }
}

/// The entries of an array of `cl_name_version`.
pub fn name_versions(list: &[u8]) -> Vec<(String, Version)> {
    let entry = |entry: &[u8]| {
        let (packed, name) = entry.split_first_chunk()?;
        let (packed, name) = (u32::from_ne_bytes(*packed), name.split(|&byte| byte == 0).next()?);
        Some((
            String::from_utf8_lossy(name).into_owned(),
            (packed >> 22, (packed >> 12) & 0x3ff, packed & 0xfff),
        ))
    };
    list.chunks_exact(size_of::<cl_name_version>()).filter_map(entry).collect()
}

/// The version that an array of `cl_name_version` gives to a name.
pub fn version_in(list: &[u8], name: &str) -> Option<Version> {
    name_versions(list).into_iter().find_map(|(own, version)| (own == name).then_some(version))
}

/// Whether the table has functions of an extension in the version that a device reports, if it reports one.
pub fn is_known(extension: &str, version: Option<Version>) -> bool {
    SIGNATURES.iter().any(|row| row.extension == extension && row.covers(version))
}

/// What a device reports, in the words of a skip's reason.
pub fn reported(extension: &str, version: Option<Version>) -> String {
    match version {
        Some((major, minor, patch)) => format!("the device has {extension} {major}.{minor}.{patch}"),
        None => format!("the device gives no version of {extension}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CommandCopyBuffer, CommandCopyBufferBefore095, Function, GetKernelSuggestedLocalWorkSize};

    #[test]
    fn a_version_chooses_one_signature_or_none() {
        let rows = [CommandCopyBufferBefore095::SIGNATURE, CommandCopyBuffer::SIGNATURE];
        let chosen = |version| rows.iter().position(|row| row.covers(Some(version)));
        assert_eq!([(0, 9, 0), (0, 9, 4)].map(chosen), [Some(0); 2]);
        assert_eq!([(0, 9, 5), (0, 9, 8), (1, 0, 0), (1, 0, 3)].map(chosen), [Some(1); 4]);
        assert_eq!([(0, 0, 0), (0, 9, 9), (1, 1, 0), (2, 0, 0)].map(chosen), [None; 4]);
    }

    #[test]
    fn only_an_extension_that_was_never_provisional_needs_no_version() {
        assert!(GetKernelSuggestedLocalWorkSize::SIGNATURE.covers(None));
        assert!(!CommandCopyBuffer::SIGNATURE.covers(None));
        assert!(!CommandCopyBufferBefore095::SIGNATURE.covers(None));
    }

    #[test]
    fn no_version_has_two_signatures_of_a_function() {
        for row in SIGNATURES {
            for range in row.versions {
                let rows = SIGNATURES.iter().filter(|other| other.name == row.name);
                let covering = rows.filter(|other| other.covers(Some(range.start)));
                assert_eq!(covering.count(), 1, "{} at {:?}", row.name, range.start);
            }
        }
    }

    #[test]
    fn a_version_is_found_by_the_whole_name() {
        let entry = |name: &str, version: u32| {
            let mut entry = [&version.to_ne_bytes(), name.as_bytes()].concat();
            entry.resize(size_of::<cl_name_version>(), 0);
            entry
        };
        let list = [entry("cl_a_b", 1 << 22), entry("cl_a", opencl_sys::make_version(2, 9, 5))].concat();
        assert_eq!(version_in(&list, "cl_a"), Some((2, 9, 5)));
        assert_eq!(version_in(&list, "cl_"), None);
        assert_eq!(version_in(&list[..list.len() - 1], "cl_a"), None);
    }
}
