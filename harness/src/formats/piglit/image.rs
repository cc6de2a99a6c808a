//! The words that describe an image or a sampler.

use super::{size, truth};
use crate::engine::object::{Contents, ImageShape, Object, ObjectKind, checked_count};
use crate::formats::look_up;
use crate::formats::sampler::{ADDRESSING, FILTERS};
use clproof_reference::types::Vector;
use opencl_sys::*;

/// Each channel order, with its count of channels.
const ORDERS: [(&str, (u32, usize)); 13] = [
    ("r", (CL_R, 1)),
    ("rx", (CL_Rx, 2)),
    ("a", (CL_A, 1)),
    ("intensity", (CL_INTENSITY, 1)),
    ("luminance", (CL_LUMINANCE, 1)),
    ("rg", (CL_RG, 2)),
    ("rgx", (CL_RGx, 3)),
    ("ra", (CL_RA, 2)),
    ("rgb", (CL_RGB, 3)),
    ("rgbx", (CL_RGBx, 4)),
    ("rgba", (CL_RGBA, 4)),
    ("argb", (CL_ARGB, 4)),
    ("bgra", (CL_BGRA, 4)),
];

#[derive(Clone, Copy)]
enum Bytes {
    Channel(usize),
    Element(usize),
}

const DATA_TYPES: [(&str, (u32, Bytes)); 15] = [
    ("snorm_int8", (CL_SNORM_INT8, Bytes::Channel(1))),
    ("snorm_int16", (CL_SNORM_INT16, Bytes::Channel(2))),
    ("unorm_int8", (CL_UNORM_INT8, Bytes::Channel(1))),
    ("unorm_int16", (CL_UNORM_INT16, Bytes::Channel(2))),
    ("unorm_short_565", (CL_UNORM_SHORT_565, Bytes::Element(2))),
    ("unorm_short_555", (CL_UNORM_SHORT_555, Bytes::Element(2))),
    ("unorm_int_101010", (CL_UNORM_INT_101010, Bytes::Element(4))),
    ("signed_int8", (CL_SIGNED_INT8, Bytes::Channel(1))),
    ("signed_int16", (CL_SIGNED_INT16, Bytes::Channel(2))),
    ("signed_int32", (CL_SIGNED_INT32, Bytes::Channel(4))),
    ("unsigned_int8", (CL_UNSIGNED_INT8, Bytes::Channel(1))),
    ("unsigned_int16", (CL_UNSIGNED_INT16, Bytes::Channel(2))),
    ("unsigned_int32", (CL_UNSIGNED_INT32, Bytes::Channel(4))),
    ("half_float", (CL_HALF_FLOAT, Bytes::Channel(2))),
    ("float", (CL_FLOAT, Bytes::Channel(4))),
];

const IMAGE_KEYS: [&str; 5] =
    ["image_type", "image_width", "image_height", "image_channel_order", "image_channel_data_type"];
const SAMPLER_KEYS: [&str; 3] = ["normalized_coords", "addressing_mode", "filter_mode"];

/// The word after each key. The keys must be all that there is, in this order.
fn properties<'a, const N: usize>(keys: [&str; N], words: &[&'a str]) -> Result<[&'a str; N], String> {
    if words.len() != 2 * N || !words.iter().step_by(2).eq(&keys) {
        return Err(format!("expected {}, each with its value", keys.join(", ")));
    }
    Ok(std::array::from_fn(|at| words[2 * at + 1]))
}

pub(super) fn sampler(words: &[&str]) -> Result<Object, String> {
    let [normalized, addressing, filter] = properties(SAMPLER_KEYS, words)?;
    Ok(Object::sampler(truth(normalized)?, look_up(&ADDRESSING, addressing)?, look_up(&FILTERS, filter)?))
}

/// An image with no values yet, and the words that are left to give them.
pub(super) fn image<'a>(of: Vector, words: &[&'a str]) -> Result<(Object, Vec<&'a str>), String> {
    let start = words.iter().position(|&word| word == IMAGE_KEYS[0]).unwrap_or(words.len());
    let end = words.len().min(start + 2 * IMAGE_KEYS.len());
    let [kind, width, height, order, data_type] = properties(IMAGE_KEYS, &words[start..end])?;
    look_up(&[("2d", ())], kind)?;
    let ((order, channels), (data_type, bytes)) =
        (look_up(&ORDERS, order)?, look_up(&DATA_TYPES, data_type)?);
    let element = match bytes {
        Bytes::Channel(bytes) => channels * bytes,
        Bytes::Element(bytes) => bytes,
    };
    if element != of.size() {
        return Err(format!("an element of this format has {element} bytes, and {of} has {}", of.size()));
    }
    let extent = [size(width)?, size(height)?, 1];
    let contents = Contents::new(of, checked_count(of, extent[0].saturating_mul(extent[1]))?);
    let shape = ImageShape { kind: CL_MEM_OBJECT_IMAGE2D, format: [order, data_type], extent };
    Ok((Object::new(ObjectKind::Image(shape), contents), [&words[..start], &words[end..]].concat()))
}
