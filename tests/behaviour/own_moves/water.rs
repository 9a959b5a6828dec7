//! Swimming at a water surface whose level the game gives.

use super::stage::*;
use crate::rig::*;

/// The height of the water over the pool's floor.
const LEVEL: f32 = 5.0;
/// The height of the shoulders over the feet.
const SHOULDERS: f32 = 1.52;

/// A swimmer with its feet at `height`, in a pool whose side at x = 1 is `freeboard` over the
/// water.
fn pool(setting: Setting, height: f32, freeboard: f32, buoyancy: f32) -> Stage {
    let side = slab([1.0, 0.0, -9.0], [9.0, LEVEL + freeboard, 9.0]);
    let mut stage = setting.stage([side, plate(30.0)], |config| {
        (config.climb.ledges, config.climb.ladders, config.flight.buoyancy) =
            (true, true, buoyancy);
    });
    stage.lift_to([0.0, height, 0.0]);
    let cruise = stage.cruise();
    stage.set_water_velocity(cruise).unwrap();
    stage.set_locomotion(Locomotion::Swim);
    stage
}

/// Swims for `seconds` or until `done`. Returns how high the shoulders got over the water.
fn swim(stage: &mut Stage, seconds: f32, done: impl Fn(&Snapshot) -> bool) -> f32 {
    let mut highest = f32::MIN;
    for _ in 0..stage.ticks(seconds) {
        let level = stage.origin().y + LEVEL;
        stage.set_water_level(Some(level)).unwrap();
        let now = stage.tick();
        highest = highest.max(stage.place().y + SHOULDERS - LEVEL);
        if done(&now) {
            break;
        }
    }
    highest
}

#[test]
fn a_swimmer_floats_with_its_head_out_after_a_plunge_or_from_below() {
    each_setting(|setting| {
        for (height, buoyancy) in [(6.0, 1.0), (2.5, 1.0), (0.1, 1.1)] {
            let mut stage = pool(setting, height, 0.2, buoyancy);
            swim(&mut stage, 15.0, |_| false);
            // The 1.5 m below the shoulders are out of the water by the lift that is to spare.
            near(stage.place().y + SHOULDERS - LEVEL, 1.5 * (1.0 - 1.0 / buoyancy), 0.002);
            near(stage.snapshot().vertical_speed, 0.0, 0.002);
            assert_eq!(stage.snapshot().animation(), Animation::Swim);
        }
    });
}

#[test]
fn a_swimmer_can_dive_but_cannot_swim_up_into_the_air() {
    each_setting(|setting| {
        let rising = MovementInput::default().with_jump(true);
        for input in [rising, MovementInput::default().with_velocity([-1.0, 3.0, 0.0])] {
            let mut stage = pool(setting, 0.5, 0.2, 1.0);
            stage.press(|_| input);
            assert!((0.0..0.15).contains(&swim(&mut stage, 6.0, |_| false)));
            near(stage.place().y + SHOULDERS, LEVEL, 0.01);
            stage.press(|_| MovementInput::default().with_crouch(true));
            swim(&mut stage, 4.0, |now| now.is_on_ground);
            near(stage.place().y, 0.0, 1e-3);
        }
    });
}

#[test]
fn a_swimmer_climbs_out_over_a_ledge_or_up_a_ladder() {
    each_setting(|setting| {
        for (freeboard, has_ladder) in [(-0.1, false), (0.2, false), (0.6, false), (2.0, true)] {
            let mut stage = pool(setting, LEVEL - SHOULDERS - 0.3, freeboard, 1.0);
            let side = stage.collider_of(stage.body);
            stage.rule(side, Surface::default().with_climbable(has_ladder));
            stage.go(Vector::X, 5.0);
            swim(&mut stage, 2.0, |_| false);
            assert_eq!(stage.snapshot().mode, Mode::Air);
            stage.press(|input| input.with_grab(true));
            swim(&mut stage, 0.1, |now| now.mode != Mode::Air);
            if stage.snapshot().mode == Mode::LedgeHang {
                stage.jump();
            }
            swim(&mut stage, 4.0, |now| now.is_on_ground);
            near(stage.place().y, LEVEL + freeboard, 1e-3);
        }
    });
}
