//! Moves that a client must predict exactly, when nothing is lost on the way.

use crate::network::pair::*;
use crate::rig::*;

/// Plays `ticks`, and requires every correction to be under 1 mm. The client is kept a hair off, since
/// one that is exactly right would take nothing from a state.
#[track_caller]
fn is_exact(pair: &mut Pair, ticks: usize) {
    for tick in 0..ticks {
        pair.client.rig.shift_origin(Vector::X * 2e-5).unwrap();
        let offset = pair.step().map_or(0.0, |correction| correction.offset.length());
        assert!(offset < 1e-3, "corrected by {offset} m in tick {tick}");
    }
}

fn each_order(test: impl Fn(StepOrder)) {
    for order in ORDERS {
        println!("{order:?}");
        test(order);
    }
}

#[test]
fn a_jump_is_predicted_with_every_preset() {
    for config in [
        CharacterConfig::third_person(),
        CharacterConfig::platformer(),
        CharacterConfig::first_person(),
    ] {
        for (gravity, held) in [(10.0, 60), (10.0, 7), (G, 60), (20.0, 60)] {
            each_order(|order| {
                let mut pair = Pair::new(|rig| {
                    *rig = Rig::on_floor().way(Way { order, has_rules: true, ..Way::default() });
                    rig.world.gravity = Vector::NEG_Y * gravity;
                    rig.set_config(config.clone()).map(|()| vec![]).unwrap()
                });
                pair.client.rig.go(v(0.6, 0.0, 0.8), 4.0);
                for _ in 0..3 {
                    pair.client.rig.press(|input| input.with_jump(true));
                    is_exact(&mut pair, held);
                    pair.client.rig.press(|input| input.with_jump(false));
                    is_exact(&mut pair, 90);
                }
            });
        }
    }
}

#[test]
fn a_flight_round_a_planet_is_predicted() {
    each_order(|order| {
        for locomotion in [Locomotion::Fly, Locomotion::Walk] {
            let mut pair = Pair::new(|rig| {
                rig.set_step_order(order);
                rig.way.order = order;
                rig.fixed(ColliderBuilder::ball(10.0).translation(Vector::Y * -10.0));
                rig.set_locomotion(locomotion);
                vec![]
            });
            pair.script = |character, _, _| {
                let down = (Vector::Y * -10.0 - character.position()).normalize();
                character.set_gravity(down * G).unwrap();
            };
            pair.client.rig.press(|input| input.with_joystick(0.3, 0.9).with_jump(true));
            is_exact(&mut pair, 30);
            pair.client.rig.press(|input| input.with_jump(false));
            is_exact(&mut pair, 500);
            assert!(pair.server.rig.snapshot().up_axis.y < 0.5);
        }
    });
}

#[test]
fn a_turn_of_gravity_is_predicted() {
    let scripts: [Script; 3] = [
        |it, _, now| it.set_gravity(Vector::Y * if now.number < 30 { -G } else { G }).unwrap(),
        |it, _, now| {
            it.set_gravity(if now.number < 30 { Vector::NEG_Y } else { Vector::X } * G).unwrap()
        },
        |it, _, now| {
            it.set_gravity(if now.number < 30 { Vector::NEG_Y } else { Vector::NEG_Z } * G).unwrap()
        },
    ];
    for (index, script) in scripts.into_iter().enumerate() {
        for heading in [Vector::NEG_Z, v(0.6, 0.0, 0.8), Vector::X] {
            println!("script {index}, towards {heading}");
            each_order(|order| {
                let mut pair = Pair::new(|rig| {
                    rig.set_step_order(order);
                    rig.way.order = order;
                    rig.fixed(meshed(slab([-6.0, 0.0, -6.0], [6.0, 7.0, 6.0])));
                    vec![]
                });
                pair.script = script;
                pair.client.rig.go(heading, 2.0);
                is_exact(&mut pair, 240);
            });
        }
    }
}

#[test]
fn mounting_a_far_seat_and_leaving_it_are_predicted() {
    each_way(|way| {
        for distance in [5.0, 40.0] {
            let mut pair = Pair::new(|rig| {
                *rig = Rig::on_floor().way(Way { has_rules: true, ..way });
                let path = move |t: f32| at(distance + 3.0 * t, 1.0, 0.0) * disc(0.5)(t);
                vec![rig.deck([plate(0.6)], path)]
            });
            pair.script = |character, ids, command| match command.number {
                40 => character.mount(ids.body(1).unwrap(), at(0.2, 1.0, 0.0)).unwrap(),
                47 | 120 => character.dismount(),
                80 => character.mount(ids.body(1).unwrap(), at(0.0, 1.5, 2.0)).unwrap(),
                _ => {}
            };
            is_exact(&mut pair, 220);
            assert!(pair.server.rig.feet().x > distance);
        }
    });
}
