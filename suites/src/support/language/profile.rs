//! What a device's compiler is held to.

use super::Build;
use clproof_harness::cl::Version;
use clproof_harness::{Capabilities, Check, Need};
use clproof_reference::language::Profile;
use clproof_reference::types::Scalar::{F16, F32, F64};
use opencl_sys::*;

/// The device's profile for programs built in this way.
pub(super) fn profile(device: &Capabilities, build: Build) -> Check<Profile> {
    let mut profile = Profile::default();
    let Version(major, minor) = device.newest_opencl_c()?;
    profile.language = (major, minor);
    profile.embedded = !device.has(Need::FullProfile)?;
    profile.types = device.types()?;
    for scalar in [F16, F32, F64].into_iter().filter(|scalar| profile.types.contains(scalar)) {
        let config = device.fp_config(scalar)?;
        let lacks = |bit: u64| (config & bit == 0).then_some(scalar);
        let told_to_flush = matches!(build, Build::Flushed | Build::Relaxed).then_some(scalar);
        profile.flushed.extend(lacks(CL_FP_DENORM).or(told_to_flush));
        // The full profile requires both of every type but `half`, so a device that denies them gains nothing.
        if scalar == F16 || (profile.embedded && scalar == F32) {
            profile.toward_zero.extend(lacks(CL_FP_ROUND_TO_NEAREST));
            profile.finite_only.extend(lacks(CL_FP_INF_NAN));
        }
    }
    profile.bit_operations =
        profile.language >= (3, 1) || device.has(Need::Extension("cl_khr_extended_bit_ops"))?;
    let dot_products = device.dot_products()?;
    profile.dot_products = dot_products & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR != 0;
    profile.packed_dot_products = dot_products & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR != 0;
    profile.exact_division = build == Build::ExactDivision;
    Ok(profile)
}
