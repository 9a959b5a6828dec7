//! Unpacking a state from the wire into a client's world.

use super::moment::Moment;
use crate::backend::QueryContext;
use crate::controller::character::CharacterController;
use crate::error::{Check, Error, Named, invalid};
use crate::handle::RigidBodyHandle;
use crate::layered_move::{LayeredMove, MoveId};
use crate::math::{COORDINATE_ROUNDING, Pose, Rotation, Vector, look_rotation};
use crate::saved::wire::{self, Detail, Direction, Fixed, Flag, Footing, Timer};
use crate::snapshot::Mode;
use crate::state::{
    BodyFrame, FittedSize, Modifiers, MovementMode, NearWall, Posture, Reference, Reported, Seat,
    Setup, State, Velocity,
};
use crate::support::Support;
use crate::tick::Tuning;

/// How far a client's collider may be from the point that the server's character touches, in skins.
/// With more, a character would stand on the air beside a crate that is elsewhere on the client.
const SUPPORT_REACH: f32 = 2.0;

/// A state from the wire, and its place in the client's world.
struct Unpacker<'a> {
    packed: &'a wire::State,
    moment: &'a Moment<'a>,
    query: &'a QueryContext<'a>,
    frame: Option<RigidBodyHandle>,
    from_frame: Rotation,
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
        let posture = Posture { base, up, facing, is_crouching: packed.has(Flag::Crouching) };
        let from = Unpacker { packed, moment, query, frame, from_frame: pose.rotation, posture };

        let (mut state, mut modifiers) =
            (from.state(&self.state, &self.tuning), Modifiers::default());
        for &detail in &packed.details {
            from.apply_to_state(detail, &mut state);
            from.apply_to_modifiers(detail, &mut modifiers, body_of)?;
        }
        state.previous_posture.base -=
            (state.velocity.in_world() * moment.world.params.dt).as_dvec3();
        state.reported = Reported { mode: state.mode.kind(), platform: state.platform() };
        self.state = state;
        *self.edit_modifiers() = modifiers;
        self.sync_state().check()
    }
}

impl Unpacker<'_> {
    fn direction(&self, packed: Direction) -> Vector {
        (self.from_frame * packed.unpack()).normalize()
    }

    fn rate(&self, packed: Fixed) -> Vector {
        look_rotation(self.posture.facing, self.posture.up) * self.packed.precision.rate(packed)
    }

    /// Returns the state without its details, with what stays of the `old` one.
    fn state(&self, old: &State, tuning: &Tuning) -> State {
        let (packed, Setup { order, filter, body, .. }) = (self.packed, old.setup);
        let mut state = State::new(&tuning.config, Vector::ZERO);
        state.setup = Setup { order, filter, body, ..Setup::default() };
        (state.posture, state.previous_posture) = (self.posture, self.posture);
        state.controls = old.controls;
        state.controls.is_running = packed.has(Flag::Running);
        state.controls.look_is_new = true;
        state.controls.forward = self.posture.facing;
        state.velocity = Velocity {
            own: self.rate(packed.own_velocity),
            added: Vector::ZERO,
            frame: self.rate(packed.frame_velocity),
            is_knocked: packed.has(Flag::Knocked),
        };
        (state.is_crushed, state.has_started) =
            (packed.has(Flag::Crushed), packed.has(Flag::Started));
        (state.jump.is_active, state.jump.is_cut) =
            (packed.has(Flag::Jumping), packed.has(Flag::JumpCut));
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
        let offset = self.from_frame * packed.precision.place(footing.offset).as_vec3();
        let point = (base + offset.as_dvec3()).as_vec3();
        let rounding = COORDINATE_ROUNDING * point.length();
        let reach = SUPPORT_REACH * tuning.capsule.skin + rounding;
        let collider = moment.collider_at(query, point, reach, |collider| {
            let is_on_frame = self.frame.is_some() && collider.parent() == self.frame;
            is_on_frame == packed.has(Flag::OnFrame)
                && (packed.mode != Mode::Ladder || query.surface(collider).climbable)
        })?;
        let (body, surface) = (collider.parent(), query.surface(collider));
        let can_move = query.world.parent_of(collider).is_some_and(|body| !body.is_fixed());
        let attachment =
            body.filter(|_| can_move).and_then(|on| moment.attach(query, on, base, facing));
        let is_followed = can_move && tuning.config.follows(&surface, packed.mode != Mode::Ground);
        Some(Support {
            collider: collider.handle,
            body,
            part: None,
            offset,
            normal: self.direction(footing.normal),
            scale: surface.scale,
            is_followed,
            attachment,
        })
    }

    fn apply_to_state(&self, detail: Detail, state: &mut State) {
        let State { setup, jump, .. } = state;
        match detail {
            Detail::Timer(Timer::Coyote, left) => jump.coyote_timer = left,
            Detail::Timer(Timer::Buffer, left) => jump.buffer_timer = left,
            Detail::Timer(Timer::Jumped, left) => jump.jumped_timer = left,
            Detail::Timer(Timer::Landed, left) => jump.landed_timer = left,
            Detail::AirJumpsUsed(count) => jump.air_jumps_used = count,
            Detail::SteepSlope(normal) => state.steep_slope = Some(self.direction(normal)),
            Detail::NearWall { normal, velocity } => {
                let (normal, velocity) = (self.direction(normal), self.rate(velocity));
                state.near_wall = Some(NearWall { normal, velocity });
            }
            Detail::FittedSize { padded_radius, half_height } => {
                state.fitted_size = Some(FittedSize { padded_radius, half_height });
            }
            Detail::Gravity(gravity) => setup.gravity = Some(self.rate(gravity)),
            Detail::Locomotion(locomotion) => setup.locomotion = locomotion,
            Detail::WaterVelocity(velocity) => setup.water_velocity = self.rate(velocity),
            Detail::AddedVelocity(velocity) => state.velocity.added = self.rate(velocity),
            _ => {}
        }
    }

    fn apply_to_modifiers(
        &self,
        detail: Detail,
        modifiers: &mut Modifiers,
        body_of: &impl Fn(u64) -> Result<RigidBodyHandle, Error>,
    ) -> Check {
        match detail {
            Detail::WaterLevel(level) => modifiers.water_level = Some(level),
            Detail::Wind { acceleration, drift } => {
                modifiers.external_acceleration = self.rate(acceleration);
                modifiers.drift = self.rate(drift);
            }
            Detail::NextMoveId(id) => modifiers.layers.next_id = id,
            Detail::Move { id, velocity, seconds, replaces, gravity_scale, finish_velocity } => {
                let velocity = self.rate(velocity);
                let finish_velocity = finish_velocity.map(|velocity| self.rate(velocity));
                let layer =
                    LayeredMove { velocity, seconds, replaces, gravity_scale, finish_velocity };
                let pushed = modifiers.layers.running.try_push((MoveId(id), layer));
                pushed
                    .map_err(|_| invalid(&id, &"one of the few that can run at once"))
                    .named("move")?;
            }
            Detail::Seat(local_pose) => {
                modifiers.seat =
                    self.frame.map(|body| Seat { frame: self.follow(body, true), local_pose });
            }
            Detail::Reference { other_body, tracked } => {
                let body = other_body.map(body_of).transpose().named("reference_body")?;
                let (velocity, height) = tracked.unwrap_or_default();
                modifiers.reference = body.or(self.frame).map(|body| Reference {
                    frame: self.follow(body, tracked.is_some()),
                    velocity: self.rate(velocity),
                    height,
                });
            }
            _ => {}
        }
        Ok(())
    }

    /// Returns the frame of a seat or a reference on `body`, which knows its motion if `is_tracked`.
    fn follow(&self, body: RigidBodyHandle, is_tracked: bool) -> BodyFrame {
        let Posture { base, facing, .. } = self.posture;
        let attachment = self.moment.attach(self.query, body, base, facing);
        BodyFrame { body, attachment: attachment.filter(|_| is_tracked) }
    }
}
