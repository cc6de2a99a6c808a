//! The application's memory.

use std::ffi::{CStr, c_char};

/// The value at `from`, unless that is null.
pub fn load<T: Copy>(from: *const T) -> Option<T> {
    // SAFETY: the application vouches for a pointer that is not null.
    (!from.is_null()).then(|| unsafe { from.read_unaligned() })
}

/// The `count` values at `from`; none if that is null.
pub fn load_all<T: Copy>(from: *const T, count: usize) -> Vec<T> {
    let count = if from.is_null() { 0 } else { count };
    (0..count).filter_map(|i| load(from.wrapping_add(i))).collect()
}

/// The keys and values of the property list at `from`, without its closing zero.
pub fn load_properties(from: *const u64) -> Vec<[u64; 2]> {
    let pair = |i: usize| {
        let key = load(from.wrapping_add(2 * i)).filter(|&key| key != 0)?;
        Some([key, load(from.wrapping_add(2 * i + 1))?])
    };
    (0..).map_while(pair).collect()
}

/// The C string at `from`; empty if that is null.
pub fn load_text(from: *const c_char) -> String {
    if from.is_null() {
        return String::new();
    }
    // SAFETY: the application vouches that the string ends.
    unsafe { CStr::from_ptr(from) }.to_string_lossy().into_owned()
}

/// Writes `value` to `to`, unless that is null.
pub fn store<T>(to: *mut T, value: T) {
    if !to.is_null() {
        // SAFETY: the application vouches for a pointer that is not null.
        unsafe { to.write_unaligned(value) }
    }
}

/// Copies `count` bytes, unless either side is null.
pub fn copy<T, U>(from: *const T, to: *mut U, count: usize) {
    if !from.is_null() && !to.is_null() {
        // SAFETY: the application vouches for its side, and the caller owns the other.
        unsafe { std::ptr::copy(from.cast::<u8>(), to.cast(), count) }
    }
}

/// Closes a file descriptor that the application has handed over.
pub fn close(descriptor: i32) {
    // SAFETY: the application vouches that it owned the descriptor, and no longer uses it.
    unsafe { libc::close(descriptor) };
}

/// Dies of a real bad access, which the handlers of the driver and the application see first.
pub fn segfault() -> ! {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the page is new and cannot be written, so the C library's write changes nothing.
    unsafe {
        let page = libc::mmap(std::ptr::null_mut(), 1, libc::PROT_NONE, flags, -1, 0);
        libc::memset(page, 1, std::hint::black_box(1));
    }
    std::process::abort()
}

/// The time that all threads of this process have spent on a processor.
pub fn processor_time() -> std::time::Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes only the structure that it is given.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
