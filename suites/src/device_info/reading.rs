//! Putting a row of the table to a driver.

use super::facts::Facts;
use super::layout::{Base, Decoded, Layout};
use super::table::{Owner, Row};
use clproof_harness::cl::{Answer, Ask, Device, Query, code_name};
use clproof_harness::{Failure, Harm, Kind};
use opencl_sys::CL_SUCCESS;

/// Room for any answer whose size could not be learnt first.
const AMPLE: usize = 64 << 10;
/// No honest answer is larger.
const MAX_SIZE: usize = 16 << 20;

impl Owner {
    pub fn ask(self, device: &Device, id: u32, ask: Ask) -> Answer {
        match self {
            Self::Platform => device.platform().ask(id, ask),
            Self::Device => device.ask(id, ask),
        }
    }
}

pub fn facts(device: &Device) -> Facts<'_> {
    Facts::new(|row| decode(device, row, &bytes(device, row)?))
}

/// The answer, asked for in a second way if the usual one fails: `calls` tests each way apart.
pub fn bytes(device: &Device, row: &Row) -> Result<Vec<u8>, Failure> {
    let ask = |ask| row.owner().ask(device, row.id, ask);
    match size(&ask(Ask::SIZE)) {
        Ok(0) if row.layout.size().is_none() => returned(ask(Ask::value(AMPLE))).or(Ok(Vec::new())),
        Ok(size) => returned(ask(Ask::value(size))).or_else(|_| returned(ask(Ask::value(AMPLE.max(size))))),
        Err(_) => returned(ask(Ask::value(AMPLE))),
    }
}

pub fn decode(device: &Device, row: &Row, bytes: &[u8]) -> Result<Decoded, Failure> {
    if matches!(row.layout, Layout::Plain(Base::StringPointers)) {
        let strings = device.spirv_names(row.id)?;
        let joined: Vec<u8> = strings.iter().flat_map(|string| string.as_bytes_with_nul()).copied().collect();
        return row.layout.decode(&joined);
    }
    row.layout.decode(bytes)
}

pub fn succeeded(answer: &Answer) -> Result<(), Failure> {
    match answer.code {
        CL_SUCCESS => Ok(()),
        code => Err(Failure::new(
            Kind::Refused,
            "CL_SUCCESS",
            format!("{} from {}", code_name(code), answer.call),
        )
        .with_harm(Harm::WrongFact)),
    }
}

/// The size that a successful call returned.
pub fn size(answer: &Answer) -> Result<usize, Failure> {
    succeeded(answer)?;
    let wrong = |actual: String| {
        Err(Failure::new(Kind::WrongFact, "the answer's size in param_value_size_ret", actual))
    };
    match answer.size {
        None => wrong("nothing written there".to_owned()),
        Some(size) if size > MAX_SIZE => wrong(size.to_string()),
        Some(size) => Ok(size),
    }
}

fn returned(mut answer: Answer) -> Result<Vec<u8>, Failure> {
    let (size, offered) = (size(&answer)?, answer.bytes.len());
    if size > offered {
        let expected = format!("CL_INVALID_VALUE, or a size within the {offered} bytes offered");
        return Err(Failure::new(Kind::WrongFact, expected, format!("CL_SUCCESS and a size of {size}")));
    }
    answer.bytes.truncate(size);
    Ok(answer.bytes)
}
