//! OpenCL version numbers.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A major and a minor version, ordered as numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub u32, pub u32);

impl Version {
    /// The version in a string such as `OpenCL 3.0 CUDA` or `OpenCL C 1.2`.
    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("OpenCL C ").or_else(|| text.strip_prefix("OpenCL "))?;
        let (major, minor) = rest.split(' ').next()?.split_once('.')?;
        Some(Self(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_device_and_language_versions() {
        assert_eq!(Version::parse("OpenCL 3.0 CUDA"), Some(Version(3, 0)));
        assert_eq!(Version::parse("OpenCL C 1.2 "), Some(Version(1, 2)));
        assert_eq!(Version::parse("OpenCL 3.1"), Some(Version(3, 1)));
        for bad in ["", "OpenCL", "OpenCL 3", "OpenCL x.y", "3.0"] {
            assert_eq!(Version::parse(bad), None, "{bad}");
        }
    }
}
