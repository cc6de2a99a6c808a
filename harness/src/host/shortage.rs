//! Telling the host's trouble from the device's: running out of descriptors, processes, memory or disk.

use super::number_in;
use super::system::{Resource, SIGKILL, SIGXCPU, SIGXFSZ, errno, has_less_room, limit};
use crate::text::byte_size;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, RwLock};

/// A process that gets no further than this from a limit may have met it between two looks.
const NEAR_DESCRIPTORS: u64 = 16;
const NEAR_MEMORY: u64 = 256 << 20;
const NEAR_FULL_DISK: u64 = 16 << 20;
/// A driver that runs out of the usual number of descriptors leaks them.
const USUAL_DESCRIPTORS: u64 = 1024;
/// The threads of a worker, beside one for each core.
const OWN_THREADS: usize = 8;
/// A few workers and their drivers' linkers reach a lower limit for a moment, and leave no trace of it when they die.
const FEW_PROCESSES: u64 = 64;

/// What Rust and a compiler that starts a linker say when they get no thread or process.
const NO_PROCESS: [&str; 2] =
    ["failed to spawn thread", "posix_spawn failed: resource temporarily unavailable"];

/// What drivers, compilers and the C library say when they get no memory.
const NO_MEMORY: [&str; 6] = [
    "cl_out_of_host_memory",
    "out of memory",
    "bad_alloc",
    "cannot allocate memory",
    "memory allocation of",
    "failed to map",
];

/// What a driver says where it cannot map a buffer, but also after a fault of the device. So these count only
/// within the size of a large buffer from the limit.
const NO_BUFFER: [&str; 2] = ["cl_out_of_resources", "cl_mem_object_allocation_failure"];
const LARGE_BUFFER: u64 = 4 << 30;

/// The limits on memory, each with its key in a process's status.
const MEMORY: [(Resource, &str, &str); 2] =
    [(Resource::As, "VmSize:", "ulimit -v"), (Resource::Data, "VmData:", "ulimit -d")];

/// The bytes that this process may still map, if that has a limit.
pub(super) fn room_to_map() -> Option<u64> {
    let status = || std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let room =
        |(resource, key, _)| Some(limit(resource)?.saturating_sub(number_in(&status(), key, 10)? << 10));
    MEMORY.into_iter().filter_map(room).min()
}

fn kills_for_memory() -> Option<u64> {
    number_in(&std::fs::read_to_string("/proc/vmstat").ok()?, "oom_kill ", 10)
}

/// How near a worker has come to the limits during one request.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Strain {
    /// The most that it was seen to take of each of [`MEMORY`].
    bytes: [u64; 2],
    descriptors: u64,
    /// The most that it has ever mapped.
    peak: u64,
    /// Whether it is opening a device, for which a driver maps much at once.
    is_opening: bool,
    /// The kernel's count of its kills for memory when the worker started.
    kills: Option<u64>,
    /// What ended it, unless we did.
    pub signal: Option<i32>,
}

impl Strain {
    pub fn new() -> Self {
        Self { kills: kills_for_memory(), ..Self::default() }
    }

    pub fn start_anew(&mut self, process: u32, is_opening: bool) {
        (self.bytes, self.descriptors, self.is_opening) = ([0; 2], 0, is_opening);
        self.watch(process);
    }

    /// Looks at the process, where limits are set that it could meet.
    pub fn watch(&mut self, process: u32) {
        static IS_LIMITED: LazyLock<bool> =
            LazyLock::new(|| few_descriptors().is_some() || MEMORY.iter().any(|own| limit(own.0).is_some()));
        if *IS_LIMITED {
            let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
            for (most, (_, key, _)) in self.bytes.iter_mut().zip(MEMORY) {
                *most = (number_in(&status, key, 10).unwrap_or(0) << 10).max(*most);
            }
            // A peak that has risen was reached since the last look.
            let peak = number_in(&status, "VmPeak:", 10).unwrap_or(0) << 10;
            if peak > self.peak {
                (self.bytes[0], self.peak) = (peak, peak);
            }
            let open = std::fs::read_dir(format!("/proc/{process}/fd")).map_or(0, Iterator::count);
            self.descriptors = self.descriptors.max(open as u64);
        }
    }

    /// What the host ran out of, if there are signs of that. `said` is a failure, with what the driver printed.
    pub fn shortage(&self, said: &str) -> Option<String> {
        let said = said.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|words| said.contains(words));
        let of_memory = |(most, (resource, _, name)): (u64, (_, _, &str))| {
            let near = if self.is_opening || says(&NO_BUFFER) { LARGE_BUFFER } else { NEAR_MEMORY };
            let limit = limit(resource).filter(|&limit| most + near > limit || says(&NO_MEMORY))?;
            Some(format!("memory ({name} is {})", limit >> 10))
        };
        let is_near = |limit: u64| self.descriptors + NEAR_DESCRIPTORS > limit;
        // The linker that a driver starts may die of it in silence.
        let has_little_room = limit(Resource::Fsize).is_some_and(|bytes| bytes < NEAR_FULL_DISK);
        let has_few_processes = limit(Resource::Nproc).is_some_and(|count| count < FEW_PROCESSES);
        let lacks = match self.signal {
            Some(SIGXFSZ) => file_size(),
            Some(SIGXCPU | SIGKILL) if limit(Resource::Cpu).is_some() => {
                limit(Resource::Cpu).map(|seconds| format!("processor time (ulimit -t is {seconds})"))
            }
            Some(SIGKILL) if kills_for_memory() > self.kills => Some(
                "memory (the kernel killed a worker for the machine's limit, or its control group's)".into(),
            ),
            _ => None,
        };
        lacks
            .or_else(|| self.bytes.into_iter().zip(MEMORY).find_map(of_memory))
            .or_else(|| {
                few_descriptors()
                    .filter(|&limit| is_near(limit) || says(&["too many open files"]))
                    .map(|_| descriptors())
            })
            .or_else(full_disk)
            .or_else(|| {
                says(&["no space left on device", "disk quota exceeded"]).then(|| "disk space".into())
            })
            .or_else(|| file_size().filter(|_| has_little_room || says(&["file too large"])))
            .or_else(|| {
                (has_few_processes || says(&NO_PROCESS) || !has_threads_for_a_worker()).then(processes)
            })
            .map(ran_out)
    }
}

fn ran_out(lacks: String) -> String {
    format!("the host ran out of {lacks}")
}

fn few_descriptors() -> Option<u64> {
    limit(Resource::Nofile).filter(|&limit| limit < USUAL_DESCRIPTORS)
}

fn descriptors() -> String {
    format!("file descriptors (ulimit -n is {})", limit(Resource::Nofile).unwrap_or(u64::MAX))
}

fn processes() -> String {
    let own = limit(Resource::Nproc).map_or("unlimited".into(), |limit| limit.to_string());
    format!("processes and threads (ulimit -u is {own}, and a control group may have a lower pids.max)")
}

fn file_size() -> Option<String> {
    limit(Resource::Fsize).map(|bytes| format!("room in a file (ulimit -f allows {})", byte_size(bytes)))
}

fn has_threads_for_a_worker() -> bool {
    let (count, gate) =
        (std::thread::available_parallelism().map_or(1, usize::from) + OWN_THREADS, RwLock::new(()));
    std::thread::scope(|scope| {
        let _closed = gate.write();
        let thread = || std::thread::Builder::new().stack_size(64 << 10);
        (0..count).all(|_| thread().spawn_scoped(scope, || drop(gate.read())).is_ok())
    })
}

/// Where drivers keep what they compile, or the nearest folder above it that exists.
fn cache_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = variable("POCL_CACHE_DIR").or(variable("XDG_CACHE_HOME"));
    let cache = std::path::absolute(cache.or_else(|| Some(variable("HOME")?.join(".cache")))?).ok()?;
    cache.ancestors().find(|folder| folder.exists()).map(Path::to_owned)
}

fn full_disk() -> Option<String> {
    let is_full = |folder: &PathBuf| has_less_room(folder, NEAR_FULL_DISK);
    let folder = cache_folder().into_iter().chain([std::env::temp_dir()]).find(is_full)?;
    Some(format!("disk space (in {})", folder.display()))
}

/// An error of the system, after the limit that it comes of.
pub(crate) fn explain(error: &io::Error) -> String {
    let lacks = match errno(error) {
        Some(libc::EMFILE) => Some(descriptors()),
        Some(libc::ENFILE) => Some("file descriptors (fs.file-max)".into()),
        Some(libc::EAGAIN) => Some(processes()),
        Some(libc::ENOMEM) => Some("memory".into()),
        _ => None,
    };
    lacks.map_or_else(|| error.to_string(), |lacks| format!("{error}; {}", ran_out(lacks)))
}

/// Lines on what about the host may keep a driver from loading, or from offering its devices.
pub(crate) fn likely_causes() -> String {
    let unwritable = cache_folder().filter(|folder| tempfile::tempfile_in(folder).is_err()).map(|folder| {
        let advice = "set HOME or XDG_CACHE_HOME to a folder that can";
        format!("drivers keep a cache below {}, which cannot be written; {advice}", folder.display())
    });
    let of_memory = |(resource, _, name)| {
        Some(format!("drivers map much memory, and {name} is {}", limit(resource)? >> 10))
    };
    let causes = unwritable
        .into_iter()
        .chain(MEMORY.into_iter().filter_map(of_memory))
        .chain(few_descriptors().map(|limit| format!("ulimit -n is only {limit}")))
        .chain(full_disk().or_else(|| (!has_threads_for_a_worker()).then(processes)).map(ran_out));
    causes.map(|cause| format!("\nA likely cause: {cause}")).collect()
}
