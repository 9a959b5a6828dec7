//! Asking whether the capsule has room to be turned or resized, before the tick's move.

use crate::backend::QueryContext;
use crate::geometry::Bounds;
use crate::math::{DVec3, Vec3A};
use crate::motor::{
    Capsule, Motor, Path, Scratch, SlideConstraint, SlideResult, Start, Viewpoint, slide,
};

/// What is needed to try a capsule out among the colliders.
pub struct Room<'a> {
    query: &'a QueryContext<'a>,
    /// How far the character is expected to be carried in this tick.
    pub carry: Vec3A,
    /// All the space that the trials have searched, in the world.
    pub searched: Bounds,
}

impl<'a> Room<'a> {
    /// Makes the room of a character whose support or last support has the velocity `frame`.
    #[inline]
    pub fn new(query: &'a QueryContext<'a>, frame: Vec3A) -> Self {
        Self { query, carry: frame * query.world.params.dt, searched: Bounds::EMPTY }
    }

    /// Carries `capsule` from `base`, and lets whatever it overlaps push it out. `inspect` is given
    /// that slide, and may make more.
    pub fn try_out<T>(
        &mut self,
        capsule: Capsule,
        base: DVec3,
        inspect: impl FnOnce(&mut Motor, SlideResult) -> T,
    ) -> T {
        Scratch::with(|scratch| {
            let motor = &mut Motor::new(Viewpoint::new(self.query, capsule, base), scratch);
            motor.near.gather_for_move(self.carry, self.carry);
            let path =
                Path { from: Start::TickStart, to: self.carry, constraint: SlideConstraint::Free };
            let slid = slide(motor, path);
            let result = inspect(motor, slid);
            self.searched = self.searched.merged(&motor.near.searched_bounds());
            result
        })
    }
}
