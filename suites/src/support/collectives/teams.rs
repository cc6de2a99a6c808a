//! Which work-items call a collective function together.

use clproof_harness::engine::Outcome;
use clproof_harness::{Check, Failure, Kind, TestContext};
use clproof_reference::execution::NdRange;
use clproof_reference::types::Scalar;

/// The work-items of a work-group or sub-group, by id, as indices into the kernel's arrays.
pub struct Roster {
    pub items: Vec<usize>,
    /// The size of the largest team.
    pub widest: usize,
}

/// What the sub-group functions told a work-item.
#[derive(Debug, Clone, Copy)]
struct Place {
    sub_group: usize,
    local_id: usize,
    size: usize,
    widest: usize,
    count: usize,
    enqueued_count: usize,
}

pub fn work_groups(range: &NdRange) -> Vec<Roster> {
    let room = range.local_size().iter().product();
    let roster =
        |(at, size): (usize, usize)| Roster { items: (at * room..at * room + size).collect(), widest: room };
    range.groups().map(|group| group.items()).enumerate().map(roster).collect()
}

/// The sub-groups that the work-items reported, which must divide each work-group as the specification says.
pub fn sub_groups(cx: &TestContext<'_>, outcome: &Outcome<'_>, range: &NdRange) -> Check<Vec<Roster>> {
    let place = |item: usize| {
        let words = outcome["places"].values(Scalar::U32, 8 * item, 6);
        let [sub_group, local_id, size, widest, count, enqueued_count] =
            std::array::from_fn(|at| words[at] as usize);
        Place { sub_group, local_id, size, widest, count, enqueued_count }
    };
    let (first, mut rosters) = (place(0), Vec::new());
    for Roster { mut items, widest: room } in work_groups(range) {
        let (start, full) = (items[0], items.len() == room);
        items.sort_by_cached_key(|&item| (place(item).sub_group, place(item).local_id));
        let teams: Vec<_> = items.chunk_by(|&a, &b| place(a).sub_group == place(b).sub_group).collect();
        for (id, team) in teams.iter().enumerate() {
            for (local_id, &item) in team.iter().enumerate() {
                let (seen, twin) = (place(item), place(item - start));
                let sized =
                    seen.size == teams[0].len() || id == teams.len() - 1 && seen.size < teams[0].len();
                let rules = [
                    (seen.sub_group == id, "get_sub_group_id() to count from 0"),
                    (seen.local_id == local_id, "get_sub_group_local_id() to count from 0, each id once"),
                    (seen.size == team.len(), "get_sub_group_size() to be the number of its work-items"),
                    (sized, "sub-groups of one size, but for a smaller last one"),
                    (
                        seen.widest == first.widest && seen.size <= seen.widest,
                        "one get_max_sub_group_size(), which no size exceeds",
                    ),
                    (seen.count == teams.len(), "get_num_sub_groups() to be the number of sub-groups"),
                    (
                        seen.enqueued_count == first.count,
                        "get_enqueued_num_sub_groups() to be that of a whole work-group",
                    ),
                    (
                        !full || (seen.sub_group, seen.local_id) == (twin.sub_group, twin.local_id),
                        "the same sub-groups in each work-group",
                    ),
                ];
                let broken = rules.into_iter().find(|(holds, _)| !holds).map(|(_, rule)| rule);
                cx.ensure(broken.is_none(), || {
                    Failure::new(Kind::WrongData, broken.unwrap_or_default(), format!("{seen:?}"))
                        .input(format_args!("work-group {}, work-item {}", start / room, item - start))
                        .rule(
                            "OpenCL C, Work-Item Functions; OpenCL API, Mapping Work-items Onto an ND-range",
                        )
                })?;
            }
            rosters.push(Roster { items: team.to_vec(), widest: first.widest });
        }
    }
    Ok(rosters)
}
