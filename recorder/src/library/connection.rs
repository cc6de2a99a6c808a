//! The socket to `clproof record`. If that goes away, the application runs on unrecorded.

use super::locked;
use crate::Wire;
use crate::message::{Answer, Choice, Message, SOCKET};
use std::io::{self, BufWriter, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

static IS_OVER: AtomicBool = AtomicBool::new(false);

static CONNECTION: LazyLock<Option<(Mutex<UnixStream>, Choice)>> = LazyLock::new(|| {
    let mut socket = UnixStream::connect(std::env::var_os(SOCKET)?).ok()?;
    let choice = Choice::take(&mut socket).ok()?;
    Some((Mutex::new(socket), choice))
});

/// Which launches are wanted, for as long as any are.
pub fn choice() -> Option<&'static Choice> {
    CONNECTION.as_ref().filter(|_| !IS_OVER.load(Relaxed)).map(|(_, choice)| choice)
}

/// No more launches are wanted. The results of those under way can still be sent.
pub fn stop() {
    IS_OVER.store(true, Relaxed);
}

/// Returns once the message is kept, so that a crash cannot lose it. Says whether the answer is yes.
pub fn send(message: &Message) -> bool {
    let Some((socket, _)) = &*CONNECTION else { return false };
    let exchange = |mut socket: &UnixStream| -> io::Result<Answer> {
        let mut writer = BufWriter::new(socket);
        message.put(&mut writer).and_then(|()| writer.flush())?;
        Answer::take(&mut socket)
    };
    let answer = exchange(&locked(socket)).unwrap_or(Answer::Enough {});
    if answer == (Answer::Enough {}) {
        stop();
    }
    answer == Answer::Yes {}
}
