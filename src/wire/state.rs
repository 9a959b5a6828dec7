//! A character's state on the wire.
//!
//! Places, normals and the facing are in the *frame*, which is a body's or the world's. Velocities
//! and accelerations are along the character's *own axes*, in which it faces -Z with +Y up. Neither
//! changes when a client's copy of a ship is farther along its course than the server's.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::fixed_point::{Direction, Fixed, Precision, Rate};
use super::message::message;
use super::packing::{Axes, Move, packed_message};
use crate::error::{Check, Named, optional, point, require, valid_pose, vector};
use crate::input::Locomotion;
use crate::locomotion::MAX_LAYERS;
use crate::math::{DVec3, Pose, Vec3A, planar_direction, to_f64};
use crate::record::PlainPose;
use crate::snapshot::{Animation, Mode};
use crate::state::{self, Modifiers};

packed_message! {
    State(live: state::State, modifiers: Modifiers) {
        /// The server's tick that ended in this state.
        tick @0: u64,
        /// The number of the last command that has been played, or 0.
        acknowledged @1: u32,
        precision @2: Precision,
        /// The id of the frame's body, or none for the world's frame.
        frame @3: Option<u64>,
        base @4: Fixed,
        facing @5: Direction,
        own_velocity @6: Rate = live.velocity.own,
        frame_velocity @7: Rate = live.velocity.frame,
        mode @8: Mode,
        animation @9: Animation,
        footing @10: Option<Footing>,
        /// Whether the support is on the frame's body.
        is_on_frame @11: bool,
        has_started @12: bool = live.has_started,
        is_running @13: bool = live.controls.is_running,
        is_crouching @14: bool = live.posture.is_crouching,
        is_jumping @15: bool = live.jump.is_active,
        is_jump_cut @16: bool = live.jump.is_cut,
        coyote_timer @17: f32 = live.jump.coyote_timer,
        buffer_timer @18: f32 = live.jump.buffer_timer,
        jumped_timer @19: f32 = live.jump.jumped_timer,
        landed_timer @20: f32 = live.jump.landed_timer,
        air_jumps_used @21: u8 = live.jump.air_jumps_used,
        is_knocked @22: bool = live.velocity.is_knocked,
        near_wall @23: Option<(Direction, Rate)> = live.near_wall,
        steep_slope @24: Option<Direction> = live.steep_slope,
        next_move_id @25: u32 = modifiers.layers.next_id,
        moves @26: ArrayVec<Move, MAX_LAYERS> = modifiers.layers.running,
        added_velocity @27: Option<Rate> = live.velocity.added,
        /// The up axis along the world's axes, if gravity is along the world's and it is not +Y.
        world_up @28: Option<Direction>,
        /// The up axis in the frame, if it follows anything else.
        frame_up @29: Option<Direction>,
        /// The seat's pose on the frame's body.
        seat @30: Option<PlainPose>,
        reference @31: Option<Reference>,
        gravity @32: Option<Rate> = live.setup.gravity,
        locomotion @33: Locomotion = live.setup.locomotion,
        water_velocity @34: Option<Rate> = live.setup.water_velocity,
        /// The water's height, after any shift of the origin.
        water_level @35: Option<f32>,
        external_acceleration @36: Option<Rate> = modifiers.external_acceleration,
        drift @37: Option<Rate> = modifiers.drift,
        is_crushed @38: bool = live.is_crushed,
        fitted_size @39: Option<(f32, f32)> = live.fitted_size,
        held_blow @40: Option<Rate> = modifiers.held_blow,
        is_descending @41: bool = live.is_descending,
        /// Whether the character is off the ground, and has neither moved nor got a velocity.
        is_at_rest @42: bool,
        /// Whether a character in a plane has its right on the other side, as where Y points down.
        is_mirrored @43: bool,
        momentum @44: Option<Rate> = live.jump.momentum,
        momentum_timer @45: f32 = live.jump.momentum_timer,
        custom_mode @46: u32 = live.setup.custom_mode,
        climb_beyond @47: f32 = live.climb.beyond,
        climb_length @48: f32 = live.climb.length,
        /// How far a climb over an edge has got, in 255ths.
        climb_progress @49: u8,
    }
}

/// Where the character touches its support. A client finds its own collider there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footing {
    pub offset: Fixed,
    pub normal: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reference {
    /// The reference body's id, unless it is the frame's.
    pub other_body: Option<u64>,
    /// The body's velocity and the character's height, once a tick has read the body.
    pub tracked: Option<(Rate, f32)>,
}

impl State {
    /// Returns the velocity relative to the ground, along the character's own axes.
    pub fn relative_velocity(&self) -> Vec3A {
        let added = self.added_velocity.unwrap_or_default();
        self.precision.rate(self.own_velocity) + self.precision.rate(added)
    }

    /// Returns the base, the up axis and the facing in the world, when the frame is at `frame`.
    pub fn posture(&self, frame: &Pose) -> (DVec3, Vec3A, Vec3A) {
        let in_frame = self.frame_up.map(|up| (frame.rotation * up.unpack()).normalize());
        let up = self.world_up.map(Direction::unpack).or(in_frame).unwrap_or(Vec3A::Y);
        let facing = planar_direction(frame.rotation * self.facing.unpack(), up);
        let base = to_f64(frame).transform_point(self.precision.place(self.base));
        (base, up, facing.unwrap_or_else(|| up.any_orthonormal_vector()))
    }

    /// Lists the ids of the bodies that the state names.
    pub fn named_bodies(&self) -> impl Iterator<Item = u64> {
        let targets = self.moves.iter().map(|layer| layer.target_body);
        [self.frame, self.reference.and_then(|on| on.other_body)]
            .into_iter()
            .chain(targets)
            .flatten()
    }

    /// Returns the same state for a machine whose world is `shift` away from the sender's.
    pub fn shifted(mut self, shift: DVec3, up: Vec3A) -> Self {
        let precision = self.precision;
        let moved = |place: Fixed| precision.pack_place(precision.place(place) + shift);
        if self.frame.is_none() {
            self.base = moved(self.base);
        }
        for layer in self.moves.iter_mut().filter(|layer| layer.target_body.is_none()) {
            layer.target = layer.target.map(moved);
        }
        self.water_level = self.water_level.map(|level| level + shift.as_vec3a().dot(up));
        self
    }

    /// Checks what is needed to draw the character or to place it. A controller checks the rest as
    /// it would a saved state.
    pub fn check_placing(&self) -> Check {
        let (precision, seat) = (self.precision, self.seat.map(Pose::from));
        precision.check().named("precision")?;
        point(&precision.place(self.base).as_vec3a()).named("base")?;
        point(&self.relative_velocity()).named("velocity")?;
        point(&precision.rate(self.frame_velocity)).named("frame_velocity")?;
        optional(&self.footing, |on| vector(&precision.place(on.offset).as_vec3a()))
            .named("footing")?;
        optional(&seat, valid_pose).named("seat")?;
        let is_whole = match self.mode {
            Mode::Air => self.footing.is_none() && seat.is_none(),
            Mode::Mounted => self.footing.is_none() && seat.is_some() && self.frame.is_some(),
            _ => self.footing.is_some() && seat.is_none(),
        };
        require(is_whole, self.mode, "one that goes with the footing and the seat").named("mode")
    }
}

#[cfg(test)]
mod tests {
    use crate::math::Rotation;
    use crate::record::Value;
    use crate::state::{self, Modifiers};
    use crate::wire::fixed_point::Precision;
    use crate::wire::packing::Axes;
    use crate::wire::state::State;

    /// A field whose default is not zero would be reset by every message from an older release.
    #[test]
    fn a_value_at_its_default_is_not_sent() {
        let (frame, own) = (Rotation::IDENTITY, Rotation::IDENTITY);
        let axes = Axes { precision: Precision::for_radius(0.3), frame, own };
        let sent = State::packed(&state::State::blank(), &Modifiers::blank(), &axes);
        assert_eq!(sent, State::default());
    }
}
