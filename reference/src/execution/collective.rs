//! What the work-group and sub-group functions return.

use super::atomic::Operation;
use crate::types::Scalar;
use std::cmp::Ordering;

/// The operator of a reduction or scan. Floating-point sums and products are of whole numbers
/// small enough to be exact in any order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the operator of that name")]
pub enum Operator {
    Add,
    Mul,
    Min,
    Max,
    And,
    Or,
    Xor,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
}

impl Operator {
    fn identity(self, scalar: Scalar) -> u64 {
        match self {
            Self::Add | Self::Or | Self::Xor | Self::LogicalOr | Self::LogicalXor => 0,
            Self::Mul | Self::LogicalAnd => scalar.from_whole(1),
            Self::Min => scalar.greatest_bits(),
            Self::Max => scalar.least_bits(),
            Self::And => scalar.mask(),
        }
    }

    fn apply(self, scalar: Scalar, a: u64, b: u64) -> u64 {
        match self {
            Self::Add => scalar.from_whole(scalar.to_whole(a).wrapping_add(scalar.to_whole(b))),
            Self::Mul => scalar.from_whole(scalar.to_whole(a).wrapping_mul(scalar.to_whole(b))),
            Self::Min => Operation::Min.stores(scalar, a, b),
            Self::Max => Operation::Max.stores(scalar, a, b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::LogicalAnd => u64::from(a != 0 && b != 0),
            Self::LogicalOr => u64::from(a != 0 || b != 0),
            Self::LogicalXor => u64::from((a != 0) != (b != 0)),
        }
    }
}

/// A function that a work-group or sub-group calls together. Truth is returned as 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Collective {
    /// All values combined.
    Reduce(Operator),
    /// Those up to the caller's own.
    Inclusive(Operator),
    /// Those before the caller's own.
    Exclusive(Operator),
    /// Those in the caller's cluster of this size.
    Clustered(Operator, usize),
    /// The value of the member that the team picked.
    Broadcast,
    /// The value of the first active member.
    BroadcastFirst,
    /// The value of the member that the caller picked.
    Shuffle,
    /// The caller's pick is a mask for its own id.
    ShuffleXor,
    /// The caller's pick is a distance towards the start.
    ShuffleUp,
    /// The caller's pick is a distance towards the end.
    ShuffleDown,
    /// The team's pick is a distance around a cluster of this size, or around the widest team.
    Rotate(Option<usize>),
    /// Whether the caller is the first active member.
    Elect,
    /// Whether all values are the same.
    AllEqual,
    /// A bit for each member's predicate.
    Ballot,
    /// The caller's own bit of a ballot.
    InverseBallot,
    /// The bit that the caller picked.
    BitExtract,
    /// How many bits are set.
    BitCount,
    /// How many are set up to the caller's own.
    BitsInclusive,
    /// How many are set before the caller's own.
    BitsExclusive,
    /// The lowest that is set.
    LowestBit,
    /// The highest that is set.
    HighestBit,
    /// A bit for each id that stands in one of these orders to the caller's.
    Mask(&'static [Ordering]),
}

/// A work-item in a team.
#[derive(Debug, Clone, Copy)]
pub struct Member<'a> {
    /// The components of its argument.
    pub value: &'a [u64],
    /// A number of its own, which the team's size reduces to an id.
    pub pick: usize,
    /// Whether it makes the call.
    pub active: bool,
}

/// A work-group or sub-group.
#[derive(Debug, Clone)]
pub struct Team<'a> {
    /// Its work-items, by id.
    pub members: Vec<Member<'a>>,
    /// A number that all of them know, which the team's size reduces to an id.
    pub pick: usize,
    /// The size of the largest team of the launch.
    pub widest: usize,
}

/// How many members a ballot has bits for.
const BALLOT_BITS: usize = 128;

impl Collective {
    /// The components of each member's result; `None` where it is inactive or the result is undefined.
    pub fn returns(self, scalar: Scalar, team: &Team<'_>) -> Vec<Option<Vec<u64>>> {
        let operator = match self {
            Self::Reduce(operator) | Self::Inclusive(operator) | Self::Exclusive(operator) => Some(operator),
            _ => None,
        };
        let running = operator.map(|operator| running(operator, scalar, &team.members)).unwrap_or_default();
        let result = |id: usize| match self {
            Self::Reduce(_) => Some(vec![running[team.members.len()]]),
            Self::Inclusive(_) => Some(vec![running[id + 1]]),
            Self::Exclusive(_) => Some(vec![running[id]]),
            _ => self.result(scalar, team, id),
        };
        team.members
            .iter()
            .enumerate()
            .map(|(id, member)| member.active.then(|| result(id)).flatten())
            .collect()
    }

    /// The same for a shuffle up or down that has a second source, `others`, with a value for each
    /// member. Those values continue the team's own, each source as wide as the widest team: before
    /// them for a shuffle up, and after them otherwise.
    pub fn returns_of_two(self, scalar: Scalar, team: &Team<'_>, others: &[&[u64]]) -> Vec<Option<Vec<u64>>> {
        let absent = Member { value: &[], pick: 0, active: false };
        let own = Vec::from_iter((0..team.widest).map(|id| team.members.get(id).copied().unwrap_or(absent)));
        let second = |(id, member): (usize, &Member<'_>)| Member {
            value: others.get(id).copied().unwrap_or_default(),
            pick: member.pick,
            active: member.active,
        };
        let second = Vec::from_iter(own.iter().enumerate().map(second));
        let (members, start) =
            if self == Self::ShuffleUp { ([second, own], team.widest) } else { ([own, second], 0) };
        let joined = Team { members: members.concat(), ..*team };
        self.returns(scalar, &joined).into_iter().skip(start).take(team.members.len()).collect()
    }

    fn result(self, scalar: Scalar, team: &Team<'_>, id: usize) -> Option<Vec<u64>> {
        let Team { members, widest, .. } = team;
        let size = members.len();
        let (own, common) = (members[id].pick % size, team.pick % size);
        let from = |source: usize| members.get(source).filter(|it| it.active).map(|it| it.value.to_vec());
        let first = members.iter().position(|member| member.active)?;
        let truth = |holds: bool| Some(vec![u64::from(holds)]);
        match self {
            Self::Clustered(operator, cluster) => {
                let neighbours = members.chunks(cluster).nth(id / cluster)?;
                running(operator, scalar, neighbours).pop().map(|total| vec![total])
            }
            Self::Broadcast => from(common),
            Self::BroadcastFirst => from(first),
            Self::Shuffle => from(own),
            Self::ShuffleXor => from(id ^ own),
            Self::ShuffleUp => from(id.checked_sub(own)?),
            Self::ShuffleDown => from(id + own),
            Self::Rotate(cluster) => {
                let cluster = cluster.unwrap_or(*widest);
                from(id - id % cluster + (id + common) % cluster)
            }
            Self::Elect => truth(id == first),
            Self::AllEqual => truth(members.iter().all(|it| !it.active || it.value == members[id].value)),
            Self::Ballot => {
                Some(ballot(|at| members.get(at).is_some_and(|it| it.active && it.value[0] != 0)))
            }
            // Revisions differ on whether the team's own size or the widest bounds a ballot.
            Self::Mask(orders) if orders.contains(&Ordering::Greater) && size != *widest => None,
            Self::Mask(orders) => Some(ballot(|at| at < size && orders.contains(&at.cmp(&id)))),
            _ => self.of_ballot(team, id).map(|number| vec![number as u64]),
        }
    }

    fn of_ballot(self, team: &Team<'_>, id: usize) -> Option<usize> {
        let (member, size) = (team.members[id], team.members.len());
        let is_set = |at: &usize| member.value[at / 32] >> (at % 32) & 1 != 0;
        let below = |end: usize| (0..end.min(BALLOT_BITS)).filter(is_set);
        let disputed = below(size).count() != below(team.widest).count();
        match self {
            Self::InverseBallot => Some(is_set(&id).into()),
            Self::BitExtract => Some(is_set(&(member.pick % size)).into()),
            Self::BitsInclusive => Some(below(id + 1).count()),
            Self::BitsExclusive => Some(below(id).count()),
            Self::LowestBit => below(size).next(),
            Self::BitCount if !disputed => Some(below(size).count()),
            Self::HighestBit if !disputed => below(size).next_back(),
            _ => None,
        }
    }
}

/// The active members' values combined: of none, of the first, and so on up to all.
fn running(operator: Operator, scalar: Scalar, members: &[Member<'_>]) -> Vec<u64> {
    let mut totals = vec![operator.identity(scalar)];
    for (at, member) in members.iter().enumerate() {
        totals.push(if member.active {
            operator.apply(scalar, totals[at], member.value[0])
        } else {
            totals[at]
        });
    }
    totals
}

fn ballot(is_set: impl Fn(usize) -> bool) -> Vec<u64> {
    let word = |word: usize| (0..32).filter(|bit| is_set(32 * word + bit)).map(|bit| 1 << bit).sum();
    (0..BALLOT_BITS / 32).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values of the specification's example of a scan.
    const VALUES: [[u64; 1]; 8] = [[3], [1], [7], [0], [4], [1], [6], [3]];

    fn results(function: Collective, inactive: &[usize]) -> Vec<i64> {
        let member = |id: usize| Member { value: &VALUES[id], pick: 2, active: !inactive.contains(&id) };
        let team = Team { members: (0..8).map(member).collect(), pick: 9, widest: 8 };
        let results = function.returns(Scalar::I32, &team);
        results.into_iter().map(|result| result.map_or(-1, |lanes| lanes[0] as i64)).collect()
    }

    #[test]
    fn scans_give_the_specifications_example() {
        assert_eq!(results(Collective::Inclusive(Operator::Add), &[]), [3, 4, 11, 11, 15, 16, 22, 25]);
        assert_eq!(results(Collective::Exclusive(Operator::Add), &[]), [0, 3, 4, 11, 11, 15, 16, 22]);
        assert_eq!(results(Collective::Exclusive(Operator::Min), &[])[..3], [0x7fff_ffff, 3, 1]);
    }

    #[test]
    fn a_second_source_continues_the_first_at_the_widest_teams_end() {
        let members = (0..3).map(|id| Member { value: &VALUES[id], pick: 2, active: true }).collect();
        let team = Team { members, pick: 0, widest: 4 };
        let results =
            |function: Collective| function.returns_of_two(Scalar::I32, &team, &[&[10], &[11], &[12]]);
        assert_eq!(results(Collective::ShuffleDown), [Some(vec![7]), None, Some(vec![10])]);
        assert_eq!(results(Collective::ShuffleUp), [Some(vec![12]), None, Some(vec![3])]);
    }

    #[test]
    fn inactive_members_give_and_get_nothing() {
        assert_eq!(results(Collective::Clustered(Operator::Add, 4), &[0]), [-1, 8, 8, 8, 14, 14, 14, 14]);
        assert_eq!(results(Collective::ShuffleUp, &[1]), [-1, -1, 3, -1, 7, 0, 4, 1]);
        assert_eq!(results(Collective::Rotate(Some(4)), &[7]), [1, 7, 0, 3, 1, 6, -1, -1]);
        assert_eq!(results(Collective::Ballot, &[0])[1], 0b1111_0110);
        assert_eq!(results(Collective::Elect, &[0])[..3], [-1, 1, 0]);
    }
}
