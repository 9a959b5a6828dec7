//! What the rest of the game sees of a character's own body.

use std::sync::mpsc::{Receiver, channel};

use super::each_rig;
use crate::rig::*;

/// A character with a body whose collisions are reported.
struct Listening {
    rig: Rig,
    collector: ChannelEventCollector,
    events: Receiver<CollisionEvent>,
}

fn each_listener(mut test: impl FnMut(Listening)) {
    each_rig([0.0; 3], |mut rig| {
        rig.fixed(plate(200.0));
        let body = rig.character.attach_body(&mut rig.world);
        let collider = rig.collider_of(body);
        rig.world.colliders[collider].set_active_events(ActiveEvents::COLLISION_EVENTS);
        rig.settle();
        let (sender, events) = channel();
        let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
        test(Listening { rig, collector, events });
    });
}

impl Listening {
    /// Runs for `seconds`, and returns the events with `other`: true for a start, false for a stop.
    fn touches(&mut self, other: ColliderHandle, seconds: f32) -> Vec<bool> {
        let Rig { world, character, dt, way, .. } = &mut self.rig;
        for _ in 0..(seconds / *dt) as usize {
            for turn in ORDERS {
                if turn == way.order {
                    character.step(world, *dt).unwrap();
                }
                if turn == StepOrder::BeforeWorld {
                    world.step_with_events(&(), &self.collector);
                }
            }
        }
        let with_other =
            |event: &CollisionEvent| [event.collider1(), event.collider2()].contains(&other);
        self.events.try_iter().filter(with_other).map(CollisionEvent::started).collect()
    }
}

#[test]
fn a_ball_that_hits_it_starts_and_stops_one_touch() {
    for n in 0..40 {
        let (speed, mass) = ([3.0, 8.0, 15.0, 25.0][n % 4], [0.4, 5.0, 20.0][n % 3]);
        println!("{mass} kg at {speed} m/s");
        each_listener(|mut game| {
            let place = v(-2.0 - 0.037 * n as f32, 1.1, 0.005 * n as f32);
            let thrown = RigidBodyBuilder::dynamic().translation(place).linvel(Vector::X * speed);
            let ball = ColliderBuilder::ball(0.12).mass(mass).restitution(0.6);
            let ball = game.rig.body(thrown.gravity_scale(0.0), [ball]);
            assert_eq!(game.touches(game.rig.collider_of(ball), 2.0), [true, false]);
        });
    }
}

#[test]
fn walking_into_a_crate_and_away_again_is_one_touch() {
    for n in 0..60 {
        // A quick walk into a light crate kicks it clear, and each catching up is a touch of its own.
        let (speed, mass) =
            [(1.0, 5.0), (0.4, 5.0), (1.0, 40.0), (0.5, 100.0), (5.0, 100.0), (5.0, 5000.0)][n % 6];
        println!("{mass} kg at {speed} m/s");
        each_listener(|mut game| {
            let place =
                RigidBodyBuilder::dynamic().translation(v(1.2 + 0.0031 * n as f32, 0.5, 0.0));
            let load = game.rig.body(place, [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]);
            let load = game.rig.collider_of(load);
            game.rig.go(Vector::X, speed);
            assert_eq!(game.touches(load, 4.0), [true]);
            game.rig.go(Vector::NEG_X, speed);
            assert_eq!(game.touches(load, 1.0), [false]);
        });
    }
}

#[test]
fn walking_up_a_ramp_or_along_a_wall_or_riding_a_lift_is_one_touch() {
    for (degrees, speed) in [(10.0, 2.0), (30.0, 5.0), (44.0, 1.0)] {
        each_listener(|mut game| {
            let slope = game.rig.fixed(ramp(Vector::X, degrees, 40.0));
            game.rig.go(Vector::X, speed);
            assert_eq!(game.touches(slope, 4.0), [true]);
            game.rig.go(Vector::NEG_X, speed);
            assert_eq!(game.touches(slope, 5.0), [false]);
        });
    }
    each_listener(|mut game| {
        let wall = game.rig.fixed(meshed(slab([1.0, 0.0, -90.0], [2.0, 3.0, 90.0])));
        game.rig.go(v(1.0, 0.0, 1.0), 5.0);
        assert_eq!(game.touches(wall, 4.0), [true]);
    });
    each_listener(|mut game| {
        let lift = RigidBodyBuilder::kinematic_velocity_based()
            .translation(Vector::Y * -0.1)
            .linvel(Vector::Y);
        let lift = game.rig.body(lift, [plate(2.0)]);
        let deck = game.rig.collider_of(lift);
        assert_eq!(game.touches(deck, 0.5), [true]);
        for rise in [9.0, -6.0] {
            game.rig.world.bodies[lift].set_linvel(Vector::Y * rise, true);
            assert!(game.touches(deck, 1.0).is_empty());
        }
    });
}

#[test]
fn crates_under_it_fall_asleep() {
    for (count, mass, turn) in
        [(1, 10.0, 0.0), (1, 70.0, 0.7), (1, 70.0, 2.1), (1, 300.0, 4.0), (3, 70.0, 5.5)]
    {
        println!("{count} of {mass} kg, turned by {turn}");
        each_listener(|Listening { mut rig, .. }| {
            let level = |n| RigidBodyBuilder::dynamic().translation(Vector::Y * (n as f32 + 0.5));
            let crates: Vec<_> = (0..count)
                .map(|n| rig.body(level(n), [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]))
                .collect();
            rig.teleport([0.3, count as f32 + 1.0, 0.2]).unwrap();
            rig.set_facing(Rotation::from_rotation_y(turn) * Vector::NEG_Z).unwrap();
            rig.run(8.0);
            rig.watch(3.0, |rig, _, now| {
                assert!(crates.iter().all(|&one| rig.world.bodies[one].is_sleeping()));
                near_point(
                    rig.world.bodies[rig.character.body().unwrap()].translation(),
                    now.position,
                    3e-3,
                );
            });
        });
    }
}
