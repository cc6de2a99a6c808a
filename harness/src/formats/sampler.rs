//! The names of a sampler's modes, as the specification has them after `CL_ADDRESS_` and `CL_FILTER_`.

use opencl_sys::*;

pub(super) const ADDRESSING: [(&str, u32); 5] = [
    ("NONE", CL_ADDRESS_NONE),
    ("CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE),
    ("CLAMP", CL_ADDRESS_CLAMP),
    ("REPEAT", CL_ADDRESS_REPEAT),
    ("MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT),
];

pub(super) const FILTERS: [(&str, u32); 2] = [("NEAREST", CL_FILTER_NEAREST), ("LINEAR", CL_FILTER_LINEAR)];
