//! What is remembered in order to save time never changes a result, and costs the game no copies.

use std::sync::Arc;

use sealegs::rapier3d::parry::utils::Array2;

use crate::rig::*;

const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 480;

/// A world, and the rules for its colliders.
type Level = (PhysicsWorld, SurfaceMap);

/// Each character runs in a circle, jumps, and stands still for long enough to fall asleep.
fn input(index: usize, tick: usize) -> MovementInput {
    let (sin, cos) = (2.4 * index as f32 + 0.02 * tick as f32).sin_cos();
    match (tick + 40 * index) % 240 {
        phase @ ..120 => {
            MovementInput::default().with_joystick(cos, sin).with_run(true).with_jump(phase == 70)
        }
        _ => MovementInput::default(),
    }
}

fn record(character: &CharacterController) -> String {
    let (snapshot, state) = (character.snapshot(), character.sync_state());
    format!("{snapshot:?}\n{state:?}\n{:?}\n{:?}", character.events(), character.contacts())
}

/// Steps a copy of `character` that has only its saved state, on a thread that has stepped nothing.
fn step_afresh(character: &CharacterController, (world, rules): &mut Level) -> CharacterController {
    let mut fresh = CharacterController::new(character.config().clone(), Vector::ZERO).unwrap();
    fresh.apply_sync_state(&character.sync_state()).unwrap();
    std::thread::scope(|scope| scope.spawn(|| fresh.step_with(world, rules, DT)).join())
        .unwrap()
        .unwrap();
    fresh
}

/// Checks every tick of six characters against one with empty caches, while `edit` changes the level.
fn assert_caches_change_nothing(
    order: StepOrder,
    world: PhysicsWorld,
    edit: impl Fn(&mut Level, usize),
) {
    let spawn = |index: usize| {
        let start = v(index as f32 - 2.5, 1.6, if index < 3 { -6.0 } else { 6.0 });
        let mut character = CharacterController::new(CharacterConfig::default(), start).unwrap();
        character.set_step_order(order);
        character
    };
    let (mut crowd, level) =
        ((0..6).map(spawn).collect::<Vec<_>>(), &mut (world, SurfaceMap::new()));
    let mut grounded = 0;
    for tick in 0..TICKS {
        level.0.step();
        edit(level, tick);
        for (index, kept) in crowd.iter_mut().enumerate() {
            kept.set_movement(input(index, tick));
            let fresh = step_afresh(kept, level);
            kept.step_with(&mut level.0, &level.1, DT).unwrap();
            assert_eq!(record(kept), record(&fresh), "character {index} in tick {tick}");
            grounded += usize::from(kept.snapshot().is_on_ground);
        }
    }
    assert!(grounded > 3 * TICKS, "the characters were mostly off the level");
}

fn world_of(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    colliders.into_iter().for_each(|collider| _ = world.colliders.insert(collider));
    world
}

fn first_collider(world: &mut PhysicsWorld) -> (ColliderHandle, &mut Collider) {
    world.colliders.iter_mut().next().unwrap()
}

fn voxel_floor() -> ColliderBuilder {
    let cells: Vec<_> =
        (0..1600).map(|index| IVector::new(index % 40 - 20, -1, index / 40 - 20)).collect();
    ColliderBuilder::voxels(Vector::ONE, &cells)
}

fn height_field() -> ColliderBuilder {
    ColliderBuilder::heightfield(Array2::zeros(41, 41), v(40.0, 1.0, 40.0))
}

#[test]
fn a_remembered_mesh_changes_nothing_as_it_is_moved_reshaped_and_replaced() {
    // The pillars are more meshes than a cache has patches, and the last has more triangles than room.
    let pillar = |index: u8| {
        meshed(slab([0.0; 3], [0.2, 2.0, 0.2])).translation(v(0.3 * f32::from(index), -1.0, -3.0))
    };
    let fine = grid(30, 0.05).translation(v(0.0, 0.3, 7.0));
    let world = world_of([hills(0.3), fine].into_iter().chain((0..5).map(pillar)));
    assert_caches_change_nothing(StepOrder::BeforeWorld, world, |(world, _), tick| {
        let (_, ground) = first_collider(world);
        match tick {
            100 => ground.set_translation(v(1.3, -0.01, 0.0)),
            250 => ground
                .shape_mut()
                .as_trimesh_mut()
                .unwrap()
                .transform_vertices(&at(0.0, -0.02, 2.2)),
            400 => ground.set_shape(hills(0.2).shape),
            _ => {}
        }
    });
}

#[test]
fn one_that_a_wall_holds_still_notices_the_camera_the_wall_and_a_ladder() {
    for change in ["camera", "wall", "ladder"] {
        let walls =
            [slab([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), slab([-9.0, 0.0, -2.0], [9.0, 9.0, -1.0])];
        let level = &mut (world_of(walls), SurfaceMap::new());
        let mut config = CharacterConfig::default();
        config.climb.ladders = true;
        let mut kept = CharacterController::new(config, v(0.0, 0.92, 0.0)).unwrap();
        kept.set_forward_direction(Vector::NEG_Z);
        kept.set_movement(
            MovementInput::default().with_forward(true).with_grab(change == "ladder"),
        );
        for tick in 0..240 {
            let (world, rules) = level;
            match change {
                _ if tick == 60 => {
                    let (wall, pose) = world
                        .colliders
                        .iter()
                        .map(|(it, wall)| (it, *wall.position()))
                        .last()
                        .unwrap();
                    let body = world.bodies.insert(RigidBodyBuilder::fixed().pose(pose));
                    world.colliders.set_parent(wall, Some(body), &mut world.bodies);
                }
                _ if tick != 120 => {}
                "camera" => kept.set_forward_direction(Vector::X),
                "wall" => world.colliders.iter_mut().last().unwrap().1.set_sensor(true),
                _ => {
                    let ladder = slab([-0.3, 0.0, -1.0], [0.3, 9.0, -0.9]).sensor(true);
                    rules.insert(
                        world.colliders.insert(ladder),
                        Surface::default().with_climbable(true),
                    );
                }
            }
            world.step();
            let fresh = step_afresh(&kept, level);
            kept.step_with(&mut level.0, &level.1, DT).unwrap();
            assert_eq!(record(&kept), record(&fresh), "the {change} in tick {tick}");
        }
        assert!(kept.position().distance(v(0.0, 0.92, -0.68)) > 1.0, "the {change} had no effect");
    }
}

#[test]
fn a_move_that_riders_share_changes_nothing_as_their_decks_turn_stop_and_teleport() {
    let bodies =
        [RigidBodyBuilder::kinematic_velocity_based, RigidBodyBuilder::kinematic_position_based];
    for (order, body) in ORDERS.into_iter().flat_map(|order| bodies.map(|body| (order, body))) {
        // The two decks share a pose and a centre of mass, and so differ only in what the edits give them.
        let mut world = PhysicsWorld::new();
        let halves = [-40.0, 0.0].map(|z| {
            world.insert(body(), slab([-40.0, -1.0, z], [40.0, 0.0, z + 40.0]).density(0.0)).0
        });
        assert_caches_change_nothing(order, world, |(world, _), tick| {
            for (index, &handle) in halves.iter().enumerate() {
                // The decks first part just after all the riders have landed.
                let speed = ((tick / 90 + index * usize::from(tick > 27)) % 3) as f32;
                let (deck, linear, angular) =
                    (&mut world.bodies[handle], Vector::X * speed, Vector::Y * 0.1);
                if tick == 300 {
                    deck.set_translation(deck.translation() + Vector::X * 3.0, true);
                }
                if deck.body_type() == RigidBodyType::KinematicPositionBased {
                    deck.set_next_kinematic_position(
                        Pose::new(linear * DT, angular * DT) * *deck.position(),
                    );
                } else {
                    deck.set_linvel(linear, true);
                    deck.set_angvel(angular, true);
                }
            }
        });
    }
}

#[test]
fn sleep_changes_nothing_as_cells_and_rules_change_underfoot() {
    assert_caches_change_nothing(
        StepOrder::BeforeWorld,
        world_of([voxel_floor()]),
        |(world, _), tick| {
            let voxels = first_collider(world).1.shape_mut().as_voxels_mut().unwrap();
            // A second layer is laid, and then the first is taken away, in stripes.
            for (x, z) in (-20..20).flat_map(|x| (-20..20).map(move |z| (x, z))) {
                voxels.set_voxel(IVector::new(x, -2, z), true);
                voxels.set_voxel(IVector::new(x, -1, z), tick < 200 + 5 * (x + 20) as usize);
            }
        },
    );
    assert_caches_change_nothing(
        StepOrder::BeforeWorld,
        world_of([height_field()]),
        |(world, _), tick| {
            let field = first_collider(world).1.shape_mut().as_heightfield_mut().unwrap();
            *field =
                HeightField::new(Array2::repeat(41, 41, -0.05 * (tick / 50) as f32), field.scale());
        },
    );
    assert_caches_change_nothing(
        StepOrder::BeforeWorld,
        world_of([plate(50.0)]),
        |(world, rules), tick| {
            let belt = Vector::X * f32::from(tick % 110 > 100);
            rules.insert(first_collider(world).0, Surface::default().with_velocity(belt));
        },
    );
}

/// Returns how many of 60 edits, one before each tick, made Rapier copy the ground's shape.
fn copies(rig: &mut Rig, ground: ColliderBuilder, edit: impl Fn(&mut dyn Shape, usize)) -> usize {
    let ground = rig.fixed(ground);
    rig.run(1.0);
    let is_copied = |tick: &usize| {
        let collider = &mut rig.world.colliders[ground];
        let before = Arc::as_ptr(&collider.shared_shape().0);
        edit(collider.shape_mut(), *tick);
        let after = Arc::as_ptr(&collider.shared_shape().0);
        assert!(rig.tick().is_on_ground);
        !std::ptr::addr_eq(before, after)
    };
    (0..60).filter(is_copied).count()
}

#[test]
fn editing_a_grid_beside_an_idle_character_does_not_copy_it() {
    for cell in [IVector::new(1, 0, 0), IVector::new(15, 0, 0)] {
        let toggle = |shape: &mut dyn Shape, tick: usize| {
            shape.as_voxels_mut().unwrap().set_voxel(cell, tick % 8 < 4);
        };
        assert_eq!(copies(&mut Rig::new([0.66, 0.0, 0.5]), voxel_floor(), toggle), 0);
    }
    let rescale = |shape: &mut dyn Shape, tick: usize| {
        shape.as_heightfield_mut().unwrap().set_scale(v(40.0, 1.0 + (tick / 4) as f32, 40.0));
    };
    assert_eq!(copies(&mut Rig::new([0.0; 3]), height_field(), rescale), 0);
}

#[test]
fn a_mesh_that_deforms_under_a_character_is_copied_only_once() {
    for speed in [0.0, 2.0] {
        let mut rig = Rig::new([0.0; 3]);
        rig.go(Vector::X, speed);
        let touch = |shape: &mut dyn Shape, _| {
            shape.as_trimesh_mut().unwrap().transform_vertices(&Pose::IDENTITY)
        };
        assert!(copies(&mut rig, grid(20, 1.0), touch) <= 1);
    }
}

#[test]
fn a_sleeper_slides_once_its_slope_loses_its_friction() {
    let mut rig = Rig::new([0.0, 0.05, 0.0]).tuned(|config| config.movement.slip_on_slopes = true);
    let slope = rig.fixed(ramp(Vector::ZERO, 20.0, 20.0));
    let rested = rig.run(1.0).position;
    assert_eq!(rig.run(1.0).position, rested);
    rig.world.colliders[slope].set_friction(0.0);
    let slid = 0.5 * G * 20_f32.to_radians().sin();
    near(rig.run(1.0).position.distance(rested), slid, 0.1 * slid);
}

#[test]
fn the_way_that_a_collider_came_to_its_place_changes_nothing() {
    let walk = |side: f32, nudge: f32| {
        let mut rig = Rig::new([0.0, 0.4, 0.0]);
        rig.fixed(hills(0.3));
        let place = v(0.0, 1.2, side + 0.5);
        let beam = rig
            .fixed(ColliderBuilder::cuboid(30.0, 0.2, 0.5).translation(place + Vector::Z * nudge));
        rig.world.step();
        rig.world.colliders[beam].set_translation(place);
        rig.settle();
        rig.go(Vector::X, 3.0);
        rig.run(4.0);
        rig.position_f64()
    };
    // The beam is never touched, but is within the margin that the broad phase adds to its box.
    for side in [0.34, 0.35, 0.36, 0.38, 0.4] {
        assert_eq!(walk(side, 0.035), walk(side, 0.0));
    }
}
