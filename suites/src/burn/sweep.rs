//! Checking one pattern of a buffer and leaving another, on the device.

use super::log::{Entry, Log, bits};
use crate::support::memory_kernels::largest_group;
use clproof_harness::cl::{Arg, Buffer, Kernel};
use clproof_harness::{Check, Failure, Kind, TestContext};
use clproof_kernels::burn::SWEEP;

const BLOCK: usize = 16;
/// Each buffer's size is a multiple of this, and so of what any work-group takes.
pub const GRAIN: usize = 1 << 20;

/// In the order of `sweep.cl`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Nothing,
    Constant,
    WalkingBit,
    OwnAddress,
    Modulo20,
    Random,
    /// The second half is the inverse of the first.
    BeforeMove,
    /// The halves are alike.
    AfterMove,
}

const NAMES: [&str; 8] = [
    "nothing",
    "one word throughout",
    "a walking bit",
    "own addresses",
    "modulo 20",
    "random words",
    "random words",
    "a moved block",
];

#[derive(Debug, Clone, Copy)]
pub struct Pattern {
    pub form: Form,
    pub word: u32,
    pub is_inverted: bool,
}

impl Pattern {
    pub const NOTHING: Self = Self::new(Form::Nothing, 0);

    pub const fn new(form: Form, word: u32) -> Self {
        Self { form, word, is_inverted: false }
    }

    fn argument(self) -> Arg<'static> {
        Arg::value([self.form as u32, self.word, if self.is_inverted { !0 } else { 0 }, 0])
    }
}

pub struct Sweeper {
    kernel: Kernel,
    group: usize,
    /// The blocks of a work-item.
    run: usize,
    pub log: Log,
}

impl Sweeper {
    pub fn new(cx: &TestContext<'_>, failure_of: fn(&Entry) -> Failure) -> Check<Self> {
        let is_cpu = cx.device().is_cpu()?;
        let kernel = cx.program(SWEEP, &format!("-DIS_CPU={}", u8::from(is_cpu)))?.kernel("sweep")?;
        let (wanted, run) = if is_cpu { (8, 512) } else { (256, 8) };
        let group = 1 << largest_group(cx, &kernel, wanted)?.ilog2();
        Ok(Self { kernel, group, run, log: Log::new(cx, failure_of)? })
    }

    /// `number` is the buffer's own. It goes down through the buffer to invert a pattern, and up otherwise.
    pub fn enqueue(
        &self,
        cx: &TestContext<'_>,
        buffer: &Buffer,
        number: usize,
        old: Pattern,
        next: Pattern,
    ) -> Check {
        let numbers = [number, self.run, next.is_inverted.into()].map(|number| Arg::value(number as u32));
        let args = [buffer.into(), (&self.log.buffer).into(), old.argument(), next.argument()];
        let args = Vec::from_iter(args.into_iter().chain(numbers));
        self.log.launch(cx, &self.kernel, &args, buffer.size() / BLOCK / self.run / self.group, self.group)
    }
}

/// Names the first wrong word of a block.
pub fn wrong_word(&[[buffer, block, form, mask], expected, actual]: &Entry) -> Failure {
    let place = |buffer: u32, block: u32, word: usize| {
        format!("byte {:#x} of buffer {buffer}", block as usize * BLOCK + 4 * word)
    };
    let at = (0..4).find(|&at| expected[at] != actual[at]).unwrap_or_default();
    // Whether inverted or not, a block of own addresses tells where it was meant to be.
    let [its_block, its_buffer, check, _] =
        actual.map(|word| if actual[1] >> 31 == 1 { !word } else { word });
    let is_anothers = form == Form::OwnAddress as u32
        && check == !its_block
        && actual[3] == !actual[1]
        && (its_buffer, its_block) != (buffer, block);
    let remark = if is_anothers {
        format!("which was written to {}: the two addresses alias", place(its_buffer, its_block, at))
    } else {
        format!("wrong in {}", bits((expected[at] ^ actual[at]).into()))
    };
    let (name, inverted) =
        (NAMES.get(form as usize).unwrap_or(&NAMES[0]), if mask == 0 { "" } else { ", inverted" });
    Failure::new(
        Kind::WrongData,
        format!("{:#010x}", expected[at]),
        format!("{:#010x}, {remark}", actual[at]),
    )
    .input(format_args!("{name}{inverted}, {}", place(buffer, block, at)))
    .suspecting("the device's memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_of_another_address_names_it_and_a_flipped_bit_does_not() {
        let own = |block: u32, buffer: u32| [block, buffer, !block, !buffer];
        let said =
            |actual| wrong_word(&[[2, 16, Form::OwnAddress as u32, 0], own(16, 2), actual]).to_string();
        for alias in [own(4096, 3), own(!4096, !3)] {
            assert!(
                said(alias).ends_with("written to byte 0x10000 of buffer 3: the two addresses alias"),
                "{}",
                said(alias)
            );
        }
        assert_eq!(
            said([16, 2 | 1 << 9, !16, !2]),
            "own addresses, byte 0x104 of buffer 2: expected 0x00000002, got 0x00000202, wrong in bit 9"
        );
    }
}
