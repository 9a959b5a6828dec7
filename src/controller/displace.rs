//! Moving a character between steps without disturbing what it is doing: a swept nudge, and a shift
//! of the world's origin.

use rapier3d::math::Vector;

use super::character::CharacterController;
use super::mode::{Hold, MovementMode};
use crate::backend::{QueryContext, ReadWorld};
use crate::error::{Error, Named, point};
use crate::math::{reject, shear_onto_plane};
use crate::motor::{Motor, Path, Scratch, SlideConstraint, Start, Viewpoint, slide};
use crate::support::{Motion, RiddenBody};

impl CharacterController {
    /// Moves the character by `delta` at once, and returns how far it went. It stops at walls and
    /// steps and slides along them. On the ground, a level `delta` follows the slope.
    ///
    /// Unlike a [`teleport`](Self::teleport), it keeps the velocity, the jump and the support. The
    /// next step finds out whether there is still ground underfoot. A mounted character stays put.
    ///
    /// # Errors
    /// If `delta` is not finite, or is over 10,000 capsule radii along an axis.
    pub fn translate(
        &mut self,
        world: &impl ReadWorld,
        delta: impl Into<Vector>,
    ) -> Result<Vector, Error> {
        let delta = delta.into();
        self.check_translation(delta).named("delta")?;
        if delta == Vector::ZERO || self.seat().is_some() {
            return Ok(Vector::ZERO);
        }
        let moved = self.in_still_world(world, |query, scratch| self.sweep(query, scratch, delta));
        let (state, config) = (&mut self.state, &self.tuning.config);
        state.previous_posture.base += moved.as_dvec3();
        state.shift(moved);
        let arms = 2.0 * (config.capsule_half_height + config.capsule_radius) + config.climb.reach;
        match &mut state.mode {
            MovementMode::Ground(ground) => ground.offset += moved,
            MovementMode::Holding(Hold::LedgeHang | Hold::LedgeClimb, ledge)
                if ledge.offset.length() > arms =>
            {
                state.mode = MovementMode::Air;
            }
            _ => {}
        }
        Ok(moved)
    }

    /// Returns how far the capsule gets on its way to `delta`.
    fn sweep(&self, query: &QueryContext, scratch: &mut Scratch, delta: Vector) -> Vector {
        let state = &self.state;
        let posture = match state.has_started {
            true => state.posture,
            false => self.posture_at(query, self.position_f64().as_vec3()),
        };
        let (capsule, up) = (self.tuning.capsule_in(&posture), posture.up);
        let (delta, ground) = (capsule.apply_axis_lock(delta), state.mode.ground());
        let (to, constraint) = match ground.filter(|ground| capsule.is_walkable(ground.normal)) {
            Some(ground) => {
                let along = shear_onto_plane(reject(delta, up), ground.normal, up);
                // A `delta` that already follows the slope is not lifted off it.
                let lift = (delta.dot(up) - along.dot(up).max(0.0)).max(0.0);
                (along + up * lift, SlideConstraint::OnPlane(ground.normal))
            }
            None => (delta, SlideConstraint::Free),
        };
        let ridden = self.ridden_at_rest(query);
        let viewpoint = Viewpoint::new(query, capsule, posture.base)
            .supported_by(ridden.as_ref(), ground.map(|ground| ground.collider));
        let motor = &mut Motor::new(viewpoint, scratch);
        motor.near.gather_for_move(Vector::ZERO, to);
        slide(motor, Path { from: Start::TickStart, to, constraint }).position
    }

    /// Returns the body that carries the character, at the pose that goes with the character's own.
    /// Between the world's step and the character's, the real body is a tick ahead or behind.
    fn ridden_at_rest(&self, query: &QueryContext) -> Option<RiddenBody> {
        let (handle, attachment) = self.carrying_body()?;
        let teleported = *query.world.body(handle)?.pose() != attachment.pose;
        let (motion, [displacement, start]) = (Motion::at_rest(attachment.pose), [Vector::ZERO; 2]);
        Some(RiddenBody { handle, motion, displacement, start, teleported })
    }

    /// Adds `delta` to every position that the controller holds, for a game that has moved its whole
    /// world by `delta`. Nothing else changes: a ride, a jump or a hold goes on as it would have.
    ///
    /// # Errors
    /// If `delta`, or the position that results, is out of range.
    pub fn shift_origin(&mut self, delta: impl Into<Vector>) -> Result<(), Error> {
        let delta = delta.into();
        let shifted = (self.state.posture.base + delta.as_dvec3()).as_vec3();
        point(&delta).and(point(&shifted)).named("delta")?;
        let rise = delta.dot(self.state.posture.up);
        self.edit_modifiers().shift_origin(delta, rise);
        let state = &mut self.state;
        state.posture.base += delta.as_dvec3();
        state.previous_posture.base += delta.as_dvec3();
        if let Some(attachment) = state.mode.support_mut().and_then(|on| on.attachment.as_mut()) {
            attachment.shift_origin(delta);
        }
        self.report.contacts.iter_mut().for_each(|contact| contact.point += delta);
        Ok(())
    }
}
