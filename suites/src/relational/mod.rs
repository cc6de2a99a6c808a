//! Comparisons, selections and shuffles give exact results in every type.

use crate::support::language::in_every_type;
use clproof_harness::Suite;
use clproof_reference::language::relational;

pub(crate) fn suite() -> Suite {
    Suite::new("relational", in_every_type(relational::entries()))
        .known_defects(include_str!("known_defects.yaml"))
}
