//! Reading a controller: the snapshot, the pose to draw, and where it would fit.

use rapier3d::prelude::{IntegrationParameters, Pose, RigidBodySet, Rotation, Vector};

use super::state::{Posture, Support};
use super::{CharacterController, viewer};
use crate::collision::{Scene, Scratch, Viewer};
use crate::error::point;
use crate::event::{Contact, Event};
use crate::locomotion::facing::turn_between;
use crate::math::{across, angle_between, look, widen};
use crate::platform::is_sound;
use crate::snapshot::{Mode, Snapshot};
use crate::world::{StepOrder, View, World};

impl CharacterController {
    /// The character as it is now.
    pub fn snapshot(&self) -> Snapshot {
        let (state, config) = (&self.state, &self.tuning.config);
        let Posture { base, up, facing, is_crouching } = state.posture;
        let at = |offset: Vector| (base + offset.as_dvec3()).as_vec3();
        let (support, foot) = (state.support.as_ref(), -up * self.tuning.capsule.reach);
        let (stand_normal, vertical_speed) =
            (support.map_or(up, |s| s.normal), state.velocity.dot(up));
        Snapshot {
            position: (base + state.posture.to_center(config)).as_vec3(),
            foot_position: at(foot),
            rotation: look(facing, up),
            up_axis: up,
            half_height: state.posture.half_height(config),
            linear_velocity: state.frame_velocity + state.velocity,
            relative_velocity: state.velocity,
            move_speed: across(state.velocity, up).length(),
            vertical_speed,
            platform_velocity: state.frame_velocity,
            mode: state.mode,
            locomotion: state.setup.locomotion,
            is_on_ground: state.mode == Mode::Ground,
            is_on_platform: state.platform().is_some(),
            is_falling: state.mode == Mode::Air && vertical_speed < 0.0,
            is_moving: state.controls.is_moving(),
            is_crushed: state.is_crushed,
            is_crouching,
            run_active: state.controls.running,
            jump_active: state.jump.is_active,
            just_jumped: state.jump.jumped > 0.0,
            just_landed: state.jump.landed > 0.0,
            stand_body: support.and_then(|support| support.body),
            stand_collider: support.map(|support| support.collider),
            stand_point: at(support.map_or(foot, |support| support.offset)),
            stand_normal,
            slope_angle: if stand_normal == up { 0.0 } else { angle_between(stand_normal, up) },
            turn_on_y_quat: state.carried_facing.map_or(Rotation::IDENTITY, |carried| {
                turn_between(state.previous.facing, carried, up)
            }),
            counter_scale: state.counter_scale,
            step_offset: state.step_offset,
        }
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    /// What held or stopped the character in the last step: the support first, then up to seven
    /// others.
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
        // With no time to pass, everything is judged where it is now.
        let view = View { params: &IntegrationParameters { dt: 0.0, ..*view.params }, ..view };
        let viewer =
            Viewer { order: StepOrder::AfterWorld, ..viewer(&self.tuning, state, &view, None) };
        let capsule = self.tuning.capsule.posed(posture.up, posture.half_height(viewer.config));
        let base = position.as_dvec3() - posture.to_center(viewer.config);
        point(&position).is_ok()
            && Scratch::with(|scratch| {
                let mut scene = Scene::new(&viewer, scratch, capsule, base);
                scene.prepare(Vector::ZERO, Vector::ZERO);
                scene.fits(Vector::ZERO)
            })
    }

    /// The pose of the capsule's centre, `alpha` of the way (0 to 1) from the tick before last to
    /// the last one.
    ///
    /// It is blended in the ground's frame and placed on the ground's real pose, so the feet stay
    /// on a deck that is drawn with the same `alpha`. Call it once both the controller and the
    /// world have stepped.
    pub fn render_pose(&self, bodies: &RigidBodySet, alpha: f32) -> Pose {
        let (state, config) = (&self.state, &self.tuning.config);
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let (from, to, share) = (state.previous, state.posture, f64::from(alpha));
        let mut base = from.base.lerp(to.base, share);
        if let Some(Support { body: Some(body), is_followed: true, attachment: Some(on), .. }) =
            &state.support
            && let Some(now) =
                bodies.get(*body).map(|body| body.position()).filter(|now| is_sound(now))
        {
            let before =
                if on.track.guessed_over.is_some() { on.track.pose } else { on.previous_pose };
            let was = widen(&on.previous_pose).inverse_transform_point(from.base);
            base = widen(&before)
                .lerp(&widen(now), share)
                .transform_point(was.lerp(on.anchor.point, share));
        }
        let center = base + from.to_center(config).lerp(to.to_center(config), share);
        let rotation = look(from.facing, from.up).slerp(look(to.facing, to.up), alpha);
        Pose::from_parts(center.as_vec3(), rotation)
    }
}
