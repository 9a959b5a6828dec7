//! What a server tells one client after a tick: the players and the bodies that are near it.

use super::command::Command;
use super::message::message;
use super::shared_exponent::Scaled;
use super::spring::Spring;
use super::state::State;
use crate::backend::{BodyState, Drive};
use crate::error::{Check, Named, point, require, vector};
use crate::math::{DVec3, Pose, Rotation, Vector};

message! {
    Update {
        /// The server's tick that has ended.
        tick @0: u64,
        /// The session whose commands the server plays, and the number of the last one.
        session @1: u64,
        acknowledged @2: u32,
        /// How many more commands wait on the server than it means to keep in hand.
        surplus @3: i16,
        /// The point from which the bodies' places are measured.
        center @4: Scaled<4>,
        /// The players, of whom the first is the client's own.
        players @5: Vec<Player>,
        bodies @6: Vec<Body>,
        /// Whether something that is within reach has been left for a later update.
        is_partial @7: bool,
        /// How far the server has shifted its origin.
        shift @8: Option<[f64; 3]>,
    }
}

message! {
    Player {
        id @0: u64,
        state @1: Option<State>,
        /// The controls that another player holds.
        command @2: Option<Command>,
        /// The game's own data, in postcard.
        data @3: Vec<u8>,
        /// How much farther the last tick took the character than its velocity says, as when it was blocked.
        /// Other characters expect it to make the same move again.
        stray @4: Scaled<4>,
    }
}

message! {
    #[derive(Copy)]
    Body {
        id @0: u64,
        place @1: Option<Scaled<8>>,
        /// The modified Rodrigues parameters, which are at most 1 long and need no sine.
        rotation @2: Scaled<7>,
        linear @3: Scaled<6>,
        angular @4: Scaled<5>,
        /// The linear and the angular acceleration, and how those answer one part of the body's motion.
        drive @5: Option<(Scaled<5>, Scaled<4>, Spring)>,
        is_impulse @6: bool,
        is_asleep @7: bool,
        /// Whether it is kinematic, or has been made fixed.
        is_unyielding @8: bool,
    }
}

impl Body {
    /// Packs a body, with a place that is yet to be [measured](Self::measured_from).
    pub fn new(id: u64, state: &BodyState, drive: &Drive, spring: Spring) -> Self {
        let rotation = state.pose.rotation;
        let is_driven = drive.linear != Vector::ZERO || drive.angular != Vector::ZERO;
        Self {
            id,
            place: Some(Scaled::default()),
            rotation: Scaled::pack(rotation.xyz() / (rotation.w + rotation.w.signum())),
            linear: Scaled::pack(state.linear),
            angular: Scaled::pack(state.angular),
            drive: is_driven
                .then(|| (Scaled::pack(drive.linear), Scaled::pack(drive.angular), spring)),
            is_impulse: is_driven && drive.is_impulse,
            is_asleep: state.is_asleep,
            is_unyielding: !state.is_dynamic,
        }
    }

    pub fn measured_from(self, center: Scaled<4>, place: Vector) -> Self {
        Self { place: Some(Scaled::pack(place - center.unpack())), ..self }
    }

    /// Returns the state in a world in which the update's centre is at `center`.
    pub fn state(&self, center: DVec3) -> BodyState {
        let place = center + self.place.unwrap_or_default().unpack().as_dvec3();
        let turn = self.rotation.unpack().clamp_length_max(1.0);
        let rotation = Rotation::from_vec4((2.0 * turn).extend(1.0 - turn.length_squared()));
        BodyState {
            pose: Pose::from_parts(place.as_vec3(), rotation.normalize()),
            linear: self.linear.unpack(),
            angular: self.angular.unpack(),
            is_asleep: self.is_asleep,
            is_dynamic: !self.is_unyielding,
        }
    }

    pub fn drive(&self) -> Drive {
        let (linear, angular, _) = self.drive.unwrap_or_default();
        Drive { linear: linear.unpack(), angular: angular.unpack(), is_impulse: self.is_impulse }
    }

    /// Checks that the numbers are ones that a world can be stepped with.
    pub fn check(&self) -> Check {
        point(&self.place.unwrap_or_default().unpack()).named("place")?;
        vector(&self.rotation.unpack()).named("rotation")?;
        vector(&self.linear.unpack()).and(vector(&self.angular.unpack())).named("velocity")?;
        vector(&self.drive().linear).and(vector(&self.drive().angular)).named("drive")
    }
}

impl Update {
    pub fn server_shift(&self) -> DVec3 {
        self.shift.unwrap_or_default().into()
    }

    pub fn check_contents(&self) -> Check {
        point(&self.center.unpack()).named("center")?;
        point(&self.server_shift().as_vec3()).named("shift")?;
        require(self.tick >> 63 == 0, self.tick, "under 2^63").named("tick")?;
        require(!self.players.is_empty(), 0, "at least one").named("players")?;
        self.players.iter().try_for_each(Player::check).named("players")?;
        self.bodies.iter().try_for_each(Body::check).named("bodies")
    }
}

impl Player {
    fn check(&self) -> Check {
        require(self.state.is_some(), self.id, "the id of a player with a state").named("id")?;
        point(&self.stray.unpack()).named("stray")?;
        self.state.iter().try_for_each(State::check_placing).named("state")
    }
}
