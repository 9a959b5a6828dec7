//! A swept nudge between steps, which disturbs nothing that the character is doing.

use super::character::CharacterController;
use crate::backend::{QueryContext, ReadWorld, Rules, WorldView};
use crate::error::{Error, Named};
use crate::math::{Bound, Vec3A, Vector, reject, shear_onto_plane};
use crate::motor::{
    Capsule, GroundStart, MAX_STRIDE, Motor, Path, Scratch, SlideConstraint, Start, Viewpoint,
    Walked, slide, stride, walk,
};
use crate::state::{Hold, MovementMode, Posture, State};
use crate::support::{Motion, RiddenBody};
use crate::tick::{fitted_capsule, ledge_beside};

impl CharacterController {
    /// Moves the character by `delta` at once, and returns how far it went. It stops at walls and
    /// slides along them. On the ground, the level part of `delta` follows slopes and steps.
    ///
    /// Unlike a [`teleport`](Self::teleport), it keeps the velocity, the jump and the support. The
    /// next step finds out whether there is still ground underfoot. A mounted character stays put.
    ///
    /// # Errors
    /// If `delta` is not finite, or is over 10,000 capsule radii along an axis. Also if the last
    /// step's surface rules [must be given](Self::can_fit).
    pub fn translate(
        &mut self,
        world: &impl ReadWorld,
        delta: impl Into<Vector>,
    ) -> Result<Vector, Error> {
        let delta = Vec3A::from(delta.into());
        self.check_translation(delta).named("delta")?;
        let rules = self.rules.for_query(world)?;
        if delta == Vec3A::ZERO || self.seat().is_some() {
            return Ok(Vector::ZERO);
        }
        let (moved, mode) = self.in_still_world(world, rules, |query, scratch| {
            let posture = match self.state.has_started {
                true => self.state.posture,
                false => self.posture_at(query, self.position_f64().as_vec3()),
            };
            let (ridden, mode) = (self.ridden_at_rest(query), self.state.mode);
            let mut nudge =
                Nudge { of: self, query, scratch, ridden, posture, mode, keeps_ground: false };
            let rest = nudge.follow_ground(self.tuning.capsule.apply_axis_lock(delta));
            nudge.go_straight(rest);
            ((nudge.posture.base - posture.base).as_vec3a(), nudge.mode)
        });
        let state = &mut self.state;
        state.previous_posture.base += moved.as_dvec3();
        (state.posture.base, state.mode) = (state.posture.base + moved.as_dvec3(), mode);
        state.reanchor();
        Ok(moved.into())
    }

    /// Returns how far a walk by the level part of `delta` would take the character without leaving the
    /// ground.
    pub(crate) fn try_walk(
        &self,
        world: &WorldView,
        rules: Option<&dyn Rules>,
        delta: Vector,
    ) -> Vector {
        let delta = Vec3A::from(delta);
        let (State { posture, mode, .. }, world) = (self.state, &world.at_standstill());
        if delta.length() < self.tuning.capsule.tolerance || self.check_translation(delta).is_err()
        {
            return Vector::ZERO;
        }
        let query = &self.tuning.query_context(&self.state, world, rules);
        Scratch::with(|scratch| {
            let ridden = self.ridden_at_rest(query);
            let mut nudge =
                Nudge { of: self, query, scratch, ridden, posture, mode, keeps_ground: true };
            nudge.follow_ground(self.tuning.capsule.apply_axis_lock(delta));
            (nudge.posture.base - posture.base).as_vec3a()
        })
        .into()
    }

    /// Returns the body that carries the character, at the pose that goes with the character's own.
    /// Between the world's step and the character's, the real body is a tick ahead or behind.
    fn ridden_at_rest(&self, query: &QueryContext) -> Option<RiddenBody> {
        let (handle, attachment) = self.carrying_body()?;
        let teleported = query.world.body(handle)?.pose() != attachment.pose;
        let (motion, [displacement, start]) = (Motion::at_rest(attachment.pose), [Vec3A::ZERO; 2]);
        Some(RiddenBody { handle, motion, displacement, start, teleported })
    }
}

/// A nudge that is under way.
struct Nudge<'a> {
    of: &'a CharacterController,
    query: &'a QueryContext<'a>,
    scratch: &'a mut Scratch,
    ridden: Option<RiddenBody>,
    posture: Posture,
    mode: MovementMode,
    /// Whether it stops before a stride that would leave the ground.
    keeps_ground: bool,
}

impl Nudge<'_> {
    /// Returns the capsule to move, and how far its base is below the character's. One that has yet
    /// to find room for a new size moves at its old size.
    fn capsule(&self) -> (Capsule, Vec3A) {
        let full = self.of.tuning.capsule_in(&self.posture);
        self.of.state.fitted_size.map_or((full, Vec3A::ZERO), |size| fitted_capsule(size, &full))
    }

    /// Makes a motor for a move by `displacement` from where the nudge has got to.
    fn motor(&mut self, displacement: Vec3A) -> Motor<'_> {
        let (capsule, lift) = self.capsule();
        let base = self.posture.base - lift.as_dvec3();
        let mut viewpoint = Viewpoint::new(self.query, capsule, base);
        viewpoint
            .set_support(self.ridden.as_ref(), self.mode.ground().map(|ground| ground.collider));
        let mut motor = Motor::new(viewpoint, self.scratch);
        motor.near.gather_for_move(Vec3A::ZERO, displacement);
        motor
    }

    /// Walks the level part of `delta` for as long as there is ground, and returns what is left of
    /// `delta`. A rise that the walk has made counts towards that of `delta`.
    fn follow_ground(&mut self, delta: Vec3A) -> Vec3A {
        let ((capsule, lift), start) = (self.capsule(), self.posture.base);
        let (up, mut level) = (capsule.up, reject(delta, capsule.up));
        if !self.mode.is_ground() {
            return delta;
        }
        while let Some(&ground) = self.mode.ground()
            && level != Vec3A::ZERO
        {
            let part = level.clamp_length_max(MAX_STRIDE * capsule.padded_radius);
            let normal = capsule.walking_normal(ground.normal);
            let along = shear_onto_plane(part, normal, up);
            let mut from = GroundStart::new(
                &capsule,
                Start::TickStart,
                Vec3A::ZERO,
                ground.offset + lift,
                normal,
            );
            let Walked { slide: slid, ground: found, .. } = walk(
                &mut self.motor(along),
                &mut from,
                part,
                shear_onto_plane,
                stride,
                |_, _, _| {},
            );
            if found.is_none() && self.keeps_ground {
                break;
            }
            let moved = found.map_or(slid.position, |found| found.position);
            self.posture.base += moved.as_dvec3();
            level = if moved.length() < capsule.tolerance { Vec3A::ZERO } else { level - part };
            // The collider underfoot may be another one by now, which the next step will find.
            let (Some(found), Some(ground)) = (found, self.mode.support_mut()) else { break };
            (ground.offset, ground.normal) = (found.point - found.position - lift, found.normal);
        }
        let risen = (self.posture.base - start).as_vec3a().dot(up);
        level + up * (delta.dot(up) - risen.at_least(0.0)).at_least(0.0)
    }

    /// Slides by `delta`. The character lets go of a ledge that is then out of reach.
    fn go_straight(&mut self, delta: Vec3A) {
        if delta == Vec3A::ZERO {
            return;
        }
        let (mut mode, reach) = (self.mode, self.of.tuning.config.climb.reach);
        let motor = &mut self.motor(delta);
        let path = Path { from: Start::TickStart, to: delta, constraint: SlideConstraint::Free };
        let moved = slide(motor, path).position;
        if let MovementMode::Holding(hold, ledge) = &mut mode
            && (*hold == Hold::LedgeHang || hold.climbs_over())
        {
            let top = match hold {
                Hold::LedgeHang => ledge_beside(&mut motor.near, ledge, moved, reach, reach)
                    .map(|(_, top)| top.point),
                _ => (moved.length() <= reach).then_some(ledge.offset),
            };
            match top {
                Some(top) => ledge.offset = top - moved,
                None => mode = MovementMode::Air,
            }
        }
        (self.posture.base, self.mode) = (self.posture.base + moved.as_dvec3(), mode);
    }
}
