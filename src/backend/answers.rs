//! What a game's own shape has answered. Its code is not in a recording's file, so its answers are.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use arrayvec::ArrayVec;
use crc::{CRC_64_ECMA_182, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes of a question or an answer, in postcard.
const LONGEST_QUESTION: usize = 128;
const LONGEST_ANSWER: usize = 32;
static CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_ECMA_182);

/// Each answer, under the checksum of its question.
pub(super) type Table = BTreeMap<[u8; 8], ArrayVec<u8, LONGEST_ANSWER>>;

pub(super) struct Answers {
    table: Mutex<Table>,
    /// Whether new answers are kept, which they are if the game's own shape gives them.
    is_open: bool,
}

impl Answers {
    pub fn open() -> Self {
        Self { table: Mutex::default(), is_open: true }
    }

    pub fn closed(table: Table) -> Self {
        Self { table: Mutex::new(table), is_open: false }
    }

    pub fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the known answer to a `question`, or else the one from `ask`.
    pub fn to<A: Serialize + DeserializeOwned>(
        &self,
        question: &impl Serialize,
        ask: impl FnOnce() -> A,
    ) -> A {
        let buffer = &mut [0; LONGEST_QUESTION];
        let Ok(key) =
            postcard::to_slice(question, buffer).map(|it| CHECKSUM.checksum(it).to_le_bytes())
        else {
            return ask();
        };
        let known = self.table().get(&key).and_then(|bytes| postcard::from_bytes(bytes).ok());
        known.unwrap_or_else(|| {
            let answer = ask();
            if self.is_open
                && let Ok(bytes) = postcard::to_slice(&answer, &mut buffer[..LONGEST_ANSWER])
            {
                self.table().insert(key, bytes.iter().copied().collect());
            }
            answer
        })
    }
}
