//! Each step as C, with variables in the place of handles and addresses.

use super::contents::Contents;
use super::steps::{Action, Call, Scope, Step};
use crate::cl::journal::{Bytes, Entry, Passed, Place};
use crate::cl::{WORD, code_name, parameters_of};
use crate::formats::c_program::literal;
use opencl_sys::{CL_EVENT_COMMAND_EXECUTION_STATUS, CL_SUCCESS};
use std::collections::{BTreeSet, HashMap};
use std::hash::Hasher;

/// Longer memory is shown by its digest, and never taken for handles.
const MAX_SHOWN: usize = 512;
/// The room for a program's binary, whose size is another on each driver.
const BINARY_ROOM: usize = 64 << 20;
/// In the order in which they are tried.
const ANYWHERE: [Place; 3] = [Place::Host, Place::Shared, Place::Mapping];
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
    /// Whether it says only that a call worked, which the program requires anyway.
    pub is_required: bool,
}

#[derive(Default)]
pub(super) struct Statement {
    pub lines: Vec<String>,
    /// The condition that the call has worked as it did, without which the program stops.
    pub requirement: Option<String>,
    pub sights: Vec<Sight>,
    /// What the test saw here that no condition can hold.
    pub unseen: Option<&'static str>,
    /// The steps whose variables it uses.
    pub uses: BTreeSet<usize>,
    /// The step that made what it changes.
    pub changes: Option<usize>,
    /// The steps that made the objects whose contents it may change, and the commands that it waits for.
    pub writes: BTreeSet<usize>,
    /// Why it cannot be written.
    pub obstacle: Option<String>,
}

struct Region {
    place: Place,
    address: usize,
    size: usize,
    name: String,
    step: usize,
    /// After an unmap or a free, other memory may have its addresses.
    is_live: bool,
}

/// Bytes that the program must take from a variable, since a copy of them would not do.
struct Original {
    bytes: Vec<u8>,
    pointer: String,
    /// Of a binary, which has another size on each driver.
    size: Option<String>,
    step: usize,
}

#[derive(Default)]
struct Writer {
    /// The name of each, and the step that made it.
    handles: HashMap<usize, (String, Option<usize>)>,
    regions: Vec<Region>,
    /// The steps that made fenced memory.
    fenced: BTreeSet<usize>,
    originals: Vec<Original>,
    contents: Contents,
    /// The invalid calls that were accepted in sub-cases that have ended, and all that rests on them.
    strays: BTreeSet<usize>,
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
            Action::Other(Entry::Wait) => writer.wait(&steps[at + 1..]),
            Action::Other(entry) => writer.other(entry),
        }
        writer.set_aside_if_stray(step);
        std::mem::take(&mut writer.statement)
    };
    let all = steps.iter().enumerate().map(&mut write).collect();
    let sight = |&(step, count, status): &(usize, usize, Option<i32>)| {
        let (words, condition) = status
            .map(|status| {
                (format!(", last with {status}"), format!(" && now(&calls_{step}.status) == {status}"))
            })
            .unwrap_or_default();
        (
            step,
            Sight {
                what: format!("a callback has run {count} times{words}"),
                condition: format!("now(&calls_{step}.count) == {count}{condition}"),
                memory: None,
                is_required: false,
            },
        )
    };
    let mut sights = Vec::from_iter(writer.callbacks.values().map(sight));
    sights.sort_by_key(|(step, _)| *step);
    (all, sights)
}

fn uniform(bytes: &[u8]) -> Option<u8> {
    bytes.first().copied().filter(|first| bytes.iter().all(|byte| byte == first))
}

fn number(number: u64) -> String {
    if number < 1 << 16 { number.to_string() } else { format!("{number:#x}") }
}

fn code(status: i32) -> String {
    Some(code_name(status))
        .filter(|name| name.starts_with("CL_") && status > -73)
        .unwrap_or(status.to_string())
}

/// The function in `helpers.c` that has the type of this call's callback.
fn callback(call: &str) -> &'static str {
    match call {
        "clSetEventCallback" => "on_event",
        "clSetMemObjectDestructorCallback" => "on_memory",
        "clSetContextDestructorCallback" => "on_context",
        "clCreateContext" | "clCreateContextFromType" => "on_error",
        "clEnqueueSVMFree" => "on_free",
        "clEnqueueNativeKernel" => "native_kernel",
        _ => "on_program",
    }
}

/// Whether a call needs one of the test's own functions, or places in its arguments. One that is refused runs none.
fn runs_code_of_the_test(call: &Call<'_>) -> bool {
    let has_function =
        ["user_func", "pfn_free_func"].iter().any(|name| call.argument(name) == Some(&Passed::Callback));
    (has_function && call.has_succeeded()) || !call.list("args_mem_loc").is_empty()
}

impl Writer {
    /// A good driver would refuse such a step, and the failure is in another sub-case.
    fn set_aside_if_stray(&mut self, step: &Step<'_>) {
        let is_invalid =
            matches!(&step.action, Action::Call(call) if call.is_invalid && call.has_succeeded());
        if step.scope == Scope::Past && (is_invalid || !self.statement.uses.is_disjoint(&self.strays)) {
            self.strays.insert(self.step);
            (self.statement.changes, self.statement.writes) = (None, BTreeSet::new());
        }
    }

    fn name(&mut self, kind: &str) -> String {
        format!("{kind}_{}", self.names.entry(kind.to_owned()).and_modify(|count| *count += 1).or_insert(1))
    }

    fn define(&mut self, handle: usize, name: String) {
        self.handles.insert(handle, (name, Some(self.step)));
    }

    fn in_region(&mut self, address: usize, places: &[Place]) -> Option<String> {
        places.iter().find_map(|&place| self.pointer(address, place, true))
    }

    /// Where the host loads or stores. Its own memory may serve as shared memory.
    fn reached(&mut self, place: Place, address: usize) -> Option<String> {
        let own = self.pointer(address, place, true);
        own.or_else(|| self.pointer(address, Place::Host, true).filter(|_| place == Place::Shared))
    }

    fn pointer(&mut self, address: usize, place: Place, is_live: bool) -> Option<String> {
        let holds = |own: &&Region| (own.address..=own.address.saturating_add(own.size)).contains(&address);
        let region =
            self.regions.iter().filter(holds).rfind(|own| (own.place, own.is_live) == (place, is_live))?;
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
            return self.in_region(address, &ANYWHERE);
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
        self.statement.sights.push(Sight {
            what,
            condition,
            memory: Some((pointer, bytes.to_vec())),
            is_required: false,
        });
    }

    fn note(&mut self, what: String, condition: String) {
        self.statement.sights.push(Sight { what, condition, memory: None, is_required: false });
    }

    /// Notes whether a call has worked. If it has, the program goes on only where it does.
    fn note_outcome(&mut self, what: String, condition: String, is_required: bool) {
        if is_required {
            self.statement.requirement.get_or_insert(condition.clone());
        }
        self.statement.sights.push(Sight { what, condition, memory: None, is_required });
    }

    /// The test polls an event if that is what it does next, and otherwise looks at its callbacks.
    fn wait(&mut self, rest: &[Step<'_>]) {
        let next = rest.iter().find(|step| !matches!(step.action, Action::Other(Entry::Called { .. })));
        let event = match next.map(|step| &step.action) {
            Some(Action::Call(call))
                if call.number("param_name") == Some(CL_EVENT_COMMAND_EXECUTION_STATUS.into()) =>
            {
                call.address("event").and_then(|event| self.known(event))
            }
            _ => None,
        };
        self.statement
            .lines
            .push(event.map_or("await_callbacks();".into(), |event| format!("await_event({event});")));
    }

    fn store(&mut self, place: Place, address: usize, bytes: Option<&[u8]>) {
        let pointer = self.reached(place, address);
        self.statement.changes = self.statement.uses.first().copied();
        self.statement.writes.extend(self.statement.changes.map(|region| self.contents.owner(region)));
        match (pointer, bytes) {
            (_, Some([])) => {}
            (Some(pointer), Some(bytes)) => {
                let line = format!("memcpy({pointer}, {}, {});", self.memory(bytes), bytes.len());
                self.statement.lines.push(line);
                if let Some(step) = self.statement.changes.filter(|step| self.fenced.contains(step)) {
                    self.originals.push(Original { bytes: bytes.to_vec(), pointer, size: None, step });
                }
            }
            _ => {
                self.statement.obstacle = Some("what the host stores is too much, or cannot be noted".into())
            }
        }
    }

    /// One of a list of sources or binaries. `None` for a driver's binary that the test has changed.
    fn string(&mut self, bytes: &[u8], has_length: bool) -> Option<String> {
        if let Some(own) = self.originals.iter().rfind(|own| own.bytes == bytes) {
            self.statement.uses.insert(own.step);
            return Some(format!("(void *)({})", own.pointer));
        }
        let is_like = |own: &Original| {
            own.size.is_some() && (own.bytes.len() == bytes.len() || own.bytes.starts_with(bytes))
        };
        (!has_length || !self.originals.iter().any(is_like)).then(|| literal(bytes))
    }

    fn length_of_binary(&mut self, length: usize) -> Option<String> {
        let own = self.originals.iter().rfind(|own| own.size.is_some() && own.bytes.len() == length)?;
        self.statement.uses.insert(own.step);
        own.size.clone()
    }

    fn other(&mut self, entry: &Entry) {
        match *entry {
            Entry::Opened { platform, device } => self.handles.extend(
                [(platform, "platform"), (device, "device")].map(|(own, name)| (own, (name.into(), None))),
            ),
            Entry::Allocated { address, size, byte, is_fenced } => {
                let (name, function) = (self.name("host"), if is_fenced { "fenced" } else { "filled" });
                self.statement.lines.push(format!("unsigned char *{name} = {function}({byte:#x}, {size});"));
                self.fenced.extend(is_fenced.then_some(self.step));
                let (place, size) = (Place::Host, size.saturating_sub(1));
                self.regions.push(Region { place, address, size, name, step: self.step, is_live: true });
            }
            Entry::Freed { address } => self.end_region(Place::Host, address),
            Entry::Stored { place, address, ref bytes } => {
                self.store(place, address, bytes.as_ref().map(|bytes| &bytes.0[..]))
            }
            Entry::Loaded { place, address, ref bytes, is_cut } => {
                let pointer = self.reached(place, address);
                let is_lost = is_cut || (pointer.is_none() && !bytes.0.is_empty());
                self.statement.unseen = is_lost.then_some("memory that was not noted");
                if let Some(pointer) = pointer {
                    self.see(format!("the {} bytes at {pointer}", bytes.0.len()), pointer, &bytes.0);
                }
            }
            Entry::Binary { program, index, ref bytes } => {
                let (name, program) = (self.name("binary"), self.known(program));
                self.statement.obstacle = program.is_none().then(|| "a binary's program is unknown".into());
                self.statement
                    .lines
                    .extend(program.map(|own| format!("struct binary {name} = binary_of({own}, {index});")));
                let (pointer, size) = (format!("{name}.bytes"), Some(format!("{name}.size")));
                self.originals.push(Original { bytes: bytes.0.clone(), pointer, size, step: self.step });
            }
            Entry::Callback { data } => {
                self.statement.lines.push(format!("static struct calls calls_{};", self.step));
                self.statement.lines.push("add(&callbacks_due, 1);".into());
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
            // A test may unmap or free twice.
            &Passed::Address(address) if parameter == "mapped_ptr" => {
                let mapped = [true, false]
                    .into_iter()
                    .find_map(|is_live| self.pointer(address, Place::Mapping, is_live));
                mapped.or_else(|| self.known(address)).unwrap_or("filled(0, 64)".into())
            }
            &Passed::Address(address) => {
                let known = self.known(address).or_else(|| self.pointer(address, Place::Shared, false))?;
                // Only the platform and the device have types of their own, and a test may pass them as anything.
                let is_typed = matches!(self.handles.get(&address), Some((_, None)));
                if is_typed && known != parameter { format!("(void *){known}") } else { known }
            }
            Passed::Callback => callback(call.name).into(),
            Passed::Sizes(sizes) if call.name == "clCreateProgramWithBinary" => {
                let each =
                    sizes.iter().map(|&size| self.length_of_binary(size).unwrap_or(number(size as u64)));
                format!("(size_t[]){{{}}}", Vec::from_iter(each).join(", "))
            }
            Passed::Text(text) => literal(&text.0),
            Passed::Sizes(sizes) => format!(
                "(size_t[]){{{}}}",
                Vec::from_iter(sizes.iter().map(|&size| number(size as u64))).join(", ")
            ),
            Passed::Words(words) => self.words(words),
            Passed::Bytes(bytes) => self.memory(&bytes.0),
            Passed::Strings(strings) => {
                let has_length = |at| matches!(call.argument("lengths"), Some(Passed::Sizes(all)) if all.get(at) > Some(&0));
                let string = |(at, string): (usize, &Option<Bytes>)| match string {
                    Some(Bytes(bytes)) => self.string(bytes, parameter == "binaries" && has_length(at)),
                    None => Some("NULL".into()),
                };
                let each = strings.iter().enumerate().map(string).collect::<Option<Vec<_>>>()?;
                format!("(void *)(const char *[]){{{}}}", each.join(", "))
            }
            Passed::Output(_) if parameter == "errcode_ret" => "unset_status()".into(),
            Passed::Output(bytes) if parameter == "param_value" && call.asks_for_binaries() => {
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
                let room = self.memory(&bytes.0);
                declared(self, parameter.trim_start_matches("param_"), room)
            }
            Passed::Memory(address, bytes) => match self.in_region(*address, &ANYWHERE) {
                Some(pointer) => pointer,
                None => {
                    let memory = self.memory(&bytes.as_ref()?.0);
                    declared(self, "bytes", memory)
                }
            },
            Passed::Lost => return None,
        })
    }

    fn end_region(&mut self, place: Place, address: usize) {
        let is_it = |own: &&mut Region| own.is_live && (own.place, own.address) == (place, address);
        if let Some(region) = self.regions.iter_mut().rfind(is_it) {
            region.is_live = false;
            self.statement.changes = Some(region.step).filter(|_| place == Place::Mapping);
            self.originals.retain(|own| own.step != region.step);
        }
    }

    /// Notes what a call has changed, even if it cannot be written. `uses` has the steps in each of its parameters.
    fn follow(&mut self, call: &Call<'_>, uses: &HashMap<&str, BTreeSet<usize>>) {
        let subject = call.arguments.first().and_then(|(_, passed)| {
            if let Passed::Address(own) = passed { self.handles.get(own)?.1 } else { None }
        });
        self.statement.changes = subject.filter(|_| {
            ["clBuild", "clCompile", "clSet", "clRetain", "clRelease"]
                .iter()
                .any(|start| call.name.starts_with(start))
        });
        if !call.has_succeeded() {
            return;
        }
        self.statement.writes =
            self.contents.follow(self.step, call, |name| uses.get(name).cloned().unwrap_or_default());
        let (place, ended) = match call.name {
            "clEnqueueUnmapMemObject" => (Place::Mapping, Vec::from_iter(call.address("mapped_ptr"))),
            "clSVMFree" => (Place::Shared, Vec::from_iter(call.address("svm_pointer"))),
            "clEnqueueSVMFree" => (Place::Shared, call.list("svm_pointers").to_vec()),
            _ => return,
        };
        ended.into_iter().for_each(|address| self.end_region(place, address));
    }

    fn call(&mut self, call: &Call<'_>) {
        let Call { name, status, made, .. } = *call;
        let (mut arguments, mut uses) = (Vec::new(), HashMap::new());
        for (parameter, passed) in call.arguments {
            arguments.push(self.argument(call, parameter, passed).ok_or(parameter));
            uses.insert(parameter.as_str(), std::mem::take(&mut self.statement.uses));
        }
        self.statement.uses.extend(uses.values().flatten());
        self.follow(call, &uses);
        let arguments = match arguments.into_iter().collect::<Result<Vec<_>, _>>() {
            _ if runs_code_of_the_test(call) => Err(format!("{name} runs a function of the test's own")),
            _ if !call.is_from_main_thread => Err("its calls come from several threads".into()),
            _ if (parameters_of(name).is_none() && !UNTABLED.contains(&name))
                || name.contains("Suggested") =>
            {
                Err(format!(
                    "{name} is an extension's or a new function, which C programs cannot have; --trace shows the calls"
                ))
            }
            arguments => {
                arguments.map_err(|parameter| format!("the {parameter} of {name} cannot be written"))
            }
        };
        let Ok(arguments) = arguments.map_err(|cause| self.statement.obstacle = Some(cause)) else { return };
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
            let (what, condition) =
                (format!("{what} gives {}", code_name(status)), format!("status == {}", code(status)));
            self.note_outcome(what, condition, status == CL_SUCCESS && !call.is_query());
        }
        if let (Some(result), Some(made)) = (result, made) {
            self.note_outcome(
                format!("{name} returns {}", if made == 0 { "NULL" } else { "something" }),
                format!("{result} {} NULL", if made == 0 { "==" } else { "!=" }),
                made != 0 && call.has_succeeded() && !call.is_query(),
            );
            let place = match kind {
                Some("mapped") => Some(Place::Mapping),
                Some("shared") => Some(Place::Shared),
                _ => None,
            };
            match place {
                _ if made == 0 => {}
                Some(place) => {
                    self.lent_memory(&result, made);
                    self.regions.push(Region {
                        place,
                        address: made,
                        size: call.number("size").unwrap_or(0) as usize,
                        name: result,
                        step: self.step,
                        is_live: true,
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
            ("errcode_ret", _) => {}
            // A refused call that leaves its room alone gives no time and no binary.
            ("device_timestamp" | "host_timestamp", _) if call.has_succeeded() => {
                self.statement.unseen = Some("a time")
            }
            ("param_value", _) if call.name == "clGetEventProfilingInfo" && call.has_succeeded() => {
                self.statement.unseen = Some("a time")
            }
            ("param_value", _) if call.asks_for_binaries() => {
                self.statement.unseen = call.has_succeeded().then_some("a binary")
            }
            // The host looks at its own memory when it is ready to.
            (_, &Passed::Memory(address, _)) if self.in_region(address, &ANYWHERE).is_some() => {}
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
