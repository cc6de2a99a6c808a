//! A kernel takes as many arguments, and as many bytes of them, as the device advertises.

use crate::support::output::{expect_output, input, random_words};
use bytemuck::cast_slice;
use clproof_harness::cl::{Arg, Kernel, Query};
use clproof_harness::{Check, Need, Test, TestContext, skip};
use clproof_kernels::device_info::{ARGUMENT_LISTS, PARAMETER_BLOCK};
use opencl_sys::{CL_DEVICE_ADDRESS_BITS, CL_DEVICE_MAX_CONSTANT_ARGS};

const PARAMETER_SIZE: &str = "OpenCL API, CL_DEVICE_MAX_PARAMETER_SIZE";
/// How many words of its block `parameter_block` copies.
const SAMPLES: usize = 256;
/// A larger block than this is not compiled.
const MAX_BLOCK: usize = 16 << 20;

pub fn tests() -> impl Iterator<Item = Test> {
    [
        Test::new("limits::parameter_block", PARAMETER_SIZE, parameter_block),
        Test::new("limits::argument_count", PARAMETER_SIZE, argument_count),
        Test::new(
            "limits::constant_arguments",
            "OpenCL API, CL_DEVICE_MAX_CONSTANT_ARGS",
            constant_arguments,
        ),
    ]
    .into_iter()
    .map(|test| test.needs(Need::Compiler))
}

/// What fits in the parameter space beside the pointer to the output.
#[derive(Debug, PartialEq, Eq)]
struct ParameterBudget {
    block_words: usize,
    /// Arguments of eight bytes.
    values: usize,
    constants: usize,
}

impl ParameterBudget {
    fn new(parameter_size: usize, pointer_size: usize, constant_arguments: usize) -> Self {
        // Whatever their size, there may be 128 arguments in a space of 1024 bytes, and 255 in any other.
        let most = if parameter_size == 1024 { 128 } else { 255 };
        let beside_output = |each: usize| (parameter_size / each).min(most).saturating_sub(1);
        Self {
            block_words: parameter_size.saturating_sub(pointer_size) / pointer_size * pointer_size / 4,
            values: beside_output(8),
            constants: beside_output(pointer_size).min(constant_arguments),
        }
    }

    fn of(cx: &TestContext<'_>) -> Check<Self> {
        let device = cx.device();
        let pointer_size = if device.scalar::<u32>(CL_DEVICE_ADDRESS_BITS)? == 32 { 4 } else { 8 };
        let constants: u32 = device.scalar(CL_DEVICE_MAX_CONSTANT_ARGS)?;
        let room = Self::new(device.max_parameter_size()?, pointer_size, constants as usize);
        if room.values == 0 { skip("the parameter space holds no second argument") } else { Ok(room) }
    }

    fn list_kernel(&self, cx: &TestContext<'_>, name: &str) -> Check<Kernel> {
        let digits = |(name, count): (&'static str, usize)| {
            (0..8).map(move |bit| format!("-D {name}_{bit}={}", count >> bit & 1))
        };
        let options: Vec<_> =
            [("VALUES", self.values), ("CONSTANTS", self.constants)].into_iter().flat_map(digits).collect();
        Ok(cx.program(ARGUMENT_LISTS, &options.join(" "))?.kernel(name)?)
    }
}

/// Launches one work-item with the output pointer and then `args`.
fn expect_copied(cx: &TestContext<'_>, kernel: &Kernel, args: &[Arg<'_>], expected: &[u32]) -> Check {
    expect_output(cx, expected, |out| cx.queue().launch(kernel, &[&[out.into()], args].concat(), &[1], None))
}

fn parameter_block(cx: &TestContext<'_>) -> Check {
    let words = ParameterBudget::of(cx)?.block_words;
    if words > MAX_BLOCK / 4 {
        return skip(format!(
            "the parameter space is larger than the {MAX_BLOCK} bytes that this test compiles"
        ));
    }
    cx.case(format!("a pointer and a structure of {} bytes", 4 * words), || {
        let kernel = cx.program(PARAMETER_BLOCK, &format!("-D WORDS={words}"))?.kernel("parameter_block")?;
        let block = random_words(cx, words);
        let expected: Vec<_> =
            (0..SAMPLES).map(|sample| block[sample * (words - 1) / (SAMPLES - 1)]).collect();
        expect_copied(cx, &kernel, &[Arg::Bytes(cast_slice(&block).to_vec())], &expected)
    });
    Ok(())
}

fn argument_count(cx: &TestContext<'_>) -> Check {
    let room = ParameterBudget::of(cx)?;
    cx.case(format!("a pointer and {} arguments of type uint2", room.values), || {
        let words = random_words(cx, 2 * room.values);
        let args: Vec<_> = words.chunks(2).map(|pair| Arg::Bytes(cast_slice(pair).to_vec())).collect();
        expect_copied(cx, &room.list_kernel(cx, "values")?, &args, &words)
    });
    Ok(())
}

fn constant_arguments(cx: &TestContext<'_>) -> Check {
    let room = ParameterBudget::of(cx)?;
    cx.case(format!("{} constant arguments", room.constants), || {
        let words = random_words(cx, room.constants);
        let buffers = words.iter().map(|&word| input(cx, &[word])).collect::<Result<Vec<_>, _>>()?;
        let args: Vec<_> = buffers.iter().map(Arg::from).collect();
        expect_copied(cx, &room.list_kernel(cx, "constants")?, &args, &words)
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_stay_within_both_the_size_and_the_count() {
        for (size, pointer, constant_arguments, block_words, values, constants) in [
            (1024, 8, 8, 254, 127, 8),
            (1024, 4, 1024, 255, 127, 127),
            (256, 4, 4, 63, 31, 4),
            (1576, 8, 1024, 392, 196, 196),
            (4352, 8, 9, 1086, 254, 9),
            (32764, 8, 480, 8188, 254, 254),
            (0, 8, 8, 0, 0, 0),
        ] {
            assert_eq!(
                ParameterBudget::new(size, pointer, constant_arguments),
                ParameterBudget { block_words, values, constants },
                "{size}"
            );
        }
    }
}
