//! Packets come out of a pipe once each, whole, and in the order that is promised.

use super::test;
use crate::support::kernel_test::Dialect;
use clproof_harness::cl::{Arg, Buffer, Program};
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext};
use clproof_kernels::pipes::SOURCE;
use rand::Rng;
use std::rc::Rc;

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
struct Line<'a> {
    cx: &'a TestContext<'a>,
    program: Rc<Program>,
    pipe: Buffer,
    packet: (&'static str, usize),
}

impl<'a> Line<'a> {
    fn new(
        cx: &'a TestContext<'a>,
        packet: (&'static str, usize),
        capacity: usize,
        sub_groups: bool,
    ) -> Check<Self> {
        let sub_groups = if sub_groups { " -DSUB_GROUPS" } else { "" };
        let program = cx.program(
            SOURCE,
            &format!("{} -DT={}{sub_groups}", Dialect::newest(cx)?[0].options(), packet.0),
        )?;
        Ok(Self { cx, program, pipe: cx.pipe(0, packet.1 as u32, capacity as u32, &[])?, packet })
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

    /// Has `items` work-items move the packets by `kernel`, and gives those for which that worked.
    fn run(&self, kernel: &str, packets: &[Vec<u8>], [items, group]: [usize; 2]) -> Check<Packets> {
        let cx = self.cx;
        let (array, worked) =
            (cx.buffer_from(0, &packets.concat())?, cx.buffer_from(0, &vec![0xa5; 4 * packets.len()])?);
        let args = [
            (&self.pipe).into(),
            (&array).into(),
            (&worked).into(),
            Arg::value((packets.len() / items) as u32),
        ];
        cx.queue().launch(&self.program.kernel(kernel)?, &args, &[items], Some(&[group]))?;
        let worked: Vec<u32> =
            cx.queue().read_all(&worked)?.chunks(4).map(bytemuck::pod_read_unaligned).collect();
        cx.ensure(worked.iter().all(|&it| it < 2), || {
            Failure::new(Kind::WrongData, "0 or a negative result", "another").input(kernel)
        })?;
        let packets = self.split(&cx.queue().read_all(&array)?);
        Ok(packets
            .into_iter()
            .zip(worked)
            .filter(|&(_, worked)| worked == 1)
            .map(|(packet, _)| packet)
            .collect())
    }

    /// Writes packets, of which `fitting` must be taken.
    fn write(&self, way: &str, packets: &[Vec<u8>], sizes: [usize; 2], fitting: usize) -> Check {
        let written = self.run(&format!("write_{way}"), packets, sizes)?.len();
        self.cx.ensure(written == fitting, || {
            Failure::new(Kind::WrongData, format!("{fitting} packets written by write_{way}"), written)
        })
    }

    fn read(&self, way: &str, count: usize, sizes: [usize; 2]) -> Check<Packets> {
        self.run(&format!("read_{way}"), &vec![vec![0xa5; self.packet.1]; count], sizes)
    }

    /// Has one work-item try to read `count` packets, and checks those that it got.
    fn expect(&self, way: &str, count: usize, packets: &[Vec<u8>]) -> Check {
        self.cx.expect_bytes(
            format_args!("what read_{way} got"),
            &packets.concat(),
            &self.read(way, count, ALONE)?.concat(),
        )
    }

    fn expect_count(&self, held: usize, capacity: usize) -> Check {
        let (cx, other, out) =
            (self.cx, self.cx.pipe(0, self.packet.1 as u32, 5, &[])?, self.cx.buffer_from(0, &[0xa5; 12])?);
        cx.queue().launch(
            &self.program.kernel("count")?,
            &[(&self.pipe).into(), (&other).into(), (&out).into()],
            &[1],
            None,
        )?;
        let counts: [u32; 3] = bytemuck::pod_read_unaligned(&cx.queue().read_all(&out)?);
        cx.expect_eq(
            "get_pipe_num_packets, and get_pipe_max_packets of two pipes",
            [held as u32, capacity as u32, 5],
            counts,
        )
    }
}

/// One work-item, in a work-group of one.
const ALONE: [usize; 2] = [1, 1];

/// One work-item's packets keep their order, from launch to launch and around the end of the pipe.
fn in_order(cx: &TestContext<'_>, packet: (&'static str, usize)) -> Check {
    let (line, mut rng) = (Line::new(cx, packet, 37, false)?, cx.rng());
    for (writing, reading) in [("single", "single"), ("item", "single"), ("single", "item"), ("item", "item")]
    {
        let packets = line.random(30, &mut rng);
        line.write(writing, &packets[..10], ALONE, 10)?;
        line.write(writing, &packets[10..], ALONE, 20)?;
        line.expect(reading, 17, &packets[..17])?;
        line.expect(reading, 13, &packets[17..])?;
    }
    Ok(())
}

/// Many work-items write and read. A reservation's packets lie together and in order.
fn many(cx: &TestContext<'_>, way: &'static str) -> Check {
    const RUN: usize = 3;
    let (line, mut rng) = (Line::new(cx, TYPES[3], 4096, way == "sub_group")?, cx.rng());
    let limit = |direction| line.program.kernel(&format!("{direction}_{way}"))?.work_group_size();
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
    let packets = line.random(count, &mut rng);
    line.write(way, &packets, sizes, count)?;
    cx.expect_bytes("what many wrote, sorted", &runs(&packets), &runs(&line.read("single", count, ALONE)?))?;
    line.write("single", &packets, ALONE, count)?;
    cx.expect_bytes("what many read, sorted", &runs(&packets), &runs(&line.read(way, count, sizes)?))?;
    line.expect("single", 1, &[])
}

fn full_and_empty(cx: &TestContext<'_>) -> Check {
    const CAPACITY: usize = 16;
    let line = Line::new(cx, TYPES[2], CAPACITY, false)?;
    let packets = line.random(CAPACITY + 4, &mut cx.rng());
    line.expect("single", 2, &[])?;
    line.expect("item", 2, &[])?;
    line.write("single", &packets[..10], ALONE, 10)?;
    line.expect_count(10, CAPACITY)?;
    // A reservation is all or nothing.
    line.write("item", &packets[10..], ALONE, 0)?;
    line.expect("item", 11, &[])?;
    line.write("single", &packets[10..], ALONE, CAPACITY - 10)?;
    line.expect_count(CAPACITY, CAPACITY)?;
    line.expect("single", CAPACITY + 4, &packets[..CAPACITY])?;
    line.expect_count(0, CAPACITY)
}
