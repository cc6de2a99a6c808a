//! Integer operators and functions give exact results in every type.

use crate::support::language::in_every_type;
use clproof_harness::Suite;
use clproof_reference::language::integer;

pub(crate) fn suite() -> Suite {
    Suite::new("integer", in_every_type(integer::entries())).known_defects(include_str!("known_defects.yaml"))
}
