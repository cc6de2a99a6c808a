//! All that the recorder has sent so far, and the tests that are made of it.

use super::RecordOptions;
use super::launch::{Layout, case_of};
use super::program::{Program, Stored};
use super::store::{Full, Store};
use super::typing::{allow_rounding, retype};
use crate::cl::code_name;
use crate::engine::model::{Case, KernelTest, origin};
use crate::engine::object::{Contents, MAX_BYTES, ObjectKind};
use crate::engine::values::Values;
use crate::formats::write_yaml;
use crate::{Error, Need, printable};
use clproof_recorder::message::{Answer, Choice, Code, Launch, Message, Moment};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use twox_hash::XxHash3_128;
use wildmatch::WildMatch;

pub(super) const MAX_LAUNCHES: usize = 10_000;

/// The number of a process, and that of one of its launches or builds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Number(usize, u64);

impl Number {
    /// Such as `launch-000007`, so that names sort in the application's order.
    pub fn stem(self, what: &str) -> String {
        let process = if self.0 > 1 { format!("process-{:03}-", self.0) } else { String::new() };
        format!("{process}{what}-{:06}", self.1)
    }
}

/// One process of the application.
pub(super) struct Process {
    number: usize,
    /// By handle, with the number of its build.
    programs: HashMap<usize, (u64, Arc<Program>)>,
    builds: u64,
}

impl Process {
    pub fn new(number: usize) -> Self {
        Self { number, programs: HashMap::new(), builds: 0 }
    }

    fn define(&mut self, handle: usize, program: Arc<Program>) -> Number {
        self.builds += 1;
        self.programs.insert(handle, (self.builds, program));
        Number(self.number, self.builds)
    }

    fn program(&self, handle: usize) -> Option<Arc<Program>> {
        self.programs.get(&handle).map(|(_, program)| Arc::clone(program))
    }
}

pub(super) struct Recorded {
    pub kernel: String,
    pub origin: String,
    pub program: Arc<Stored>,
    pub case: Case,
    layout: Layout,
    has_inputs: bool,
    pub has_results: bool,
    pub is_typed: bool,
}

pub(super) struct Recording {
    pub store: Store,
    choice: Choice,
    kernels: Vec<WildMatch>,
    pub processes: usize,
    /// The names of the kernels that were created and not wanted.
    pub unwanted: Vec<String>,
    pub launches: BTreeMap<Number, Recorded>,
    /// Those that have not returned.
    pub builds: BTreeMap<Number, Arc<Program>>,
    pub failed_builds: usize,
    /// The programs whose binaries the application has asked for, by the digest of those.
    exported: HashMap<u128, Arc<Program>>,
    /// The launches that no test stands for, by the cause and the kernel.
    pub left_out: BTreeMap<String, BTreeMap<String, usize>>,
    /// Why no more is stored.
    pub end: Option<String>,
}

impl Recording {
    pub fn new(options: &RecordOptions) -> Result<Self, Error> {
        let (first, last) = options.launches.clone().map_or((1, u64::MAX), |range| range.into_inner());
        let (launches, builds, exported, left_out, unwanted) = Default::default();
        Ok(Self {
            store: Store::new(&options.output, options.max_size)?,
            choice: Choice { first, last, each: options.each.map_or(u64::MAX, u64::from), bytes: MAX_BYTES },
            kernels: options.kernel.iter().map(|pattern| WildMatch::new(pattern)).collect(),
            processes: 0,
            unwanted,
            launches,
            builds,
            failed_builds: 0,
            exported,
            left_out,
            end: None,
        })
    }

    pub fn greet(&mut self) -> Choice {
        self.processes += 1;
        self.choice.clone()
    }

    pub fn hear(&mut self, process: &mut Process, message: Message) -> Answer {
        let is_yes = self.keep(process, message).unwrap_or_else(|Full(cause)| {
            self.end.get_or_insert(cause);
            false
        });
        match (&self.end, is_yes) {
            (Some(_), _) => Answer::Enough {},
            (None, true) => Answer::Yes {},
            (None, false) => Answer::No {},
        }
    }

    fn keep(&mut self, process: &mut Process, message: Message) -> Result<bool, Full> {
        let own = process.number;
        match message {
            Message::Kernel { name } => {
                let is_wanted =
                    self.kernels.is_empty() || self.kernels.iter().any(|pattern| pattern.matches(&name));
                self.unwanted.extend(Some(name).filter(|name| !is_wanted && !self.unwanted.contains(name)));
                return Ok(is_wanted);
            }
            Message::Building { program: handle, code, options, folder, headers } => {
                let known = if let Code::Binary { binary } = &code {
                    self.exported.get(&XxHash3_128::oneshot(binary))
                } else {
                    None
                };
                let folder = PathBuf::from(crate::host::system::os_string(&folder));
                let program = known
                    .cloned()
                    .unwrap_or_else(|| Arc::new(Program::new(code, &options, &folder, headers)));
                self.builds.insert(process.define(handle, Arc::clone(&program)), program);
            }
            Message::Built { program, status } => {
                process.programs.get(&program).map(|&(build, _)| self.builds.remove(&Number(own, build)));
                self.failed_builds += usize::from(status != opencl_sys::CL_SUCCESS);
            }
            Message::Linked { program, input } => match process.program(input) {
                Some(input) => _ = process.define(program, input),
                None => _ = process.programs.remove(&program),
            },
            Message::Replaced { program, binary, cause } => {
                _ = process.define(program, Arc::new(Program::of_binary(binary, &cause)))
            }
            Message::Exported { program, binary } => {
                self.exported
                    .extend(process.program(program).map(|program| (XxHash3_128::oneshot(&binary), program)));
            }
            Message::Launching { launch } => {
                return self.add(Number(own, launch.number), &launch, process.program(launch.program));
            }
            Message::Contents { launch, moment, bytes } => {
                let filled = self.fill(Number(own, launch), &moment, &bytes);
                return filled
                    .inspect_err(|_| drop(self.launches.remove(&Number(own, launch))))
                    .map(|()| true);
            }
            Message::Refused { launch, status } => {
                if let Some(kernel) = self.launches.get(&Number(own, launch)).map(|own| own.kernel.clone()) {
                    self.leave_out(
                        Number(own, launch),
                        &kernel,
                        format!("the driver gave {}", code_name(status)),
                    );
                }
            }
            Message::Unrecorded { launch, kernel, cause } => {
                self.leave_out(Number(own, launch), &kernel, cause)
            }
        }
        Ok(true)
    }

    fn leave_out(&mut self, number: Number, kernel: &str, cause: String) {
        self.launches.remove(&number);
        let _ = std::fs::remove_file(self.store.folder.join(number.stem("launch") + ".yaml"));
        *self.left_out.entry(cause).or_default().entry(kernel.to_owned()).or_default() += 1;
    }

    fn add(&mut self, number: Number, launch: &Launch, program: Option<Arc<Program>>) -> Result<bool, Full> {
        if let Some(cause) = &self.end {
            return Err(Full(cause.clone()));
        } else if self.launches.len() == MAX_LAUNCHES {
            return Err(Full(format!(
                "it reached its limit of {MAX_LAUNCHES} launches; choose some with --kernel, --launches or --each"
            )));
        }
        let check = |program: Arc<Program>| match program.obstacle() {
            Some(obstacle) => Err(obstacle),
            None if launch.size_of_variables > 0 && program.may_keep_state() => {
                Err("its program has variables, which the host cannot read")
            }
            None => Ok(program),
        };
        let program = program
            .ok_or("its kernel is built into the device, or was made through an extension")
            .and_then(check);
        let (program, (case, layout)) =
            match program.map_err(str::to_owned).and_then(|program| Ok((program, case_of(launch)?))) {
                Ok(both) => both,
                Err(cause) => {
                    self.leave_out(number, &launch.kernel, cause);
                    return Ok(false);
                }
            };
        let (program, origin) =
            (program.store(&mut self.store)?, origin(&launch.device, &launch.driver_version));
        self.store.reserve(1)?;
        let (kernel, has_inputs, has_results, is_typed) = (launch.kernel.clone(), false, false, false);
        self.launches.insert(
            number,
            Recorded { kernel, origin, program, case, layout, has_inputs, has_results, is_typed },
        );
        Ok(true)
    }

    fn fill(&mut self, number: Number, moment: &Moment, memories: &[Vec<u8>]) -> Result<(), Full> {
        let Some(launch) = self.launches.get_mut(&number) else { return Ok(()) };
        let is_before = *moment == Moment::Before {};
        for (index, object) in launch.case.objects.iter_mut().enumerate() {
            let Some(bytes) = launch.layout.bytes_of(index, object.contents.size(), memories) else {
                continue;
            };
            let mut own = Contents { data: self.store.parts(&bytes)?, ..Contents::untyped(bytes.len()) };
            if matches!(object.kind, ObjectKind::Image(_)) {
                retype(&mut own, object.contents.of);
            }
            *(if is_before { &mut object.contents.data } else { &mut object.contents.expect }) = own.data;
        }
        *(if is_before { &mut launch.has_inputs } else { &mut launch.has_results }) = true;
        if launch.has_inputs && launch.has_results {
            let mut images =
                launch.case.objects.iter_mut().filter(|object| matches!(object.kind, ObjectKind::Image(_)));
            images.try_for_each(|image| allow_rounding(image, &self.store.folder)).map_err(Full)?;
        }
        Ok(())
    }

    /// Leaves out each launch for which `keep` gives a cause.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Recorded) -> Result<(), String>) {
        let cause = |(&number, launch): (&Number, &mut Recorded)| {
            Some((keep(launch).err()?, number, launch.kernel.clone()))
        };
        for (cause, number, kernel) in Vec::from_iter(self.launches.iter_mut().filter_map(cause)) {
            self.leave_out(number, &kernel, cause);
        }
    }

    pub fn write_tests(&mut self) {
        self.retain(|launch| {
            launch.has_inputs.then_some(()).ok_or(
                "the application ended, or an earlier command failed, before the launch could start".into(),
            )
        });
        self.builds.retain(|_, program| program.obstacle().is_none() && program.binary_because.is_none());
        if let Err(Full(cause)) = self.try_to_write_tests() {
            self.end.get_or_insert(cause);
        }
        self.store.keep_data(&self.launches.values().flat_map(|launch| launch.case.files()).collect());
    }

    fn try_to_write_tests(&mut self) -> Result<(), Full> {
        for (number, launch) in &self.launches {
            let mut case = launch.case.clone();
            let remark = match launch.has_results {
                true => "The expected values are those that the application got.",
                false => "This launch did not end, so it expects only to end.",
            };
            for contents in case
                .objects
                .iter_mut()
                .map(|object| &mut object.contents)
                .filter(|own| !launch.has_results && !own.data.is_empty())
            {
                contents.expect = vec![contents.whole(Values::any())];
            }
            let test = KernelTest {
                recorded_on: Some(launch.origin.clone()),
                cases: vec![case],
                ..test_of(&launch.program)
            };
            self.write(&number.stem("launch"), remark, &test, &launch.program)?;
        }
        for (number, program) in self.builds.clone() {
            let program = program.store(&mut self.store)?;
            self.write(
                &number.stem("build"),
                "The application ended during this build.",
                &test_of(&program),
                &program,
            )?;
        }
        Ok(())
    }

    fn write(&self, stem: &str, remark: &str, test: &KernelTest, program: &Stored) -> Result<(), Full> {
        let only_here = program
            .binary_because
            .iter()
            .map(|cause| format!("# The program is a binary, since {}.\n", printable(cause)));
        let text = format!(
            "# {remark}\n{}{}",
            String::from_iter(only_here),
            write_yaml(test, &|_| Some(program.file.clone()))
        );
        self.store.write(Path::new(&format!("{stem}.yaml")), text.as_bytes())
    }
}

/// A test that only builds the program.
fn test_of(program: &Stored) -> KernelTest {
    let source = program.source.clone();
    let needs = [("-cl-std=CL2.0", Need::OpenClC(2, 0)), ("-cl-std=CL3.0", Need::Version(3, 0))];
    let needs = needs
        .into_iter()
        .filter(|(option, _)| source.options.contains(option))
        .map(|(_, need)| need)
        .collect();
    KernelTest { sources: vec![source], needs, ..KernelTest::default() }
}
