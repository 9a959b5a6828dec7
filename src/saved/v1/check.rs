//! Checking a character's state and a perch spot in format version 1.
//! An error names a field as the file does.

use rapier3d::math::Vector;

use super::character::{Attachment, Controls, Mode, Posture, State, Support, Track, Twist};
use super::perch::{PerchSpot, Sample, Slot};
use crate::error::{
    Check, Named, bounded, non_negative, optional, point, require, signed, tick_length, unit,
    valid_pose, vector,
};

/// The greatest cosine that is accepted between the facing and the up axis. A facing that leans
/// more would make the snapshot's rotation invalid.
const MAX_FACING_COS: f32 = 0.01;

impl State {
    /// Checks that a controller could have saved this state.
    pub fn check(&self) -> Check {
        self.posture.check().named("posture")?;
        self.previous.check().named("previous")?;
        optional(&self.setup.gravity, vector).named("setup.gravity")?;
        vector(&self.setup.water_velocity).named("setup.water_velocity")?;
        self.controls.check().named("controls")?;
        point(&self.velocity).named("velocity")?;
        point(&self.frame_velocity).named("frame_velocity")?;
        let has_matching_support = (self.mode == Mode::Air) == self.support.is_none();
        require(has_matching_support, self.mode, "`Air` exactly when there is no support")
            .named("mode")?;
        optional(&self.support, Support::check).named("support")?;
        let jump = &self.jump;
        [jump.coyote, jump.buffer, jump.jumped, jump.landed]
            .iter()
            .try_for_each(non_negative)
            .named("jump")?;
        optional(&self.bank, unit).named("bank")?;
        optional(&self.near_wall, |wall| unit(&wall.normal).and(point(&wall.velocity)))
            .named("near_wall")?;
        optional(&self.rider, |rider| {
            point(&rider.velocity).and(point(&Vector::new(rider.weighing, rider.rebound, 0.0)))
        })
        .named("rider")?;
        optional(&self.carried_facing, unit).named("carried_facing")?;
        signed(&self.counter_scale).named("counter_scale")?;
        signed(&self.step_offset).named("step_offset")
    }
}

impl Controls {
    fn check(&self) -> Check {
        bounded(self.input.joystick.extend(0.0), 1.0).named("input.joystick")?;
        optional(&self.input.velocity, vector).named("input.velocity")?;
        unit(&self.look).named("look")?;
        unit(&self.forward).named("forward")
    }
}

impl Posture {
    fn check(&self) -> Check {
        point(&self.base.as_vec3()).named("base")?;
        unit(&self.up).named("up")?;
        unit(&self.facing).named("facing")?;
        let is_square = self.facing.dot(self.up).abs() < MAX_FACING_COS;
        require(is_square, self.facing.to_array(), "square to the up axis").named("facing")
    }
}

impl Support {
    fn check(&self) -> Check {
        point(&self.offset).named("offset")?;
        unit(&self.normal).named("normal")?;
        require(self.scale.cmpgt(Vector::ZERO).all(), self.scale.to_array(), "positive")
            .named("scale")?;
        optional(&self.attachment, Attachment::check).named("attachment")
    }
}

impl Attachment {
    pub fn check(&self) -> Check {
        point(&self.anchor.point.as_vec3()).named("anchor.point")?;
        unit(&self.anchor.facing).named("anchor.facing")?;
        self.track.check().named("track")?;
        valid_pose(&self.pose).named("pose")?;
        valid_pose(&self.previous_pose).named("previous_pose")
    }
}

impl Track {
    fn check(&self) -> Check {
        valid_pose(&self.pose).named("pose")?;
        self.velocity.check().named("velocity")?;
        optional(&self.suspect, Twist::check).named("suspect")?;
        optional(&self.guessed_over, non_negative).named("guessed_over")
    }
}

impl Twist {
    pub fn check(&self) -> Check {
        point(&self.linear.into()).and(point(&self.angular.into()))
    }
}

impl PerchSpot {
    /// Checks that a spot could have been saved like this.
    pub fn check(&self) -> Check {
        require(!self.slots.is_empty(), "empty", "one slot or more").named("slots")?;
        for (index, slot) in self.slots.iter().enumerate() {
            slot.check().named(format_args!("slots[{index}]"))?;
        }
        optional(&self.sample, Sample::check).named("sample")?;
        self.scales.iter().try_for_each(vector).named("scales")
    }
}

impl Slot {
    fn check(&self) -> Check {
        valid_pose(&self.contact).named("contact")?;
        measured(&self.mean_velocity).named("mean_velocity")?;
        self.filter.iter().try_for_each(measured).named("filter")
    }
}

impl Sample {
    fn check(&self) -> Check {
        let Track { pose, velocity, .. } = &self.track;
        valid_pose(pose).named("track.pose")?;
        measured(&velocity.linear.into())
            .and(measured(&velocity.angular.into()))
            .named("track.velocity")?;
        valid_pose(&self.previous).named("previous")?;
        tick_length(self.dt)
    }
}

/// Checks a rate that a spot has measured. A spot sees a teleport as motion, so any size can occur.
fn measured(rate: &Vector) -> Check {
    require(rate.is_finite(), rate.to_array(), "finite")
}
