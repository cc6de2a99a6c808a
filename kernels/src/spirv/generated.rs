//! The assembly of kernels that differ by type.

use super::types::Structs;
use clproof_reference::types::{Scalar, Type, Vector};
use std::fmt::Write;

/// The bytes from one value to the next, where a kernel writes values of several types.
pub const CELL: usize = 128;

/// A pointer to a value at so many bytes into a buffer of `uchar`.
pub(crate) fn at(buffer: &str, offset: &str, of: impl ToString) -> String {
    let (bytes, of) = (format!("(OpInBoundsPtrAccessChain global*uchar {buffer} {offset})"), of.to_string());
    if of == "uchar" || of == "char" { bytes } else { format!("(OpBitcast global*{of} {bytes})") }
}

fn store_in_cell(slot: usize, of: impl ToString, value: &str) -> String {
    format!("OpStore {} {value}\n", at("out", &format!("size:{}", slot * CELL), of))
}

/// The kernel `values(out, ...)`, which writes each further argument to a cell.
pub fn values(types: &[Vector]) -> String {
    let parameters = String::from_iter(types.iter().enumerate().map(|(slot, of)| format!(" {of} p{slot}")));
    let stores = String::from_iter(
        types.iter().enumerate().map(|(slot, of)| store_in_cell(slot, of, &format!("p{slot}"))),
    );
    format!("kernel values global*uchar out{parameters}\n{stores}OpReturn\nend")
}

/// The kernel `constants(out)`, which writes a specialization constant of each type to a cell. A constant's
/// id is its place, and its default is 7.
pub fn constants(types: &[Scalar]) -> String {
    let store = |(slot, of): (usize, &Scalar)| {
        let name = of.name();
        format!("c = OpSpecConstant {name} 7; OpDecorate c SpecId {slot}\n{}", store_in_cell(slot, name, "c"))
    };
    format!(
        "kernel constants global*uchar out\n{}OpReturn\nend",
        String::from_iter(types.iter().enumerate().map(store))
    )
}

/// How a kernel takes a struct.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    /// As a parameter of the struct's type.
    Value,
    /// As a private pointer with the attribute `ByVal`, which is what compilers make of OpenCL C.
    ByVal,
    /// In a buffer.
    Buffer,
}

/// The kernel `members(out, struct, uint)`, which writes each of the struct's fields to a cell, and then the `uint`.
pub fn members(of: &Type, passing: Passing) -> String {
    let mut structs = Structs::default();
    let (name, mut text) = (structs.name(of), structs.text);
    let (space, whole) = match passing {
        Passing::Value => ("", format!("OpCopyObject {name} given")),
        Passing::ByVal => ("private*", format!("OpLoad {name} given; OpDecorate given FuncParamAttr ByVal")),
        Passing::Buffer => ("global*", format!("OpLoad {name} given")),
    };
    let _ = writeln!(text, "kernel members global*uchar out {space}{name} given uint last\nwhole = {whole}");
    for (slot, field) in of.fields().iter().enumerate() {
        let indices = field.path.replace(|letter: char| !letter.is_ascii_digit(), " ");
        text += &store_in_cell(
            slot,
            field.vector,
            &format!("(OpCompositeExtract {} whole {indices})", field.vector),
        );
    }
    text + &store_in_cell(of.fields().len(), "uint", "last") + "OpReturn\nend"
}

/// The kernel `images(image, sampler, places, out)`, and where images of that kind can be written, `copy(image,
/// other, places)`. A work-item has three `uint4` in `places`: its texel's coordinates, those of the next texel,
/// and as floats the normalized ones of its own, one width further on.
///
/// It writes six vectors of four to `out`: its texel; the next one through the given sampler, and through one that
/// clamps to the edge; its own through one that repeats; the image's size; and its data type and channel order.
pub fn images(dimensions: usize, arrayed: bool, texel: Scalar, writes: bool) -> String {
    let count = dimensions + usize::from(arrayed);
    let width = count.next_power_of_two();
    let (integers, floats) = (Scalar::U32.vector_name(width), Scalar::F32.vector_name(width));
    let (size, texel) = (Scalar::U32.vector_name(count), texel.vector_name(4));
    let image =
        |access| format!("OpTypeImage void {dimensions}D 0 {} 0 0 Unknown {access}", u8::from(arrayed));
    let cell = |buffer, cells: usize, slot: usize, of: &str| {
        at(
            buffer,
            &format!(
                "(OpIAdd size (OpIMul size GlobalInvocationId.0 size:{}) size:{})",
                16 * cells,
                16 * slot
            ),
            of,
        )
    };
    let place = |slot, of: &str| format!("(OpLoad {of} {})", cell("places", 3, slot, of));
    let sample = |sampler: &str, place: String| {
        format!(
            "OpImageSampleExplicitLod {texel} (OpSampledImage Sampled image {sampler}) {place} Lod float:0"
        )
    };
    let read = format!("OpImageRead {texel} image {}", place(0, &integers));
    let queries = "OpCompositeInsert uint2 (OpImageQueryOrder uint image) (OpCompositeInsert uint2 (OpImageQueryFormat uint image) uint2:undef 0) 1";
    let results = [
        (&*texel, read.clone()),
        (&texel, sample("sampler", place(1, &integers))),
        (&texel, sample("(OpConstantSampler Sampler ClampToEdge 0 Nearest)", place(1, &integers))),
        (&texel, sample("(OpConstantSampler Sampler Repeat 1 Nearest)", place(2, &floats))),
        (
            &size,
            if arrayed {
                format!("OpImageQuerySize {size} image")
            } else {
                format!("OpImageQuerySizeLod {size} image uint:0")
            },
        ),
        ("uint2", queries.to_owned()),
    ];
    let mut text =
        format!("OpCapability ImageBasic\nSampler = OpTypeSampler\nImage = {}\n", image("ReadOnly"));
    text += "Sampled = OpTypeSampledImage Image\nkernel images Image image Sampler sampler global*uchar places global*uchar out\n";
    for (slot, (of, value)) in results.iter().enumerate() {
        let _ = writeln!(text, "value = {value}; OpStore {} value", cell("out", results.len(), slot, of));
    }
    text += "OpReturn\nend\n";
    if writes {
        let _ = writeln!(
            text,
            "Other = {}\nkernel copy Image image Other other global*uchar places",
            image("WriteOnly")
        );
        let _ = writeln!(text, "OpImageWrite other {} ({read})\nOpReturn\nend", place(0, &integers));
    }
    text
}

/// A call in the kernel of [`collectives`].
pub struct GroupCall<'a> {
    /// The type of `x`.
    pub argument: Vector,
    /// The type of the result.
    pub result: Vector,
    /// A Boolean that says whether the work-item makes the call.
    pub guard: &'a str,
    /// An instruction, which may use `x`, `own`, `common`, `active` and `widest`.
    pub code: &'a str,
}

/// The kernel of `execution::COLLECTIVES`, for uniform work-groups.
pub fn collectives(calls: &[GroupCall<'_>], cell: usize, sub_groups: bool) -> String {
    let mut text = "OpSource OpenCL_C 300000
        kernel collectives global*uchar in global*uint4 picks global*uchar out global*uint places global*uint scratch local*uint in_local uint items
        items_in_group = OpUConvert size (OpUConvert ushort items)
        group = OpIAdd size WorkgroupId.0 (OpIMul size NumWorkgroups.0 (OpIAdd size WorkgroupId.1 (OpIMul size NumWorkgroups.1 WorkgroupId.2)))
        room = OpIMul size items_in_group (OpIMul size NumWorkgroups.0 (OpIMul size NumWorkgroups.1 NumWorkgroups.2))
        index = OpIAdd size (OpIMul size group items_in_group) LocalInvocationIndex
        pick = OpLoad uint4 (OpInBoundsPtrAccessChain global*uint4 picks index)
        members = OpCopyObject uint items\n"
        .to_owned();
    if sub_groups {
        let facts = [
            "SubgroupId",
            "SubgroupLocalInvocationId",
            "SubgroupSize",
            "SubgroupMaxSize",
            "NumSubgroups",
            "NumEnqueuedSubgroups",
        ];
        for (slot, fact) in facts.iter().enumerate() {
            let index = format!("(OpIAdd size (OpIMul size index size:8) size:{slot})");
            let _ = writeln!(text, "OpStore (OpInBoundsPtrAccessChain global*uint places {index}) {fact}");
        }
        text += "members = OpCopyObject uint SubgroupSize; widest = OpCopyObject uint SubgroupMaxSize\n";
    }
    text += "own = OpUMod uint (OpCompositeExtract uint pick 0) members
        common = OpUMod uint (OpCompositeExtract uint pick 1) members
        active = OpINotEqual bool (OpCompositeExtract uint pick 2) uint:0\n";
    for (slot, GroupCall { argument, result, guard, code }) in calls.iter().enumerate() {
        let _ = writeln!(text, "{{\nOpBranchConditional {guard} call next\ncall:");
        let _ = writeln!(
            text,
            "offset = OpIMul size (OpIAdd size (OpIMul size room size:{slot}) index) size:{cell}"
        );
        let _ = writeln!(text, "x = OpLoad {argument} {}", at("in", "offset", argument));
        let _ =
            writeln!(text, "r = {code}\nOpStore {} r\nOpBranch next\nnext:\n}}", at("out", "offset", result));
    }
    text + "OpReturn\nend"
}
