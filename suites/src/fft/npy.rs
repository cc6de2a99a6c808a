//! NumPy's files: packed, in C order, the batch first and x last.

use clproof_harness::engine::npy_header;
use clproof_reference::fft::{Complex64, Image, Layout, Precision, Problem, Side};
use npyz::num_complex::Complex32;
use npyz::{AutoSerialize, NpyFile, Order, WriteOptions, WriterBuilder};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

/// The batch, then z and y if they are used, then x.
fn shape(problem: &Problem, side: Side) -> Vec<u64> {
    let [x, y, z, batch] = problem.counts(side).map(|count| count as u64);
    let used = if z > 1 {
        0
    } else if y > 1 {
        1
    } else {
        2
    };
    [&[batch], &[z, y, x][used..]].concat()
}

/// NumPy's name for the type of a side's elements.
fn type_name(problem: &Problem, side: Side) -> &'static str {
    match (problem.storage(side).layout == Layout::Real, problem.precision) {
        (true, Precision::Single) => "float32",
        (true, Precision::Double) => "float64",
        (false, Precision::Single) => "complex64",
        (false, Precision::Double) => "complex128",
    }
}

pub(super) fn read(path: &Path, problem: &Problem) -> Result<Image, String> {
    let image = File::open(path).and_then(|file| read_from(BufReader::new(file), problem));
    image.map_err(|error| format!("--input {}: {error}", path.display()))
}

fn read_from<'a>(mut reader: impl Read + 'a, problem: &Problem) -> io::Result<Image> {
    let (file, wanted) =
        (NpyFile::with_header(npy_header(&mut reader)?, reader), shape(problem, Side::Input));
    let squeezed = |shape: &[u64]| shape.iter().copied().filter(|&count| count != 1).collect::<Vec<_>>();
    if squeezed(file.shape()) != squeezed(&wanted) {
        let found = file.shape();
        return Err(io::Error::other(format!(
            "its shape is {found:?}, but -b, -z, -y and -x ask for {wanted:?}"
        )));
    } else if file.order() == Order::Fortran && squeezed(&wanted).len() > 1 {
        return Err(io::Error::other("it is in Fortran order; save numpy.ascontiguousarray of it"));
    }
    let (found, wanted) = (file.dtype().descr(), type_name(problem, Side::Input));
    let mismatch =
        |_| io::Error::other(format!("its type is {found}, but --inLayout and --double ask for {wanted}"));
    let mut values: Box<dyn Iterator<Item = io::Result<Complex64>> + 'a> = match wanted {
        "float32" => Box::new(file.data::<f32>().map_err(mismatch)?.map(|x| Ok(f64::from(x?).into()))),
        "float64" => Box::new(file.data::<f64>().map_err(mismatch)?.map(|x| Ok(x?.into()))),
        "complex64" => {
            let widened = |x: Complex32| Complex64::new(x.re.into(), x.im.into());
            Box::new(file.data::<Complex32>().map_err(mismatch)?.map(move |x| x.map(widened)))
        }
        _ => Box::new(file.data::<Complex64>().map_err(mismatch)?),
    };
    let mut image = Image::poisoned(problem, Side::Input);
    for at @ [x, y, z, batch] in (0..problem.batch).flat_map(|batch| problem.indices(Side::Input, batch)) {
        let fault = |fault| io::Error::other(format!("element ({x}, {y}, {z}) of batch {batch} is {fault}"));
        let value =
            values.next().and_then(Result::ok).ok_or_else(|| fault("missing: the file is cut short"))?;
        if !value.is_finite() {
            return Err(fault("not finite, so no output could be verified"));
        }
        image.set(problem, Side::Input, at, value);
    }
    Ok(image)
}

pub(super) fn write(file: impl Write, problem: &Problem, image: &Image) -> io::Result<()> {
    fn all<T: AutoSerialize>(
        file: impl Write,
        shape: &[u64],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        let mut file = BufWriter::new(file);
        let mut writer = WriteOptions::new().default_dtype().shape(shape).writer(&mut file).begin_nd()?;
        writer.extend(values)?;
        writer.finish()?;
        file.flush()
    }
    let indices = (0..problem.batch).flat_map(|batch| problem.indices(Side::Output, batch));
    let (values, shape) =
        (indices.map(|at| image.get(problem, Side::Output, at)), shape(problem, Side::Output));
    match type_name(problem, Side::Output) {
        "float32" => all(file, &shape, values.map(|value| value.re as f32)),
        "float64" => all(file, &shape, values.map(|value| value.re)),
        "complex64" => {
            all(file, &shape, values.map(|value| Complex32::new(value.re as f32, value.im as f32)))
        }
        _ => all(file, &shape, values),
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse_problem;
    use super::*;

    fn file_of(options: &str, value: f64) -> Vec<u8> {
        let (problem, mut bytes) = (parse_problem(options).unwrap(), Vec::new());
        let image = Image::input(&problem, |[x, y, ..]| Complex64::new(x as f64 + value, y as f64));
        write(&mut bytes, &problem, &image).unwrap();
        bytes
    }

    #[test]
    fn a_file_is_packed_whatever_the_strides() {
        let problem = parse_problem("-x 3 -y 2 --inLayout 2 --outLayout 2 --isX 5").unwrap();
        let image = read_from(&file_of("-x 3 -y 2", 0.5)[..], &problem).unwrap();
        assert_eq!(image.get(&problem, Side::Input, [2, 1, 0, 0]), Complex64::new(2.5, 1.0));
    }

    #[test]
    fn an_unfit_file_is_refused_with_the_cause() {
        let whole = file_of("-x 3 -y 2", 0.0);
        for (bytes, cause) in [
            (&file_of("-x 2 -y 3", 0.0)[..], "shape is [1, 3, 2]"),
            (&file_of("-x 3 -y 2 --double", 0.0), "ask for complex64"),
            (&file_of("-x 3 -y 2", f64::NAN), "not finite"),
            (&whole[..whole.len() - 1], "(2, 1, 0) of batch 0 is missing"),
            (b"not an array at all", "no .npy file"),
        ] {
            let error = read_from(bytes, &parse_problem("-x 3 -y 2").unwrap()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
