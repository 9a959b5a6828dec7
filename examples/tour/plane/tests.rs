//! The courses pass, and each judge can fail.

use sealegs::dim2::{CharacterConfig, CharacterController, Mode, MovementInput};
use sealegs::rapier2d::prelude::Vector;
use testbed::plane::course::course;
use testbed::plane::judge::{Judge, Terrain, Tick};
use testbed::plane::scene::Body;
use testbed::plane::soak::Soak;

#[test]
fn every_station_passes() {
    for is_top_down in [false, true] {
        let panel = super::stations::measure(is_top_down, &std::env::temp_dir().join("tour2d.png"))
            .unwrap();
        assert_eq!(panel.episodes.iter().find_map(|it| it.fault.as_ref()), None);
    }
}

#[test]
fn random_input_finds_no_fault_on_either_course() {
    for scene in [false, true].map(|is_top_down| course(is_top_down).0) {
        let mut soak = Soak::new(&scene);
        // In episode 452 a given velocity follows a knock whose slide has all but ended.
        for seed in (0..8).chain([452]) {
            assert_eq!(soak.play(seed).unwrap().fault, None);
        }
    }
}

type Fault<'a> = &'a dyn Fn(&mut Tick);

/// Changes a true tick of a walk along the floor, and repeats it until a judge fails it.
fn verdict(body: Body, change: impl Fn(&mut Tick)) -> Option<String> {
    let (scene, starts) = course(false);
    let (config, mut stage): (CharacterConfig, _) = (scene.config(body), scene.build(60.0));
    let mut character = CharacterController::new(config.clone(), starts[0]).unwrap();
    let input = MovementInput::default().with_velocity([60.0, 0.0]);
    character.set_movement(input);
    (0..20).for_each(|_| stage.tick(&mut character).unwrap());
    let before = character.snapshot();
    stage.tick(&mut character).unwrap();
    let mut tick =
        Tick { before, after: character.snapshot(), input, dt: stage.dt(), is_steady: true };
    change(&mut tick);
    let (terrain, mut judge) = (Terrain::new(&scene.map), Judge::default());
    (0..200).find_map(|_| judge.inspect(&terrain, &config, &tick).err())
}

#[test]
fn each_judge_fails_the_fault_that_it_is_for() {
    let hold = |tick: &mut Tick, mode| {
        (tick.is_steady, tick.after.mode, tick.after.position) =
            (false, mode, tick.before.position);
    };
    let faults: [(&str, Fault); 8] = [
        ("not finite", &|tick| tick.after.linear_velocity.x = f32::NAN),
        ("into or through", &|tick| tick.after.position.y += 64.0),
        ("overlaps", &|tick| tick.after.position.y += 0.5),
        ("on a clear floor", &|tick| tick.after.position.x -= 0.03),
        ("held back by nothing", &|tick| {
            (tick.before.stand_normal, tick.after.position) =
                (Vector::new(0.6, -0.8), tick.before.position);
        }),
        ("hangs in the air", &|tick| hold(tick, Mode::Air)),
        ("does not end", &|tick| hold(tick, Mode::LedgeClimb)),
        ("outlasts its button", &|tick| hold(tick, Mode::Ladder)),
    ];
    for body in [Body::Box, Body::Capsule] {
        assert_eq!(verdict(body, |_| {}), None);
        for (words, fault) in faults {
            let found = verdict(body, fault);
            assert!(found.as_ref().is_some_and(|why| why.contains(words)), "{words}: {found:?}");
        }
    }
}

#[test]
fn a_twin_fails_in_a_mirror_that_has_no_walls() {
    let (scene, starts) = course(false);
    let (config, mut soak) = (scene.config(Body::Box), Soak::new(&scene));
    let to_the_wall =
        |soak: &mut Soak| soak.compare_twins(&config, starts[0] - Vector::X * 8.0, Vector::NEG_X);
    assert_eq!(to_the_wall(&mut soak).unwrap(), Ok(()));
    let tiles = soak.still[1].world.colliders.iter_mut();
    tiles
        .filter(|(_, tile)| tile.translation().y < 144.0)
        .for_each(|(_, tile)| tile.set_sensor(true));
    assert!(to_the_wall(&mut soak).unwrap().unwrap_err().starts_with("Twins"));
}
