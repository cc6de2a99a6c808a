//! `clproof record`, with `application.c`.

use crate::machine::{Machine, Run, oclgrind, wait_until};
use std::process::Stdio;

/// What the application ends with.
const CODE: i32 = 7;

fn with_application() -> Machine {
    let machine = Machine::with_pocl();
    machine.write("application.c", include_str!("application.c"));
    machine
        .shell("mkdir include && cc -Wall -Werror application.c -o application -lOpenCL -pthread")
        .expect(0, "");
    machine
}

impl Machine {
    fn record(&self, options: &str, ways: &str) -> Run {
        self.shell(&format!("rm -rf r; $0 record --output r {options} -- ./application {ways}"))
    }

    fn recorded(&self) -> Vec<String> {
        let names =
            self.path("r").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names = Vec::from_iter(names.filter_map(|name| Some(name.strip_suffix(".yaml")?.to_owned())));
        names.sort();
        names
    }
}

#[test]
fn every_way_of_using_memory_replays_elsewhere_and_the_application_is_unchanged() {
    let (machine, ways) =
        (with_application(), "aliases host_memory images floats user_event threads headers cached callback");
    let recorded = machine.record("", ways).expect(CODE, "Stored 24 launches of add, look and wave");
    let plain = machine.shell(&format!("./application {ways}")).expect(CODE, "4003");
    assert!(recorded.stdout == plain.stdout && recorded.stderr.starts_with(&plain.stderr), "{recorded:?}");
    machine.assert_nothing_is_left();

    assert!(machine.read("r/launch-000002.yaml").contains("sub_buffer"));
    assert!(machine.read("r/launch-000006.yaml").contains("buffer: float"));
    machine.shell("mv r moved && rmdir include").expect(0, "");
    for driver in [crate::machine::POCL, oclgrind()] {
        machine.run(&["test", "--from", "moved", "--driver", driver]).expect(0, "24 passed");
    }
    machine.run(&["diagnose", "moved"]).expect(0, "0 of 24 launches differ");
}

#[test]
fn a_replay_names_the_first_wrong_launch_and_either_driver_can_be_the_faulty_one() {
    let (machine, fault) = (with_application(), "do_loop_is_tested_first");
    machine.record("", "add loop once add once").expect(CODE, "Stored 5 launches");
    let (recording, faulty) = (machine.path("r"), Machine::with_pocl().faulty(fault));
    let run = faulty.run(&["diagnose", recording.to_str().unwrap(), "--no-reduce"]);
    run.expect(1, "2 of 5 launches differ from the recording. The first is yaml::launch-000003::loop")
        .expect(1, "driver: yaml::launch-000003::loop");
    faulty
        .run(&["test", "--from", recording.to_str().unwrap()])
        .expect(1, "The first launch that differs from its recording is yaml::launch-000003::loop");

    let machine = machine.faulty(fault);
    machine.record("", "once").expect(CODE, "Stored 1 launch ");
    let run = Machine::bare().run(&["diagnose", recording.to_str().unwrap(), "--driver", oclgrind()]);
    run.expect(1, "undecided: yaml::launch-000001").expect(1, "the recording's driver may be at fault");
}

#[test]
fn options_choose_launches_and_equal_data_is_stored_once() {
    let machine = with_application();
    for (options, numbers) in [
        ("--kernel 'l*p'", "24"),
        ("--launches 2..3", "23"),
        ("--each 1", "12"),
        ("--launches 3.. --each 1", "34"),
        ("", "12345"),
    ] {
        machine.record(options, "add loop add loop add").expect(CODE, "Stored");
        assert_eq!(
            machine.recorded(),
            Vec::from_iter(numbers.chars().map(|number| format!("launch-00000{number}")))
        );
    }
    assert_eq!(machine.path("r/data").read_dir().unwrap().count(), 3);
    machine.record("--kernel other", "add").expect(CODE, "--kernel left out add");
    machine.record("--max-size 20KiB", "add loop add loop").expect(CODE, "limit of 20.00 KiB");
    machine.run(&["test", "--from", "r"]).expect(0, "1 passed");
    machine.shell("$0 record --output r -- ./application").expect(2, "not empty");
    machine.shell("$0 record --output s -- ./missing").expect(2, "./missing: ");
}

#[test]
fn a_crash_keeps_the_launch_that_it_came_from() {
    let machine = with_application();
    machine
        .record("", "add fault")
        .expect(128 + 11, "did not end, and have no results: launch-000002.yaml (fault)");
    let run = machine.run(&["diagnose", "r"]).expect(1, "kernel: yaml::launch-000002::fault");
    run.expect(1, "global memory is written out of bounds");
}

#[test]
fn what_cannot_be_recorded_or_moved_is_said() {
    let machine = with_application();
    machine
        .record("", "shared_memory")
        .expect(CODE, "Not stored: 1 launch of add, since it uses shared virtual memory");
    machine.shell("./application cached").expect(CODE, "");
    machine.record("", "cached").expect(CODE, "Only the same device and driver can replay 1 launch of add");
    machine.run(&["test", "--from", "r"]).expect(0, "1 passed");
    machine.run(&["test", "--from", "r", "--driver", oclgrind()]).expect(2, "its program is a binary for");
}

#[test]
fn a_signal_goes_to_the_application_and_the_recording_is_written() {
    let machine = with_application();
    let script = "./application add; ./application loop; touch started; exec sleep 600";
    let child = machine
        .clproof(&["record", "-o", "r", "sh", "-c", script])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("the application has started", || machine.path("started").exists());
    machine.shell(&format!("kill {}", child.id())).expect(0, "");
    Run::from(child.wait_with_output().unwrap()).expect(128 + 15, "ended by SIGTERM");
    assert_eq!(machine.recorded(), ["launch-000001", "process-002-launch-000001"]);
    machine.assert_nothing_is_left();
}

/// This does what CUDA's loader does with the library: it asks it for its platforms, and ignores layers.
#[test]
fn a_loader_without_layers_takes_the_recorder_as_a_driver() {
    let machine = with_application();
    machine.write(
        "loader.c",
        "#include <dlfcn.h>\n#include <stdlib.h>\n\
         __attribute__((constructor)) static void start(void) {\n\
           unsigned count = 1;\n\
           void *library = dlopen(getenv(\"OCL_ICD_FILENAMES\"), RTLD_NOW);\n\
           void *(*find)(const char *) = dlsym(library, \"clGetExtensionFunctionAddress\");\n\
           ((int (*)(unsigned, void *, unsigned *))find(\"clIcdGetPlatformIDsKHR\"))(0, 0, &count);\n\
           if (count || dlclose(library)) abort();\n\
         }\n",
    );
    machine.shell("cc -shared -fPIC loader.c -o loader.so").expect(0, "");
    for layers in ["-u OPENCL_LAYERS", ""] {
        let line = format!(
            "rm -rf r; $0 record -o r -- env {layers} LD_PRELOAD=./loader.so ./application add images"
        );
        machine.shell(&line).expect(CODE, "Stored 2 launches");
    }
}
