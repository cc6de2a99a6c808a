//! NumPy's files, as flat lists of values in C order.

use super::Scalar;
use crate::text::limits::MAX_NPY_HEADER;
use crate::text::typed_file::check_is_file;
use clproof_reference::types::ScalarKind;
use npyz::{DType, Endianness, NpyHeader, Order, WriteOptions, WriterBuilder};
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

struct Array {
    /// At its first value.
    file: File,
    count: u64,
    is_big_endian: bool,
}

/// NumPy's letter for a type's kind.
pub(crate) fn letter(scalar: Scalar) -> char {
    match scalar.kind() {
        ScalarKind::Signed => 'i',
        ScalarKind::Unsigned => 'u',
        _ => 'f',
    }
}

/// Reads a file's header, once that is seen to be as plain as that of an array of numbers. npyz allocates whatever
/// length it claims, doubles its time with each bracket, and multiplies the shape unchecked.
pub fn npy_header(file: &mut impl Read) -> io::Result<NpyHeader> {
    let mut start = Vec::new();
    file.take(12).read_to_end(&mut start)?;
    let (offset, length) = match *start.strip_prefix(b"\x93NUMPY").unwrap_or_default() {
        [1, _, a, b, _, _] => (10, u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d] => (12, u64::from(u32::from_le_bytes([a, b, c, d]))),
        _ => return Err(io::Error::other("this is no .npy file, such as numpy.save writes")),
    };
    if offset + length > MAX_NPY_HEADER {
        return Err(io::Error::other(format!("its header is over {MAX_NPY_HEADER} bytes")));
    }
    file.take((offset + length).saturating_sub(12)).read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start[offset as usize..]);
    if text.matches(['{', '[', '(']).count() > 2 {
        return Err(io::Error::other("its type is a structure; save an array of numbers"));
    }
    let shape = text.split_once(['[', '(']).and_then(|(_, rest)| rest.split([']', ')']).next());
    let sizes = shape.unwrap_or_default().split(',').map(str::trim).filter(|size| !size.is_empty());
    let count =
        sizes.into_iter().try_fold(1_u64, |count, size| count.checked_mul(size.parse::<u64>().ok()?.max(1)));
    count.ok_or_else(|| io::Error::other("its shape is no list of sizes that a file can hold"))?;
    NpyHeader::from_reader(&start[..])
}

fn open(path: &Path, scalar: Scalar) -> io::Result<Array> {
    check_is_file(path).map_err(io::Error::other)?;
    let mut file = File::open(path)?;
    let header = npy_header(&mut file)?;
    let wanted = format!("{}{}", letter(scalar), scalar.size());
    let order = match header.dtype() {
        DType::Plain(own) if own.to_string()[1..] == wanted => own.endianness(),
        other => {
            let (found, name) = (other.descr(), scalar.name());
            return Err(io::Error::other(format!(
                "its type is {found}; for {name}, save astype('{wanted}')"
            )));
        }
    };
    if header.order() == Order::Fortran && header.shape().iter().filter(|&&count| count > 1).count() > 1 {
        return Err(io::Error::other("it is in Fortran order; save numpy.ascontiguousarray of it"));
    }
    if file.metadata()?.len().saturating_sub(file.stream_position()?) / (scalar.size() as u64) < header.len()
    {
        return Err(io::Error::other("the file is cut short"));
    }
    Ok(Array { file, count: header.len(), is_big_endian: order == Endianness::Big })
}

/// How many values the file has.
pub(crate) fn count(path: &Path, scalar: Scalar) -> Result<usize, String> {
    open(path, scalar)
        .map(|array| array.count as usize)
        .map_err(|error| format!("{}: {error}", path.display()))
}

/// Its first `count` values, little-endian.
pub(crate) fn read(path: &Path, scalar: Scalar, count: usize) -> Result<Vec<u8>, String> {
    let read = |mut array: Array| {
        let mut bytes = vec![0; count * scalar.size()];
        array.file.read_exact(&mut bytes)?;
        if array.is_big_endian {
            bytes.chunks_mut(scalar.size()).for_each(<[u8]>::reverse);
        }
        Ok(bytes)
    };
    open(path, scalar).and_then(read).map_err(|error| format!("{}: {error}", path.display()))
}

/// Writes an array of `uint8`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let options = WriteOptions::new().default_dtype().shape(&[bytes.len() as u64]);
    let mut writer = options.writer(&mut file).begin_nd()?;
    writer.extend(bytes.iter().copied())?;
    writer.finish()?;
    file.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shorts(descr: &str, fortran: &str, shape: &str) -> Result<Vec<u8>, String> {
        let header = format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
        let bytes =
            [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &[1, 2, 3, 4, 5, 6, 7, 8]];
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes.concat()).unwrap();
        read(file.path(), Scalar::I16, count(file.path(), Scalar::I16)?)
    }

    #[test]
    fn either_byte_order_is_read_and_an_unfit_file_is_refused() {
        assert_eq!(shorts("<i2", "False", "(2, 2)").unwrap(), [1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(shorts(">i2", "True", "(4,)").unwrap(), [2, 1, 4, 3, 6, 5, 8, 7]);
        assert!(shorts("<f8", "False", "(1,)").unwrap_err().contains("astype('i2')"));
        assert!(shorts("<i2", "True", "(2, 2)").unwrap_err().contains("Fortran order"));
        assert!(shorts("<i2", "False", "(5,)").unwrap_err().contains("cut short"));
        assert!(shorts("<i2", "False", "(4294967296, 4294967296)").unwrap_err().contains("its shape"));
        assert!(shorts("<i2", "False", &"[".repeat(40)).unwrap_err().contains("a structure"));
    }
}
