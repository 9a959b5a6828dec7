//! Starting points for two kinds of game in three dimensions.

use super::character::CharacterConfig;

impl CharacterConfig {
    /// Faces where the camera looks and strafes, with a low jump and ladders.
    pub fn first_person() -> Self {
        let mut config =
            Self::default().with_max_walk_vel(3.5).with_max_run_vel(6.0).with_jump_vel(4.2);
        config.movement.acceleration = 45.0;
        config.movement.turn_speed = 1000.0;
        config.movement.lock_facing = true;
        config.air.acceleration = 6.0;
        config.crouch.speed = 1.6;
        config.climb.ladders = true;
        config
    }

    /// Weighty, with visible turns and little air control, and ledges and ladders.
    pub fn third_person() -> Self {
        let mut config = Self::default().with_falling_gravity_scale(1.4);
        config.movement.acceleration = 16.0;
        config.movement.turn_speed = 9.0;
        config.air.acceleration = 5.0;
        config.climb.ledges = true;
        config.climb.ladders = true;
        config
    }
}
