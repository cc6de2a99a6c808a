//! Running many instances of a litmus test at once, in a layout that suits the device.

use super::place::{Place, Scope};
use clproof_harness::cl::Query;
use clproof_harness::engine::{Built, Execution, Object, Output};
use clproof_harness::{Check, TestContext};
use clproof_reference::execution::NdRange;
use clproof_reference::litmus::{MAX_THREADS, Outcome};
use opencl_sys::CL_DEVICE_MAX_COMPUTE_UNITS;

/// The instances of a lane, where there are many lanes.
const ROUNDS: usize = 8;
/// The words behind those of the lanes, which the stressing groups keep busy.
const HOT_WORDS: usize = 128;

/// One part of the program.
#[derive(Clone, Copy)]
pub struct Instances {
    pub slot: usize,
    pub roles: usize,
    pub has_plain_data: bool,
}

/// `litmus.cl` explains the terms.
struct Layout {
    group: usize,
    testing_groups: usize,
    stressing_groups: usize,
    pools: usize,
    lanes: usize,
    /// The instances of a pool.
    count: usize,
}

impl Instances {
    /// `largest` is the largest work-group that is of use.
    fn layout(self, cx: &TestContext<'_>, scope: Scope, largest: usize) -> Check<Layout> {
        let (device, group) = (cx.device(), 1 << largest.ilog2());
        let is_simulator = device.is_simulator()?;
        if scope.spans_groups() && device.is_cpu()? && !is_simulator {
            // A processor runs one work-item at a time on each core, and may hand a core several groups at once.
            return Ok(Layout {
                group: 1,
                testing_groups: 16,
                stressing_groups: 0,
                pools: 1,
                lanes: 1,
                count: 1 << 14,
            });
        }
        let units = device.scalar::<u32>(CL_DEVICE_MAX_COMPUTE_UNITS)? as usize;
        let (group, pools) = if is_simulator { (group.min(8), 1) } else { (group, units.clamp(2, 128)) };
        let lanes =
            if scope == Scope::WorkGroup { (group / self.roles.next_power_of_two()).max(1) } else { group };
        Ok(Layout {
            group,
            testing_groups: pools * if scope.spans_groups() { self.roles } else { 1 },
            stressing_groups: if device.is_cpu()? { 0 } else { pools / 2 },
            pools,
            lanes,
            count: lanes * ROUNDS,
        })
    }

    /// Gives how many ended in each outcome, and then in how many two work-items met. With it comes the
    /// number of all, unless that depends on the size of sub-groups.
    pub fn run<'a>(
        self,
        cx: &'a TestContext<'a>,
        built: &Built<'a>,
        place: Place,
        seed: u32,
    ) -> Check<(Output<'a>, Option<usize>)> {
        let (execution, kernel) = (Execution::new(cx), built.kernel("litmus")?);
        let largest = execution.launch(&kernel).fit(&[128], 8 * ROUNDS)?[0];
        let Layout { group, testing_groups, stressing_groups, pools, lanes, count } =
            self.layout(cx, place.scope, largest)?;
        let zeros =
            |name: &str, words: usize| execution.add(Object::buffer_from(&vec![0; 4 * words]).named(name));
        let (words, tickets) = (zeros("words", 2 * pools * count)?, zeros("tickets", pools * lanes)?);
        let (noise, outcomes) =
            (zeros("noise", pools * lanes + HOT_WORDS)?, zeros("outcomes", Outcome::COUNT + 1)?);
        let registers = zeros("registers", MAX_THREADS * pools * count)?;

        let launch =
            execution.launch(&kernel).object(&words).local(if place.is_local { 8 * count } else { 4 });
        let launch = launch.object(&tickets).object(&noise).object(&registers);
        let numbers = [
            self.slot,
            self.roles,
            pools,
            lanes,
            count,
            testing_groups,
            self.has_plain_data.into(),
            seed as usize,
        ];
        let range = NdRange::of_groups(&[testing_groups + stressing_groups], &[group]);
        numbers.into_iter().fold(launch, |launch, number| launch.uint(number)).enqueue(&range)?;

        let tally =
            execution.launch(&built.kernel("tally")?).object(&words).object(&tickets).object(&registers);
        let tally = tally.object(&outcomes).uint(self.roles).uint(lanes).uint(count);
        let group = 1 << tally.fit(&[ROUNDS], 0)?[0].ilog2();
        tally.enqueue(&NdRange::of_groups(&[pools * count / group], &[group]))?;
        Ok((execution.read(&outcomes)?, (place.scope != Scope::SubGroup).then_some(pools * count)))
    }
}
