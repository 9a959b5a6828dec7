//! Reading a controller: the snapshot, the events and contacts, and the pose to draw.

use super::character::CharacterController;
use crate::backend::BodyRef;
use crate::error::{SHORTEST_TICK, is_valid_pose};
use crate::event::{Contact, Event};
use crate::handle::RigidBodyHandle;
use crate::input::Locomotion;
use crate::locomotion::facing::turn_between;
use crate::math::{Pose, Rotation, Vec3A, Vector, angle_between, atan2, reject, to_f64};
use crate::snapshot::{GroundGait, Snapshot};
use crate::state::{MovementMode, Posture, State};
use crate::support::{Attachment, Support};

/// Two speeds that differ by less than this, in capsule radii a second, give the same gait. A body
/// that trembles against a blocked character would otherwise start its legs.
const GAIT_MARGIN: f32 = 0.1;

impl CharacterController {
    /// The character as it is now.
    pub fn snapshot(&self) -> Snapshot {
        let state @ &State { posture: Posture { base, up, is_crouching, .. }, .. } = &self.state;
        let at = |offset: Vec3A| (base + offset.as_dvec3()).as_vec3();
        let seat = self.seat().map(|(body, _)| body);
        let mode = if seat.is_some() { &MovementMode::Mounted } else { &state.mode };
        let (support, foot) = (mode.support(), -up * self.tuning.capsule.padded_radius);
        let steep_slope = self.slide_normal().filter(|_| mode.is_air());
        let stand_normal = support.map_or(up, |support| support.normal);
        let (relative, vertical_speed) = self.motion_over_ground();
        let (carried_turn, acceleration, turn_rate) = self.changes();
        Snapshot {
            position: self.position(),
            foot_position: at(foot),
            rotation: self.rotation_of(&state.posture),
            up_axis: up.into(),
            half_height: state.posture.half_height(self.config()),
            linear_velocity: state.velocity.in_world().into(),
            relative_velocity: relative.into(),
            move_speed: reject(relative, up).length(),
            vertical_speed,
            platform_velocity: state.velocity.frame.into(),
            mode: mode.kind(),
            locomotion: state.setup.locomotion,
            is_on_ground: mode.is_ground(),
            is_on_platform: mode.is_ground() && state.platform().is_some(),
            is_falling: mode.is_air() && vertical_speed < 0.0,
            is_moving: state.is_moving(),
            is_crushed: state.is_crushed,
            is_crouching,
            run_active: state.controls.is_running,
            jump_active: state.jump.is_active,
            just_jumped: state.jump.jumped_timer > 0.0,
            just_landed: state.jump.landed_timer > 0.0,
            stand_body: support.and_then(|support| support.body).or(seat),
            stand_collider: support.map(|support| support.collider),
            stand_point: at(support.map_or(foot, |support| support.offset)),
            stand_normal: stand_normal.into(),
            slope_angle: if stand_normal == up { 0.0 } else { angle_between(stand_normal, up) },
            turn_on_y_quat: carried_turn,
            counter_scale: state.counter_scale,
            step_offset: state.step_offset.height,
            stand_part: support.and_then(|support| support.part),
            is_sliding: steep_slope.is_some(),
            slide_normal: steep_slope,
            is_crouch_sliding: state.is_crouch_sliding(self.config()),
            gait: self.gait(),
            acceleration,
            turn_rate,
            climb_progress: mode.edge().map_or(0.0, |edge| self.climb_progress(edge)),
            custom_mode: state.setup.custom_mode,
        }
    }

    /// Returns the velocity relative to the ground, and its upward part. A game that feeds it back gets only
    /// the character's own.
    #[inline]
    fn motion_over_ground(&self) -> (Vec3A, f32) {
        let State { setup, velocity, posture, .. } = &self.state;
        let relative =
            if setup.locomotion == Locomotion::Manual { velocity.own } else { velocity.relative() };
        (relative, relative.dot(posture.up))
    }

    /// Returns the ground's turn in the last tick, and the character's own acceleration and rate of turn.
    #[inline]
    fn changes(&self) -> (Rotation, Vector, f32) {
        let State { posture: Posture { up, facing, .. }, last_tick, carried_facing, .. } =
            self.state;
        let (old, mut last_velocity) = (self.state.previous_posture.facing, last_tick.velocity);
        let carried_turn = carried_facing.map(|carried| turn_between(old, carried, up));
        if let Some(turn) = carried_turn.filter(|_| !self.state.mode.is_air()) {
            last_velocity = turn * last_velocity;
        }
        let rate = if last_tick.dt >= SHORTEST_TICK { 1.0 / last_tick.dt } else { 0.0 };
        let from = carried_facing.unwrap_or(old);
        // A character that is seen from the side only flips.
        let has_turned =
            from != facing && self.tuning.silhouette().is_none_or(|it| it.overhead.is_some());
        let turn =
            if has_turned { atan2(up.dot(from.cross(facing)), from.dot(facing)) } else { 0.0 };
        let acceleration = (self.state.velocity.relative() - last_velocity) * rate;
        (carried_turn.unwrap_or_default(), acceleration.into(), turn * rate)
    }

    #[inline(never)]
    fn climb_progress(&self, edge: &Support) -> f32 {
        let (climb, capsule) = (&self.state.climb, &self.tuning.capsule_in(&self.state.posture));
        climb.progress(climb.legs(capsule, edge.offset, edge.normal))
    }

    #[inline]
    fn gait(&self) -> GroundGait {
        let (state, config) = (&self.state, &self.tuning.config);
        let has_layers = self.modifiers.active().is_some_and(|all| !all.layers.running.is_empty());
        let is_driven = state.mode.is_ground() && (state.is_moving() || has_layers);
        let speed = if is_driven { state.velocity.relative().length() } else { 0.0 };
        let (walk, run) = (config.max_walk_vel, config.max_run_vel);
        let lead = GAIT_MARGIN * config.capsule_radius;
        if speed < lead {
            GroundGait::Still
        } else if speed > 0.5 * (walk + run) + if state.controls.is_running { -lead } else { lead }
        {
            GroundGait::Run
        } else {
            GroundGait::Walk
        }
    }

    /// Returns the normal of the slope that the character touches on foot, if that is too steep to
    /// stand on.
    #[inline]
    fn slide_normal(&self) -> Option<Vector> {
        let normal = self.state.steep_slope.filter(|_| self.state.setup.locomotion.is_on_foot())?;
        (!self.tuning.capsule_in(&self.state.posture).is_walkable(normal)).then_some(normal.into())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        self.report.events.as_slice()
    }

    /// What held or stopped the character in the last step, up to eight contacts. The ground, wall
    /// or ladder that the step ended on comes first. A ledge is listed only as it is grabbed.
    pub fn contacts(&self) -> &[Contact] {
        &self.report.contacts
    }

    /// Returns the pose to draw `alpha` of the way through the last tick, on the body that `find` gives.
    pub(crate) fn blended_pose<'a>(
        &self,
        find: impl FnOnce(RigidBodyHandle) -> Option<BodyRef<'a>>,
        alpha: f32,
    ) -> Pose {
        let (state, config) = (&self.state, &self.tuning.config);
        let alpha = blend_factor(alpha);
        let (from, mut to, fraction) = (state.previous_posture, state.posture, f64::from(alpha));
        let mut base = from.base.lerp(to.base, fraction);
        if let Some((body, on)) = self.carrying_body()
            && let Some(body) = find(body)
            && let pose = on.real_end_pose(body)
            && is_valid_pose(&pose)
        {
            base = on.interpolate(from.base, &pose, fraction);
            if state.mode == MovementMode::Mounted {
                let unforeseen = (pose.rotation * on.pose.rotation.inverse()).normalize();
                (to.up, to.facing) = (unforeseen * to.up, unforeseen * to.facing);
            }
        }
        base += (to.up * (state.step_offset.stepped * (1.0 - alpha))).as_dvec3();
        let center = base + from.center_offset(config).lerp(to.center_offset(config), fraction);
        let rotation = self.rotation_of(&from).slerp(self.rotation_of(&to), alpha);
        Pose::from_parts(center.as_vec3(), rotation)
    }

    /// Returns the body whose frame the character is anchored in, and its attachment to that body.
    pub(super) fn carrying_body(&self) -> Option<(RigidBodyHandle, Attachment)> {
        let frame = match &self.state.mode {
            MovementMode::Mounted => self.modifiers.get().seat?.frame,
            MovementMode::Air => self.modifiers.active()?.reference?.frame,
            MovementMode::Ground(on) | MovementMode::Holding(_, on) => {
                return on.body.zip(on.attachment).filter(|_| on.is_followed);
            }
        };
        let mut attachment = frame.attachment?;
        attachment.anchor.set_point(&to_f64(&attachment.pose), self.state.posture.base);
        Some((frame.body, attachment))
    }

    /// The snapshot's `step_offset`, blended to go with [`render_pose`](Self::render_pose) at the
    /// same `alpha`. With it a camera rises in every frame, and not only in every tick.
    pub fn render_step_offset(&self, alpha: f32) -> f32 {
        let offset = &self.state.step_offset;
        offset.height - offset.decayed * (1.0 - blend_factor(alpha))
    }
}

pub(crate) fn blend_factor(alpha: f32) -> f32 {
    if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) }
}
