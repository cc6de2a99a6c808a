//! `clproof bandwidth`: the effect of each of BufferBandwidth's options, seen in the driver's calls.

use crate::machine::{Machine, Run, oclgrind};
use serde_json::Value;

/// No other buffer has this size, and it ends in part of a block.
const SIZE: &str = "size=70004";

struct Traced {
    machine: Machine,
    run: Run,
    calls: String,
}

fn traced_on(machine: Machine, words: &str) -> Traced {
    let _ = std::fs::remove_file(machine.path("calls.log"));
    let words = format!("bandwidth -nb 70004 -nl 3 -hbw 0 --json r.jsonl {words}");
    let run = machine.run(&words.split_whitespace().collect::<Vec<_>>()).expect(0, "Passed!");
    let calls = std::fs::read_to_string(machine.path("calls.log")).unwrap();
    Traced { machine, run, calls }
}

fn traced(words: &str) -> Traced {
    traced_on(Machine::with_pocl().faulty("trace"), words)
}

fn plain(words: &str) -> Run {
    Machine::with_pocl().run(&format!("bandwidth {words}").split_whitespace().collect::<Vec<_>>())
}

impl Traced {
    /// The calls that start so, on buffers of the size asked for.
    fn count(&self, call: &str) -> usize {
        self.calls.lines().filter(|line| line.starts_with(call) && line.ends_with(SIZE)).count()
    }

    fn metrics(&self) -> Vec<Value> {
        self.machine
            .lines("test")
            .iter()
            .flat_map(|test| test["metrics"].as_array().unwrap().clone())
            .collect()
    }

    fn names(&self) -> Vec<String> {
        self.metrics().iter().map(|metric| metric["name"].as_str().unwrap().to_owned()).collect()
    }

    fn samples(&self) -> usize {
        self.metrics()[0]["samples"].as_array().unwrap().len()
    }
}

#[test]
fn each_type_makes_its_own_calls() {
    let counts = |words| {
        let run = traced(words);
        ["buffer", "map", "write", "read", "copy"].map(|call| run.count(call))
    };
    assert_eq!(counts("-ty 0"), [2, 6, 0, 0, 0]);
    assert_eq!(counts("-ty 1"), [2, 0, 3, 3, 0]);
    assert_eq!(counts("--testType 2"), [3, 6, 0, 0, 6]);
    assert_eq!(counts("-testType=3"), [3, 1, 3, 3, 0]);
}

#[test]
fn flags_reach_their_buffers() {
    let flags = |words| {
        let own =
            traced(words).calls.lines().filter(|line| line.ends_with(SIZE)).collect::<Vec<_>>().join(" ");
        own.split("buffer flags=")
            .skip(1)
            .map(|rest| rest.split(' ').next().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(flags("-ty 3"), "0x4 0x2 0x11");
    assert_eq!(flags("-ty 3 -if 0 -if 5 -if 7 -of 2 -of 3 -of 8 -cf 4"), "0x94 0x109 0x20");
    assert_eq!(flags("-ty 2 --inputflag 9 --outputflag 1 --outputflag 9 --copyflag 3"), "0x200 0x202 0x8");
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    for (words, reason) in [
        ("-if 0 -if 1", "exclude each other"),
        ("-of 3 -of 5", "-of USE_HOST_PTR | ALLOC_HOST_PTR: USE_HOST_PTR excludes"),
        ("-if 1", "-if WRITE_ONLY: a kernel reads this buffer"),
        ("-of 0", "-of READ_ONLY: a kernel writes this buffer"),
        ("-if 9", "the host writes this buffer"),
        ("-if 7 -m", "the host reads this buffer"),
        ("-ty 2 -cf 8", "-cf HOST_READ_ONLY: the host writes"),
        ("-if 6 -hbw 0", "needs cl_amd_device_memory_flags"),
        ("-if 10", "10 is not in 0..10"),
        ("-ty 4", "4 is not in 0..4"),
        ("-nb 2047", "2047 is not in 2048.."),
        ("-nb 4096 -nwk 3", "need at least 6144 bytes"),
        ("-nwk 33", "33 is not in 1..=32"),
        ("-nr 0", "0 is not in 1.."),
        ("-nw 0", "0 is not in 1.."),
        ("-nl 2 -s 2", "leaves none of the 2 loops"),
        ("-hbw 0 -nob -lp 4096 -nb 1000000000", "can be had"),
        ("-d 1", "-d 1: no such device"),
        ("--device gpu", "--device gpu"),
    ] {
        plain(words).expect(2, reason);
    }
}

#[test]
fn loops_repeats_and_skips_are_counted() {
    let run = traced("-ty 1 -nl 5 -nr 2 -s 3 -l");
    assert_eq!((run.count("write"), run.count("read"), run.samples()), (10, 10, 2));
    let logged = |run: &Traced| {
        run.run.stdout.lines().filter(|line| line.trim().starts_with(char::is_numeric)).count()
    };
    assert_eq!(logged(&run), 5);
    let run = traced("-ty 1");
    assert_eq!((run.samples(), logged(&run)), (2, 0));
    assert_eq!(traced("-ty 1 -nl 1").samples(), 1);
}

#[test]
fn kernels_take_their_loops_and_wavefronts() {
    let items = |run: Traced| {
        let launch = run.calls.lines().find_map(|line| line.strip_prefix("launch items=[")).unwrap();
        launch.trim_end_matches(']').parse::<usize>().unwrap()
    };
    assert_eq!(3 * items(traced("-ty 1")), 7 * items(traced("-ty 1 -nw 3")));
    // That is the writer's passes; the reader's further blocks are none in a single pass.
    let (once, often) = (traced("-ty 1"), traced("-ty 1 -nk 77"));
    assert!(often.calls.contains("argument 5=[77]") && !often.calls.contains("argument 5=[0]"));
    assert!(once.calls.contains("argument 5=[1]") && once.calls.contains("argument 5=[0]"));
}

#[test]
fn maps_ask_for_what_is_needed_and_say_when_nothing_is_copied() {
    let (needed, both) = (traced(""), traced("-m"));
    assert_eq!(
        (needed.count("map flags=4"), needed.count("map flags=1"), both.count("map flags=3")),
        (3, 3, 6)
    );
    let maps: Vec<_> =
        needed.metrics().into_iter().filter(|metric| metric["name"].to_string().contains("map")).collect();
    assert!(maps.len() == 4 && maps.iter().all(|map| map["unit"] == "us"), "{}", needed.run.stdout);
    assert!(needed.run.stdout.contains("map for reading (zero-copy)"));
}

#[test]
fn the_link_alone_blocks_or_goes_back_to_back() {
    let blocking = traced("-dma");
    assert_eq!(blocking.names(), ["pinned write", "pinned read", "pageable write", "pageable read"]);
    // Each kind of memory has two samples. Pinned memory has one warm-up, and pageable one for each of its two passes.
    assert_eq!((blocking.count("write blocking=1"), blocking.count("write blocking=0")), (7, 0));
    let queued = traced("-nob -lp 5 --memory pinned");
    assert_eq!(queued.names(), ["pinned write, back to back", "pinned read, back to back"]);
    assert_eq!(
        ["write blocking=0", "read blocking=0", "read blocking=1"].map(|call| queued.count(call)),
        [15, 15, 0]
    );
    let duplex = traced("--duplex -lp 2 --memory pageable");
    assert!(duplex.calls.contains(&format!("write blocking=0 {SIZE}\nread blocking=0 {SIZE}\n").repeat(2)));
}

#[test]
fn a_sweep_and_the_table_of_ways_are_whole() {
    let sweep = traced("--sweep --memory pinned").metrics();
    let writes = sweep.iter().filter(|metric| metric["point"][0] == "pinned write");
    assert_eq!(
        writes.map(|metric| metric["point"][1].as_u64().unwrap()).collect::<Vec<_>>(),
        [1024, 4096, 16384, 65536, 70004]
    );
    let ways = traced("--fastest");
    assert_eq!(ways.metrics().len(), 3 * 4 * 2 * 2);
    let from_array = |metric: &Value| {
        let name = metric["name"].as_str().unwrap();
        name.starts_with("to the device") && !name.ends_with("in place")
    };
    let value = |metric: &Value| metric["value"].as_f64().unwrap();
    let best =
        ways.metrics().into_iter().filter(from_array).max_by(|a, b| value(a).total_cmp(&value(b))).unwrap();
    let way = best["name"].as_str().unwrap().trim_start_matches("to the device, ");
    assert_eq!(ways.run.stdout.lines().find_map(|line| line.split_once("ordinary array: ")).unwrap().1, way);
}

#[test]
fn the_host_baseline_takes_its_threads() {
    let host =
        |words| traced(words).names().into_iter().filter(|name| name.contains("thread")).collect::<Vec<_>>();
    assert_eq!(
        host("-ty 1 -hbw 1 -nwk 32"),
        ["read", "write", "copy"].map(|what| format!("host {what}, 32 threads"))
    );
    assert_eq!(host("-ty 3 -nwk 32"), [""; 0]);
}

#[test]
fn a_saved_binary_runs_without_the_source() {
    let saved = traced("-ty 1 --dump kernels.bin");
    assert!(saved.calls.contains("source\n"));
    let loaded = traced_on(saved.machine, "-ty 1 --load kernels.bin");
    assert!(!loaded.calls.contains("source\n") && loaded.calls.contains("launch"));
    std::fs::write(loaded.machine.path("other.bin"), "no binary of any driver's").unwrap();
    loaded
        .machine
        .run(&["bandwidth", "--load", "other.bin"])
        .expect(2, "--load other.bin: the driver did not build");
    loaded.machine.run(&["bandwidth", "--load", "none.bin"]).expect(2, "--load none.bin: No such file");
}

#[test]
fn compiler_options_come_from_a_file_however_it_is_saved() {
    let with = |bytes: &[u8]| {
        let machine = Machine::with_pocl().faulty("trace");
        std::fs::write(machine.path("flags.txt"), bytes).unwrap();
        machine
    };
    for text in ["-DA=1 -w", "\u{feff}-DA=1\r\n\r\n  -w\r\n", "-DA=1\t-w\n"] {
        assert!(
            traced_on(with(text.as_bytes()), "-ty 1 --flags flags.txt").calls.contains(" -DA=1 -w\n"),
            "{text:?}"
        );
    }
    for (bytes, words) in [
        (&b"-no-such-option"[..], "--flags flags.txt: the driver did not build"),
        (b"-w\n\xff", "--flags flags.txt: line 2 is not UTF-8"),
        (b"-\0w\0", "--flags flags.txt: line 1 holds a NUL"),
    ] {
        with(bytes).run(&["bandwidth", "--flags", "flags.txt"]).expect(2, words);
    }
}

#[test]
fn options_say_more_or_less() {
    let usual = traced("-ty 1").run.stdout;
    assert_eq!(traced("-ty 1 -q").run.stdout, "Passed!\n");
    for (option, words) in [("-t", "set-up"), ("--timings", "set-up"), ("-e", "verified")] {
        assert!(
            traced(&format!("-ty 1 {option}")).run.stdout.contains(words) && !usual.contains(words),
            "{option}"
        );
    }
    plain("-v").expect(0, concat!("clproof ", env!("CARGO_PKG_VERSION")));
    plain("-h").expect(0, "-nwk");
}

#[test]
fn platform_and_device_are_chosen_by_number() {
    let machine = Machine::with_two_drivers();
    let device = |words: &str| {
        let words = format!("bandwidth -nb 2048 -nl 1 -ty 1 -hbw 0 {words}");
        let run = machine.run(&words.split(' ').collect::<Vec<_>>()).expect(0, "Passed!");
        run.stdout.contains("Oclgrind")
    };
    assert_ne!(device("-p 0"), device("--platformId 1"));
    assert_ne!(device("-d 0"), device("--device cpu --deviceId 1"));
    assert!(device(&format!("--driver {}", oclgrind())));
}
