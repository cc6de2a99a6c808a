//! Work on several threads.

/// Calls `work` with each number below `count`, side by side. Where the host has no thread to spare, fewer calls
/// are made, and at least the one with 0; so each must take its work from a queue that all share.
pub(crate) fn in_parallel(count: usize, work: impl Fn(usize) + Sync) {
    let work = &work;
    std::thread::scope(|scope| {
        let _ = (1..count)
            .try_for_each(|at| std::thread::Builder::new().spawn_scoped(scope, move || work(at)).map(drop));
        work(0);
    });
}

/// Hands the items out in their order to at most `threads`, each of which `work` is told the number of.
pub(crate) fn share_out<T: Send>(items: Vec<T>, threads: usize, work: impl Fn(usize, T) + Sync) {
    let (threads, waiting) = (threads.min(items.len()), std::sync::Mutex::new(items.into_iter()));
    let next = || waiting.lock().expect("taking the next cannot panic").next();
    in_parallel(threads, |thread| std::iter::from_fn(next).for_each(|item| work(thread, item)));
}
