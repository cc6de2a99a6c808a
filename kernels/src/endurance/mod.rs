//! Programs for the `endurance` suite.

/// `echo` and `shape`, which store what their launch was given.
pub const ECHO: &str = include_str!("echo.cl");
/// `sample`.
pub const SAMPLE: &str = include_str!("sample.cl");
/// `value`, which stores `VALUE`. With `INCLUDING`, that comes from `value.h`; with `LINKING`, from [`LIBRARY`].
pub const VALUE: &str = include_str!("value.cl");
/// The function that [`VALUE`] calls when it is linked, which returns its own `VALUE`.
pub const LIBRARY: &str = include_str!("library.cl");

/// `table`, which stores `numbers`. The first is in the source's first line and the last in its last.
/// Each has ten digits, so the length of the source depends only on how many there are.
pub fn table(numbers: &[u32]) -> String {
    let [first, middle @ .., last] = numbers else { panic!("a table has two numbers or more") };
    assert!(numbers.iter().all(|&number| number >= 1_000_000_000));
    let middle: String = middle.iter().map(|number| format!("{number}u,\n")).collect();
    let kernel = include_str!("table.cl").replace("MIDDLE_NUMBERS", &middle);
    format!("#define FIRST {first}u\n{kernel}uint last(void) {{ return {last}u; }}")
}
