//! The types through which a game hands over its world in three dimensions. The other files of this
//! folder are also compiled in `dim2`.

mod crowd;
mod debug;
#[cfg(feature = "recording")]
mod replay;
mod surfaces;
mod world;

pub use crowd::{step_all, step_all_with};
pub use debug::DebugLine;
use rapier3d as rapier;
#[cfg(feature = "recording")]
pub use replay::{Replay, ReplayedCollider, ReplayedTick};
pub(crate) use surfaces::Lent;
pub use surfaces::{SurfaceMap, Surfaces};
pub use world::WithSurfaces;

use crate::backend::rapier3d::space::{lift, lower};
pub use crate::backend::rapier3d::{WorldRef, WorldSets};
use crate::backend::{BodyRef, ReadWorld, World};
use crate::controller::CharacterController;
use crate::error::Error;
use crate::math::Pose;
use crate::surface::Surface;
#[cfg(feature = "recording")]
use crate::{
    backend::rapier3d::space::IS_PLANAR, event::Contact, event::Event, input::MovementInput,
    probe::Blocker, snapshot::Snapshot,
};

#[cfg(feature = "recording")]
fn snapshot_of(kernel: &CharacterController) -> Snapshot {
    kernel.snapshot()
}

impl CharacterController {
    /// As [`step`](Self::step), with rules for single colliders.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        dt: f32,
    ) -> Result<(), Error> {
        self.step_by_rules(world, Some(&Lent(surfaces)), dt)
    }

    /// The pose of the capsule's centre, `alpha` of the way (0 to 1) from the tick before last to
    /// the last one.
    ///
    /// It is blended in the ground's frame and placed on the ground's real pose, so the feet stay
    /// on a deck that is drawn with the same `alpha`. Call it once both the controller and the
    /// world have stepped.
    ///
    /// The rise of a stair or a crouch is not blended, but is taken as the tick starts, as the snapshot's
    /// `step_offset` is. A camera at the sum of the two therefore never dips.
    pub fn render_pose(&self, bodies: &rapier::prelude::RigidBodySet, alpha: f32) -> Pose {
        self.blended_pose(|body| bodies.get(body).map(BodyRef::new), alpha)
    }
}
