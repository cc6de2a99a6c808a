//! Small journals, and the programs that they give.

use super::*;
use crate::cl::journal::{Bytes, Passed, Place};

const QUEUE: usize = 0x10_0000;
const BUFFER: usize = 0x20_0000;
const PROGRAM: usize = 0x30_0000;
const MEMORY: usize = 0x40_0000;

struct Journal(Vec<Entry>);

fn number(number: u64) -> Passed {
    Passed::Number(number, None)
}

impl Journal {
    /// With a queue and a buffer.
    fn new() -> Self {
        let journal = Self(vec![Entry::Opened { platform: 0x1000, device: 0x2000 }]);
        journal.make("clCreateCommandQueue", &[], QUEUE).make("clCreateBuffer", &[], BUFFER)
    }

    fn with(mut self, entry: Entry) -> Self {
        self.0.push(entry);
        self
    }

    fn returning(
        self,
        name: &str,
        given: &[(&str, Passed)],
        made: Option<usize>,
        outputs: Vec<(usize, Bytes)>,
    ) -> Self {
        let (number, name) = (self.0.len() as u64, name.to_owned());
        let arguments = given.iter().map(|(name, passed)| ((*name).to_owned(), passed.clone())).collect();
        self.with(Entry::Call { number, name, is_from_main_thread: true, arguments }).with(Entry::Returned {
            number,
            status: Some(0),
            made,
            outputs,
        })
    }

    fn make(self, name: &str, given: &[(&str, Passed)], made: usize) -> Self {
        self.returning(name, given, Some(made), Vec::new())
    }

    fn call(self, name: &str, given: &[(&str, Passed)]) -> Self {
        self.returning(name, given, None, Vec::new())
    }

    fn command(self, name: &str, buffer: usize) -> Self {
        self.call(name, &[("command_queue", Passed::Address(QUEUE)), ("buffer", Passed::Address(buffer))])
    }

    fn read(self, bytes: &[u8]) -> Self {
        let room = Passed::Memory(0x90_0000, Some(Bytes(vec![0xa5; bytes.len()])));
        let given = [("buffer", Passed::Address(BUFFER)), ("ptr", room)];
        self.returning("clEnqueueReadBuffer", &given, None, vec![(1, Bytes(bytes.to_vec()))])
    }

    /// The body of `main`.
    fn program(self, failure: &Failure) -> Result<String, String> {
        let failed = Entry::Failed { input: failure.input.clone(), expected: failure.expected.clone() };
        let heading = Heading { stem: "t".into(), device: "acme".into(), remarks: Vec::new() };
        let program = calls_program(&self.with(failed).0, failure, &heading)?;
        Ok(program.split_once("int main(").unwrap().1.to_owned())
    }
}

fn wrong_byte() -> Failure {
    Failure::new(Kind::WrongData, "[07] at byte 1", "[00] (1 of 3 bytes wrong, the last at 1)")
}

#[test]
fn an_output_starts_with_all_its_bytes() {
    let room = Bytes([&[0xa5][..], &[0xff; 7]].concat());
    let given = [("param_value_size_ret", Passed::Output(room.clone()))];
    let journal = Journal::new().returning("clGetMemObjectInfo", &given, None, vec![(0, room)]);
    assert!(journal.program(&wrong_byte()).unwrap().contains("{0xffffffa5, 0xffffffff}"));
}

#[test]
fn an_ended_sub_case_keeps_the_commands_that_wrote_the_data() {
    let journal = Journal::new()
        .with(Entry::Enter)
        .make("clCreateSubBuffer", &[("buffer", Passed::Address(BUFFER))], BUFFER + 0x100)
        .command("clEnqueueFillBuffer", BUFFER + 0x100)
        .make("clCreateBuffer", &[], BUFFER + 0x200)
        .command("clEnqueueWriteBuffer", BUFFER + 0x200)
        .with(Entry::Invalid)
        .command("clEnqueueWriteBufferRect", BUFFER)
        .call("clFinish", &[("command_queue", Passed::Address(QUEUE))])
        .with(Entry::Leave);
    let program = journal.read(&[1, 0, 1]).program(&wrong_byte()).unwrap();
    assert!(program.contains("clEnqueueFillBuffer") && program.contains("clFinish"), "{program}");
    assert!(!program.contains("clEnqueueWriteBuffer"), "{program}");
}

#[test]
fn wrong_bytes_are_judged_only_in_memory_that_alone_fits_the_failure() {
    let program = |later: &[u8]| Journal::new().read(&[1, 0, 1]).read(later).program(&wrong_byte()).unwrap();
    assert!(program(&[0; 4]).contains("judge(!memcmp((char *)(bytes_1) + 1"));
    assert!(!program(&[0; 3]).contains("judge("));
}

#[test]
fn a_binary_is_the_one_that_the_running_driver_gives() {
    let program = |bytes: &[u8]| {
        let given = [
            ("lengths", Passed::Sizes(vec![bytes.len()])),
            ("binaries", Passed::Strings(vec![Some(Bytes(bytes.to_vec()))])),
        ];
        let journal = Journal::new().make("clCreateProgramWithSource", &[], PROGRAM);
        let journal =
            journal.with(Entry::Binary { program: PROGRAM, index: 0, bytes: Bytes(b"code".to_vec()) });
        journal.make("clCreateProgramWithBinary", &given, PROGRAM + 0x100).read(&[0]).program(&wrong_byte())
    };
    assert!(
        program(b"code")
            .unwrap()
            .contains("{binary_1.size}, (void *)(const char *[]){(void *)(binary_1.bytes)}")
    );
    assert!(program(b"garbage").unwrap().contains("\"garbage\""));
    assert!(program(b"co").is_err());
}

#[test]
fn what_a_program_cannot_repeat_or_see_gives_none() {
    let store = Entry::Stored { place: Place::Mapping, address: MEMORY, bytes: Some(Bytes(vec![1])) };
    let mapped = || Journal::new().make("clEnqueueMapBuffer", &[("size", number(8))], MEMORY);
    let unmapped = mapped().call("clEnqueueUnmapMemObject", &[("mapped_ptr", Passed::Address(MEMORY))]);
    let time = [("param_value", Passed::Output(Bytes(vec![0; 8])))];
    assert!(mapped().with(store.clone()).read(&[0]).program(&wrong_byte()).is_ok());
    for journal in [
        unmapped.with(store),
        mapped().with(Entry::Loaded {
            place: Place::Mapping,
            address: MEMORY,
            bytes: Bytes(vec![1]),
            is_cut: true,
        }),
        Journal::new().returning("clGetEventProfilingInfo", &time, None, vec![(0, Bytes(vec![1; 8]))]),
        Journal::new().call("clEnqueueNativeKernel", &[("user_func", Passed::Callback)]),
        Journal::new().call("clEnqueueSVMFree", &[("pfn_free_func", Passed::Callback)]),
    ] {
        assert!(journal.read(&[0]).program(&wrong_byte()).is_err());
    }
}

#[test]
fn only_the_refusal_of_the_invalid_call_is_a_pass() {
    let journal = Journal::new().with(Entry::Invalid).command("clEnqueueFillBuffer", BUFFER).read(&[0]);
    let program = journal.program(&wrong_byte().with_harm(Harm::InvalidCall)).unwrap();
    assert!(program.contains("require(status == CL_SUCCESS, \"clCreateBuffer"), "{program}");
    assert!(program.contains("pass_unless(status == CL_SUCCESS, \"clEnqueueFillBuffer"), "{program}");
}
