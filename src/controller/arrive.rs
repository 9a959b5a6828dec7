//! Ending the move: the new position, the new support, and the anchor on it.

use rapier3d::math::Vector;

use super::ride::{Ride, belt_velocity, collider_pose, is_pebble, lift_of};
use super::state::{Attachment, Support};
use super::tick::{Hold, Outcome, Tick};
use crate::collision::{Footing, Kind};
use crate::event::Event;
use crate::locomotion::Grip;
use crate::locomotion::steer::{incline, level};
use crate::math::{across, widen};
use crate::platform::{Anchor, Track};
use crate::snapshot::Mode;

impl Tick<'_, '_> {
    pub(super) fn arrive(&mut self, outcome: &Outcome, ride: Option<&Ride>) {
        let position = outcome.position();
        self.state.posture.base = self.scene.to_world(position);
        if outcome.slide.crush.is_some() {
            self.state.velocity = Vector::ZERO;
        }
        match (outcome.hold, ride) {
            (Hold::New(mode, footing), _) => self.take_support(mode, &footing, position, ride),
            (Hold::Same, Some(ride)) => {
                if let Some(support) = &mut self.state.support {
                    support.offset -= position - ride.carry;
                }
                self.move_anchor(ride, position);
            }
            _ => self.lose_support(ride, position),
        }
        self.decay_step_offset();
    }

    fn lose_support(&mut self, ride: Option<&Ride>, position: Vector) {
        let state = &mut *self.state;
        if state.mode == Mode::Ground {
            // One tick more, because the timer runs down before the next press is looked at.
            let coyote_time = self.config.jump.coyote_time;
            state.jump.coyote = if coyote_time > 0.0 { coyote_time + 0.5 * self.dt } else { 0.0 };
        }
        // The last stride took the character to where a turning body moves differently.
        if let Some(ride) = ride.filter(|ride| ride.grip.is_platform && state.mode != Mode::Air)
            && let Some(ridden) = &ride.ridden
        {
            state.frame_velocity +=
                Vector::from(ridden.motion.velocity.angular).cross(position - ride.carry);
        }
        state.let_go();
    }

    fn take_support(
        &mut self,
        mode: Mode,
        footing: &Footing,
        position: Vector,
        ride: Option<&Ride>,
    ) {
        let source = self.scene.source(footing.source);
        let can_move = source.kind != Kind::Fixed;
        let is_followed = can_move
            && (mode != Mode::Ground || (self.config.follow_platform && source.surface.followed));
        let (collider, body, scale) = (source.collider, source.body, source.surface.scale);
        let (offset, normal) = (footing.point - position, footing.normal);
        self.match_velocity(mode, footing, position, is_followed);

        let same_body = self
            .state
            .support
            .as_mut()
            .filter(|old| old.body == body && old.attachment.is_some() == can_move);
        if let (Some(support), Some(ride)) = (same_body, ride) {
            (support.collider, support.offset, support.normal) = (collider, offset, normal);
            (support.scale, support.is_followed) = (scale, is_followed);
            self.move_anchor(ride, position);
        } else {
            let attachment = if can_move { self.attach(footing) } else { None };
            self.state.support =
                Some(Support { collider, body, offset, normal, scale, is_followed, attachment });
        }
        if self.state.mode != mode {
            self.state.jump.come_to_rest(mode == Mode::Ground && self.state.mode == Mode::Air);
            (self.state.mode, self.state.bank) = (mode, None);
        }
    }

    /// Takes the support's velocity as the reference. Only what the grip lets slip is left over, so
    /// the old support's velocity is never counted twice.
    fn match_velocity(
        &mut self,
        mode: Mode,
        footing: &Footing,
        position: Vector,
        is_followed: bool,
    ) {
        let up = self.up;
        let frame = self.support_velocity(footing, position, is_followed);
        let state = &mut *self.state;
        let was = state.mode;
        let change = std::mem::replace(&mut state.frame_velocity, frame) - frame;
        if mode != Mode::Ground {
            if mode != was {
                let sinking =
                    (state.velocity + change).dot(up).clamp(-self.config.wall.slide_speed, 0.0);
                state.velocity = if mode == Mode::WallSlide { up * sinking } else { Vector::ZERO };
            }
            return;
        }
        if was == Mode::Ground && change == Vector::ZERO {
            return;
        }
        if was != Mode::Ground {
            let impact_speed = (-(state.velocity + change).dot(footing.normal)).max(0.0);
            self.report.tell(Event::Landed { impact_speed });
        }
        let factor = self.scene.source(footing.source).surface.grip;
        let grip = Grip { friction: 0.0, factor, is_platform: is_followed };
        let keeps_momentum = was == Mode::Air && !is_followed && across(frame, up) == Vector::ZERO;
        let slip = if keeps_momentum { 1.0 } else { grip.slip(self.config, self.dt) };
        if was != Mode::Ground || slip > 0.0 {
            let own = if was == Mode::Ground {
                level(state.velocity, up)
            } else {
                across(state.velocity, up)
            };
            state.velocity = incline(own + across(change, up) * slip, footing.normal, up);
        }
    }

    fn support_velocity(&self, footing: &Footing, position: Vector, is_followed: bool) -> Vector {
        let source = self.scene.source(footing.source);
        let mut velocity = Vector::ZERO;
        if source.kind != Kind::Fixed {
            velocity = self.scene.velocity_of(footing.source, position);
            let body = source.body.and_then(|body| self.viewer.world.bodies.get(body));
            if !is_followed {
                velocity = lift_of(velocity, footing.normal, self.up);
            } else if body.is_some_and(|body| is_pebble(body, self.config)) {
                velocity = source.motion.velocity.linear.into();
            }
        }
        if source.surface.velocity != Vector::ZERO
            && let Some(collider) = self.viewer.world.colliders.get(source.collider)
        {
            velocity += belt_velocity(
                &source.surface,
                &collider_pose(collider, Some(source.motion.end)),
                footing.normal,
            );
        }
        self.scene.capsule.in_plane(velocity)
    }

    fn attach(&self, footing: &Footing) -> Option<Attachment> {
        let (source, world) = (self.scene.source(footing.source), self.viewer.world);
        let (body, motion) = (world.bodies.get(source.body?)?, &source.motion);
        Some(Attachment {
            anchor: Anchor::new(
                &widen(&motion.end),
                self.state.posture.base,
                self.state.posture.facing,
            ),
            track: Track::begin(body, motion, self.viewer.order, world.params.dt),
            pose: motion.end,
            previous_pose: motion.start,
        })
    }

    /// Renews only the parts of the anchor that the character changed, so that an idle rider's
    /// anchor is never rounded again.
    #[inline(always)]
    fn move_anchor(&mut self, ride: &Ride, position: Vector) {
        let posture = self.state.posture;
        let attachment =
            self.state.support.as_mut().and_then(|support| support.attachment.as_mut());
        let (Some(attachment), Some(ridden)) = (attachment, &ride.ridden) else { return };
        if position != ridden.carry {
            attachment.anchor.set_point(&ride.frame, posture.base);
        }
        if ride.anchored_facing != Some(posture.facing) {
            attachment.anchor.set_facing(&ride.frame, posture.facing);
        }
    }
}
