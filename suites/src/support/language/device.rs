//! Reading what a device's compiler is held to.

use super::Build;
use clproof_harness::cl::{CallError, Device, Query, Version};
use clproof_harness::{Check, skip};
use clproof_reference::language::Profile;
use clproof_reference::language::Scalar::{F16, F32, F64, I64, U64};
use opencl_sys::*;

const CL_DEVICE_HALF_FP_CONFIG: u32 = 0x1033;

/// The device's profile for programs built in this way, or a skip if it cannot build them so.
pub(super) fn profile(device: &Device, build: Build) -> Check<Profile> {
    let mut profile = Profile::default();
    profile.language = language(device)?;
    profile.embedded = device.string(CL_DEVICE_PROFILE)? == "EMBEDDED_PROFILE";
    let (long, half) =
        (!profile.embedded || device.has_extension("cles_khr_int64")?, device.has_extension("cl_khr_fp16")?);
    let double = device.has_extension("cl_khr_fp64")?;
    profile.types.retain(|scalar| match scalar {
        I64 | U64 => long,
        F16 => half,
        F64 => double,
        _ => true,
    });
    let queries = [
        (F16, CL_DEVICE_HALF_FP_CONFIG),
        (F32, CL_DEVICE_SINGLE_FP_CONFIG),
        (F64, CL_DEVICE_DOUBLE_FP_CONFIG),
    ];
    for (scalar, query) in queries.into_iter().filter(|(scalar, _)| profile.types.contains(scalar)) {
        let config = device.scalar::<u64>(query)?;
        let lacks = |bit: u64| (config & bit == 0).then_some(scalar);
        let told_to_flush = matches!(build, Build::Flushed | Build::Relaxed).then_some(scalar);
        profile.flushed.extend(lacks(CL_FP_DENORM).or(told_to_flush));
        // The full profile requires both of every type but `half`, so a device that denies them gains nothing.
        if scalar == F16 || (profile.embedded && scalar == F32) {
            profile.toward_zero.extend(lacks(CL_FP_ROUND_TO_NEAREST));
            profile.finite_only.extend(lacks(CL_FP_INF_NAN));
        }
    }
    profile.bit_operations = profile.language >= (3, 1) || device.has_extension("cl_khr_extended_bit_ops")?;
    let dot_products = match device.has_extension("cl_khr_integer_dot_product")? {
        true => device.scalar::<u64>(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR)?,
        false => 0,
    };
    profile.dot_products = dot_products & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR != 0;
    profile.packed_dot_products = dot_products & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR != 0;
    profile.exact_division = build == Build::ExactDivision;
    if profile.exact_division
        && device.scalar::<u64>(CL_DEVICE_SINGLE_FP_CONFIG)? & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT == 0
    {
        return skip("needs CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    } else if build == Build::Newest && profile.language < (2, 0) {
        return skip("needs OpenCL C 2.0");
    }
    Ok(profile)
}

/// The newest OpenCL C. From OpenCL 3.0 on, the old query may name an older one.
fn language(device: &Device) -> Result<(u32, u32), CallError> {
    let named = Version::parse(&device.string(CL_DEVICE_OPENCL_C_VERSION)?).unwrap_or(Version(1, 1));
    let version = device.version()?;
    let Version(major, minor) = if version >= Version(3, 0) { named.max(Version(3, 0)) } else { named };
    Ok((major, minor))
}
