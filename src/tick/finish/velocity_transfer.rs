//! Taking the velocity of the support that a move has ended on as the character's new reference.

use crate::event::Event;
use crate::locomotion::slip_fraction;
use crate::locomotion::steering::{flatten, tilt_onto_plane};
use crate::math::{Bound, Vec3A, reject, shear_onto_plane};
use crate::state::{Hold, MovementMode, Velocity};
use crate::tick::context::TickContext;
use crate::tick::report::Events;
use crate::tick::surface_velocity::SurfaceVelocity;

/// Takes on the velocity of the `ground`, and reports a landing. Only what the grip lets slip is
/// kept of the old support's velocity, so that velocity is never counted twice.
#[inline]
pub(super) fn transfer_to_ground(
    tick: &TickContext,
    velocity: &mut Velocity,
    ground: &SurfaceVelocity,
    old_mode: &MovementMode,
    events: &mut Events,
) {
    let (up, was_grounded) = (tick.up, old_mode.is_ground());
    let left_over = std::mem::replace(&mut velocity.frame, ground.velocity) - ground.velocity;
    if was_grounded && left_over == Vec3A::ZERO {
        return;
    }
    if !was_grounded {
        let impact_speed = (-(velocity.relative() + left_over).dot(ground.normal)).at_least(0.0);
        events.send(Event::Landed { impact_speed });
    }
    // A character that lands on still ground keeps its momentum, and brakes as it would on foot.
    let keeps_momentum =
        old_mode.is_air() && !ground.is_followed && reject(ground.velocity, up) == Vec3A::ZERO;
    let slip =
        if keeps_momentum { 1.0 } else { slip_fraction(ground.grip_factor, tick.config, tick.dt) };
    if !was_grounded || slip > 0.0 {
        let own = if was_grounded { flatten(velocity.own, up) } else { reject(velocity.own, up) };
        let left_over = reject(left_over, up);
        // Speed that the character has in common with a deck as it lands is no speed over the deck.
        let in_common = -own.dot(left_over) / left_over.length_squared();
        let kept = if !was_grounded && in_common > slip { in_common.at_most(1.0) } else { slip };
        let slide = match was_grounded {
            true => flatten(shear_onto_plane(left_over, ground.walking_normal, up), up),
            false => left_over,
        };
        velocity.own = tilt_onto_plane(own + slide * kept, ground.normal, up);
    }
}

/// Takes on the velocity of a `wall`. A hold that has just begun stops the character on the wall,
/// except that a wall slide keeps as much of the fall as it allows.
pub(super) fn transfer_to_wall(
    tick: &TickContext,
    velocity: &mut Velocity,
    wall: &SurfaceVelocity,
    hold: Hold,
    has_just_begun: bool,
) {
    let left_over = std::mem::replace(&mut velocity.frame, wall.velocity) - wall.velocity;
    if has_just_begun {
        let rise =
            (velocity.own + left_over).dot(tick.up).clamp(-tick.config.wall.slide_speed, 0.0);
        velocity.own = if hold == Hold::WallSlide { tick.up * rise } else { Vec3A::ZERO };
    }
}
