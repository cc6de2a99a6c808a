//! The commands of the tutorials, run in their order in an empty folder.

use crate::machine::Machine;

/// The `sh` blocks as one script. A line that ends in `# exit code N` must end so, and any other with 0.
fn script(page: &str) -> String {
    let blocks = page.split("\n```sh\n").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let line = |line: &str| match line.split_once("# exit code ") {
        Some((command, code)) => format!("code=0; {command} || code=$?; test $code = {}\n", &code[..1]),
        None => format!("{line}\n"),
    };
    blocks.flat_map(str::lines).map(line).collect()
}

fn follow(name: &str) {
    let machine = Machine::with_pocl().with_program_on_path();
    let script = script(&machine.read(&format!("{}/docs/tutorials/{name}.md", env!("CARGO_MANIFEST_DIR"))));
    assert!(script.contains("clproof "));
    machine.write("tutorial.sh", &script);
    machine.shell("mkdir empty; cd empty; bash -eux -o pipefail ../tutorial.sh").expect(0, "");
}

#[test]
fn can_i_trust_this_device() {
    follow("trust-a-device");
}

#[test]
fn a_nightly_for_my_fleet() {
    follow("nightly");
}

#[test]
fn is_it_my_kernel_or_the_driver() {
    follow("kernel-or-driver");
}

#[test]
fn i_write_a_driver() {
    follow("driver");
}
