//! The starting point for a platformer, in either dimension.

use super::CharacterConfig;

impl CharacterConfig {
    /// Quick and forgiving: a high jump of variable height, a double jump, strong air control, a flat
    /// foot, and walls, ledges and ladders. A jump or a dash that only just fails is helped.
    pub fn platformer() -> Self {
        let mut config = Self::default()
            .with_max_walk_vel(4.5)
            .with_max_run_vel(7.5)
            .with_jump_vel(7.0)
            .with_falling_gravity_scale(2.0)
            .with_slide_grip_factor(0.8);
        config.movement.acceleration = 50.0;
        config.movement.turn_speed = 20.0;
        config.movement.flat_foot = true;
        config.movement.corner_correction = 0.2;
        config.jump.coyote_time = 0.12;
        config.jump.buffer_time = 0.15;
        config.jump.release_factor = 0.45;
        config.jump.air_jumps = 1;
        config.jump.corner_correction = 0.15;
        config.jump.apex_gravity_scale = 0.5;
        config.jump.one_way_lift = 0.2;
        config.air.acceleration = 25.0;
        config.air.drag = 3.0;
        config.air.max_fall_speed = 20.0;
        config.platform.launch = true;
        config.platform.momentum_time = 0.15;
        config.wall.slide = true;
        config.wall.jump = true;
        config.wall.jump_reach = 0.3;
        config.climb.ledges = true;
        config.climb.ladders = true;
        config
    }
}
