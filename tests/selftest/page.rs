//! The HTML page in headless Chromium, and reports of very many results.

mod browser;

use crate::machine::{Machine, PASSING, Run};
use browser::{Browser, Key};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{BufWriter, Write};

/// Widths of a window, in pixels.
const DESK: u32 = 1280;
const PHONE: u32 = 390;

fn passed(id: &str) -> Value {
    json!({"type": "test", "id": id, "status": "pass", "seconds": 0.1})
}

fn with(mut test: Value, key: &str, value: impl Into<Value>) -> Value {
    test[key] = value.into();
    test
}

fn ended(id: &str, status: &str) -> Value {
    with(with(passed(id), "status", status), "repeat", format!("clproof test --exact '{id}'"))
}

fn failed(id: &str, harm: &str, cause: &str) -> Value {
    let failure = json!({
        "kind": "wrong_data", "input": "", "expected": "1", "actual": "2", "rule": "a clause",
        "harm": harm, "suspects": [cause],
    });
    with(with(ended(id, "fail"), "failures", [failure]), "failure_count", 1)
}

fn known(id: &str, harm: &str, reason: &str) -> Value {
    let defect = json!({"reason": reason, "clause": "a clause", "count": 1, "example": null, "harm": harm});
    with(ended(id, "known_defect"), "known_defects", [defect])
}

fn skipped(id: &str, reason: &str) -> Value {
    with(with(passed(id), "status", "skip"), "skipped", [reason])
}

/// Writes a results file with a device for each list of tests. The devices' own names have signs that links reserve.
fn write_results(machine: &Machine, file: &str, devices: &[Vec<Value>]) {
    let facts = include_str!("../fixtures/results-0697764.jsonl").lines().nth(1).unwrap();
    let facts: Value = serde_json::from_str(facts).unwrap();
    let mut lines = vec![json!({"type": "run", "format": 1, "tests": devices.concat().len()})];
    for (at, tests) in devices.iter().enumerate() {
        let name = format!("{at}-acme");
        lines.push(with(with(facts.clone(), "name", format!("R&D + Co #{at}")), "device", &*name));
        lines.extend(tests.iter().map(|test| with(test.clone(), "device", &*name)));
    }
    lines.push(json!({"type": "end", "exit_code": 0, "verdict": "", "seconds": 1.0}));
    machine.write(file, &lines.iter().map(|line| format!("{line}\n")).collect::<String>());
}

/// A machine with the page of these devices, as `r.html`.
fn reported(devices: &[Vec<Value>], code: i32) -> Machine {
    let machine = Machine::bare();
    write_results(&machine, "r.jsonl", devices);
    machine.run(&["report", "r.jsonl", "--html", "r.html"]).expect(code, "test result");
    machine
}

fn opened(machine: &Machine, width: u32) -> Browser {
    let mut browser = Browser::start(machine, width);
    browser.open("r.html");
    browser
}

/// Something for each part of the page.
fn mixed() -> Vec<Value> {
    let some = [
        failed("api::calls::null", "invalid_call", "clEnqueueFillBuffer"),
        failed("buffers::fill::large", "wrong_result", "clEnqueueFillBuffer"),
        failed("flags::inherit::fill", "wrong_result", "clEnqueueFillBuffer"),
        known("work_items::ids::large", "wrong_result", "ids are signed"),
        known("work_items::ids::offset", "wrong_result", "ids are signed"),
        skipped("math::half::cos", "needs cl_khr_fp16"),
        skipped("math::half::sin", "needs cl_khr_fp16"),
        skipped("pipes::read::one", "needs a pipe"),
    ];
    some.into_iter().chain((0..40).map(|at| passed(&format!("math::float::f{at:02}")))).collect()
}

#[test]
fn a_hostile_name_and_build_log_stay_text_and_the_search_finds_them() {
    let machine = Machine::modelled().faulty("hostile_name");
    machine.run(&["test", "model::build", "model::speed", PASSING, "--html", "r.html"]).expect(1, "1 failed");
    let mut browser = Browser::start(&machine, DESK);
    browser.open("r.html#text=ONERROR+build&outcome=failed");
    assert_eq!(browser.ask("document.title"), "clproof: FAILED, 1 test");
    assert_eq!(browser.seen("#matches"), ["1 of 6 tests match"]);
    assert!(browser.seen(".matrix thead th")[0].contains("<b>Evil</b> & \"Co\""));
    browser.enter("#found summary");
    for part in ["#failures", "#found"] {
        assert!(browser.seen(&format!("{part} pre"))[0].contains("</script><img src=x"));
        let command = browser.ask(&format!("one('{part} textarea').value"));
        assert!(command.as_str().unwrap().contains("--exact model::build::log"));
    }
    assert_eq!(
        browser.ask("[all('img').length, all('script').length, all('polyline').length > 0]"),
        json!([0, 2, true])
    );
    let page = machine.read("r.html");
    assert!(page.contains(r"\u{1b}[31m\u{ffff}") && !page.contains(|c: char| c.is_control() && c != '\n'));
    // Nothing is fetched: the only address in it is the name of SVG.
    assert_eq!(page.replace("http://www.w3.org/2000/svg", "").matches("://").count(), 0);
}

#[test]
fn a_green_run_shows_what_harms_a_valid_program_without_a_click() {
    let lesser =
        (0..9).map(|at| known(&format!("api::calls::c{at}"), "invalid_call", &format!("a wrong code {at}")));
    let mut tests =
        Vec::from_iter(lesser.chain([passed("api::calls::valid"), passed("work_items::ids::small")]));
    let harmless = reported(&[tests.clone()], 0);
    assert_eq!(opened(&harmless, DESK).ask("one('header').className"), "pass");

    tests.push(known("work_items::ids::large", "wrong_result", "ids are signed"));
    tests.push(known("svm::free::early", "breaks", "a free hangs"));
    let machine = reported(&[tests], 0);
    let mut browser = Browser::start(&machine, DESK).without_scripts();
    browser.open("r.html");
    assert_eq!(browser.ask("one('header').className"), "warn");
    let sentence = "A valid program can get wrong results on this device: 1 known defect, in work_items.";
    assert_eq!(browser.seen("h1 + .opening .grave")[0], sentence);
    assert_eq!(
        browser.seen("#defects li"),
        ["ids are signed work_items::ids::large", "a free hangs svm::free::early"]
    );
    assert_eq!(browser.ask("all('#defects li').length"), 11);
    assert_eq!(browser.seen(".matrix .pass"), ["1 passed 9 known"]);
    assert_eq!(browser.seen(".matrix .warn"), ["breaks 1 known", "wrong result 1 passed 1 known"]);
}

#[test]
fn failures_are_listed_once_under_their_causes_and_the_search_filters_by_harm() {
    let tolerated = with(failed("info::name::empty", "wrong_fact", "clGetDeviceInfo"), "status", "warn");
    let machine = reported(&[[mixed(), vec![tolerated, ended("other::tool::bare", "fail")]].concat()], 1);
    let mut browser = opened(&machine, DESK);
    assert_eq!(
        browser.seen(".cause b"),
        ["clEnqueueFillBuffer", "clGetDeviceInfo", "clEnqueueFillBuffer", "not recorded"]
    );
    assert_eq!(browser.seen(".cause .test code"), ["buffers::fill::large", "flags::inherit::fill"]);
    assert_eq!(browser.ask("all('#failures .test').length"), 5);
    browser.open("r.html#test=info::name::empty@0-acme");
    assert!(browser.focused().starts_with("WARN info::name::empty wrong fact let pass by --fail-on"));

    let grave =
        ["buffers::fill::large", "flags::inherit::fill", "work_items::ids::large", "work_items::ids::offset"];
    for (search, ids) in [
        ("harm=grave", &grave[..]),
        ("harm=wrong_result&outcome=failed", &grave[..2]),
        ("harm=invalid_call", &["api::calls::null"]),
        ("outcome=tolerated", &["info::name::empty"]),
    ] {
        browser.open(&format!("r.html#{search}"));
        assert_eq!(browser.seen("#found code"), ids, "{search}");
    }
}

#[test]
fn every_failure_can_be_reached_however_many_there_are() {
    let many =
        |count, cause| (0..count).map(move |at| failed(&format!("s::{cause}::t{at:04}"), "breaks", cause));
    let machine = reported(&[many(2100, "flood").chain(many(60, "some")).collect()], 1);
    let mut browser = Browser::start(&machine, DESK).without_scripts();
    browser.open("r.html#test=s::some::t0059@0-acme");
    assert_eq!(browser.seen("[id='test=s::some::t0059@0-acme']").len(), 1);
    assert_eq!(
        browser.ask("all('.cause').map((cause) => cause.querySelectorAll('.test').length)"),
        json!([1940, 60])
    );
    drop(browser);

    let mut browser = opened(&machine, DESK);
    browser.enter(".cause summary.rest");
    browser.ask("one('.cause .rest a').click()");
    assert_eq!(browser.focused(), "2100 of 2160 tests match");
    browser.enter("#more");
    assert!(browser.focused().starts_with("FAIL s::flood::t0020"));
    browser.open("r.html#test=s::flood::t2099@0-acme");
    assert!(browser.focused().starts_with("FAIL s::flood::t2099"));
}

#[test]
fn a_command_is_copied_by_its_button_and_by_keys_alone() {
    let machine = reported(&[mixed()], 1);
    let pasted = |browser: &mut Browser| {
        browser.ask("document.body.appendChild(document.createElement('input')).focus()");
        browser.press(Key::Paste);
        browser.ask("focused.value")
    };
    let mut browser = Browser::start(&machine, DESK);
    // The second has no clipboard to write to, like a page that is served over plain HTTP.
    for (id, first) in
        [("api::calls::null", "0"), ("work_items::ids::large", "delete Navigator.prototype.clipboard")]
    {
        browser.open(&format!("r.html#test={id}@0-acme"));
        browser.ask(first);
        [Key::Tab, Key::Tab, Key::Enter].into_iter().for_each(|key| browser.press(key));
        browser.wait_for("focused.textContent === 'Copied'");
        assert_eq!(pasted(&mut browser), format!("clproof test --exact '{id}'"));
    }

    let mut browser = browser.without_scripts();
    browser.open("r.html");
    assert_eq!(browser.seen("button, select"), [""; 0]);
    browser.tab_to("textarea");
    [Key::SelectAll, Key::Copy].into_iter().for_each(|key| browser.press(key));
    assert_eq!(pasted(&mut browser), "clproof test --exact 'buffers::fill::large'");
}

#[test]
fn a_jump_takes_the_focus_along_and_keeps_the_search_and_its_open_rows() {
    let machine = reported(&[mixed()], 1);
    let mut browser = opened(&machine, DESK);
    browser.enter("nav [href='#tests']");
    assert_eq!(browser.focused(), "Search");
    browser.press(Key::Tab);
    browser.write("ids::");
    browser.enter("#found summary");
    browser.enter("nav [href='#devices']");
    assert_eq!(browser.focused(), "Devices");
    assert_eq!(browser.ask("location.hash"), "#text=ids::&at=devices");
    assert_eq!((browser.seen("#found code").len(), browser.seen("#found pre").len()), (2, 1));

    browser.enter(".matrix a");
    assert_eq!(browser.focused(), "1 of 48 tests match");
    browser.press(Key::Tab);
    assert!(browser.focused().starts_with("FAIL api::calls::null"));
    browser.ask("history.back()");
    browser.wait_for("focused.matches('.matrix a') && isInView(focused)");
    assert_eq!((browser.seen("#found code").len(), browser.seen("#found pre").len()), (2, 1));
    browser.ask("history.forward()");
    browser.wait_for("words(focused) === '1 of 48 tests match'");

    browser.open("r.html#text=ids::&at=failures");
    assert_eq!(browser.focused(), "Failures, by likely cause");
    assert_eq!(browser.seen("#matches"), ["2 of 48 tests match"]);
    browser.ask("location.hash = 'skips'");
    browser.wait_for("location.hash === '#text=ids::&at=skips' && words(focused) === 'Skips'");
}

#[test]
fn each_row_cell_and_entry_links_to_its_tests_whatever_their_names() {
    const ODD: &str = "a&b+c#d::mix::fma*2+add=%41 <x>";
    let machine = Machine::bare();
    let night = |own: &[Value]| [vec![passed(ODD)], [&mixed(), own].concat()];
    write_results(
        &machine,
        "old.jsonl",
        &night(&[failed(ODD, "breaks", "x"), passed("s::g::gone"), passed("s::g::new")]),
    );
    write_results(
        &machine,
        "r.jsonl",
        &night(&[passed(ODD), failed("s::g::lesser", "wrong_fact", "y"), failed("s::g::new", "breaks", "x")]),
    );
    machine.run(&["compare", "old.jsonl", "r.jsonl", "--html", "r.html"]).expect(1, "REGRESSED");
    let mut browser = opened(&machine, DESK);

    // Each entry's link leads to the row of its test on its device, whose own link leads there from afar.
    let ids = browser.seen(".entries a code");
    assert!(
        [ODD, "s::g::new", "work_items::ids::large"].iter().all(|id| ids.iter().any(|own| own == id)),
        "{ids:?}"
    );
    assert_eq!(ids[..2], ["s::g::new", "s::g::lesser"]);
    assert_eq!(browser.seen(".entries li > code"), ["s::g::gone"]);
    for (at, id) in ids.iter().enumerate() {
        browser.ask(&format!("all('.entries a code')[{at}].click()"));
        let row = browser.focused();
        // The entry of the added test names only its device.
        if id == "1-acme" {
            assert_eq!((&*row, browser.seen("#devices dl").len()), ("R&D + Co #1 1-acme", 1));
            continue;
        }
        assert!(row.contains(id) && row.contains("1-acme"), "{id}: {row}");
        browser.ask("focused.closest('.test').querySelector('.link').click()");
        let address = browser.ask("location.hash");
        browser.open(&format!("r.html{}", address.as_str().unwrap()));
        assert_eq!(browser.focused(), row);
    }

    assert_eq!(browser.seen(".matrix thead th")[0], "R&D + Co #1 1-acme driver 3.1+debian");
    assert_eq!(browser.seen("#skips li"), ["2 tests needs cl_khr_fp16 1-acme", "1 test needs a pipe 1-acme"]);
    for (link, ids) in [
        (".matrix a", &[ODD][..]),
        ("#defects a + a", &["work_items::ids::large", "work_items::ids::offset"]),
        ("#skips a", &["math::half::cos", "math::half::sin"]),
    ] {
        browser.enter(link);
        assert_eq!(browser.seen("#found code"), ids);
    }
    browser.enter("#unreason");
    assert_eq!(browser.seen("#matches"), ["52 of 52 tests match"]);
}

#[test]
fn charts_have_titles_of_their_own_peaks_a_percentage_and_facts_no_bars() {
    let value = |name: &str, unit: &str, value: f64| json!({"name": name, "unit": unit, "value": value, "spread": null});
    let speed = |name: &str| with(value(name, "GB/s", 45.0), "better", "higher");
    let curves = (0..9).map(|at| with(speed(&format!("c{at}")), "point", json!([format!("c{at}"), 1024])));
    let others = [
        with(speed("peak"), "limit", 50.0),
        with(value("bounded", "ULP", 1.0), "limit", 2.0),
        value("unbounded", "ULP", 1.0),
        value("gpu_overlap", "", 1.0),
    ];
    let tests = vec![with(passed("s::g::t"), "metrics", Vec::from_iter(curves.chain(others)))];
    let machine = reported(&[tests.clone(), tests], 0);
    let mut browser = opened(&machine, DESK);
    let titles = "all('figcaption b').map((title) => title.textContent)";
    assert_eq!(browser.ask(&format!("[{titles}.length, new Set({titles}).size]")), json!([12, 12]));
    assert_eq!(browser.seen(".bars li:has(u) .number"), ["45.0 of 50.0 (90%)"]);
    assert_eq!(browser.seen(".bars li:not(:has(i))"), ["g::t \u{b7} gpu_overlap 1"]);
}

#[test]
fn a_phone_shows_the_whole_navigation_and_the_failing_device() {
    let good = || vec![passed("a_suite_of_a_long_name::calls::null")];
    let machine = Machine::bare();
    write_results(&machine, "r.jsonl", &[good(), good(), good(), mixed()]);
    machine.run(&["compare", "r.jsonl", "r.jsonl", "--html", "r.html"]).expect(0, "no regression");
    let mut browser = opened(&machine, PHONE);
    browser.enter("nav [href='#suites']");
    assert_eq!(browser.focused(), "Suites");
    assert_eq!(browser.ask("all('nav a').filter(isInView).length"), 8);
    assert_eq!(browser.ask("all('.matrix .fail').filter(isInView).length"), 3);
    browser.ask("all('details').forEach((fold) => (fold.open = true))");
    assert_eq!(browser.ask("document.documentElement.scrollWidth <= innerWidth"), true);
}

/// 25 like devices with 20,000 tests each, in two shards. One test in a hundred fails, and one has a speed.
fn write_fleet(machine: &Machine) {
    let device = include_str!("../fixtures/results-0697764.jsonl").lines().nth(1).unwrap();
    let mut device: serde_json::Value = serde_json::from_str(device).unwrap();
    let failure =
        r#"{"kind":"wrong_data","input":"flags <&>","expected":"1","actual":"2","rule":"a clause"}"#;
    let speed = r#"{"name":"copy","unit":"GB/s","value":50.0,"spread":0.1,"better":"higher","samples":[49.9,50.0,50.1]}"#;
    for (runner, shard) in (0..25).flat_map(|runner| [(runner, 1), (runner, 2)]) {
        let mut file =
            BufWriter::new(File::create(machine.path(&format!("tmp/{runner}-{shard}.jsonl"))).unwrap());
        let name = format!("node{runner}/0-acme-rocket");
        device["device"] = name.clone().into();
        writeln!(
            file,
            r#"{{"type":"run","format":1,"tests":10000,"runner":"node{runner}","shard":"{shard}/2"}}"#
        )
        .unwrap();
        writeln!(file, "{device}").unwrap();
        for test in (shard - 1..20_000).step_by(2) {
            let (status, failures, count) =
                if test % 100 == 7 { ("fail", failure, 1) } else { ("pass", "", 0) };
            let (suite, metrics) = (test % 20, if test % 100 == 8 { speed } else { "" });
            let id = format!("suite_{suite}::group_{}::a_case_of_usual_length_{test}", test % 50);
            write!(
                file,
                r#"{{"type":"test","id":"{id}","device":"{name}","status":"{status}","seconds":0.012345678,"#
            )
            .unwrap();
            write!(
                file,
                r#""checks":3,"metrics":[{metrics}],"failures":[{failures}],"failure_count":{count},"#
            )
            .unwrap();
            writeln!(file, r#""known_defects":[],"warnings":[],"skipped":[],"output":"","repeat":""}}"#)
                .unwrap();
        }
        writeln!(file, r#"{{"type":"end","exit_code":1,"verdict":"FAILED","seconds":1.0}}"#).unwrap();
    }
}

#[test]
fn half_a_million_results_merge_within_a_gigabyte_and_their_reports_can_be_used() {
    let machine = Machine::bare();
    write_fleet(&machine);
    let limited = ["-c", r#"ulimit -v 976000; exec "$@""#, "bash", machine.program, "report", "tmp"];
    let reports = ["--html", "r.html", "--junit", "r.xml", "--markdown", "r.md"];
    let output = machine.command("bash").args(limited).args(reports).output().unwrap();
    Run::from(output).expect(1, "495000 passed (0 with warnings); 5000 failed");

    let outcomes = crate::reports::outcomes(&machine.junit());
    assert_eq!(outcomes.iter().filter(|outcome| *outcome == "failure").count(), 5000);
    assert!(machine.junit().len() < 30_000_000 && machine.read("r.md").len() < 1 << 20);
    let mut browser = Browser::start(&machine, DESK);
    browser.open("r.html#text=length_19999");
    assert_eq!(browser.seen("#matches"), ["25 of 500000 tests match"]);
    // However many tests there are, the browser is given a bounded part of them to lay out.
    assert!(browser.ask("all('*').length").as_u64() < Some(100_000));
    browser.open("r.html#test=suite_19::group_49::a_case_of_usual_length_19999@node7/0-acme-rocket");
    assert!(browser.focused().contains("length_19999 node7/0-acme-rocket"));
}
