//! Standard output and error. Writing to them never stops a command, whose files and exit code still count.

use crate::{Error, printable};
use std::io::{self, Write};
use std::sync::OnceLock;

static LOST: OnceLock<String> = OnceLock::new();

/// A reader that stops early, as `head` does, is no error. Any other is kept for [`check`].
pub(crate) fn print(text: impl AsRef<[u8]>) {
    let mut output = io::stdout().lock();
    if let Err(error) = output.write_all(text.as_ref()).and_then(|()| output.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        LOST.get_or_init(|| format!("cannot write the output: {error}"));
    }
}

/// Fails if any output was lost.
pub(crate) fn check() -> Result<(), Error> {
    LOST.get().map_or(Ok(()), |cause| Err(Error::Usage(cause.clone())))
}

pub(crate) fn print_error(text: impl AsRef<[u8]>) {
    let _ = io::stderr().write_all(text.as_ref());
}

/// One line on standard error.
pub(crate) fn warn(text: &str) {
    print_error(format!("warning: {}\n", printable(text)));
}
