//! Format version 3. It is a character's state of version 2, followed by the field that is new.
//! Only a character that has a body needs that field, so any other is still saved in version 2.

use rapier3d::prelude::Vector;
use serde::{Deserialize, Serialize};

use crate::error::{Check, Named, point};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Added {
    /// Where the controller last put its own body.
    pub body_position: Vector,
}

impl Added {
    /// Checks that a controller could have saved this field.
    pub fn check(&self) -> Check {
        point(&self.body_position).named("body_position")
    }
}
