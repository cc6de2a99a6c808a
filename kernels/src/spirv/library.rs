//! The files of assembly, in which a line `== name` starts a section.

const FILES: [&str; 6] = [
    include_str!("composites.spvasm"),
    include_str!("control_flow.spvasm"),
    include_str!("decorations.spvasm"),
    include_str!("kernels.spvasm"),
    include_str!("pointers.spvasm"),
    include_str!("reduced.spvasm"),
];

/// The name and text of each section.
pub fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().flat_map(|file| file.split("\n== ").skip(1)).filter_map(|section| section.split_once('\n'))
}

/// The text that defines a function or a kernel.
pub fn section(name: &str) -> Option<&'static str> {
    sections().find(|&(own, _)| own == name).map(|(_, text)| text)
}
