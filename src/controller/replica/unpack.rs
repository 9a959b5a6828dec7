//! Unpacking a state from the wire into a client's world.

use super::moment::Moment;
use crate::backend::{QueryContext, bare_floor};
use crate::controller::character::CharacterController;
use crate::error::{Check, Error, Named, invalid};
use crate::handle::RigidBodyHandle;
use crate::locomotion::Controls;
use crate::math::{COORDINATE_ROUNDING, DVec3, Pose, Vec3A, look_rotation};
use crate::record::Value;
use crate::snapshot::Mode;
use crate::state::{
    BodyFrame, Modifiers, MovementMode, Posture, Reference, Reported, Seat, Setup, State,
};
use crate::support::Support;
use crate::tick::{Tuning, keep_to_plane};
use crate::wire::{self, Axes, Footing};

/// How far a client's collider may be from the point that the server's character touches, in skins.
/// With more, a character would stand on the air beside a crate that is elsewhere on the client.
const SUPPORT_REACH: f32 = 2.0;
/// A move that only tells a character which has come to a halt from one that has been put at rest.
const LEAST_MOVE: f64 = 1.0e-7;

/// A state from the wire, and its place in the client's world.
struct Unpacker<'a> {
    packed: &'a wire::State,
    moment: &'a Moment<'a>,
    query: &'a QueryContext<'a>,
    frame: Option<RigidBodyHandle>,
    axes: Axes,
    posture: Posture,
}

impl CharacterController {
    /// Puts the character in the `packed` state, as of `moment`. It keeps its config, its controls,
    /// its step order, its filter and its body. After an error it is fit only to be dropped.
    pub(crate) fn unpack(
        &mut self,
        packed: &wire::State,
        moment: &Moment,
        body_of: &impl Fn(u64) -> Result<RigidBodyHandle, Error>,
    ) -> Check {
        let query = &self.tuning.query_context(&self.state, &moment.world, moment.surfaces);
        let frame = packed.frame.map(body_of).transpose().named("frame")?;
        let pose = frame.map_or(Ok(Pose::IDENTITY), |body| {
            let missing = || invalid(&body, &"a body in the world, at a finite pose");
            Ok(moment.track(query, body).ok_or_else(missing).named("frame")?.pose)
        })?;
        let (base, up, facing) = packed.posture(&pose);
        let posture = Posture { base, up, facing, ..Posture::blank() };
        let own = look_rotation(facing, up);
        let axes = Axes { precision: packed.precision, frame: pose.rotation, own };
        let from = Unpacker { packed, moment, query, frame, axes, posture };

        let (mut state, mut modifiers) =
            (from.state(&self.state, &self.tuning), from.modifiers(body_of)?);
        packed.unpack_into(&mut state, &mut modifiers, &from.axes);
        for ((_, layer), sent) in modifiers.layers.running.iter_mut().zip(&packed.moves) {
            layer.target_body =
                sent.target_body.map(body_of).transpose().named("move.target_body")?;
        }
        keep_to_plane(&self.tuning, &mut state);
        state.previous_posture = state.posture;
        let travel = (state.velocity.in_world() * moment.world.params.dt).as_dvec3();
        let has_halted = travel == DVec3::ZERO && !packed.is_at_rest;
        state.previous_posture.base -= if has_halted { up.as_dvec3() * LEAST_MOVE } else { travel };
        state.reported = Reported { mode: state.mode.kind(), platform: state.platform() };
        self.state = state;
        *self.edit_modifiers() = modifiers;
        self.sync_state().check()
    }
}

impl Unpacker<'_> {
    /// Returns the state without the fields that unpack themselves, with what stays of the `old` one.
    fn state(&self, old: &State, tuning: &Tuning) -> State {
        let (packed, Setup { order, filter, body, .. }) = (self.packed, old.setup);
        let setup = Setup { order, filter, body, ..Setup::default() };
        let forward = match tuning.silhouette() {
            Some(_) => {
                if packed.is_mirrored {
                    Vec3A::Z
                } else {
                    Vec3A::NEG_Z
                }
            }
            None => self.posture.facing,
        };
        let controls =
            Controls { look_is_new: true, forward, has_no_camera: false, ..old.controls };
        let mut state = State { setup, controls, posture: self.posture, ..State::blank() };
        state.mode = match packed.footing.and_then(|footing| self.support(footing, tuning)) {
            Some(support) => MovementMode::from_kind(packed.mode, support),
            None if packed.mode == Mode::Mounted => MovementMode::Mounted,
            None => MovementMode::Air,
        };
        state
    }

    /// Finds the client's own collider where the character touches its support, if it has one there.
    fn support(&self, footing: Footing, tuning: &Tuning) -> Option<Support> {
        let Self { packed, moment, query, posture: Posture { base, facing, .. }, .. } = *self;
        let offset = self.axes.frame * packed.precision.place(footing.offset).as_vec3a();
        let point = (base + offset.as_dvec3()).as_vec3a();
        let rounding = COORDINATE_ROUNDING * point.length();
        let reach = SUPPORT_REACH * tuning.capsule.skin + rounding + query.spread();
        let collider = moment.collider_at(query, point, reach, |collider| {
            let is_on_frame = self.frame.is_some() && collider.parent() == self.frame;
            let (surface, is_ladder) = (query.surface(collider), packed.mode == Mode::Ladder);
            is_on_frame == packed.is_on_frame
                && if is_ladder {
                    surface.climbable
                } else {
                    surface.solid
                        && !query.is_sensor(collider)
                        && query.is_floor(collider) == query.is_top_down()
                }
        });
        let collider = collider
            .or_else(|| query.world.collider(bare_floor()).filter(|_| query.is_top_down()))?;
        let (body, surface) = (collider.parent(), query.surface(collider));
        let can_move = query.world.parent_of(collider).is_some_and(|body| !body.is_fixed());
        let attachment =
            body.filter(|_| can_move).and_then(|on| moment.attach(query, on, base, facing));
        let is_followed = can_move && tuning.config.follows(&surface, packed.mode != Mode::Ground);
        Some(Support {
            collider: collider.handle(),
            body,
            part: None,
            offset,
            normal: self.axes.unpack(&footing.normal),
            scale: surface.scale,
            is_followed,
            attachment,
        })
    }

    /// Returns the modifiers without the fields that unpack themselves.
    fn modifiers(
        &self,
        body_of: &impl Fn(u64) -> Result<RigidBodyHandle, Error>,
    ) -> Result<Modifiers, Error> {
        let wire::State { seat, reference, water_level, .. } = *self.packed;
        let seat = seat.zip(self.frame);
        let seat = seat
            .map(|(pose, body)| Seat { frame: self.follow(body, true), local_pose: pose.into() });
        let mut modifiers = Modifiers { seat, water_level, ..Modifiers::default() };
        if let Some(wire::Reference { other_body, tracked }) = reference {
            let body = other_body.map(body_of).transpose().named("reference_body")?;
            let (velocity, height) = tracked.unwrap_or_default();
            modifiers.reference = body.or(self.frame).map(|body| Reference {
                frame: self.follow(body, tracked.is_some()),
                velocity: self.axes.unpack(&velocity),
                height,
            });
        }
        Ok(modifiers)
    }

    /// Returns the frame of a seat or a reference on `body`, which knows its motion if `is_tracked`.
    fn follow(&self, body: RigidBodyHandle, is_tracked: bool) -> BodyFrame {
        let Posture { base, facing, .. } = self.posture;
        let attachment = self.moment.attach(self.query, body, base, facing);
        BodyFrame { body, attachment: attachment.filter(|_| is_tracked) }
    }
}
