//! Each step as C, with variables in the place of handles and addresses.

use super::steps::{Action, Call, Step};
use crate::cl::journal::{Bytes, Entry, Passed, Place};
use crate::cl::{WORD, code_name, parameters_of};
use crate::formats::c_program::quoted;
use opencl_sys::{CL_PROGRAM_BINARIES, CL_SUCCESS};
use std::collections::{BTreeSet, HashMap};
use std::hash::Hasher;

/// Longer memory is shown by its digest, and never taken for handles.
const MAX_SHOWN: usize = 512;
/// The room for a program's binary, whose size is another on each driver.
const BINARY_ROOM: usize = 64 << 20;
/// The entry points that every loader has, beside those of the table.
const UNTABLED: [&str; 4] =
    ["clSVMAlloc", "clSVMFree", "clSetCommandQueueProperty", "clGetExtensionFunctionAddressForPlatform"];

/// Something that the test saw, as a condition in C.
#[derive(Clone)]
pub(super) struct Sight {
    pub what: String,
    pub condition: String,
    /// Where it is memory: the pointer to that, and its bytes.
    pub memory: Option<(String, Vec<u8>)>,
}

#[derive(Default)]
pub(super) struct Statement {
    pub lines: Vec<String>,
    /// What stops the program where the call does not do what it did.
    pub requirement: Option<String>,
    pub sights: Vec<Sight>,
    /// The steps whose variables it uses.
    pub uses: BTreeSet<usize>,
    /// The step that made what it changes.
    pub changes: Option<usize>,
    /// Why it cannot be written.
    pub obstacle: Option<String>,
}

struct Region {
    place: Place,
    address: usize,
    size: usize,
    name: String,
    step: usize,
}

#[derive(Default)]
struct Writer {
    /// The name of each, and the step that made it.
    handles: HashMap<usize, (String, Option<usize>)>,
    regions: Vec<Region>,
    /// For the `user_data` of each callback, its step, how often it has run, and its last status.
    callbacks: HashMap<usize, (usize, usize, Option<i32>)>,
    names: HashMap<String, usize>,
    step: usize,
    statement: Statement,
}

/// With a last one, for what the test has seen of its callbacks.
pub(super) fn statements(steps: &[Step<'_>]) -> (Vec<Statement>, Vec<(usize, Sight)>) {
    let mut writer = Writer::default();
    let mut write = |(at, step): (usize, &Step<'_>)| {
        writer.step = at;
        match &step.action {
            Action::Call(call) => writer.call(call),
            Action::Other(entry) => writer.other(entry),
        }
        std::mem::take(&mut writer.statement)
    };
    let all = steps.iter().enumerate().map(&mut write).collect();
    let sight = |&(step, count, status): &(usize, usize, Option<i32>)| {
        let (words, condition) = status
            .map(|status| (format!(", last with {status}"), format!(" && calls_{step}.status == {status}")))
            .unwrap_or_default();
        (
            step,
            Sight {
                what: format!("a callback has run {count} times{words}"),
                condition: format!("calls_{step}.count == {count}{condition}"),
                memory: None,
            },
        )
    };
    let mut sights = Vec::from_iter(writer.callbacks.values().map(sight));
    sights.sort_by_key(|(step, _)| *step);
    (all, sights)
}

/// A string constant, in lines.
fn literal(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').flat_map(|line| line.chunks(100));
    if bytes.is_empty() { quoted("") } else { Vec::from_iter(lines.map(quoted)).join("\n        ") }
}

fn uniform(bytes: &[u8]) -> Option<u8> {
    bytes.first().copied().filter(|first| bytes.iter().all(|byte| byte == first))
}

fn number(number: u64) -> String {
    if number < 1 << 16 { number.to_string() } else { format!("{number:#x}") }
}

pub(super) fn code(status: i32) -> String {
    Some(code_name(status))
        .filter(|name| name.starts_with("CL_") && status > -73)
        .unwrap_or(status.to_string())
}

impl Writer {
    fn name(&mut self, kind: &str) -> String {
        format!("{kind}_{}", self.names.entry(kind.to_owned()).and_modify(|count| *count += 1).or_insert(1))
    }

    fn define(&mut self, handle: usize, name: String) {
        self.handles.insert(handle, (name, Some(self.step)));
    }

    fn in_region(&mut self, address: usize, places: &[Place]) -> Option<String> {
        let holds = |place| {
            self.regions
                .iter()
                .rfind(|own| own.place == place && (own.address..=own.address + own.size).contains(&address))
        };
        let region = places.iter().copied().find_map(holds)?;
        self.statement.uses.insert(region.step);
        Some(if address == region.address {
            region.name.clone()
        } else {
            format!("{} + {}", region.name, address - region.address)
        })
    }

    /// A handle or a pointer that the program has too.
    fn known(&mut self, address: usize) -> Option<String> {
        let Some((name, step)) = self.handles.get(&address) else {
            return self.in_region(address, &[Place::Host, Place::Shared, Place::Mapping]);
        };
        self.statement.uses.extend(step);
        Some(name.clone())
    }

    fn words(&mut self, words: &[usize]) -> String {
        let word = |&word: &usize| {
            self.known(word).map_or_else(|| number(word as u64), |known| format!("(uintptr_t)({known})"))
        };
        format!("(void *)(uintptr_t[]){{{}}}", Vec::from_iter(words.iter().map(word)).join(", "))
    }

    /// The bytes as words, if some of them are handles or pointers.
    fn with_handles(&mut self, bytes: &[u8]) -> Option<String> {
        let is_short = bytes.len() <= MAX_SHOWN && bytes.len().is_multiple_of(WORD);
        let words = Vec::from_iter(
            is_short.then_some(bytes)?.chunks(WORD).map(bytemuck::pod_read_unaligned::<usize>),
        );
        words.iter().any(|&word| self.known(word).is_some()).then(|| self.words(&words))
    }

    /// A pointer to new memory with these bytes.
    fn memory(&mut self, bytes: &[u8]) -> String {
        match (uniform(bytes), self.with_handles(bytes)) {
            (_, Some(words)) => words,
            (Some(byte), _) => format!("(void *)filled({byte:#x}, {})", bytes.len()),
            _ if matches!(bytes.len(), 4 | 8 | 16 | 72) => {
                let words =
                    bytes.chunks(4).map(|word| number(bytemuck::pod_read_unaligned::<u32>(word).into()));
                format!(
                    "(void *)copy_of((cl_uint[]){{{}}}, {})",
                    Vec::from_iter(words).join(", "),
                    bytes.len()
                )
            }
            _ => format!("(void *)copy_of({}, {})", literal(bytes), bytes.len()),
        }
    }

    fn see(&mut self, what: String, pointer: String, bytes: &[u8]) {
        let condition = match self.with_handles(bytes) {
            Some(words) => format!("!memcmp({pointer}, {words}, {})", bytes.len()),
            None if bytes.len() <= MAX_SHOWN && uniform(bytes).is_none() => {
                format!("!memcmp({pointer}, {}, {})", literal(bytes), bytes.len())
            }
            None => {
                let mut hasher = fnv::FnvHasher::default();
                hasher.write(bytes);
                format!("digest({pointer}, {}) == {:#x}", bytes.len(), hasher.finish())
            }
        };
        self.statement.sights.push(Sight { what, condition, memory: Some((pointer, bytes.to_vec())) });
    }

    fn note(&mut self, what: String, condition: String) {
        self.statement.sights.push(Sight { what, condition, memory: None });
    }

    fn other(&mut self, entry: &Entry) {
        match *entry {
            Entry::Opened { platform, device } => self.handles.extend(
                [(platform, "platform"), (device, "device")].map(|(own, name)| (own, (name.into(), None))),
            ),
            Entry::Allocated { address, size, byte } => {
                let name = self.name("host");
                self.statement.lines.push(format!("unsigned char *{name} = filled({byte:#x}, {size});"));
                self.regions.push(Region {
                    place: Place::Host,
                    address,
                    size: size - 1,
                    name,
                    step: self.step,
                });
            }
            Entry::Freed { address } => {
                self.regions.retain(|region| region.place != Place::Host || region.address != address)
            }
            Entry::Stored { place, address, ref bytes } => {
                let Some(pointer) = self.in_region(address, &[place]) else { return };
                self.statement.changes = self.statement.uses.first().copied();
                match bytes {
                    Some(Bytes(bytes)) => {
                        let line = format!("memcpy({pointer}, {}, {});", self.memory(bytes), bytes.len());
                        self.statement.lines.extend((!bytes.is_empty()).then_some(line));
                    }
                    None => self.statement.obstacle = Some("it uses too much memory".into()),
                }
            }
            Entry::Loaded { place, address, ref bytes } => {
                if let Some(pointer) = self.in_region(address, &[place]) {
                    self.see(format!("the {} bytes at {pointer}", bytes.0.len()), pointer, &bytes.0);
                }
            }
            Entry::Callback { data } => {
                self.statement.lines.push(format!("static struct calls calls_{};", self.step));
                self.callbacks.insert(data, (self.step, 0, None));
            }
            Entry::Called { data, status } => {
                _ = self.callbacks.entry(data).and_modify(|own| (own.1, own.2) = (own.1 + 1, status))
            }
            Entry::Pause => self.statement.lines.push("give_time();".into()),
            _ => {}
        }
    }

    /// Declares what it needs. `None` where it cannot be written.
    fn argument(&mut self, call: &Call<'_>, parameter: &str, passed: &Passed) -> Option<String> {
        let declared = |writer: &mut Self, kind: &str, value: String| {
            let name = writer.name(kind);
            writer.statement.lines.push(format!("void *{name} = {value};"));
            name
        };
        Some(match passed {
            // The headers may lack the names of vendors and of extensions.
            Passed::Number(own, Some(name))
                if ["_KHR", "_NV", "_INTEL", "_AMD", "_EXT", "_ARM", "HALF_FP"]
                    .iter()
                    .any(|end| name.contains(end)) =>
            {
                format!("{own:#x} /* {name} */")
            }
            Passed::Number(own, name) => name.clone().unwrap_or_else(|| number(*own)),
            Passed::Negative(own) => own.to_string(),
            Passed::Address(0) => "NULL".into(),
            Passed::Address(data) if parameter == "user_data" => match self.callbacks.get(data) {
                Some(&(step, ..)) => {
                    self.statement.uses.insert(step);
                    format!("&calls_{step}")
                }
                None => "filled(0, 64)".into(),
            },
            &Passed::Address(address) if parameter == "mapped_ptr" => format!(
                "(void *)({})",
                self.in_region(address, &[Place::Mapping])
                    .or_else(|| self.known(address))
                    .unwrap_or("filled(0, 64)".into())
            ),
            &Passed::Address(address) => match self.known(address)? {
                known if self.handles.contains_key(&address) && !known.starts_with(['p', 'd']) => known,
                known if ["platform", "device"].contains(&parameter) && known == parameter => known,
                known => format!("(void *)({known})"),
            },
            Passed::Callback => match call.name {
                "clSetEventCallback" => "(void *)on_event".into(),
                "clCreateContext"
                | "clCreateContextFromType"
                | "clEnqueueSVMFree"
                | "clEnqueueNativeKernel" => "(void *)on_anything".into(),
                _ => "(void *)on_object".into(),
            },
            Passed::Text(text) => literal(&text.0),
            Passed::Sizes(sizes) => format!(
                "(size_t[]){{{}}}",
                Vec::from_iter(sizes.iter().map(|&size| number(size as u64))).join(", ")
            ),
            Passed::Words(words) => self.words(words),
            Passed::Bytes(bytes) => self.memory(&bytes.0),
            Passed::Strings(strings) => {
                let each = strings
                    .iter()
                    .map(|string| string.as_ref().map_or("NULL".into(), |string| literal(&string.0)));
                format!("(void *)(const char *[]){{{}}}", Vec::from_iter(each).join(", "))
            }
            Passed::Output(_) if parameter == "errcode_ret" => "unset_status()".into(),
            Passed::Output(bytes)
                if parameter == "param_value"
                    && call.number("param_name") == Some(CL_PROGRAM_BINARIES.into()) =>
            {
                let pointers = bytes
                    .0
                    .chunks(WORD)
                    .take((call.number("param_value_size")? as usize).div_ceil(WORD).max(1));
                let room = |pointer: &[u8]| {
                    if uniform(pointer) == Some(0) {
                        "NULL".into()
                    } else {
                        format!("allocate({BINARY_ROOM})")
                    }
                };
                declared(
                    self,
                    "binaries",
                    format!("(void *[]){{{}}}", Vec::from_iter(pointers.map(room)).join(", ")),
                )
            }
            Passed::Output(bytes) => {
                let room = format!("filled({:#x}, {})", bytes.0.first().unwrap_or(&0), bytes.0.len());
                declared(self, parameter.trim_start_matches("param_"), room)
            }
            Passed::Memory(address, bytes) => {
                match self.in_region(*address, &[Place::Host, Place::Shared, Place::Mapping]) {
                    Some(pointer) => pointer,
                    None => {
                        let memory = self.memory(&bytes.as_ref()?.0);
                        declared(self, "bytes", memory)
                    }
                }
            }
            Passed::Lost => return None,
        })
    }

    fn call(&mut self, call: &Call<'_>) {
        let Call { name, status, made, .. } = *call;
        let arguments = call
            .arguments
            .iter()
            .map(|(parameter, passed)| self.argument(call, parameter, passed).ok_or(parameter));
        let arguments = match arguments.collect::<Result<Vec<_>, _>>() {
            _ if !call.is_from_main_thread => Err("its calls come from several threads".into()),
            _ if (parameters_of(name).is_none() && !UNTABLED.contains(&name))
                || name.contains("Suggested") =>
            {
                Err(format!("{name} is not in every loader"))
            }
            arguments => {
                arguments.map_err(|parameter| format!("the {parameter} of {name} cannot be written"))
            }
        };
        let Ok(arguments) = arguments.map_err(|cause| self.statement.obstacle = Some(cause)) else { return };
        let subject = call.arguments.first().and_then(|(_, passed)| {
            if let Passed::Address(own) = passed { self.handles.get(own)?.1 } else { None }
        });
        self.statement.changes = subject.filter(|_| {
            ["clBuild", "clCompile", "clSet", "clRetain", "clRelease"]
                .iter()
                .any(|start| name.starts_with(start))
        });

        let (text, what) = (
            format!("{name}({})", arguments.join(", ")),
            call.asked().map_or(name.to_owned(), |asked| format!("{name} of {asked}")),
        );
        let kinds = [
            ("Queue", "queue"),
            ("Context", "context"),
            ("Program", "program"),
            ("Kernel", "kernel"),
            ("Event", "event"),
            ("Sampler", "sampler"),
        ];
        let kind = match name {
            "clEnqueueMapBuffer" | "clEnqueueMapImage" => Some("mapped"),
            "clSVMAlloc" => Some("shared"),
            "clGetExtensionFunctionAddressForPlatform" => Some("function"),
            "clCreateKernelsInProgram" | "clCreateSubDevices" => None,
            _ if ["clCreate", "clLink", "clClone"].iter().any(|start| name.starts_with(start)) => {
                Some(kinds.iter().find(|(word, _)| name.contains(word)).map_or("memory", |(_, kind)| kind))
            }
            _ => None,
        };
        let result = kind.map(|kind| self.name(kind));
        self.statement.lines.push(match (&result, kind) {
            (Some(result), Some("mapped" | "shared")) => format!("unsigned char *{result} = {text};"),
            (Some(result), _) => format!("void *{result} = {text};"),
            _ if name == "clSVMFree" => format!("{text};"),
            _ => format!("status = {text};"),
        });
        if let Some(status) = status {
            self.note(format!("{what} gives {}", code_name(status)), format!("status == {}", code(status)));
            self.statement.requirement = (status == CL_SUCCESS && !call.is_query())
                .then(|| format!("require(status == CL_SUCCESS, \"{name}\");"));
        }
        if let (Some(result), Some(made)) = (result, made) {
            self.note(
                format!("{name} returns {}", if made == 0 { "NULL" } else { "something" }),
                format!("{result} {} NULL", if made == 0 { "==" } else { "!=" }),
            );
            let place = match kind {
                Some("mapped") => Some(Place::Mapping),
                Some("shared") => Some(Place::Shared),
                _ => None,
            };
            match place {
                _ if made == 0 => {}
                Some(place) => {
                    self.statement
                        .requirement
                        .get_or_insert(format!("require({result} != NULL, \"{name}\");"));
                    self.lent_memory(&result, made);
                    self.regions.push(Region {
                        place,
                        address: made,
                        size: call.number("size").unwrap_or(0) as usize,
                        name: result,
                        step: self.step,
                    });
                }
                None => self.define(made, result),
            }
        }
        for (at, Bytes(bytes)) in call.outputs {
            self.output(call, &what, &call.arguments[*at], &arguments[*at], bytes);
        }
    }

    /// Notes where a mapping lies in the host's own memory, or that it lies in none of that.
    fn lent_memory(&mut self, mapped: &str, address: usize) {
        if let Some(pointer) = self.in_region(address, &[Place::Host]) {
            self.note(format!("the mapping is at {pointer}"), format!("{mapped} == {pointer}"));
        }
    }

    fn output(
        &mut self,
        call: &Call<'_>,
        what: &str,
        (parameter, passed): &(String, Passed),
        pointer: &str,
        bytes: &[u8],
    ) {
        match (parameter.as_str(), passed) {
            ("errcode_ret" | "device_timestamp" | "host_timestamp", _) => {}
            ("param_value", _)
                if call.name == "clGetEventProfilingInfo" || pointer.starts_with("binaries") => {}
            // The host looks at its own memory when it is ready to.
            (_, Passed::Memory(..)) if !pointer.starts_with("bytes") => {}
            (
                "event" | "devices" | "out_devices" | "platforms" | "kernels",
                Passed::Output(Bytes(before)),
            ) => {
                for (at, (word, before)) in bytes.chunks(WORD).zip(before.chunks(WORD)).enumerate() {
                    let (handle, own) =
                        (bytemuck::pod_read_unaligned::<usize>(word), format!("((void **){pointer})[{at}]"));
                    if word == before || handle == 0 {
                        continue;
                    } else if parameter == "event" && call.status != Some(CL_SUCCESS) {
                        self.note(format!("{what} gives an event"), format!("{own} != NULL"));
                    }
                    // The chosen device stands for itself in any list.
                    if self.handles.get(&handle).is_none_or(|(_, step)| step.is_some()) {
                        self.define(handle, own);
                    }
                }
            }
            _ => self.see(format!("the {parameter} of {what}"), pointer.to_owned(), bytes),
        }
    }
}
