//! The settings of a character in a plane, and the capsule that the kernel makes of them.

use std::f32::consts::FRAC_PI_4;

use rapier2d::math::Vector;

use crate::backend::Silhouette;
use crate::config::{
    self, AirConfig, CharactersConfig, CrouchConfig, FlightConfig, JumpConfig, PlatformConfig,
    PushConfig, WallConfig, character_settings, climb_settings, movement_settings, slope,
};
use crate::curve::CurveData;
use crate::error::{Check, Error, LARGEST, Named, fraction, if_set, non_negative, positive};
use crate::input::Steering;
use crate::math::{self, Bound, Vec3A, sin_cos};
use crate::motor::SLOPE_COS_SLACK;
use crate::record::{Lengths, Value, settings};
use crate::tick::Tuning;

/// The radius of a box's corners, as a fraction of its shorter side. Rounder ones would show, and
/// sharper ones would catch on the seams of a level far from the origin.
const CORNER: f32 = 1.0 / 32.0;

character_settings! {
    /// Everything that tunes a character. Lengths are in metres until the config is
    /// [`scaled`](Self::scaled), and angles are in radians.
    ///
    /// In a file every key is optional and may be written in camelCase, and an unknown key is an
    /// error.
    ///
    /// ```
    /// use sealegs::dim2::CharacterConfig;
    ///
    /// let in_pixels = CharacterConfig::platformer().scaled(16.0).with_box(12.0, 28.0);
    /// assert!(in_pixels.validate().is_ok());
    /// ```
    => config::CharacterConfig {
        /// The width and the height of a box, in m, which then takes the place of the capsule and its
        /// skin. A box rests flush against a surface, and its foot is flat.
        box_size @100, with_box_size, "boxSize": Option<Vector> = None => if_set(size), scaled;
        /// Whether the game is seen from above. The character then walks all over the plane, feels no
        /// gravity, and takes every collider for a wall.
        is_top_down @101, with_top_down, "isTopDown": bool = false;
        /// Whether up the screen is -Y in a game that is seen from above. In any other, gravity says so.
        is_y_down @102, with_y_down, "isYDown": bool = false;
    }
}

movement_settings!(=> config::MovementConfig {});
climb_settings!(=> config::ClimbConfig {});

fn size(size: &Vector) -> Check {
    positive(&size.x).named("width").and(positive(&size.y).named("height"))
}

impl Lengths for Option<Vector> {
    fn scaled(self, factor: f32) -> Self {
        self.map(|size| size * factor)
    }
}

impl CharacterConfig {
    /// A round character that is seen from above. It starts and stops quickly, and is eased round the
    /// corners that it clips.
    pub fn top_down() -> Self {
        let mut config = Self::default()
            .with_top_down(true)
            .with_capsule_half_height(0.0)
            .with_max_walk_vel(4.0)
            .with_max_run_vel(6.5)
            .with_slide_grip_factor(1.0);
        config.movement.acceleration = 60.0;
        config.movement.turn_speed = 20.0;
        config.movement.corner_correction = 0.25;
        config
    }

    /// Gives the character a box of this size. Call it after [`scaled`](Self::scaled) to give the size in
    /// pixels.
    #[must_use]
    pub fn with_box(self, width: f32, height: f32) -> Self {
        self.with_box_size(Some(Vector::new(width, height)))
    }

    /// Returns the same character for a world with `length_unit` units to the metre, such as pixels.
    /// Give Rapier the same `length_unit`, and scale gravity to match.
    #[must_use]
    pub fn scaled(self, length_unit: f32) -> Self {
        Lengths::scaled(self, length_unit)
    }

    /// Checks every setting, as a controller does when it is given the config.
    ///
    /// # Errors
    /// Names the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        self.tuning().map(drop)
    }

    pub(super) fn tuning(&self) -> Result<Tuning, Error> {
        self.check()?;
        let mut config = config::CharacterConfig::from(self.clone());
        let overhead = math::Vector::Z * if self.is_y_down { -1.0 } else { 1.0 };
        let corner = self.box_size.map(|size| CORNER * size.min_element());
        let mut spread = Vector::ZERO;
        if let Some((size, corner)) = self.box_size.zip(corner) {
            // The rules that go by a character's size still read its radius.
            (config.capsule_radius, config.skin) = (0.5 * size.min_element(), 0.5 * corner);
            let core = |factor: f32| (0.5 * size.y * factor - corner).at_least(0.0);
            config.capsule_half_height = core(1.0);
            config.crouch.height_factor = core(self.crouch.height_factor) / core(1.0);
            config.movement.flat_foot = !self.is_top_down;
            spread = Vector::new(0.5 * size.x, corner);
        }
        if self.is_top_down {
            spread.y += std::mem::take(&mut config.capsule_half_height);
        } else {
            (config.movement.turn_speed, config.platform.turn_with_platform) = (LARGEST, false);
        }
        let floor_cos = sin_cos(self.slope_max_angle).1 - SLOPE_COS_SLACK;
        let overhead = self.is_top_down.then_some(overhead);
        Tuning::new(
            config,
            Some(Silhouette { spread, corner, overhead: overhead.map(Vec3A::from), floor_cos }),
        )
    }
}
