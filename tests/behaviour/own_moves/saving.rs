//! A game's own moves are saved and restored bit for bit, and allocate nothing.

use crate::rig::*;

const TICKS: usize = 400;

/// A turning ship with a mesh deck, a wall and a ladder, and a character with every opt-in move.
pub fn scene(order: StepOrder) -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::new([0.0; 3]).order(order).tuned(|config| {
        (config.movement.stop_at_ledges, config.movement.flat_foot) = (true, true);
        (config.movement.steep_momentum, config.movement.slip_on_slopes) = (true, true);
        (config.crouch.lifts_feet, config.crouch.slide_deceleration) = (true, 4.0);
        (config.jump.corner_correction, config.platform.velocity_smoothing) = (0.1, 0.05);
        (config.crouch.stop_at_ledges, config.climb.shimmy_speed) = (true, 1.0);
    });
    let ship =
        RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X).angvel(Vector::Y * 0.3);
    let ship = rig.body(ship, [grid(9, 1.0), slab([3.0, 0.0, -9.0], [3.2, 4.0, 9.0])]);
    rig.character.attach_body(&mut rig.world);
    (rig, ship)
}

/// Makes the calls that come before this `tick`.
pub fn direct(rig: &mut Rig, ship: RigidBodyHandle, tick: usize) {
    let input = MovementInput::default();
    match tick {
        10 => {
            drop(rig.add_move(
                LayeredMove::replace(Vector::X * 9.0, 0.4).with_finish_velocity(Vector::Y),
            ))
        }
        20 => drop(rig.add_move(LayeredMove::add(v(0.0, 4.0, 1.0), 1.0).with_gravity_scale(0.7))),
        25 => rig.set_external_acceleration([-3.0, 1.0, 0.0]).unwrap(),
        40 => rig.set_reference_body(Some(ship)),
        70 => assert!(
            rig.moves().next().map(|(id, _)| id).is_some_and(|id| rig.character.cancel_move(id))
        ),
        100 => rig.set_movement(input.with_jump(true).with_backward(true)),
        110 => drop(rig.character.translate(&rig.world, Vector::NEG_X)),
        120 => rig.set_movement(input.with_crouch(true)),
        140 => {
            for (_, body) in rig.world.bodies.iter_mut() {
                body.set_translation(body.translation() + Vector::X * 100.0, true);
            }
            rig.shift_origin(Vector::X * 100.0).unwrap();
        }
        180 => rig.mount(ship, Pose::new(Vector::Y * 2.0, Vector::X * 0.4)).unwrap(),
        210 => rig.dismount(),
        260 => rig.set_locomotion(Locomotion::Manual),
        270 => rig.set_movement(input.with_velocity([1.0, 2.0, 0.0])),
        300 => rig.set_locomotion(Locomotion::Swim),
        305 => rig.set_water_level(Some(2.5)).unwrap(),
        350 => {
            rig.set_external_acceleration(Vector::ZERO).unwrap();
            rig.set_water_level(None).unwrap();
            rig.set_reference_body(None);
            rig.set_locomotion(Locomotion::Walk);
        }
        _ => {}
    }
}

fn seen(rig: &mut Rig) -> Vec<u8> {
    let (now, drawn) = (rig.tick(), rig.render_pose(&rig.world.bodies, 0.3));
    postcard::to_allocvec(&(now, drawn, rig.sync_state(), rig.events(), rig.contacts())).unwrap()
}

#[test]
fn a_state_saved_before_any_step_replays_bit_for_bit() {
    for order in ORDERS {
        let (mut rig, ship) = scene(order);
        let (mut saves, mut expected) = (Vec::new(), Vec::new());
        for tick in 0..TICKS {
            direct(&mut rig, ship, tick);
            saves.push((
                postcard::to_allocvec(&rig.world).unwrap(),
                rig.sync_state(),
                rig.snapshot(),
            ));
            expected.push(seen(&mut rig));
        }
        // One twin is rolled back again and again, so whatever a restore leaves behind would show.
        let (mut twin, _) = scene(order);
        for (start, (world, state, snapshot)) in saves.iter().enumerate().rev() {
            let state: SyncState = match start % 2 {
                0 => serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap(),
                _ => postcard::from_bytes(&postcard::to_allocvec(state).unwrap()).unwrap(),
            };
            twin.world = postcard::from_bytes(world).unwrap();
            twin.apply_sync_state(&state).unwrap();
            assert_eq!(twin.snapshot(), *snapshot);
            for (tick, expected) in expected.iter().enumerate().skip(start).take(25) {
                if tick > start {
                    direct(&mut twin, ship, tick);
                }
                assert!(seen(&mut twin) == *expected, "saved at {start}, differs at {tick}");
            }
        }
    }
}

#[test]
fn none_of_the_calls_and_no_tick_among_them_allocates() {
    let (mut rig, ship) = scene(StepOrder::BeforeWorld);
    // Rapier's list of changed bodies allocates when it is first written to after a step.
    rig.character.detach_body(&mut rig.world);
    rig.tick();
    for tick in 0..TICKS {
        let counted = allocation_counter::measure(|| {
            if tick != 140 {
                direct(&mut rig, ship, tick);
            }
            let from = rig.snapshot().position;
            rig.probe_move(&rig.world, from, Vector::X * 4.0).unwrap();
            rig.cast(&rig.world, from, Vector::X * 4.0).unwrap();
            let saved = rig.sync_state();
            rig.apply_sync_state(&saved).unwrap();
            rig.character.step(&mut rig.world, 1.0 / 60.0).unwrap();
        });
        assert_eq!(counted.count_total, 0, "in tick {tick}");
        rig.world.step();
    }
}

#[test]
fn a_surface_of_the_first_release_opens_as_solid() {
    let old = (Some(Vector::Y), Vector::X, Vector::ONE, true, 0.5_f32, false);
    let expected = Surface::default().with_one_way(Vector::Y).with_velocity(Vector::X);
    let expected = expected.with_climbable(true).with_grip(0.5).with_followed(false);
    let bytes = postcard::to_allocvec(&(old, 7_u8)).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok((expected, 7_u8)));
    let ghost = expected.with_solid(false);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&ghost).unwrap()), Ok(ghost));
    assert_eq!(serde_json::from_str(&serde_json::to_string(&ghost).unwrap()).ok(), Some(ghost));
}
