//! Which entry points each test calls. With `CLPROOF_CALL_LOG=FILE`, workers append a line
//! `TEST ENTRY_POINT` to that file before a test's first call of each.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::sync::{LazyLock, Mutex};

struct Log {
    file: File,
    test: Option<String>,
    seen: HashSet<&'static str>,
}

static LOG: LazyLock<Option<Mutex<Log>>> = LazyLock::new(|| {
    let path = std::env::var_os("CLPROOF_CALL_LOG").filter(|path| !path.is_empty())?;
    let file = File::options().create(true).append(true).open(&path);
    let file = file.unwrap_or_else(|error| panic!("CLPROOF_CALL_LOG, {}: {error}", path.display()));
    Some(Mutex::new(Log { file, test: None, seen: HashSet::new() }))
});

fn with_log(change: impl FnOnce(&mut Log)) {
    if let Some(log) = &*LOG {
        change(&mut log.lock().expect("the call log could be written"));
    }
}

/// Runs a test's body, and puts the calls of every thread down to it meanwhile.
pub(crate) fn logging_calls<T>(test: &str, body: impl FnOnce() -> T) -> T {
    with_log(|log| (log.test, log.seen) = (Some(test.to_owned()), HashSet::new()));
    let result = body();
    with_log(|log| log.test = None);
    result
}

pub(super) fn log_call(call: &'static str) {
    super::usage::note_call(call);
    with_log(|log| {
        if let Some(test) = &log.test
            && log.seen.insert(call)
            && super::by_address::loader_has(call)
        {
            // One write, so that the lines of several workers do not mix.
            log.file.write_all(format!("{test} {call}\n").as_bytes()).expect("the call log can be written");
        }
    });
}
