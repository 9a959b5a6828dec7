//! Reading a controller: the snapshot, the pose to draw, and where it would fit.

use rapier3d::prelude::{IntegrationParameters, Pose, RigidBodySet, Rotation, Vector};

use super::character::CharacterController;
use super::state::Posture;
use crate::backend::{BodyRef, QueryContext, StepOrder, World};
use crate::error::{is_valid_pose, point};
use crate::event::{Contact, Event};
use crate::locomotion::facing::turn_between;
use crate::math::{angle_between, look_rotation, reject};
use crate::motor::{Motor, Scratch, Viewpoint, fits};
use crate::snapshot::Snapshot;
use crate::support::Support;

impl CharacterController {
    /// The character as it is now.
    pub fn snapshot(&self) -> Snapshot {
        let (state, config) = (&self.state, &self.tuning.config);
        let Posture { base, up, facing, is_crouching } = state.posture;
        let at = |offset: Vector| (base + offset.as_dvec3()).as_vec3();
        let (support, foot) = (state.mode.support(), -up * self.tuning.capsule.padded_radius);
        let (stand_normal, vertical_speed) =
            (support.map_or(up, |s| s.normal), state.velocity.own.dot(up));
        Snapshot {
            position: state.posture.center(config).as_vec3(),
            foot_position: at(foot),
            rotation: look_rotation(facing, up),
            up_axis: up,
            half_height: state.posture.half_height(config),
            linear_velocity: state.velocity.in_world(),
            relative_velocity: state.velocity.own,
            move_speed: reject(state.velocity.own, up).length(),
            vertical_speed,
            platform_velocity: state.velocity.frame,
            mode: state.mode.kind(),
            locomotion: state.setup.locomotion,
            is_on_ground: state.mode.is_ground(),
            is_on_platform: state.platform().is_some(),
            is_falling: state.mode.is_air() && vertical_speed < 0.0,
            is_moving: state.controls.is_moving(),
            is_crushed: state.is_crushed,
            is_crouching,
            run_active: state.controls.is_running,
            jump_active: state.jump.is_active,
            just_jumped: state.jump.jumped_timer > 0.0,
            just_landed: state.jump.landed_timer > 0.0,
            stand_body: support.and_then(|support| support.body),
            stand_collider: support.map(|support| support.collider),
            stand_point: at(support.map_or(foot, |support| support.offset)),
            stand_normal,
            slope_angle: if stand_normal == up { 0.0 } else { angle_between(stand_normal, up) },
            turn_on_y_quat: state.carried_facing.map_or(Rotation::IDENTITY, |carried| {
                turn_between(state.previous_posture.facing, carried, up)
            }),
            counter_scale: state.counter_scale,
            step_offset: state.step_offset.height,
        }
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

    /// Whether the bare capsule, as it is now, has room with its centre at `position`. A collider
    /// that was added since the world last stepped is not seen.
    pub fn can_fit(&self, world: &impl World, position: impl Into<Vector>) -> bool {
        let (position, state, view) = (position.into(), &self.state, world.view());
        let mut posture = state.posture;
        if !state.has_started {
            posture.up = -state.setup.gravity.unwrap_or(view.gravity).normalize_or(-posture.up);
        }
        posture.set_center(position.as_dvec3(), &self.tuning.config);
        // With no time to pass, every body is judged where it is now.
        let frozen = IntegrationParameters { dt: 0.0, ..*view.params };
        let view = view.with_params(&frozen);
        let query = self.tuning.query_context(&state.setup, &view, None);
        let query = QueryContext { order: StepOrder::AfterWorld, ..query };
        let viewpoint = Viewpoint::new(&query, self.tuning.capsule_in(&posture), posture.base);
        point(&position).is_ok()
            && Scratch::with(|scratch| {
                let near = &mut Motor::new(viewpoint, scratch).near;
                near.gather_for_move(Vector::ZERO, Vector::ZERO);
                fits(near, Vector::ZERO, 0.0)
            })
    }

    /// The pose of the capsule's centre, `alpha` of the way (0 to 1) from the tick before last to
    /// the last one.
    ///
    /// It is blended in the ground's frame and placed on the ground's real pose, so the feet stay
    /// on a deck that is drawn with the same `alpha`. Call it once both the controller and the
    /// world have stepped.
    ///
    /// The rise of a stair is not blended, but is taken as the tick starts, as the snapshot's
    /// `step_offset` is. A camera at the sum of the two therefore never dips.
    pub fn render_pose(&self, bodies: &RigidBodySet, alpha: f32) -> Pose {
        let (state, config) = (&self.state, &self.tuning.config);
        let alpha = blend_factor(alpha);
        let (from, to, fraction) = (state.previous_posture, state.posture, f64::from(alpha));
        let mut base = from.base.lerp(to.base, fraction);
        if let Some(Support { body: Some(body), is_followed: true, attachment: Some(on), .. }) =
            state.mode.support()
            && let Some(body) = BodyRef::find(bodies, *body)
            && is_valid_pose(body.pose())
        {
            base = on.interpolate(from.base, body.pose(), fraction);
        }
        base += (to.up * (state.step_offset.stepped * (1.0 - alpha))).as_dvec3();
        let center = base + from.center_offset(config).lerp(to.center_offset(config), fraction);
        let rotation =
            look_rotation(from.facing, from.up).slerp(look_rotation(to.facing, to.up), alpha);
        Pose::from_parts(center.as_vec3(), rotation)
    }

    /// The snapshot's `step_offset`, blended to go with [`render_pose`](Self::render_pose) at the
    /// same `alpha`. With it a camera rises in every frame, and not only in every tick.
    pub fn render_step_offset(&self, alpha: f32) -> f32 {
        let offset = &self.state.step_offset;
        offset.height - offset.decayed * (1.0 - blend_factor(alpha))
    }
}

fn blend_factor(alpha: f32) -> f32 {
    if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) }
}
