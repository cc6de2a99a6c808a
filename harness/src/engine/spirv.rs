//! What the engine needs to know of a SPIR-V module.

use super::Scalar;
use rspirv::binary::Disassemble;
use rspirv::grammar::{INSTRUCTION_TABLE, OPENCL_STD_100_INSTRUCTION_TABLE};
use std::collections::HashSet;

const MAGIC: u64 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
const OP_EXT_INST: u64 = 12;
const OP_MEMORY_MODEL: u64 = 14;
const OP_FUNCTION: u64 = 54;
const OP_FUNCTION_END: u64 = 56;

fn word(module: &[u8], at: usize) -> Option<u64> {
    module.get(4 * at..4 * at + 4).map(|bytes| Scalar::U32.load(bytes))
}

/// The place of each instruction's first word, with its opcode.
fn instructions(module: &[u8]) -> impl Iterator<Item = (usize, u64)> {
    let next = |&at: &usize| Some(at + (word(module, at)? >> 16).max(1) as usize);
    std::iter::successors(Some(HEADER_WORDS), next).map_while(|at| Some((at, word(module, at)? & 0xffff)))
}

/// Whether it has a module's header, and ends with a whole function. Drivers need not survive a module that is cut short.
pub(crate) fn is_whole(module: &[u8]) -> bool {
    word(module, 0) == Some(MAGIC)
        && instructions(module)
            .last()
            .is_some_and(|(at, opcode)| opcode == OP_FUNCTION_END && 4 * at + 4 == module.len())
}

/// The major and minor version of a whole module.
pub(crate) fn version(module: &[u8]) -> (u32, u32) {
    (module[6].into(), module[5].into())
}

/// The bits of the addresses that it is for, if it says.
pub(super) fn address_bits(module: &[u8]) -> Option<u32> {
    let (at, _) = instructions(module).find(|&(_, opcode)| opcode == OP_MEMORY_MODEL)?;
    word(module, at + 1).filter(|model| [1, 2].contains(model)).map(|model| 32 * model as u32)
}

/// What its functions do, for finding a likely cause: `OpIAdd`, or an instruction of OpenCL.std such as `sin`.
pub(super) fn instruction_names(module: &[u8]) -> impl Iterator<Item = String> {
    let mut seen = HashSet::new();
    let in_functions = instructions(module).skip_while(|&(_, opcode)| opcode != OP_FUNCTION);
    let numbers =
        in_functions.map(|(at, opcode)| (opcode, word(module, at + 4).filter(|_| opcode == OP_EXT_INST)));
    numbers.filter(move |&numbers| seen.insert(numbers)).filter_map(|(opcode, extended)| match extended {
        Some(number) => {
            Some(OPENCL_STD_100_INSTRUCTION_TABLE.lookup_opcode(number as u32)?.opname.to_owned())
        }
        None => Some(format!("Op{}", INSTRUCTION_TABLE.lookup_opcode(opcode as u32)?.opname)),
    })
}

/// Its instructions as text, or a comment that says why there are none. A user's module may be malformed.
pub(crate) fn disassembly(module: &[u8]) -> String {
    let text = || rspirv::dr::load_bytes(module).map(|module| module.disassemble());
    match std::panic::catch_unwind(text) {
        Ok(Ok(text)) => {
            let (major, minor) = version(module);
            format!(
                "; To assemble it again: spirv-as --target-env spv{major}.{minor} FILE.spvasm -o FILE.spv\n{text}\n"
            )
        }
        Ok(Err(error)) => format!("; clproof cannot disassemble this module, but spirv-dis may: {error}\n"),
        Err(_) => "; clproof cannot disassemble this module, but spirv-dis may\n".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_whole_only_to_its_last_byte() {
        let words: [u32; 9] = [MAGIC as u32, 0x0001_0200, 0, 9, 0, 3 << 16 | 14, 2, 2, 1 << 16 | 56];
        let module: &[u8] = bytemuck::cast_slice(&words);
        assert_eq!((is_whole(module), version(module), address_bits(module)), (true, (1, 2), Some(64)));
        assert!((0..module.len()).all(|size| !is_whole(&module[..size])));
    }

    #[test]
    fn the_names_are_those_of_the_functions_instructions_each_once() {
        let header = [MAGIC as u32, 0x0001_0200, 0, 9, 0, 3 << 16 | 14, 2, 2, 1 << 16 | 54];
        let (add, sine) = ([5 << 16 | 128, 1, 2, 3, 4], [6 << 16 | 12, 1, 2, 3, 57, 4]);
        let words = [&header[..], &add, &sine, &add, &[1 << 16 | 0xfffe]].concat();
        assert_eq!(
            Vec::from_iter(instruction_names(bytemuck::cast_slice(&words))),
            ["OpFunction", "OpIAdd", "sin"]
        );
    }

    #[test]
    fn a_disassembly_has_the_instructions_or_says_why_not() {
        let text = |words: &[u32]| disassembly(bytemuck::cast_slice(words));
        let words = [MAGIC as u32, 0x0001_0200, 0, 9, 0, 3 << 16 | 14, 2, 2];
        assert!(text(&words).ends_with("OpMemoryModel Physical64 OpenCL\n"));
        assert!(text(&words[..7]).starts_with("; clproof cannot disassemble"));
    }
}
