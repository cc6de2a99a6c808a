//! Faults that need a history to show: leaks, counters that wrap, hidden limits, and stale caches and state.

use std::collections::{BTreeMap, HashSet};
use std::ffi::c_void;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread::{self, ThreadId};
use std::{env, mem, process};

use opencl_sys::*;
use regex::Regex;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all, load_text, segfault};
use crate::abi::pages;
use crate::abi::query::Query;
use crate::commands::{Command, own, pretend};
use crate::compiler::{build_as, source_of};
use crate::objects::{command_type, handle, has, number, status};
use crate::rules::{Fault, Table};
use crate::selection::fire;

pub fn add(t: &mut Table) {
    leaks(t);
    counters(t);
    limits(t);
    caches(t);
    state(t);
}

/// Host memory that is resident, as a driver's records are.
pub fn resident(bytes: usize) -> Vec<u8> {
    black_box(vec![0xa5; bytes])
}

/// Starts a thread that never ends, unless there are `most` of them already.
pub fn start_idle_thread(most: usize) -> bool {
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    let idle = || {
        loop {
            thread::park();
        }
    };
    STARTED.fetch_add(1, Ordering::Relaxed) < most
        && thread::Builder::new().stack_size(64 << 10).spawn(idle).is_ok()
}

impl Fault {
    /// Tells `forget` of each object that `C` makes, since it may have the handle of a dead one.
    fn on_new<C: Call<Made = *mut c_void>>(&mut self, forget: fn(usize)) -> &mut Self {
        self.rule(move |c: C| Some(c.forward().inspect(|made| forget(made.addr()))))
    }

    fn on_new_queue(&mut self, forget: fn(usize)) -> &mut Self {
        self.on_new::<CreateQueue>(forget).on_new::<CreateQueueWithProperties>(forget)
    }

    fn on_new_kernel(&mut self, forget: fn(usize)) -> &mut Self {
        self.on_new::<CreateKernel>(forget).on_new::<CloneKernel>(forget)
    }

    /// Each call takes something for good, and is refused when `take` finds no more.
    fn leak<C: Call>(&mut self, take: fn() -> bool) -> &mut Self {
        self.instead(|_: &C| true, move |c| if take() { c.forward() } else { Err(CL_OUT_OF_HOST_MEMORY) })
    }
}

fn leaks(t: &mut Table) {
    static FRAMES: LazyLock<File> = LazyLock::new(|| pages::frames(pages::PAGE));

    t.add("write_leaks_host_memory").after(|_: &Write| true, |_| mem::forget(resident(256)));
    t.add("pinned_buffer_leaks_a_mapping")
        .after(|c: &Create| has(c.flags, CL_MEM_ALLOC_HOST_PTR), |_| pages::leak(&FRAMES))
        .after(|c: &CreateWithProperties| has(c.flags, CL_MEM_ALLOC_HOST_PTR), |_| pages::leak(&FRAMES));
    let descriptor = || File::open("/dev/null").map(mem::forget).is_ok();
    t.add("context_leaks_a_descriptor")
        .leak::<CreateContext>(descriptor)
        .leak::<CreateContextFromType>(descriptor);
    // Other processes share the machine's limit on threads, so this one is lower.
    let worker = || start_idle_thread(2048);
    t.add("queue_leaks_a_thread").leak::<CreateQueue>(worker).leak::<CreateQueueWithProperties>(worker);
}

/// A number for each queue.
struct Counts(Mutex<BTreeMap<usize, usize>>);

static COUNTS: Counts = Counts(Mutex::new(BTreeMap::new()));

impl Counts {
    fn of(&self, queue: cl_command_queue) -> usize {
        self.0.lock().unwrap().get(&queue.addr()).copied().unwrap_or_default()
    }

    /// Gives the new number.
    fn add(&self, queue: cl_command_queue, step: isize) -> usize {
        let mut counts = self.0.lock().unwrap();
        let count = counts.entry(queue.addr()).or_default();
        *count = count.saturating_add_signed(step);
        *count
    }

    fn forget(&self, queue: usize) {
        self.0.lock().unwrap().remove(&queue);
    }
}

fn counters(t: &mut Table) {
    let maps = |buffer| number(&MemInfo::ask(buffer, CL_MEM_MAP_COUNT));
    t.add("map_count_wraps_at_8_bits")
        .refuse(move |c: &Unmap| matches!(maps(c.buffer), n if n > 0 && n as u8 == 0), CL_INVALID_VALUE)
        .instead(
            move |query: &MemInfo| query.param == CL_MEM_MAP_COUNT && maps(query.object) > 255,
            move |query| query.destination().reply(&cl_uint::from(maps(query.object) as u8).to_ne_bytes()),
        );
    let queue_of = |event| handle(&EventInfo::ask(event, CL_EVENT_COMMAND_QUEUE));
    let looks_done = move |event| (COUNTS.of(queue_of(event)) as i16) < 0;
    t.add("command_numbers_turn_negative")
        .on_new_queue(|queue| COUNTS.forget(queue))
        .before_commands(|command| {
            COUNTS.add(command.marker().queue, 1);
            Ok(())
        })
        .instead(
            move |c: &Wait| c.count == 1 && load(c.events).is_some_and(looks_done),
            move |c| Flush { queue: queue_of(load(c.events).unwrap_or_default()) }.forward(),
        );
    t.add("launch_65536_is_lost")
        .on_new_queue(|queue| COUNTS.forget(queue))
        .instead(|c: &Launch| COUNTS.add(c.queue, 1) as u16 == 0, pretend);
}

extern "C" fn leave_the_ring(_: cl_event, _: cl_int, queue: *mut c_void) {
    COUNTS.add(queue, -1);
}

/// Launches, and counts the launch for its queue until it ends.
fn enter_the_ring(c: Launch) -> Outcome {
    let mut spare = null_mut();
    let to = if c.event.is_null() { &raw mut spare } else { c.event };
    Launch { event: to, ..c }.forward()?;
    let event = load(to).unwrap_or_default();
    COUNTS.add(c.queue, 1);
    own(OnStatus { event, status: CL_COMPLETE, callback: Some(leave_the_ring), user_data: c.queue });
    if c.event.is_null() {
        own(ReleaseEvent { event });
    }
    Ok(())
}

/// For each event that a user event holds back: the length of the chain of wait lists to it, and that user event.
static CHAINS: Mutex<BTreeMap<usize, (usize, usize)>> = Mutex::new(BTreeMap::new());

fn lengthen_chain(command: Marker) {
    let Some(event) = load(command.event) else { return };
    let chain = |earlier: cl_event| {
        if command_type(earlier) == CL_COMMAND_USER {
            (status(earlier) > CL_COMPLETE).then_some((0, earlier.addr()))
        } else {
            CHAINS.lock().unwrap().get(&earlier.addr()).copied()
        }
    };
    let waits = load_all(command.wait_list, command.waits as usize);
    if let Some((length, start)) = waits.into_iter().filter_map(chain).max() {
        CHAINS.lock().unwrap().insert(event.addr(), (length + 1, start));
    }
}

impl Fault {
    fn follow_chains<C: Call + Command>(&mut self) -> &mut Self {
        self.rule(|c: C| Some(c.forward().inspect(|_| lengthen_chain(c.marker()))))
    }
}

fn limits(t: &mut Table) {
    t.add("full_queue_drops_launches")
        .on_new_queue(|queue| COUNTS.forget(queue))
        .instead(|c: &Launch| COUNTS.of(c.queue) >= 4096, pretend)
        .rule(|c: Launch| Some(enter_the_ring(c)));
    t.add("wait_lists_end_at_255_events")
        .cut_wait_list::<Launch>(255)
        .cut_wait_list::<Read>(255)
        .cut_wait_list::<Write>(255)
        .cut_wait_list::<CopyBuffer>(255)
        .cut_wait_list::<Fill>(255)
        .edit(|c: &Marker| c.waits > 255, |c| c.waits = 255)
        .edit(|c: &Barrier| c.waits > 255, |c| c.waits = 255);
    t.add("long_chain_of_events_crashes")
        .follow_chains::<Launch>()
        .follow_chains::<Read>()
        .follow_chains::<Write>()
        .follow_chains::<CopyBuffer>()
        .follow_chains::<Fill>()
        .rule(|c: Marker| Some(c.forward().inspect(|()| lengthen_chain(c))))
        .instead(
            |c: &SetUserEvent| {
                let mut chains = CHAINS.lock().unwrap();
                let freed = chains.extract_if(.., |_, (_, start)| *start == c.event.addr());
                freed.map(|(_, (length, _))| length).max() > Some(2000)
            },
            |_| segfault(),
        );
}

/// What a cache holds for `key`: the first value that it was given.
fn cached<K: Ord, V: Clone>(cache: &Mutex<BTreeMap<K, V>>, key: K, value: V) -> V {
    cache.lock().unwrap().entry(key).or_insert(value).clone()
}

/// The name and first text of each file that the source includes, and that has changed since the same build.
fn changed_headers(source: &str, options: &str) -> Vec<(String, Vec<u8>)> {
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"#\s*include\s*["<](\w[\w.-]*)[">]"#).unwrap());
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"-I\s*("[^"]+"|\S+)"#).unwrap());
    static HEADERS: Mutex<BTreeMap<[String; 3], Vec<u8>>> = Mutex::new(BTreeMap::new());

    let changed = |name: &str| {
        let read = |folder: &str| fs::read(Path::new(folder.trim_matches('"')).join(name)).ok();
        let now = FOLDER.captures_iter(options).find_map(|found| read(&found[1]))?;
        let first = cached(&HEADERS, [source, options, name].map(String::from), now.clone());
        (first != now).then(|| (name.into(), first))
    };
    INCLUDE.captures_iter(source).filter_map(|found| changed(&found[1])).collect()
}

fn build_with_old_headers(c: Build) -> Option<Outcome> {
    let options = load_text(c.options);
    let headers = changed_headers(&source_of(c.program), &options);
    if headers.is_empty() {
        return None;
    }
    let folder = env::temp_dir().join(format!("clproof-faults-{}-{:p}", process::id(), c.program));
    fs::create_dir(&folder).expect("a temporary folder can be made");
    for (name, text) in headers {
        fs::write(folder.join(name), text).expect("a temporary file can be written");
    }
    fire();
    let outcome = build_as(c, format!("-I {} {options}", folder.display()));
    fs::remove_dir_all(folder).expect("a temporary folder can be removed");
    Some(outcome)
}

fn caches(t: &mut Table) {
    static SOURCES: Mutex<BTreeMap<(usize, Vec<u8>), String>> = Mutex::new(BTreeMap::new());
    static OPTIONS: Mutex<BTreeMap<(String, String), String>> = Mutex::new(BTreeMap::new());
    static VALUES: Mutex<BTreeMap<(usize, cl_uint), Vec<u8>>> = Mutex::new(BTreeMap::new());
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(-D\s*\w+=)\S+").unwrap());

    t.add("program_cache_reads_one_kib").source(|source| match source.as_bytes().get(..1024) {
        Some(start) => cached(&SOURCES, (source.len(), start.into()), source.into()),
        None => source.into(),
    });
    t.add("program_cache_ignores_macro_values").options(|options, program| {
        let (source, names) = (source_of(program), DEFINITION.replace_all(options, "$1"));
        if source.is_empty() || names == options {
            return options.into();
        }
        cached(&OPTIONS, (source, names.into()), options.into())
    });
    t.add("program_cache_ignores_included_files").rule(build_with_old_headers);
    t.add("argument_cache_compares_8_bytes")
        .on_new_kernel(|kernel| VALUES.lock().unwrap().retain(|key, _| key.0 != kernel))
        .rule(|c: SetArg| {
            let value = (c.size > 8 && !c.value.is_null()).then(|| load_all(c.value.cast::<u8>(), c.size))?;
            let mut values = VALUES.lock().unwrap();
            let held = values.entry((c.kernel.addr(), c.index)).or_default();
            if held.len() != value.len() || held[..8] != value[..8] {
                held.clone_from(&value);
            }
            (*held != value).then(|| {
                fire();
                SetArg { value: held.as_ptr().cast(), ..c }.forward()
            })
        });
}

fn state(t: &mut Table) {
    /// Each kernel's last global size and offsets.
    static RANGES: Mutex<BTreeMap<usize, [Vec<usize>; 2]>> = Mutex::new(BTreeMap::new());
    /// The threads that have fed each queue since it was last finished.
    static FEEDERS: Mutex<BTreeMap<usize, HashSet<ThreadId>>> = Mutex::new(BTreeMap::new());

    t.add("launch_keeps_the_last_offset")
        .on_new_kernel(|kernel| drop(RANGES.lock().unwrap().remove(&kernel)))
        .rule(|c: Launch| {
            let [size, offsets] =
                RANGES.lock().unwrap().insert(c.kernel.addr(), [c.global_size(), c.offsets()])?;
            (c.offset.is_null() && size == c.global_size() && offsets.iter().any(|&it| it > 0)).then(|| {
                fire();
                Launch { offset: offsets.as_ptr(), ..c }.forward()
            })
        });
    t.add("finish_skips_another_threads_commands")
        .on_new_queue(|queue| drop(FEEDERS.lock().unwrap().remove(&queue)))
        .before_commands(|command| {
            let queue = command.marker().queue.addr();
            FEEDERS.lock().unwrap().entry(queue).or_default().insert(thread::current().id());
            Ok(())
        })
        .instead(
            |c: &Finish| {
                let feeders = FEEDERS.lock().unwrap().remove(&c.queue.addr());
                feeders.is_some_and(|threads| !threads.contains(&thread::current().id()))
            },
            |c| Flush { queue: c.queue }.forward(),
        );
}
