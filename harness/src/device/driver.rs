//! Driver libraries: giving a worker exactly one, and finding those on the machine.

use crate::Error;
use crate::cl::NAMED_DRIVER;
use crate::host::leftovers::{Scratch, scratch};
use crate::host::shortage::explain;
use crate::host::system::{DRIVER_CHOICE, DriverChoice, IS_LINUX, registered_drivers};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// An `.icd` file names one library; anything longer is some other file.
const MAX_ICD_FILE: usize = 64 << 10;

/// Each GPU driver's library, and the words in its platform's name. Intel's driver for processors has no "Graphics".
const GPU_LIBRARIES: [(&str, &[&str]); 3] = [
    ("libnvidia-opencl.so.1", &["NVIDIA"]),
    ("libamdocl64.so", &["AMD"]),
    ("intel-opencl/libigdrcl.so", &["Intel(R) OpenCL", "Graphics"]),
];

const LIBRARY_FOLDERS: [&str; 6] = [
    "/usr/lib/x86_64-linux-gnu",
    "/usr/lib/aarch64-linux-gnu",
    "/usr/lib64",
    "/usr/lib",
    "/usr/local/nvidia/lib64",
    "/opt/rocm/lib",
];

/// One driver library, registered in a folder of its own. A folder is the only form of
/// `OCL_ICD_VENDORS` that every loader takes.
#[derive(Debug)]
pub(crate) struct Driver {
    library: PathBuf,
    vendors: TempDir,
    _scratch: Scratch,
}

impl Driver {
    /// From a library's path, a name that the dynamic linker can find, or an `.icd` file.
    pub fn new(given: &Path) -> Result<Self, Error> {
        let problem = |error| Error::Usage(format!("--driver {}: {}", given.display(), explain(&error)));
        if DRIVER_CHOICE == DriverChoice::None {
            return Err(problem(std::io::Error::other(
                "this system has only its own OpenCL; choose with --device",
            )));
        }
        let library = library_of(given).map_err(problem)?;
        let scratch = scratch().map_err(problem)?;
        let vendors = tempfile::tempdir_in(scratch.path()).map_err(problem)?;
        let line = [library.as_os_str().as_encoded_bytes(), b"\n"].concat();
        std::fs::write(vendors.path().join("driver.icd"), line).map_err(problem)?;
        Ok(Self { library, vendors, _scratch: scratch })
    }

    pub fn confine(&self, command: &mut Command) {
        if DRIVER_CHOICE == DriverChoice::Filter {
            command.env("OCL_ICD_FILENAMES", &self.library).env(NAMED_DRIVER, &self.library);
            return;
        }
        // CUDA's loader appends file names to the folder as it stands, so it must end in a slash.
        command.env("OCL_ICD_VENDORS", self.vendors.path().join("")).env_remove("OCL_ICD_FILENAMES");
    }
}

fn is_icd_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("icd"))
}

pub(crate) fn library_of(given: &Path) -> std::io::Result<PathBuf> {
    let invalid = |text| Err(std::io::Error::other(text));
    if given.is_dir() {
        return invalid("this is a folder; name one .icd file or library");
    }
    if !is_icd_file(given) {
        let bare_name = given.components().count() == 1 && !given.exists();
        return if bare_name {
            Ok(given.to_owned())
        } else {
            given.metadata().and(std::path::absolute(given))
        };
    }
    let text = crate::read_typed_file(given).map_err(std::io::Error::other)?;
    if text.len() > MAX_ICD_FILE {
        return invalid("an .icd file holds one library's name, and at most 64 KiB");
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    match (lines.next(), lines.next()) {
        (Some(library), None) => Ok(library.into()),
        (None, _) => invalid("the file names no library"),
        _ => invalid("the file has more than one line; an .icd file holds one library's name"),
    }
}

/// The `.icd` files and libraries that the loader would use.
pub(crate) fn registered() -> Vec<PathBuf> {
    let drivers = if DRIVER_CHOICE == DriverChoice::Folder { in_folder() } else { registered_drivers() };
    let mut all = path_list("OCL_ICD_FILENAMES");
    all.retain(|library| !drivers.iter().any(|driver| same_library(driver, library)));
    all.extend(drivers);
    all
}

fn in_folder() -> Vec<PathBuf> {
    let given = |variable| env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual = given("OPENCL_VENDOR_PATH").unwrap_or_else(|| "/etc/OpenCL/vendors".into());
    let vendors = given("OCL_ICD_VENDORS").unwrap_or(usual);
    let mut drivers = match vendors.read_dir() {
        Ok(files) => files.flatten().map(|file| file.path()).filter(|path| is_icd_file(path)).collect(),
        Err(_) => vec![vendors],
    };
    drivers.sort();
    drivers
}

fn same_library(driver: &Path, library: &Path) -> bool {
    library_of(driver).is_ok_and(|own| own.file_prefix() == library.file_prefix())
}

fn path_list(variable: impl AsRef<OsStr>) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect()
}

/// GPU driver libraries that are installed, though none of `platforms` is theirs.
pub(crate) fn unlisted_gpu_libraries(platforms: &[&str]) -> Vec<PathBuf> {
    if !IS_LINUX {
        return Vec::new();
    }
    let mut folders = path_list("LD_LIBRARY_PATH");
    folders.extend(LIBRARY_FOLDERS.map(PathBuf::from));
    GPU_LIBRARIES
        .iter()
        .filter(|(_, words)| {
            !platforms.iter().any(|platform| words.iter().all(|word| platform.contains(word)))
        })
        .filter_map(|(library, _)| {
            folders.iter().map(|folder| folder.join(library)).find(|path| path.exists())
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn icd(name: &str, text: &str) -> std::io::Result<PathBuf> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
        library_of(&folder.path().join(name))
    }

    #[test]
    fn an_icd_file_may_be_saved_in_any_usual_way() {
        for text in ["libx.so", "libx.so\n", "\u{feff}libx.so\r\n", "\n  libx.so \n\n"] {
            assert_eq!(icd("x.icd", text).unwrap(), Path::new("libx.so"));
        }
        assert_eq!(icd("X.ICD", "libx.so").unwrap(), Path::new("libx.so"));
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        for (text, cause) in
            [(" \n", "no library"), ("a\nb\n", "more than one line"), (&"a".repeat(70_000), "64 KiB")]
        {
            assert!(icd("x.icd", text).unwrap_err().to_string().contains(cause));
        }
        assert!(library_of(Path::new("/no/such/libx.so")).is_err());
        assert_eq!(library_of(Path::new("libx.so.1")).unwrap(), Path::new("libx.so.1"));
    }
}
