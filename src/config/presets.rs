//! Starting points for three kinds of game.

use super::character::CharacterConfig;

impl CharacterConfig {
    /// Quick and forgiving: a high jump of variable height, a double jump, strong air control,
    /// and walls, ledges and ladders.
    pub fn platformer() -> Self {
        let mut config = Self::default()
            .with_max_walk_vel(4.5)
            .with_max_run_vel(7.5)
            .with_jump_vel(7.0)
            .with_falling_gravity_scale(2.0)
            .with_slide_grip_factor(0.8);
        config.movement.acceleration = 50.0;
        config.movement.turn_speed = 20.0;
        config.jump.coyote_time = 0.12;
        config.jump.buffer_time = 0.15;
        config.jump.release_factor = 0.45;
        config.jump.air_jumps = 1;
        config.air.acceleration = 25.0;
        config.air.drag = 3.0;
        config.air.max_fall_speed = 20.0;
        config.platform.launch = true;
        config.wall.slide = true;
        config.wall.jump = true;
        config.climb.ledges = true;
        config.climb.ladders = true;
        config
    }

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
