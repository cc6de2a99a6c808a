//! A release's files open whole, and its command lines end and write as they did.

use super::{Facts, assert_kept, entries, lost, read, releases};
use crate::machine::{Machine, Run};
use crate::stored::{contents, keeps};
use serde_json::{Value, json};
use std::path::Path;

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn each_results_file_opens_whole() {
    let machine = Machine::bare();
    for release in releases() {
        let folders = ["stored", "stored/shards", "outputs"].map(|folder| entries(&release.join(folder)));
        for file in folders.iter().flatten().filter(|file| file.extension() == Some("jsonl".as_ref())) {
            let stored = read(file);
            let (mut run, end) = (lines(&stored).next().unwrap(), lines(&stored).last().unwrap());
            let is_part = run["shard"].as_str().is_some_and(|shard| shard != "1/1");
            let code = if is_part { 2 } else { end["exit_code"].as_i64().unwrap() as i32 };
            let report = ["report", file.to_str().unwrap(), "--json", "r.jsonl", "--html", "r.html"];
            machine.run(&report).expect(code, "");
            let today = machine.take("r.jsonl");
            // A merged file names the program that merged it, is no shard, and has the rest on its devices' lines.
            let not_merged = ["clproof", "shard", "plan", "host", "runner"];
            run.as_object_mut().unwrap().retain(|key, _| !not_merged.contains(&key.as_str()));
            let today_run = lines(&today).next().unwrap();
            assert!(keeps(&run, &today_run), "{}: {run} became {today_run}", file.display());
            let (stored, today) = (contents(&stored), contents(&today));
            assert_eq!(stored.len(), today.len(), "{}", file.display());
            for (stored, today) in stored.iter().zip(&today) {
                assert!(keeps(stored, today), "{}: {stored} became {today}", file.display());
            }
        }
    }
}

/// Each key below a value, with its type. A `null` may come to have any.
fn shape(place: &str, value: &Value, facts: &mut Facts) {
    let of_type = match value {
        Value::Null => None,
        Value::Bool(_) => Some("true or false"),
        Value::Number(number) => Some(if number.is_f64() { "a number" } else { "an integer" }),
        Value::String(_) => Some("text"),
        Value::Array(items) => {
            items.iter().for_each(|item| shape(&format!("{place}[]"), item, facts));
            Some("a list")
        }
        Value::Object(keys) => {
            keys.iter().for_each(|(key, item)| shape(&format!("{place}.{key}"), item, facts));
            Some("a map")
        }
    };
    facts.insert(format!("{place} exists"));
    facts.extend(of_type.map(|of_type| format!("{place} is {of_type}")));
}

/// The values of some keys, as one fact each.
fn values(place: &str, value: &Value, keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| format!("{place}.{key} = {}", value[key])).collect()
}

/// What a line of a results file says that does not depend on the machine.
fn outcome(mut line: Value, facts: &mut Facts) {
    let name = ["id", "place", "type"].iter().find_map(|key| line[key].as_str()).unwrap().to_owned();
    let list = |line: &Value, key: &str| line[key].as_array().cloned().unwrap_or_default();
    let keys: &[&str] = match line["type"].as_str().unwrap() {
        "run" => &["format", "level", "seed", "memory_divisor", "strict", "tests", "runner", "shard", "plan"],
        "expectation" => &["pattern", "reason", "names_a_test"],
        "test" => &["status", "flaky", "failure_count", "listed"],
        "end" => &["exit_code"],
        _ => &[],
    };
    if line["type"] == "test" {
        line["warnings"] = json!([]);
        // A busy machine can earn a measurement a warning.
        if line["status"] == "warn" && !list(&line, "metrics").is_empty() {
            line["status"] = json!("pass");
        }
    }
    facts.extend(values(&name, &line, keys));
    for failure in list(&line, "failures") {
        // Users' expectations match these words. Those of other kinds quote the driver.
        let words: &[_] =
            if failure["kind"] == "wrong_data" { &["input", "expected", "actual"] } else { &[] };
        facts.extend(values(&name, &failure, &[&["kind"], words].concat()));
    }
    facts
        .extend(list(&line, "known_defects").iter().flat_map(|own| values(&name, own, &["reason", "count"])));
    for metric in list(&line, "metrics") {
        facts.insert(format!("{name} measures {} in {}", metric["name"], metric["unit"]));
    }
    shape(&name, &line, facts);
}

fn output(name: &str, text: &str) -> Facts {
    let mut facts = Facts::new();
    match name.rsplit('.').next() {
        Some("jsonl") => lines(text).for_each(|line| outcome(line, &mut facts)),
        Some("json") => {
            let document = serde_json::from_str(text).unwrap();
            shape("", &document, &mut facts);
            facts.extend(values("", &document, &["format", "version", "status"]));
        }
        _ => facts.extend(text.lines().map(str::to_owned)),
    }
    facts
}

fn lost_from(name: &str, released: &str, today: &str) -> Vec<String> {
    let mut lost = lost(&output(name, released), &output(name, today));
    let driver = |text| text_after(text, "\"CL_DRIVER_VERSION\": ");
    // Another version of PoCL has other extensions, and so answers other queries.
    if driver(released) != driver(today) {
        lost.retain(|fact| !fact.contains(".CL_"));
    }
    lost.iter().map(|fact| format!("{name}: {fact}")).collect()
}

fn text_after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_once(start)?.1.lines().next()
}

/// Runs the release's `commands.txt` with today's program, and gives the lines that end otherwise than they did.
fn replay(machine: &Machine, release: &Path) -> Vec<String> {
    let shell = |line: &str| {
        let programs = Path::new(machine.program).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        let mut command = machine.command("sh");
        Run::from(command.args(["-c", line]).env("PATH", path).env("RELEASE", release).output().unwrap())
    };
    shell(r#"cp -r "$RELEASE/typed" "$RELEASE/stored" . && mkdir outputs scratch"#).expect(0, "");
    let commands = read(&release.join("typed/commands.txt")).replace("\\\n", "");
    let commands = commands.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let differs = |line: &str| {
        let (code, command) = line.split_once(' ').unwrap();
        let Run { code: today, stdout, stderr } = shell(command);
        (today != Some(code.parse().unwrap()))
            .then(|| format!("{command}: exit code {code}, and not {today:?} after:\n{stdout}{stderr}"))
    };
    commands.filter_map(differs).collect()
}

#[test]
fn each_command_line_gives_the_same_exit_code_outcomes_and_keys() {
    for release in releases() {
        let machine = Machine::with_pocl();
        let mut lost = replay(&machine, &release);
        for file in entries(&release.join("outputs")) {
            let name = format!("outputs/{}", file.file_name().unwrap().display());
            match std::fs::read_to_string(machine.path(&name)) {
                Ok(today) if !today.is_empty() => lost.extend(lost_from(&name, &read(&file), &today)),
                _ => lost.push(name),
            }
        }
        assert_kept(&release, &lost);
    }
}

#[test]
fn a_change_to_an_output_is_noticed_and_a_new_key_is_not() {
    for (name, from, to, expected) in [
        ("fft.json", "\"bound\":", "\"limit\":", Some(".bound exists")),
        ("fft.json", "\"passes\":1", "\"passes\":\"1\"", Some(".passes is an integer")),
        ("fft.json", "\"format\":1", "\"format\":2", Some(".format = 1")),
        ("fft.json", "\"format\":1", "\"format\":1,\"new\":0", None),
        ("info.json", "\"version\": 1", "\"version\": 2", Some(".version = 1")),
        ("info.json", "\"CL_DEVICE_NAME\"", "\"NAME\"", Some(".devices[].facts.CL_DEVICE_NAME exists")),
        ("kernels.jsonl", "values::hex", "values::bytes", Some("yaml::values::hex exists")),
        ("kernels.jsonl", "\"skip\"", "\"pass\"", Some("no_version.status = \"skip\"")),
        ("failing.jsonl", "\"expected\":\"8\"", "\"expected\":\"0x8\"", Some("list.expected = \"8\"")),
        ("configured.jsonl", "\"seed\":7", "\"seed\":1", Some("run.seed = 7")),
        ("shards.csv", "ExpectedFail", "Fail", Some("yaml::values::list,ExpectedFail")),
    ] {
        let text = read(&releases()[0].join("outputs").join(name));
        assert!(text.contains(from), "{from}");
        let lost = lost_from(name, &text, &text.replace(from, to)).join("\n");
        assert!(expected.map_or(lost.is_empty(), |words| lost.contains(words)), "{from}: {lost}");
    }
}
