//! Gives the main thread on Windows the 8 MiB of stack that it has elsewhere: drivers compile on it.

const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
}
