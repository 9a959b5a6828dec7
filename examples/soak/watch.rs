//! What is kept of an episode besides its verdict.

use anyhow::Result;
use sealegs::{CharacterController, Replay};
use testbed::exit::RECORDED_SECONDS;

#[derive(Default)]
pub struct Watch {
    /// Whether every tick is printed.
    pub traces: bool,
    pub records: bool,
    /// The characters that have been recorded, as the episode has left them.
    pub witnesses: Vec<CharacterController>,
}

impl Watch {
    pub fn recording() -> Self {
        Self { records: true, ..Self::default() }
    }

    pub fn begin(&self, character: &mut CharacterController) -> Result<()> {
        Ok(if self.records { character.start_recording(RECORDED_SECONDS) } else { Ok(()) }?)
    }

    pub fn end(&mut self, character: CharacterController) {
        self.witnesses.extend(self.records.then_some(character));
    }

    /// Plays each recorded tick again, and describes the first that comes out differently.
    pub fn first_false_replay(&self) -> Result<Option<String>> {
        for witness in &self.witnesses {
            let replay = Replay::from_bytes(&witness.recording()?)?;
            for index in 0..replay.len() {
                if !replay.tick(index)?.is_exact {
                    return Ok(Some(format!(
                        "tick {index} of its recording is not replayed exactly"
                    )));
                }
            }
        }
        Ok(None)
    }
}
