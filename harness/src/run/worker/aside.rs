//! What any thread of a worker, or its signal handler, tells the parent at any moment.
//!
//! An aside is a NUL and a line of JSON, sent in one write. It may land in the middle of a long reply, from
//! which the parent cuts it out: JSON holds no NUL.

use crate::host::system::Channel;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::Write;
use std::sync::OnceLock;

pub(super) const MARK: u8 = 0;

static CHANNEL: OnceLock<Channel> = OnceLock::new();

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Aside<'a> {
    /// A line of `--trace`.
    Trace(Cow<'a, str>),
    /// A thread has got a fatal signal, or is asked where it hangs, within this entry point. Its frames follow, innermost first.
    Crash {
        signal: i32,
        call: Option<Cow<'a, str>>,
    },
    Frame(Frame<'a>),
    /// There are no more frames.
    Unwound,
}

/// Where a function on the stack has got to.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Frame<'a> {
    /// The file, and the offset from where it is loaded. Code that is made at run time has none.
    pub library: Option<(Cow<'a, str>, usize)>,
    /// The function and the offset in it, if the library exports it.
    pub symbol: Option<(Cow<'a, str>, usize)>,
    /// Whether the file is this program.
    pub is_own: bool,
}

/// Has this process's asides go to `channel`.
pub(super) fn open(channel: Channel) {
    CHANNEL.get_or_init(|| channel);
}

impl Aside<'_> {
    /// Takes no lock and allocates nothing. One that does not fit in `room` is not sent.
    pub fn send(&self, room: &mut [u8]) {
        let mut line = std::io::Cursor::new(room);
        let fits = line.write_all(&[MARK]).is_ok()
            && serde_json::to_writer(&mut line, self).is_ok()
            && line.write_all(b"\n").is_ok();
        if let Some(mut channel) = CHANNEL.get().filter(|_| fits) {
            // If the parent is gone, the reading thread ends this process.
            let _ = channel.write_all(&line.get_ref()[..line.position() as usize]);
        }
    }
}

pub(super) fn send_trace(line: &str) {
    // JSON takes at most six bytes for one.
    Aside::Trace(line.into()).send(&mut vec![0; 6 * line.len() + 32]);
}
