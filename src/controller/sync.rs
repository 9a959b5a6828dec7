//! Saving and restoring a controller, for rollback and saved games.

use super::character::CharacterController;
use crate::error::Error;
use crate::record::Value;
use crate::state::{MovementMode, SyncState};

impl CharacterController {
    /// Saves the state, with the held input and all else that has been set, apart from the config.
    pub fn sync_state(&self) -> SyncState {
        let body_position = self.state.setup.body.and(self.ownership.placed_at);
        SyncState { state: self.state, modifiers: self.modifiers.get().clone(), body_position }
    }

    /// Restores a saved state. With the same config, world and input, the following steps repeat
    /// bit for bit. The last step's events and contacts are cleared.
    ///
    /// The character keeps the body that it has, if that is still in the world where it left it.
    /// Otherwise it takes the one that the state names, if that is a character's and is where the
    /// state left it. The next call that is given a world decides this. A state from before format
    /// 3 does not say where it left its body, so for that any character's will do.
    ///
    /// # Errors
    /// If the state holds a value that no controller could have saved.
    pub fn apply_sync_state(&mut self, saved: &SyncState) -> Result<(), Error> {
        saved.check()?;
        let former = self.body_claim(self.ownership.placed_at);
        self.state = saved.state;
        self.edit_modifiers().clone_from(&saved.modifiers);
        match saved.modifiers.seat {
            Some(_) => self.state.mode = MovementMode::Mounted,
            None => self.state.leave_seat(),
        }
        self.ownership.restore(former, self.body_claim(saved.body_position));
        self.report.clear();
        Ok(())
    }
}
