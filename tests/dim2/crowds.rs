//! Characters that have bodies, and meet one another.

use sealegs::dim2::{CharacterConfig, CharacterController, step_all};

use crate::rig::*;

/// Returns a world with a floor, and a character with a body at each of these places.
fn crowd(
    style: Style,
    config: &CharacterConfig,
    feet: &[[f32; 2]],
) -> (Rig, Vec<CharacterController>) {
    let mut rig = Rig::tuned(style, config.clone());
    rig.block([-60.0, -6.0], [60.0, if config.is_top_down { -5.0 } else { 0.0 }]);
    let spawn = |&at| {
        rig.place(at);
        let mut character = rig.character.clone();
        character.attach_body(&mut rig.world);
        character
    };
    let all = feet.iter().map(spawn).collect();
    (rig, all)
}

fn play(rig: &mut Rig, all: &mut [CharacterController], ticks: usize, check: impl Fn(&[Vector])) {
    for _ in 0..ticks {
        step_all(all, &mut rig.world, rig.dt).unwrap();
        rig.world.step();
        check(&all.iter().map(|it| rig.style.to_scene(it.position())).collect::<Vec<_>>());
    }
}

#[test]
fn two_that_meet_stop_side_by_side_and_an_idle_one_stays() {
    for config in [CharacterConfig::default(), CharacterConfig::top_down()] {
        for (style, both_walk) in styles().flat_map(|style| [(style, false), (style, true)]) {
            let (mut rig, mut all) = crowd(style, &config, &[[-2.0, 0.0], [2.0, 0.0]]);
            all[0].set_movement(right().with_run(true));
            all[1].set_movement(idle().with_left(both_walk).with_run(true));
            play(&mut rig, &mut all, 120, |at| assert!(at[0].distance(at[1]) > 0.597, "{at:?}"));
            let [one, other] = [0, 1].map(|index| style.to_scene(all[index].position()));
            if !(config.is_top_down && both_walk) {
                assert_near(other.x - one.x, if style.is_box { 0.6 } else { 0.62 }, 5.0e-3);
                assert_near(
                    other.x,
                    if both_walk { 0.3 } else { 2.0 },
                    if both_walk { 0.02 } else { 1.0e-4 },
                );
            }
        }
    }
}

#[test]
fn a_head_is_stood_on_or_slid_off_as_the_config_says() {
    for (style, stand_on) in styles().flat_map(|style| [(style, false), (style, true)]) {
        let mut config = CharacterConfig::default();
        config.characters.stand_on = stand_on;
        let (mut rig, mut all) = crowd(style, &config, &[[0.0, 0.0], [0.05, 2.5]]);
        play(&mut rig, &mut all, 150, |_| {});
        let feet = style.to_scene(all[1].snapshot().foot_position);
        assert!(all[1].snapshot().is_on_ground, "{stand_on}: {feet}");
        assert_near(feet.y, if stand_on { 1.8 } else { 0.0 }, 0.03);
        assert_near(style.to_scene(all[0].position()).x, 0.0, 1.0e-3);
    }
}

#[test]
fn a_ray_hits_the_body_at_its_own_size() {
    for style in styles() {
        let (mut rig, mut all) = crowd(style, &CharacterConfig::default(), &[[0.0, 0.0]]);
        all[0].set_movement(idle().with_crouch(true));
        play(&mut rig, &mut all, 10, |_| {});
        let ray = Ray::new(style.to_world([0.0, 5.0]), style.to_world([0.0, -1.0]));
        let (_, distance) = rig.world.cast_ray(&ray, 9.0, true, QueryFilter::default()).unwrap();
        assert_near(5.0 - distance, if style.is_box { 0.72 } else { 1.1 }, 1.0e-3);
    }
}
