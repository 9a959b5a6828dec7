//! Waves, and getting out of the water without climbing.

use crate::rig::*;

fn swimmer(hertz: f32) -> Rig {
    // The shoulders are 1.52 above the feet.
    let mut rig = Rig::new([0.0, -1.52, 0.0]).rate(hertz);
    rig.set_locomotion(Locomotion::Swim);
    rig.set_water_level(Some(0.0)).unwrap();
    rig
}

#[test]
fn an_idle_swimmer_keeps_its_head_out_of_the_waves() {
    for hertz in RATES {
        for (height, rate, ticks_per_level) in
            [(1.5, 1.0, 1), (0.5, 4.0, 1), (3.0, 1.0, 1), (1.5, 1.0, 3)]
        {
            let mut rig = swimmer(hertz);
            for tick in 0..(15.0 * hertz) as u32 {
                let level = height * (rate * (tick - tick % ticks_per_level) as f32 / hertz).sin();
                rig.set_water_level(Some(level)).unwrap();
                near(rig.tick().foot_position.y + 1.52, level, 0.1);
            }
        }
    }
}

#[test]
fn waves_leave_a_diver_alone_and_another_pool_s_level_throws_nobody() {
    let mut rig = swimmer(60.0);
    rig.teleport([0.0, -9.0, 0.0]).unwrap();
    for tick in 0..300 {
        rig.set_water_level(Some((tick as f32 / 60.0).sin())).unwrap();
        near(rig.tick().position.y, -9.0, 1e-4);
    }
    let mut rig = swimmer(60.0);
    rig.tick();
    rig.set_water_level(Some(1.0)).unwrap();
    rig.watch(3.0, |_, before, now| near(now.position.y, before.position.y, 2.0 / 60.0));
}

#[test]
fn a_jump_at_the_surface_gets_a_swimmer_onto_a_low_bank() {
    for hertz in RATES {
        for (freeboard, gets_out) in
            [(-0.2, true), (0.1, true), (0.3, true), (0.6, true), (1.2, false)]
        {
            for is_held in [false, true] {
                let mut rig = swimmer(hertz);
                rig.fixed(slab([1.0, -9.0, -9.0], [9.0, freeboard, 9.0]));
                rig.go(Vector::X, 5.0);
                rig.run(if is_held { 0.0 } else { 1.0 });
                rig.jump();
                rig.press(|input| input.with_jump(is_held));
                for _ in 0..(2.5 * hertz) as usize {
                    let is_out = rig.tick().position.y > 0.0;
                    rig.set_locomotion(if is_out { Locomotion::Walk } else { Locomotion::Swim });
                }
                near(rig.feet().y, if gets_out { freeboard } else { -1.52 }, 0.01);
            }
        }
    }
}
