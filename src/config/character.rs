//! The top level of a character's settings.

use std::f32::consts::FRAC_PI_4;

use super::groups::{
    AirConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig, JumpConfig,
    MovementConfig, PlatformConfig, PushConfig, WallConfig,
};
use crate::curve::CurveData;
use crate::error::{Check, Error, Named, between, fraction, non_negative, positive, require};
use crate::record::{Lengths, Value, settings};
use crate::surface::Surface;

/// The steepest slope limit, in radians (85°). Past it, walls would count as floors.
const STEEPEST_SLOPE: f32 = 1.4836;
/// The thinnest skin, as a fraction of the radius. A thinner one would be lost in rounding.
const THINNEST_SKIN: f32 = 1.0e-3;

/// Declares `CharacterConfig` with the settings that both dimensions have.
macro_rules! character_settings {
    ($(#[$doc:meta])* $(=> $kernel:ty)? { $($own:tt)* }) => {
        settings! {
            $(#[$doc])*
            CharacterConfig {
                /// The capsule's radius, in m. Too wide sticks in doors; too narrow drops into gaps.
                capsule_radius @0, with_capsule_radius, "capsuleRadius": f32 = 0.3 => positive, scaled;
                /// Half the distance between the centres of the capsule's two spheres, in m.
                capsule_half_height @1, with_capsule_half_height, "capsuleHalfHeight": f32
                    = 0.6 => non_negative, scaled;
                /// The gap kept between the capsule and any surface, in m. Seams up to a tenth of it are
                /// not felt, so too thin catches on them; too thick floats visibly.
                skin @2, with_skin: f32 = 0.02 => positive, scaled;
                /// The mass that dynamic bodies feel, in kg.
                mass @3, with_mass: f32 = 70.0 => positive;
                /// The walking speed along the ground, in m/s.
                max_walk_vel @4, with_max_walk_vel, "maxWalkVel": f32 = 2.0 => non_negative, scaled;
                /// The running speed along the ground, in m/s.
                max_run_vel @5, with_max_run_vel, "maxRunVel": f32 = 5.0 => non_negative, scaled;
                /// The take-off speed, in m/s. A jump is `jump_vel² / 2g` high.
                jump_vel @6, with_jump_vel, "jumpVel": f32 = 5.0 => non_negative, scaled;
                /// Multiplies gravity on the way down. Higher feels snappier; lower floats.
                falling_gravity_scale @7, with_falling_gravity_scale, "fallingGravityScale": f32
                    = 1.0 => non_negative;
                /// The steepest ground that can be stood on, in radians. Too high climbs cliffs; too low
                /// slides off ramps.
                slope_max_angle @8, with_slope_max_angle, "slopeMaxAngle": f32 = FRAC_PI_4 => slope;
                /// The tallest step climbed without a jump, in m. Too high mounts furniture; too low
                /// stops at stairs.
                step_height @9, with_step_height, "stepHeight": f32 = 0.3 => non_negative, scaled;
                /// The deepest drop followed without leaving the ground, in m. Too high snaps down
                /// ledges; too low skips down stairs.
                snap_distance @10, with_snap_distance, "snapDistance": f32 = 0.3 => non_negative, scaled;
                /// Whether moving ground carries the character. Without it a lift still supports it.
                follow_platform @11, with_follow_platform, "followPlatform": bool = true;
                /// How hard fixed ground brakes an idle character: speed decays at
                /// `60 × this × the collider's friction` per second. Low is ice; high stops dead.
                slide_grip_factor @12, with_slide_grip_factor, "slideGripFactor": f32 = 0.5 => non_negative;
                /// The share of the slip on moving ground that is removed in each 1/60 s. At 1 the
                /// character sticks; at 0 the deck slides from under it.
                platform_grip_factor @13, with_platform_grip_factor, "platformGripFactor": f32
                    = 1.0 => fraction;
                /// Whether the character's weight and landings press on dynamic ground.
                apply_counter_mass @14, with_apply_counter_mass, "applyCounterMass": bool = true;
                /// Whether a jump kicks dynamic ground away.
                apply_counter_jump_imp @15, with_apply_counter_jump_imp, "applyCounterJumpImp": bool
                    = true;
                /// Multiplies that kick. 1 conserves momentum.
                counter_jump_imp_factor @16, with_counter_jump_imp_factor, "counterJumpImpFactor": f32
                    = 1.0 => non_negative;
                /// Whether walking pushes dynamic ground backwards.
                apply_counter_move_imp @17, with_apply_counter_move_imp, "applyCounterMoveImp": bool
                    = true;
                /// Multiplies the mass behind that push. 1 conserves momentum.
                counter_move_imp_factor @18, with_counter_move_imp_factor, "counterMoveImpFactor": f32
                    = 1.0 => non_negative;
                /// Scales all three reactions by the ground's mass over the character's, from 0 to 1.
                /// Raising its left end makes light debris react, and creep.
                mass_ratio_fall_off_curve_data @19, with_mass_ratio_fall_off_curve_data,
                    "massRatioFallOffCurveData": CurveData = CurveData::default();
                /// Acceleration, turning and locks.
                movement @20, with_movement: MovementConfig = MovementConfig::default(), scaled;
                /// The feel of a jump.
                jump @21, with_jump: JumpConfig = JumpConfig::default(), scaled;
                /// Steering and falling in the air.
                air @22, with_air: AirConfig = AirConfig::default(), scaled;
                /// Crouching.
                crouch @23, with_crouch: CrouchConfig = CrouchConfig::default(), scaled;
                /// Moving platforms.
                platform @24, with_platform: PlatformConfig = PlatformConfig::default(), scaled;
                /// Pushing dynamic bodies, and being pushed.
                push @25, with_push: PushConfig = PushConfig::default(), scaled;
                /// Wall slides and wall jumps.
                wall @26, with_wall: WallConfig = WallConfig::default(), scaled;
                /// Ledges, ladders and mantling.
                climb @27, with_climb: ClimbConfig = ClimbConfig::default(), scaled;
                /// Flying and swimming.
                flight @28, with_flight: FlightConfig = FlightConfig::default(), scaled;
                /// Standing on other characters, and being shoved by them.
                characters @29, with_characters: CharactersConfig = CharactersConfig::default(), scaled;
            }
            $(=> $kernel)? { $($own)* }
        }
    };
}

#[cfg(feature = "dim2")]
pub(crate) use character_settings;

character_settings! {
    /// Everything that tunes a character. Lengths are in metres, and angles in radians.
    ///
    /// In a file every key is optional and may be written in camelCase, and an unknown key is an
    /// error.
    ///
    /// ```
    /// use sealegs::{CharacterConfig, JumpConfig};
    ///
    /// let config = CharacterConfig::default()
    ///     .with_max_run_vel(7.0)
    ///     .with_jump(JumpConfig::default().with_air_jumps(1));
    /// assert!(config.validate().is_ok());
    /// ```
    {}
}

pub(crate) fn slope(angle: &f32) -> Check {
    let holds = (0.0..=STEEPEST_SLOPE).contains(angle);
    require(holds, angle, format_args!("from 0 to {STEEPEST_SLOPE} radians (85°)"))
}

impl CharacterConfig {
    /// Checks every setting, as a controller does when it is given the config.
    ///
    /// # Errors
    /// Names the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        self.check()?;
        let radius = self.capsule_radius;
        between(self.skin, radius * THINNEST_SKIN, radius).named("skin")
    }

    /// Returns the capsule's half height as it stands or crouches.
    #[inline]
    pub(crate) fn half_height(&self, is_crouching: bool) -> f32 {
        self.capsule_half_height * if is_crouching { self.crouch.height_factor } else { 1.0 }
    }

    /// Says whether a moving body with this `surface` carries the character. One that it holds on to
    /// always does.
    #[inline]
    pub(crate) fn follows(&self, surface: &Surface, is_holding: bool) -> bool {
        is_holding || (self.follow_platform && surface.followed)
    }

    /// Returns the same character for a world with `length_unit` units to the metre, such as
    /// pixels. Every length, speed, acceleration and force is multiplied; scale gravity to match.
    #[must_use]
    pub fn scaled(self, length_unit: f32) -> Self {
        Lengths::scaled(self, length_unit)
    }
}
