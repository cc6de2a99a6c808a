//! Packets come out of a pipe once each, whole, and in the order that is promised.

use super::test;
use crate::support::kernel_test::Dialect;
use clproof_harness::engine::{
    Built, Execution, Handle, Launch, NdRange, Object, Outcome, POISON, Scalar, Source,
};
use clproof_harness::{Check, Failure, Harm, Harms, Kind, Need, Stop, Test, TestContext};
use clproof_kernels::pipes::SOURCE;
use rand::Rng;

const RULE: &str = "OpenCL C, Pipe Functions";
/// Types of packet, and their sizes. `Record` is a struct of `pipes.cl`, whose padding is not kept.
const TYPES: [(&str, usize); 5] = [("uchar", 1), ("short2", 4), ("int", 4), ("uint16", 64), ("Record", 64)];
/// The bytes of a `Record` that are members.
const MEMBERS: [std::ops::Range<usize>; 3] = [0..1, 16..28, 32..50];

type Packets = Vec<Vec<u8>>;

pub fn tests() -> Vec<Test> {
    let mut tests = Vec::from(TYPES.map(|packet| {
        test(format!("order::{}", packet.0.to_lowercase()), RULE, move |cx| in_order(cx, packet))
    }));
    let by = |way| test(format!("many::{way}"), RULE, move |cx| many(cx, way));
    tests.extend([
        by("single"),
        by("item"),
        by("work_group"),
        by("sub_group").needs(Need::SubGroupFunctions),
    ]);
    tests.push(test("bounds::full_and_empty", RULE, full_and_empty));
    tests.into_iter().map(|test| test.needs(Need::Compiler)).collect()
}

/// A pipe, and the kernels for its type of packet.
struct PipeFixture<'a> {
    cx: &'a TestContext<'a>,
    execution: Execution<'a>,
    program: Built<'a>,
    pipe: Handle<'a>,
    packet: (&'static str, usize),
}

impl<'a> PipeFixture<'a> {
    fn new(
        cx: &'a TestContext<'a>,
        packet: (&'static str, usize),
        capacity: usize,
        sub_groups: bool,
    ) -> Check<Self> {
        let sub_groups = if sub_groups { " -DSUB_GROUPS" } else { "" };
        let options = format!("{} -DT={}{sub_groups}", Dialect::newest(cx)?[0].options(), packet.0);
        let (execution, program) = (Execution::new(cx), Source::new(SOURCE, options).build_once(cx)?);
        let pipe = execution.add(Object::pipe(packet.1 as u32, capacity as u32).named("pipe"))?;
        Ok(Self { cx, execution, program, pipe, packet })
    }

    fn random(&self, count: usize, rng: &mut impl Rng) -> Packets {
        let mut bytes = vec![0; count * self.packet.1];
        rng.fill_bytes(&mut bytes);
        self.split(&bytes)
    }

    /// Packets, with any padding as 0.
    fn split(&self, bytes: &[u8]) -> Packets {
        let kept = |at: usize| self.packet.0 != "Record" || MEMBERS.iter().any(|member| member.contains(&at));
        bytes
            .chunks(self.packet.1)
            .map(|packet| (0..).zip(packet).map(|(at, &byte)| if kept(at) { byte } else { 0 }).collect())
            .collect()
    }

    fn launch(&self, kernel: &str) -> Check<Launch<'a>> {
        Ok(self.execution.launch(&self.program.kernel(kernel)?).object(&self.pipe))
    }

    /// Has `items` work-items move the packets by `kernel`, and gives those for which that worked.
    fn run(
        &self,
        kernel: &str,
        packets: &[Vec<u8>],
        [items, group]: [usize; 2],
    ) -> Check<(Packets, Outcome<'a>)> {
        let launch = self.launch(kernel)?.with(Object::buffer_from(&packets.concat()).named("packets"));
        let launch = launch.output("worked", Scalar::U32, packets.len()).uint(packets.len() / items);
        let outcome = launch.run(&NdRange::of_groups(&[items / group], &[group]))?;
        let worked = outcome["worked"].values(Scalar::U32, 0, packets.len());
        let odd = worked.iter().position(|&it| it > 1);
        self.cx.ensure(odd.is_none(), || {
            let failure = Failure::new(Kind::WrongData, "0 or a negative result", "another").input(kernel);
            outcome["worked"].reproducible(failure, Scalar::U32, odd.unwrap_or(0), &[(0, 1)])
        })?;
        let moved =
            self.split(outcome["packets"].bytes()).into_iter().zip(worked).filter(|&(_, worked)| worked == 1);
        Ok((moved.map(|(packet, _)| packet).collect(), outcome))
    }

    /// Gives a failure the reproducer for the first packet that goes against this: just the first `count` are moved.
    fn blame_count(&self, failure: Failure, outcome: &Outcome<'_>, count: usize) -> Failure {
        let (worked, due) = (&outcome["worked"], |at: usize| u64::from(at < count));
        let all = worked.values(Scalar::U32, 0, worked.bytes().len() / 4);
        match (0..all.len()).find(|&at| all[at] != due(at)) {
            Some(at) => worked.reproducible(failure, Scalar::U32, at, &[(due(at), due(at))]),
            None => failure,
        }
    }

    /// Writes packets, of which `fitting` must be taken.
    fn write(&self, way: &str, packets: &[Vec<u8>], sizes: [usize; 2], fitting: usize) -> Check {
        let (written, outcome) = self.run(&format!("write_{way}"), packets, sizes)?;
        self.cx.ensure(written.len() == fitting, || {
            let expected = format!("{fitting} packets written by write_{way}");
            self.blame_count(Failure::new(Kind::WrongData, expected, written.len()), &outcome, fitting)
        })
    }

    fn read(&self, way: &str, count: usize, sizes: [usize; 2]) -> Check<(Packets, Outcome<'a>)> {
        self.run(&format!("read_{way}"), &vec![vec![POISON; self.packet.1]; count], sizes)
    }

    /// Has one work-item try to read `count` packets, and checks those that it got.
    fn expect(&self, way: &str, count: usize, packets: &[Vec<u8>]) -> Check {
        let (read, outcome) = self.read(way, count, ALONE)?;
        let (expected, actual) = (packets.concat(), read.concat());
        let result = self.cx.expect_bytes(format_args!("what read_{way} got"), &expected, &actual);
        let Err(Stop::Fail(failure)) = result else { return result };
        Err(match expected.iter().zip(&actual).position(|(expected, actual)| expected != actual) {
            Some(at) if read.len() == packets.len() => outcome["packets"].reproducible(
                *failure,
                Scalar::U8,
                at,
                &[(expected[at].into(), expected[at].into())],
            ),
            _ => self.blame_count(*failure, &outcome, packets.len()),
        }
        .into())
    }

    fn expect_count(&self, held: usize, capacity: usize) -> Check {
        let launch =
            self.launch("count")?.with(Object::pipe(self.packet.1 as u32, 5)).output("out", Scalar::U32, 3);
        let counts = launch.run(&NdRange::free(&[1]))?["out"].values(Scalar::U32, 0, 3);
        let expected = vec![held as u64, capacity as u64, 5];
        self.cx
            .expect_eq("get_pipe_num_packets, and get_pipe_max_packets of two pipes", expected, counts)
            .harms(Harm::WrongResult)
    }
}

/// One work-item, in a work-group of one.
const ALONE: [usize; 2] = [1, 1];

/// One work-item's packets keep their order, from launch to launch and around the end of the pipe.
fn in_order(cx: &TestContext<'_>, packet: (&'static str, usize)) -> Check {
    let (fixture, mut rng) = (PipeFixture::new(cx, packet, 37, false)?, cx.rng());
    for (writing, reading) in [("single", "single"), ("item", "single"), ("single", "item"), ("item", "item")]
    {
        let packets = fixture.random(30, &mut rng);
        fixture.write(writing, &packets[..10], ALONE, 10)?;
        fixture.write(writing, &packets[10..], ALONE, 20)?;
        fixture.expect(reading, 17, &packets[..17])?;
        fixture.expect(reading, 13, &packets[17..])?;
    }
    Ok(())
}

/// Many work-items write and read. A reservation's packets lie together and in order.
fn many(cx: &TestContext<'_>, way: &'static str) -> Check {
    const RUN: usize = 3;
    let (fixture, mut rng) = (PipeFixture::new(cx, TYPES[3], 4096, way == "sub_group")?, cx.rng());
    let limit =
        |direction| Check::Ok(fixture.program.kernel(&format!("{direction}_{way}"))?.work_group_size()?);
    let group = limit("write")?.min(limit("read")?).min(32);
    let (sizes, count) = ([16 * group, group], 16 * group * RUN);
    let together = match way {
        "single" => 1,
        "work_group" => group * RUN,
        _ => RUN,
    };
    let runs = |packets: &[Vec<u8>]| {
        let mut runs: Vec<_> = packets.chunks(together).map(<[_]>::concat).collect();
        runs.sort();
        runs.concat()
    };
    let packets = fixture.random(count, &mut rng);
    fixture.write(way, &packets, sizes, count)?;
    cx.expect_bytes(
        "what many wrote, sorted",
        &runs(&packets),
        &runs(&fixture.read("single", count, ALONE)?.0),
    )?;
    fixture.write("single", &packets, ALONE, count)?;
    cx.expect_bytes("what many read, sorted", &runs(&packets), &runs(&fixture.read(way, count, sizes)?.0))?;
    fixture.expect("single", 1, &[])
}

fn full_and_empty(cx: &TestContext<'_>) -> Check {
    const CAPACITY: usize = 16;
    let fixture = PipeFixture::new(cx, TYPES[2], CAPACITY, false)?;
    let packets = fixture.random(CAPACITY + 4, &mut cx.rng());
    fixture.expect("single", 2, &[])?;
    fixture.expect("item", 2, &[])?;
    fixture.write("single", &packets[..10], ALONE, 10)?;
    fixture.expect_count(10, CAPACITY)?;
    // A reservation is all or nothing.
    fixture.write("item", &packets[10..], ALONE, 0)?;
    fixture.expect("item", 11, &[])?;
    fixture.write("single", &packets[10..], ALONE, CAPACITY - 10)?;
    fixture.expect_count(CAPACITY, CAPACITY)?;
    fixture.expect("single", CAPACITY + 4, &packets[..CAPACITY])?;
    fixture.expect_count(0, CAPACITY)
}
