//! Compiles the crate a second time, as a shared library that it embeds: `cargo install` installs only programs.

use std::env::{var, var_os};
use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(as_library)");
    println!("cargo::rerun-if-changed=src");
    let given = |name| var_os(name).expect("Cargo sets it");
    let library = PathBuf::from(given("OUT_DIR")).join("recorder.so");
    if var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return std::fs::write(library, []).expect("the folder can be written");
    }
    let mut rustc = Command::new(given("RUSTC"));
    rustc.args([
        "src/lib.rs",
        "--edition=2024",
        "--crate-type=cdylib",
        "--cfg=as_library",
        "--cap-lints=allow",
    ]);
    rustc.args(["-Copt-level=2", "-Clto", "-Cpanic=abort", "-Cstrip=symbols"]);
    // A loader closes a driver that has no platform, and the hooks must outlast that.
    rustc.arg("-Clink-arg=-Wl,-z,nodelete").arg("--target").arg(given("TARGET")).arg("-o").arg(library);
    rustc.args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    assert!(rustc.status().is_ok_and(|status| status.success()), "{rustc:?} failed");
}
