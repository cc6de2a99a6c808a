//! A recording's folder: its files, each named by what it holds so that none is there twice, and its limit.

use super::unwritable;
use crate::engine::object::BYTE;
use crate::engine::values::{Part, Values};
use crate::{Error, byte_size};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_128;

/// An object is stored in pieces, so that a launch which changes little of it adds little.
const PIECE: usize = 1 << 20;
/// So many bytes stand in the test itself.
const MAX_INLINE: usize = 128;
/// What a file takes on most disks at least.
const BLOCK: u64 = 4096;

pub(super) struct Store {
    pub folder: PathBuf,
    limit: u64,
    pub size: u64,
    /// The digest and the size of each, by its path in the folder.
    files: HashMap<PathBuf, (u128, u64)>,
}

/// Why nothing more can be stored.
pub(super) struct Full(pub String);

impl Store {
    pub fn new(folder: &Path, limit: u64) -> Result<Self, Error> {
        let entries = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .and_then(|_| folder.read_dir());
        match entries.map_err(|error| Error::Usage(unwritable(folder, &error)))?.next() {
            Some(_) => Err(Error::Usage(format!(
                "--output {}: the folder is not empty; name a new one",
                folder.display()
            ))),
            None => Ok(Self { folder: folder.to_owned(), limit, size: 0, files: HashMap::new() }),
        }
    }

    /// Counts a file towards the limit.
    pub fn reserve(&mut self, bytes: usize) -> Result<u64, Full> {
        let size = (bytes as u64).next_multiple_of(BLOCK);
        if self.size + size > self.limit {
            return Err(Full(format!(
                "the folder reached its limit of {}; raise --max-size, or choose fewer launches",
                byte_size(self.limit)
            )));
        }
        self.size += size;
        Ok(size)
    }

    /// Whether the path is free, or has these very bytes.
    pub fn has_room_for(&self, path: &Path, bytes: &[u8]) -> bool {
        self.files.get(path).is_none_or(|&(digest, _)| digest == XxHash3_128::oneshot(bytes))
    }

    pub fn put_at(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Full> {
        if !self.files.contains_key(path) {
            let size = self.reserve(bytes.len())?;
            self.write(path, bytes)?;
            self.files.insert(path.to_owned(), (XxHash3_128::oneshot(bytes), size));
        }
        Ok(())
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Full> {
        let whole = self.folder.join(path);
        let written = std::fs::create_dir_all(whole.parent().unwrap_or(&self.folder))
            .and_then(|()| std::fs::write(whole, bytes));
        written.map_err(|error| Full(unwritable(&self.folder, &error)))
    }

    /// Gives the file's path in the folder.
    pub fn put(&mut self, folder: &str, extension: &str, bytes: &[u8]) -> Result<String, Full> {
        let name = format!("{folder}/{:032x}.{extension}", XxHash3_128::oneshot(bytes));
        self.put_at(Path::new(&name), bytes).map(|()| name)
    }

    /// The parts that give an object these bytes.
    pub fn parts(&mut self, bytes: &[u8]) -> Result<Vec<Part>, Full> {
        let mut parts = Vec::<Part>::new();
        for (start, piece) in (0..).step_by(PIECE).zip(bytes.chunks(PIECE)) {
            let values = match piece {
                [first, rest @ ..] if *rest == piece[..rest.len()] => Values::List(vec![(*first).into()]),
                _ if piece.len() <= MAX_INLINE => Values::Bytes(piece.to_vec()),
                _ => Values::Raw(self.put("data", "bin", piece)?.into()),
            };
            match parts.last_mut() {
                Some(last) if matches!(values, Values::List(_)) && last.values == values => {
                    last.count += piece.len()
                }
                _ => parts.push(Part { start, ..Part::whole(BYTE, piece.len(), values) }),
            }
        }
        Ok(parts)
    }

    /// Removes the data of launches that were not kept.
    pub fn keep_data(&mut self, used: &HashSet<&PathBuf>) {
        for (path, (_, size)) in
            self.files.extract_if(|path, _| path.starts_with("data") && !used.contains(path))
        {
            self.size -= if std::fs::remove_file(self.folder.join(path)).is_ok() { size } else { 0 };
        }
    }
}
