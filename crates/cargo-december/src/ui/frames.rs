//! Reads the frames that a solver records. `aoc_harness` writes their file, and describes it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

/// Only their places are held in memory.
#[derive(Default)]
pub struct Frames {
    file: PathBuf,
    pub places: Vec<Place>,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// Among all that the solver recorded, from 1. A long film has gaps.
    pub number: u64,
    start: u64,
    length: u64,
}

impl Frames {
    pub fn new(file: PathBuf) -> Self {
        Self { file, places: Vec::new() }
    }

    /// Finds those that have been written whole since the last call.
    pub fn refresh(&mut self) {
        let mut read = || -> io::Result<()> {
            let mut file = BufReader::new(File::open(&self.file)?);
            let size = file.get_ref().metadata()?.len();
            let mut at = file
                .seek(SeekFrom::Start(self.places.last().map_or(0, |it| it.start + it.length)))?;
            loop {
                let mut header = [[0; 8]; 2];
                file.read_exact(header.as_flattened_mut())?;
                let ([number, length], start) = (header.map(u64::from_le_bytes), at + 16);
                at = start.saturating_add(length);
                if at > size {
                    return Ok(());
                }
                file.seek_relative(length.cast_signed())?;
                self.places.push(Place { number, start, length });
            }
        };
        // It ends where the file does.
        _ = read();
    }

    pub fn text(&self, Place { start, length, .. }: Place) -> io::Result<String> {
        let mut file = File::open(&self.file)?;
        file.seek(SeekFrom::Start(start))?;
        io::read_to_string(file.take(length))
    }
}
