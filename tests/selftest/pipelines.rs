//! The pipelines of `clproof init`, with their steps run as written. Only the services are played.

use crate::machine::{MIGRATING, Machine, PASSING, Run};
use serde_yaml::Value;

/// Runs the shards, but for a missing runner's, and then the report. It gives the report's run, and the folder that is published.
type Night = fn(&Machine, u32, bool) -> (Run, &'static str);

/// A user's repository, with the config fitted to a processor.
fn repository(system: &str) -> Machine {
    let machine = Machine::with_pocl().with_program_on_path();
    machine.run(&["init", system, "repo"]).expect(0, "Next steps:\n1. Install clproof");
    let config = machine.read("repo/clproof/config.yaml").replace("device: gpu", "device: cpu");
    let config = config.replace("level: full", "level: quick");
    machine.write("repo/clproof/config.yaml", &format!("{config}filters: [{PASSING}, {MIGRATING}, saxpy]\n"));
    machine
}

fn yaml(machine: &Machine, path: &str) -> Value {
    serde_yaml::from_str(&machine.read(path)).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Runs a line in the job's working folder.
fn in_job(machine: &Machine, line: &str) -> Run {
    machine.shell(&format!("set -e; cd job; {line}"))
}

fn check_out(machine: &Machine) {
    machine.shell("rm -rf job; cp -r repo job").expect(0, "");
}

/// Copies what a folder holds, if it is there.
fn carry(machine: &Machine, from: &str, to: &str) {
    in_job(machine, &format!("if [ -d {from} ]; then mkdir -p {to}; cp -r {from}/. {to}; fi")).expect(0, "");
}

fn exports(maps: &[&Value]) -> String {
    let variables = maps.iter().filter_map(|map| map.as_mapping()).flatten();
    variables.map(|(name, value)| format!("export {}=\"{}\"; ", text(name), text(value))).collect()
}

fn github(machine: &Machine, night: u32, lacks_runner: bool) -> (Run, &'static str) {
    let workflow = yaml(machine, "repo/.github/workflows/clproof.yml");
    machine.shell("rm -rf artifacts").expect(0, "");
    let job = |name: &str, index: usize, shard: &str| {
        let own = &workflow["jobs"][name];
        let values = [
            ("matrix.pool", "gpu"),
            ("matrix.shard", shard),
            ("strategy.job-index", &index.to_string()),
            ("github.run_id", &night.to_string()),
        ];
        let filled = |text: &str| {
            values
                .iter()
                .fold(text.to_owned(), |text, (key, value)| text.replace(&format!("${{{{ {key} }}}}"), value))
        };
        let variables =
            filled(&exports(&[&workflow["env"], &own["env"]])) + "GITHUB_STEP_SUMMARY=../summary.md; ";
        let mut runs: Vec<Run> = Vec::new();
        for step in own["steps"].as_sequence().unwrap() {
            let with = |key| filled(text(&step["with"][key]));
            match step["uses"].as_str().and_then(|action| action.split('@').next()) {
                _ if step["if"].is_null() && runs.iter().any(|run| run.code != Some(0)) => {}
                None => runs.push(in_job(machine, &format!("{variables}{}", text(&step["run"])))),
                Some("actions/checkout") => check_out(machine),
                Some("actions/upload-artifact") => {
                    carry(machine, &with("path"), &format!("../artifacts/{}", with("name")))
                }
                Some("actions/download-artifact") => {
                    in_job(
                        machine,
                        &format!("mkdir -p {0}; cp -r ../artifacts/{1} {0}", with("path"), with("pattern")),
                    )
                    .expect(0, "");
                }
                Some("actions/cache/restore") => carry(machine, "../cache", &with("path")),
                Some("actions/cache/save") => carry(machine, &with("path"), "../cache"),
                Some(other) => panic!("{other} is not played"),
            }
        }
        runs.swap_remove(0)
    };
    let shards = workflow["jobs"]["gpu"]["strategy"]["matrix"]["shard"].as_sequence().unwrap();
    for (index, shard) in shards.iter().enumerate().skip(lacks_runner.into()) {
        job("gpu", index, text(shard));
    }
    let report = job("report", 0, "");
    assert_eq!(machine.take("summary.md"), machine.read("artifacts/clproof-report/summary.md"));
    (report, "artifacts/clproof-report")
}

fn gitlab(machine: &Machine, night: u32, lacks_runner: bool) -> (Run, &'static str) {
    let included = text(&yaml(machine, "repo/.gitlab-ci.yml")["include"][0]["local"]).to_owned();
    let pipeline = yaml(machine, &format!("repo/{included}"));
    machine.shell("rm -rf artifacts").expect(0, "");
    let count = pipeline["clproof-gpu"]["parallel"].as_u64().unwrap();
    let job = |name: &str, index: u64| {
        let own = &pipeline[name];
        check_out(machine);
        if own["needs"][0].is_string() {
            carry(machine, "../artifacts", ".");
        }
        let cache = own["cache"]["paths"][0].as_str();
        cache.inspect(|path| carry(machine, "../cache", path));
        let given = format!("CI_PIPELINE_ID={night} CI_NODE_INDEX={index} CI_NODE_TOTAL={count}; ");
        let variables = exports(&[&pipeline[text(&own["extends"])]["variables"], &own["variables"]]);
        let run = in_job(machine, &format!("{given}{variables}{}", text(&own["script"][0])));
        cache.inspect(|path| carry(machine, path, "../cache"));
        let kept = text(&own["artifacts"]["paths"][0]);
        carry(machine, kept, &format!("../artifacts/{kept}"));
        run
    };
    (1 + u64::from(lacks_runner)..=count).for_each(|index| drop(job("clproof-gpu", index)));
    let report = job("clproof-report", 1);
    machine.read(&format!("job/{}", text(&pipeline["clproof-report"]["artifacts"]["reports"]["junit"])));
    (report, "artifacts/clproof-night/report")
}

/// It runs each job at once, and notes its exit code.
const SBATCH: &str = r#"#!/bin/bash
tasks=1-1
while [[ $1 == --* ]]; do
    case $1 in --array) tasks=$2 ;; --output) log=$2 ;; esac
    [[ $1 == --parsable ]] || shift
    shift
done
for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
    [[ $tasks != 1-1 && $task == "$MISSING" ]] || SLURM_ARRAY_TASK_ID=$task bash "$@" >"${log/\%a/$task}" 2>&1
    echo $? >../code
done
echo 1
"#;

fn slurm(machine: &Machine, _: u32, lacks_runner: bool) -> (Run, &'static str) {
    machine.write("bin/sbatch", SBATCH);
    let submit =
        format!("chmod +x bin/sbatch; MISSING={} bash repo/clproof/submit.sh", u8::from(lacks_runner));
    machine.shell(&submit).expect(0, "will write");
    (
        machine.shell("cat repo/clproof/nights/latest/report.log; exit $(<code)"),
        "repo/clproof/nights/latest/report",
    )
}

fn has_news_only_when_something_is_wrong(system: &str, night: Night) {
    let expect = |machine: &Machine, number, lacks_runner, code, words: &str| {
        let (report, published) = night(machine, number, lacks_runner);
        report.expect(code, words);
        let outcomes = crate::reports::outcomes(&machine.read(&format!("{published}/junit.xml")));
        assert_eq!(outcomes.iter().all(|outcome| outcome == "pass"), code == 0, "{outcomes:?}");
        machine.read(&format!("{published}/report.html"))
    };
    let machine = repository(system);
    assert!(expect(&machine, 1, false, 0, "no earlier night").contains("saxpy"));
    expect(&machine, 2, false, 0, "no regression; 3 tests compared");
    let machine = machine.faulty("crash");
    assert!(expect(&machine, 3, false, 1, "REGRESSED, 1 new failure").contains("REGRESSED"));
    assert!(expect(&machine, 4, true, 2, "is missing shard 1/2").contains("is missing shard"));
}

#[test]
fn the_workflow_for_github_runs_as_written() {
    has_news_only_when_something_is_wrong("github", github);
}

#[test]
fn the_jobs_for_gitlab_run_as_written() {
    has_news_only_when_something_is_wrong("gitlab", gitlab);
}

#[test]
fn the_scripts_for_slurm_run_as_written() {
    has_news_only_when_something_is_wrong("slurm", slurm);
}

#[test]
fn a_file_for_gitlab_leaves_the_projects_own_pipelines_alone() {
    for file in ["ci/gitlab.yml", "src/commands/init/gitlab.yml"] {
        let pipeline = yaml(&Machine::bare(), &format!("{}/{file}", env!("CARGO_MANIFEST_DIR")));
        for key in ["workflow", "stages", "default", "variables"] {
            assert!(pipeline[key].is_null(), "{file} sets {key}");
        }
    }
}

#[test]
fn init_overwrites_nothing() {
    let machine = Machine::bare();
    machine.write(".gitlab-ci.yml", "mine");
    machine.run(&["init", "GitLab"]).expect(0, "kept  .gitlab-ci.yml").expect(0, "does not include the jobs");
    assert!(
        !machine
            .run(&["init", "gitlab", "new"])
            .expect(0, "wrote new/clproof/config.yaml")
            .stdout
            .contains("does not include")
    );
    machine.write("clproof/expect.yaml", "mine");
    machine.take("clproof/kernels/saxpy.yaml");
    machine.run(&["init", "slurm"]).expect(0, "wrote clproof/submit.sh");
    assert_eq!([".gitlab-ci.yml", "clproof/expect.yaml"].map(|file| machine.read(file)), ["mine"; 2]);
    assert!(!machine.path("clproof/kernels/saxpy.yaml").exists());
    machine.run(&["init", "github", ".gitlab-ci.yml"]).expect(2, "cannot write .gitlab-ci.yml/clproof");
}

#[test]
fn a_night_follows_its_config_and_otherwise_runs_all_on_a_gpu() {
    let machine = Machine::with_pocl();
    let night = |config: &str| {
        machine.write("config.yaml", config);
        machine.run(&["nightly", "run", "shard", PASSING, "--config", "config.yaml"])
    };
    night("seed: 2").expect(2, "--device gpu: no such device");
    for (config, level) in [("device: cpu", "full"), ("device: cpu\nlevel: quick", "quick")] {
        night(config).expect(0, "1 passed");
        assert!(machine.read("shard/results.jsonl").contains(&format!(r#""level":"{level}""#)));
    }
    night("levle: full").expect(2, "unknown key `levle`");
    assert!(machine.read("shard/junit.xml").contains("levle"));
    machine
        .run(&["nightly", "run", "shard", "--json", "own.jsonl"])
        .expect(2, "--json is for `clproof test`");
}

#[test]
fn a_runner_with_another_version_makes_the_night_incomplete() {
    let machine = Machine::with_pocl();
    let words = "pinned to clproof 0.0.1";
    machine.run(&["nightly", "run", "shards/1", "--pin", "0.0.1"]).expect(2, words);
    machine.run(&["nightly", "report", "shards", "history", "report"]).expect(2, words);
    machine.run(&["nightly", "run", "shards/1", PASSING, "--device", "cpu"]).expect(0, "1 passed");
    machine
        .with("CLPROOF_PIN", "0.0.1")
        .run(&["nightly", "report", "shards", "history", "report"])
        .expect(2, words);
}

#[test]
fn a_pool_that_is_missing_is_news() {
    let machine = Machine::with_pocl();
    let night = |pools: &[&str]| {
        machine.shell("rm -rf shards").expect(0, "");
        for pool in pools {
            let folder = format!("shards/{pool}");
            machine
                .run(&["nightly", "run", &folder, PASSING, "--device", "cpu", "--runner", pool])
                .expect(0, "1 passed");
        }
        machine.run(&["nightly", "report", "shards", "history", "report"])
    };
    night(&["old", "new"]).expect(0, "no earlier night");
    night(&["new"]).expect(1, "REGRESSED");
    night(&["new"]).expect(0, "no regression, but 1 device is still gone");
    let named = ["nightly", "report", "shards", "history", "report", "--runner", "new", "--runner", "old"];
    machine.take("shards/new/reported");
    machine.run(&named).expect(2, "the runner old has no results; the shards are from new");
    night(&[]).expect(2, "cannot read the results");
}

fn run_shard(machine: &Machine, shard: &str) {
    let folder = format!("shards/{}", &shard[..1]);
    machine
        .run(&["nightly", "run", &folder, PASSING, MIGRATING, "--device", "cpu", "--shard", shard])
        .expect(0, "1 passed");
}

#[test]
fn an_old_shard_is_known_in_a_copy_of_its_folder() {
    let machine = Machine::with_pocl();
    let report = || machine.shell("rm -rf copy; cp -r shards copy; $0 nightly report copy history report");
    ["1/2", "2/2"].into_iter().for_each(|shard| run_shard(&machine, shard));
    for _try in 0..2 {
        report().expect(0, "no earlier night");
        assert!(machine.read("report/summary.md").contains("nothing was compared"));
    }
    run_shard(&machine, "2/2");
    report().expect(2, "1 of the shards did not run since the last report; one is copy/1");
    run_shard(&machine, "1/2");
    machine.write("history/night-9.jsonl", "damaged\n");
    report().expect(0, "night-9.jsonl is passed over").expect(0, "no regression");
}

#[test]
fn a_mistake_in_a_step_leaves_nothing_green_and_loses_nothing() {
    let machine = Machine::with_pocl();
    let report = |more: &[&str]| machine.run(&[&["nightly", "report", "shards"], more].concat());
    ["1/2", "2/2"].into_iter().for_each(|shard| run_shard(&machine, shard));
    for folders in [["shards/history", "report"], ["history", "shards/1"]] {
        report(&folders).expect(2, "lies among the shards");
    }
    report(&["history", "report"]).expect(0, "2 passed");
    report(&["history", "report", "--keep", "0"]).expect(2, "--keep");
    assert!(machine.read("report/summary.md").contains("INCOMPLETE"));

    ["1/2", "2/2"].into_iter().for_each(|shard| run_shard(&machine, shard));
    machine.run(&["nightly", "run", "shards/1", "--levle", "full"]).expect(2, "--levle");
    report(&["history", "report"]).expect(2, "the run did not end");
}
