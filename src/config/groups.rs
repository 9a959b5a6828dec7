//! The small groups of settings inside a `CharacterConfig`.

use std::f32::consts::FRAC_PI_4;

use crate::error::{direction, fraction, if_set, non_negative, positive};
use crate::input::Steering;
use crate::math::Vector;
use crate::record::settings;

/// Declares `MovementConfig` with the settings that both dimensions have.
macro_rules! movement_settings {
    ($(=> $kernel:ty)? { $($own:tt)* }) => {
        settings! {
            /// Acceleration, turning and locks.
            MovementConfig {
                /// How fast the character gains speed on the ground, in m/s². Low is sluggish; high is
                /// twitchy.
                acceleration @0, with_acceleration: f32 = 25.0 => positive, scaled;
                /// How fast the facing turns, in rad/s. Low walks sideways for a while; high snaps.
                turn_speed @1, with_turn_speed, "turnSpeed": f32 = 12.0 => non_negative;
                /// How fast the up axis follows gravity, in rad/s. Too low leans on a small planet; too
                /// high flips the camera.
                up_turn_speed @2, with_up_turn_speed, "upTurnSpeed": f32 = 6.0 => positive;
                /// Whether a press of `run` switches running on and off, instead of being held.
                toggle_run @3, with_toggle_run, "toggleRun": bool = false;
                /// The least depth of a tread that can be stepped onto, in m, up to whatever rises behind
                /// it. Too low climbs the courses of a wall; too high stops at steep stairs.
                min_tread_depth @6, with_min_tread_depth, "minTreadDepth": f32
                    = 0.08 => non_negative, scaled;
                /// Whether a walk stops at the edge of a drop deeper than `snap_distance`, and slides along
                /// it. A jump, a knock or a layered move still goes over.
                stop_at_ledges @7, with_stop_at_ledges, "stopAtLedges": bool = false;
                /// Whether the character keeps its full height until its axis is a radius past the edge of
                /// a drop. Without it, the round foot sinks by up to 9 cm and rolls off sooner.
                flat_foot @8, with_flat_foot, "flatFoot": bool = false;
                /// Whether speed carries the character up a slope that is too steep to walk, instead of
                /// stopping at its foot. That works up to 70°, and a run at 15 m/s into a 46° slope keeps
                /// 10.4 m/s. A run that could not rise by a step's height still stops.
                steep_momentum @9, with_steep_momentum, "steepMomentum": bool = false;
                /// Whether the character slips down walkable ground whose grade is more than its grip. The
                /// grip is `4 × slide_grip_factor × friction × Surface::grip`, which is 1 on plain ground.
                /// With none, the character accelerates at `g sin a`. A given velocity does not slip.
                slip_on_slopes @10, with_slip_on_slopes, "slipOnSlopes": bool = false;
                /// How far aside a layered move is taken, in m, to get it past a corner that it clips. A walk
                /// that is seen from above is eased round such a corner too. Too high shifts it visibly.
                corner_correction @11, with_corner_correction, "cornerCorrection": f32
                    = 0.0 => non_negative, scaled;
                /// How the stick moves and turns a character that walks. It has no effect in a side-on game.
                steering @12, with_steering: Steering = Steering::Free;
            }
            $(=> $kernel)? { $($own)* }
        }
    };
}

#[cfg(feature = "dim2")]
pub(crate) use movement_settings;

movement_settings! {
    {
        /// Whether the character faces the forward direction and strafes, instead of facing the
        /// way that it moves.
        lock_facing @4, with_lock_facing, "lockFacing": bool = false;
        /// For side-on games: the world axis along which the character never moves.
        locked_axis @5, with_locked_axis, "lockedAxis": Option<Vector> = None => if_set(direction);
    }
}

settings! {
    /// The feel of a jump. Its speed is `jump_vel`.
    JumpConfig {
        /// How long after walking off an edge a jump still works, in s. Too long looks like
        /// jumping off air; too short feels like a lost press.
        coyote_time @0, with_coyote_time, "coyoteTime": f32 = 0.1 => non_negative;
        /// How long a press waits for the ground, in s. Too long jumps unasked; too short loses
        /// early presses.
        buffer_time @1, with_buffer_time, "bufferTime": f32 = 0.1 => non_negative;
        /// The share of the rising speed kept when `jump` is released. At 1 a tap gives the full
        /// jump; lower gives a variable height.
        release_factor @2, with_release_factor, "releaseFactor": f32 = 1.0 => fraction;
        /// Further jumps allowed before touching the ground again.
        air_jumps @3, with_air_jumps, "airJumps": u8 = 0;
        /// Tilts a jump from straight up (0) to the slope's normal (1).
        slope_factor @4, with_slope_factor, "slopeFactor": f32 = 0.0 => fraction;
        /// Whether a jump that runs up a slope adds the run's own rise, and so clears the slope as
        /// it would clear a floor. Without it every jump takes off at `jump_vel`.
        add_slope_rise @5, with_add_slope_rise, "addSlopeRise": bool = true;
        /// How far under the edge of a roof the head may be, in m, for a jump to be moved aside and
        /// keep its height. At 0 every graze costs height; too high shifts the character visibly.
        corner_correction @6, with_corner_correction, "cornerCorrection": f32
            = 0.0 => non_negative, scaled;
        /// Multiplies gravity at the top of a jump while `jump` is held. Low hangs in the air.
        apex_gravity_scale @7, with_apex_gravity_scale, "apexGravityScale": f32 = 1.0 => fraction;
        /// The speed up or down, in m/s, under which a jump is at its top. Too high floats.
        apex_speed @8, with_apex_speed, "apexSpeed": f32 = 1.5 => non_negative, scaled;
        /// How far the feet may fall short of a one-way deck, in m, for a jump to be lifted onto it.
        /// Too high pops visibly.
        one_way_lift @9, with_one_way_lift, "oneWayLift": f32 = 0.0 => non_negative, scaled;
    }
}

settings! {
    /// Steering and falling in the air, relative to the ground last stood on.
    AirConfig {
        /// Air control, in m/s². At 0 a jump cannot be steered; high turns on the spot.
        acceleration @0, with_acceleration: f32 = 10.0 => non_negative, scaled;
        /// How fast sideways speed decays with the stick released, per second. At 0 it is kept.
        drag @1, with_drag: f32 = 0.0 => non_negative;
        /// The speed past which gravity adds no more, in m/s. Low is a parachute.
        max_fall_speed @2, with_max_fall_speed, "maxFallSpeed": f32 = 60.0 => positive, scaled;
    }
}

settings! {
    /// Crouching, while `crouch` is held.
    CrouchConfig {
        /// Multiplies the capsule's half height. At 0 it is a ball; at 1 it does not shrink.
        height_factor @0, with_height_factor, "heightFactor": f32 = 0.4 => fraction;
        /// The speed while crouched, in m/s.
        speed @1, with_speed: f32 = 1.0 => non_negative, scaled;
        /// Whether the character stops at ledges while crouched.
        stop_at_ledges @2, with_stop_at_ledges, "stopAtLedges": bool = false;
        /// Whether a crouch in the air pulls the feet up instead of lowering the head, so that a
        /// crouch-jump clears more. The character then stays crouched until its feet have room.
        lifts_feet @3, with_lifts_feet, "liftsFeet": bool = false;
        /// How fast a crouch that begins at a run slides down to `speed`, in m/s². A slope adds its
        /// `g sin a`. The slide cannot be steered, but a given velocity overrides it. Low slides far; at 0
        /// there is no slide.
        slide_deceleration @4, with_slide_deceleration, "slideDeceleration": f32
            = 0.0 => non_negative, scaled;
    }
}

settings! {
    /// Moving platforms.
    PlatformConfig {
        /// Whether the facing turns with the ground.
        turn_with_platform @0, with_turn_with_platform, "turnWithPlatform": bool = true;
        /// Whether a rising lift that stops sharply throws its rider up, instead of keeping it.
        launch @1, with_launch: bool = false;
        /// The fastest body that is sure to be seen coming, in m/s. Too low lets fast walls pass
        /// through; too high looks at more colliders each tick.
        max_mover_speed @2, with_max_mover_speed, "maxMoverSpeed": f32
            = 60.0 => non_negative, scaled;
        /// A platform has teleported when it ends this far, in m, from where its velocity would
        /// take it. Too low mistakes hard starts; too high turns teleports into speed.
        teleport_distance @3, with_teleport_distance, "teleportDistance": f32
            = 2.0 => positive, scaled;
        /// A platform has also teleported when its rotation is this far off, in radians. Too low
        /// mistakes a sudden spin; too high turns a snap into speed.
        teleport_angle @4, with_teleport_angle, "teleportAngle": f32 = FRAC_PI_4 => positive;
        /// Whether a teleporting platform takes its rider along, instead of leaving it.
        follow_teleport @5, with_follow_teleport, "followTeleport": bool = true;
        /// The time over which a kinematic platform's velocity is averaged, in s, for one that
        /// gets a target only every few ticks. The ride stays exact. Under the time between two
        /// targets, a jump misses the deck; too long, a jump lags the deck's changes of speed.
        velocity_smoothing @6, with_velocity_smoothing, "velocitySmoothing": f32
            = 0.0 => non_negative;
        /// How long after a platform has stopped a jump still takes its speed, in s. Too long throws a
        /// player who has waited.
        momentum_time @7, with_momentum_time, "momentumTime": f32 = 0.0 => non_negative;
    }
}

settings! {
    /// Pushing dynamic bodies, and being pushed.
    PushConfig {
        /// Whether the character and the bodies that it touches exchange impulses. Without it
        /// they only block or displace the character.
        enabled @0, with_enabled: bool = true;
        /// The hardest that the character can push, in N. The default slides about 140 kg over
        /// Rapier's default friction.
        max_force @1, with_max_force, "maxForce": f32 = 700.0 => non_negative, scaled;
    }
}

settings! {
    /// Meeting other characters that have bodies.
    /// This is one group of a `CharacterConfig`, which has all of a
    /// character's settings.
    #[doc(alias = "crowd")]
    CharactersConfig {
        /// Whether the character stands on another's head, and is carried by it. Without it, the
        /// character slides off.
        stand_on @0, with_stand_on, "standOn": bool = false;
        /// The fastest that walkers can shove this character along while it is idle, in m/s. At 0
        /// it stands firm; low is a heavy character; high is swept away by a crowd.
        shove_speed @1, with_shove_speed, "shoveSpeed": f32 = 0.0 => non_negative, scaled;
    }
}

settings! {
    /// Wall slides and wall jumps.
    WallConfig {
        /// Whether steering into a wall while falling clings to it.
        slide @0, with_slide: bool = false;
        /// The fastest slide down a wall, in m/s. At 0 the character sticks.
        slide_speed @1, with_slide_speed, "slideSpeed": f32 = 1.5 => non_negative, scaled;
        /// Whether a wall within reach can be jumped from.
        jump @2, with_jump: bool = false;
        /// The speed away from a wall or ladder after a jump, in m/s. Too low lets one wall be
        /// climbed by jumping.
        jump_away_speed @3, with_jump_away_speed, "jumpAwaySpeed": f32 = 4.0 => non_negative, scaled;
        /// How far from a wall a wall jump still works, in m, if that is more than `climb.reach`. Too
        /// long jumps off thin air.
        jump_reach @4, with_jump_reach, "jumpReach": f32 = 0.0 => non_negative, scaled;
    }
}

/// Declares `ClimbConfig` with the settings that both dimensions have.
macro_rules! climb_settings {
    ($(=> $kernel:ty)? { $($own:tt)* }) => {
        settings! {
            /// Ledges, ladders and mantling, all of which begin only while `grab` is held.
            ClimbConfig {
                /// Whether ledges can be hung from. `jump` climbs up.
                ledges @0, with_ledges: bool = false;
                /// Whether surfaces marked `climbable` can be climbed.
                ladders @1, with_ladders: bool = false;
                /// How far beyond the skin a wall can be grabbed or jumped from, in m. Too long grabs
                /// thin air; too short needs a precise approach.
                reach @2, with_reach: f32 = 0.15 => non_negative, scaled;
                /// The speed on a ladder, over a ledge and in a mantle, in m/s.
                speed @3, with_speed: f32 = 2.0 => positive, scaled;
                /// The tallest obstacle that is mantled or vaulted, in m over the floor at its foot. At 0
                /// none is; too high leaves no wall that keeps the player in.
                mantle_height @5, with_mantle_height, "mantleHeight": f32 = 0.0 => non_negative, scaled;
            }
            $(=> $kernel)? { $($own)* }
        }
    };
}

#[cfg(feature = "dim2")]
pub(crate) use climb_settings;

climb_settings! {
    {
        /// The speed sideways along a ledge and round its outer corners while hanging from it, in
        /// m/s. At 0 the hang is fixed.
        shimmy_speed @4, with_shimmy_speed, "shimmySpeed": f32 = 0.0 => non_negative, scaled;
    }
}

settings! {
    /// Flying and swimming, chosen with
    /// `set_locomotion`.
    FlightConfig {
        /// The flying speed, in m/s.
        fly_speed @0, with_fly_speed, "flySpeed": f32 = 8.0 => non_negative, scaled;
        /// The swimming speed, in m/s.
        swim_speed @1, with_swim_speed, "swimSpeed": f32 = 2.0 => non_negative, scaled;
        /// How fast a flyer gains and loses speed, in m/s². Low drifts; high stops dead.
        acceleration @2, with_acceleration: f32 = 20.0 => positive, scaled;
        /// How fast water brings a swimmer to its stroke's speed, per second. Low dives deep;
        /// high is treacle.
        water_drag @3, with_water_drag, "waterDrag": f32 = 4.0 => positive;
        /// The water's lift over the swimmer's weight. Above 1 floats; below 1 sinks.
        buoyancy @4, with_buoyancy: f32 = 1.0 => non_negative;
    }
}
