//! Starting host threads together.

use std::sync::{Barrier, RwLock};

/// Runs `work` in a thread for each input, with the input's number, and gives the results in their order.
pub fn all_at_once<T: Send, R: Send>(inputs: Vec<T>, work: impl Fn(u32, T) -> R + Sync) -> Vec<R> {
    let (start, spawning, work) = (&Barrier::new(inputs.len()), &RwLock::new(()), &work);
    std::thread::scope(|scope| {
        // Where the host refuses a thread, the panic poisons this, and the others do not wait for that one.
        let is_spawning = spawning.write();
        let spawn = |(thread, input)| {
            scope.spawn(move || {
                let _ = spawning.read().map(|_| start.wait());
                work(thread, input)
            })
        };
        let threads: Vec<_> = (0..).zip(inputs).map(spawn).collect();
        drop(is_spawning);
        threads.into_iter().map(|thread| thread.join().expect("no thread panics")).collect()
    })
}
