//! `--trace`: a line for each OpenCL call before it is made, and one for its result.

use super::call::UNSET;
use super::code_name;
use super::names::ENUMERATIONS;
use super::parameters::{Call, Form, form, read};
use crate::text::shortened;
use clproof_extensions::Argument;
use std::sync::OnceLock;

/// How many items of a list, bytes of a value, and characters of a text are shown.
const SHOWN_ITEMS: usize = 8;
const SHOWN_BYTES: usize = 16;
const SHOWN_CHARACTERS: usize = 200;

static PRINT: OnceLock<fn(&str)> = OnceLock::new();

/// From now on, each line of the trace goes to `print`, from the thread that makes the call.
pub(crate) fn start_trace(print: fn(&str)) {
    PRINT.get_or_init(|| print);
}

pub(super) fn is_on() -> bool {
    PRINT.get().is_some()
}

/// Says in the trace, if there is one, what the next calls are for.
pub(crate) fn trace_heading(text: &str) {
    if is_on() && !text.is_empty() {
        print(&format!("# {}", shortened(text, SHOWN_CHARACTERS)));
    }
}

pub(super) fn print_result(text: &str) {
    print(&format!("  -> {text}"));
}

fn print(line: &str) {
    let Some(print) = PRINT.get() else { return };
    match crate::host::system::thread_unless_main() {
        None => print(line),
        Some(thread) => print(&format!("[thread {thread}] {line}")),
    }
}

impl Call {
    pub fn trace_start(&self) {
        print(&self.call_text());
    }

    pub fn trace_end(&self, result: Option<Argument>) {
        print_result(&self.result_text(result));
    }

    fn call_text(&self) -> String {
        let shown = |(at, &argument): (usize, &Argument)| match self.names.get(at) {
            Some(name) => {
                let spelled = self.spelled(form(self.name, name), argument);
                format!("{name}={}", spelled.unwrap_or_else(|| plain(argument)))
            }
            None => plain(argument),
        };
        format!("{}({})", self.name, Vec::from_iter(self.arguments.iter().enumerate().map(shown)).join(", "))
    }

    /// The error code, and then what the call made or answered.
    fn result_text(&self, result: Option<Argument>) -> String {
        let (code, made) = match result {
            Some(Argument::Number(code)) => (Some(code as i32), None),
            made => (self.output("errcode_ret").map(i32::from_ne_bytes), made),
        };
        let name = |code| if code == UNSET { "errcode_ret unwritten".to_owned() } else { code_name(code) };
        let mut words = Vec::from_iter(code.map(name).into_iter().chain(made.map(plain)));
        if code == Some(opencl_sys::CL_SUCCESS) {
            // Where `event` comes first, it is an input.
            let event = self.output("event").filter(|_| self.names[0] != "event").map(usize::from_ne_bytes);
            words.extend(event.map(|event| format!("event={}", plain(Argument::Address(event)))));
            let size = self.output("param_value_size_ret").map(usize::from_ne_bytes);
            words.extend(size.map(|size| format!("param_value_size_ret={size}")));
            let offered =
                self.number("param_value_size").filter(|_| self.names.contains(&"param_value_size_ret"));
            let value = || answer_at(self.address("param_value")?, offered?.min(size.unwrap_or(usize::MAX)));
            words.extend(value().map(|value| format!("param_value={value}")));
        }
        if words.is_empty() { "returned".into() } else { words.join(", ") }
    }

    /// `None` where there is no more to say than the number or the address.
    fn spelled(&self, form: Form, argument: Argument) -> Option<String> {
        let size = |size: usize| size.to_string();
        match (form, argument) {
            (Form::Enumeration, Argument::Number(value)) => Some(ENUMERATIONS.of(value as u64)),
            (Form::Bits(names), Argument::Number(bits)) => Some(names.of(bits as u64)),
            (Form::Text, Argument::Address(at)) => text_at(at),
            (Form::Sizes(count), Argument::Address(at)) => list_at(at, self.number(count)?, size),
            (Form::ThreeSizes, Argument::Address(at)) => list_at(at, 3, size),
            (Form::Handles(count), Argument::Address(at)) => {
                list_at(at, self.number(count)?, |handle| plain(Argument::Address(handle)))
            }
            (Form::Bytes(size), Argument::Address(at)) => value_at(at, self.number(size)?),
            (Form::ImageFormat, Argument::Address(at)) => {
                let format: [u32; 2] = bytemuck::pod_read_unaligned(&read(at, 8)?);
                Some(format!("{{{}}}", format.map(|field| ENUMERATIONS.of(field)).join(", ")))
            }
            _ => None,
        }
    }
}

fn plain(argument: Argument) -> String {
    match argument {
        Argument::Number(number) => number.to_string(),
        Argument::Address(0) => "NULL".into(),
        Argument::Address(address) => format!("{address:#x}"),
        Argument::Callback => "a callback".into(),
    }
}

fn text_at(address: usize) -> Option<String> {
    let mut bytes = Vec::new();
    // One byte at a time, since the memory may end with the terminator.
    for at in 0..=SHOWN_CHARACTERS {
        match read(address.checked_add(at)?, 1)?[0] {
            0 => break,
            byte => bytes.push(byte),
        }
    }
    Some(format!("{:?}", shortened(&String::from_utf8_lossy(&bytes), SHOWN_CHARACTERS)))
}

fn list_at(address: usize, count: usize, show: impl Fn(usize) -> String) -> Option<String> {
    let bytes = read(address, count.min(SHOWN_ITEMS) * size_of::<usize>())?;
    let items = bytes.chunks(size_of::<usize>()).map(bytemuck::pod_read_unaligned).map(show);
    let more = (count > SHOWN_ITEMS).then(|| "...".to_owned());
    Some(format!("[{}]", Vec::from_iter(items.chain(more)).join(", ")))
}

/// A query's answer does not say its type, but a string fills it with letters up to a terminator.
fn answer_at(address: usize, size: usize) -> Option<String> {
    let start = read(address, size.min(SHOWN_CHARACTERS))?;
    let letters = start.strip_suffix(&[0]).or((size > start.len()).then_some(&start[..]));
    let is_text =
        letters.is_some_and(|letters| letters.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    if is_text { text_at(address) } else { value_at(address, size) }
}

/// A value of 4 or 8 bytes as one number, since it may be a handle, and any other as its first bytes.
fn value_at(address: usize, size: usize) -> Option<String> {
    let bytes = read(address, size.min(SHOWN_BYTES))?;
    Some(match size {
        4 => format!("{{{:#x}}}", bytemuck::pod_read_unaligned::<u32>(&bytes)),
        8 => format!("{{{:#x}}}", bytemuck::pod_read_unaligned::<u64>(&bytes)),
        _ => format!("{{bytes {}{}}}", hex::encode(bytes), if size > SHOWN_BYTES { "..." } else { "" }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Argument::{Address, Number};

    fn traced(call: &'static str, arguments: &[Argument]) -> Call {
        Call { arguments: arguments.to_vec(), ..Call::new(call, None) }
    }

    #[test]
    fn lists_are_spelled_out_and_a_bad_address_is_only_shown() {
        let (global, event) = ([64_usize, 2], 0xe0_usize);
        let (global, event) = (global.as_ptr().into(), (&raw const event).into());
        let [queue, kernel, null, bad] = [0xa0, 0xb0, 0, 8].map(Address);
        let launch = [queue, kernel, Number(2), null, global, bad, Number(0), null, event];
        let launch = traced("clEnqueueNDRangeKernel", &launch);
        let start = "clEnqueueNDRangeKernel(command_queue=0xa0, kernel=0xb0, work_dim=2, global_work_offset=NULL, \
                     global_work_size=[64, 2], local_work_size=0x8, num_events_in_wait_list=0, event_wait_list=NULL, event=0x";
        assert!(launch.call_text().starts_with(start), "{}", launch.call_text());
        assert_eq!(launch.result_text(Some(Number(0))), "CL_SUCCESS, event=0xe0");
        assert_eq!(launch.result_text(Some(Number(-54))), "CL_INVALID_WORK_GROUP_SIZE");
    }

    #[test]
    fn a_creation_shows_its_code_and_what_it_returned() {
        let code = opencl_sys::CL_INVALID_KERNEL_NAME;
        let create =
            traced("clCreateKernel", &[Address(16), c"a\x1b".as_ptr().into(), (&raw const code).into()]);
        assert!(create.call_text().contains(r#"kernel_name="a\u{1b}", errcode_ret=0x"#));
        assert_eq!(create.result_text(Some(Address(0))), "CL_INVALID_KERNEL_NAME, NULL");
    }
}
