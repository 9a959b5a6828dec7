//! Asking a controller about the world. No call here changes anything.

use rapier2d::prelude::Vector;

use super::controller::CharacterController;
use super::convert::reword;
use super::probe::{Blocker, CastHit, MoveProbe, Trajectory};
use super::sealed::{Plane, ReadWorld};
use crate::backend::rapier2d::space::{lift, lower};
use crate::controller::Facade;
use crate::error::Error;

impl CharacterController {
    /// Whether the character, as it is now, has room with its centre at `position`.
    ///
    /// This and the other queries follow the [`SurfaceMap`](super::SurfaceMap) of the last step. Give them
    /// rules of your own type as a [`WithSurfaces`](super::WithSurfaces).
    pub fn can_fit(&self, world: &impl ReadWorld, position: impl Into<Vector>) -> bool {
        self.kernel().can_fit(&Plane(world), lift(position.into()))
    }

    /// The first thing that the character would touch, if its centre went straight from `from` by
    /// `translation`.
    ///
    /// # Errors
    /// If a vector is not finite, `translation` is over 5,000 of the character's widths, or the last
    /// step's surface rules [must be given](Self::can_fit).
    pub fn cast(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
    ) -> Result<Option<CastHit>, Error> {
        let hit = self.kernel().cast(&Plane(world), lift(from.into()), lift(translation.into()));
        hit.map(lower).map_err(reword)
    }

    /// Where the character would end if it walked from `from` by `translation`, up steps and off drops.
    /// It changes nothing.
    ///
    /// # Errors
    /// As for [`cast`](Self::cast).
    pub fn probe_move(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
    ) -> Result<MoveProbe, Error> {
        let (from, translation) = (lift(from.into()), lift(translation.into()));
        self.kernel().probe_move(&Plane(world), from, translation).map(lower).map_err(reword)
    }

    /// The first thing that a circle of this `radius` would touch on the same way, apart from one-way
    /// platforms and other characters.
    ///
    /// # Errors
    /// As for [`cast`](Self::cast), and if `radius` is not from 0 to 50 of the character's widths.
    pub fn cast_ball(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
        radius: f32,
    ) -> Result<Option<CastHit>, Error> {
        let (from, translation) = (lift(from.into()), lift(translation.into()));
        self.kernel().cast_ball(&Plane(world), from, translation, radius).map(lower).map_err(reword)
    }

    /// The nearest centre to `near`, at most `within` away, at which the character has room. No place under
    /// a height field counts.
    ///
    /// # Errors
    /// If `near` is not finite, `within` is not from 0 to 500 of the character's widths, or the last step's
    /// surface rules [must be given](Self::can_fit).
    pub fn find_free_place(
        &self,
        world: &impl ReadWorld,
        near: impl Into<Vector>,
        within: f32,
    ) -> Result<Option<Vector>, Error> {
        self.kernel()
            .find_free_place(&Plane(world), lift(near.into()), within)
            .map(lower)
            .map_err(reword)
    }

    /// Where the present input would take the character in the next `seconds`, as a number of evenly
    /// spaced `samples`. The 32 nearest bodies that can move keep their velocities meanwhile.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 10, `samples` is not from 1 to 4,096, the next step would be refused,
    /// or the last step's surface rules [must be given](Self::can_fit).
    pub fn trajectory(
        &self,
        world: &impl ReadWorld,
        seconds: f32,
        samples: usize,
    ) -> Result<Trajectory, Error> {
        self.kernel().trajectory(&Plane(world), seconds, samples).map(lower).map_err(reword)
    }

    /// What held the character back in the last step, and why. Call it once the world has stepped too.
    ///
    /// # Errors
    /// If the last step's surface rules [must be given](Self::can_fit).
    pub fn blockers(&self, world: &impl ReadWorld) -> Result<Vec<Blocker>, Error> {
        self.kernel().blockers(&Plane(world)).map(lower)
    }
}
