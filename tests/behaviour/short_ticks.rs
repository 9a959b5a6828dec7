//! The short ticks for plain ground and open air give what the motor would. Holding `grab` where
//! there is nothing to hold changes no behaviour, but takes every tick through the motor.

use crate::rig::*;

/// Returns hills with a wall at x = 6 and a beam at head height at z = 5, all in one mesh.
fn hills_with_obstacles() -> ColliderBuilder {
    let wall = meshed(slab([6.0, -2.0, -20.0], [7.0, 3.0, 20.0]));
    let beam = meshed(slab([-20.0, 1.2, 5.0], [20.0, 1.4, 5.2]));
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for part in [hills(0.3), wall, beam] {
        let (mesh, first) = (part.shape.as_trimesh().unwrap(), points.len() as u32);
        points.extend(mesh.vertices().iter().map(|&point| part.position * point));
        triangles.extend(mesh.indices().iter().map(|corners| corners.map(|index| first + index)));
    }
    ColliderBuilder::trimesh(points, triangles).unwrap()
}

fn grounds() -> [ColliderBuilder; 3] {
    let tilt = Pose::rotation(Vector::Z * 0.2) * at(0.0, -0.5, 0.0);
    let cuboid = ColliderBuilder::cuboid(30.0, 0.5, 30.0).position(tilt);
    let corners = cuboid.shape.compute_local_aabb().vertices();
    [ColliderBuilder::convex_hull(&corners).unwrap().position(tilt), cuboid, hills_with_obstacles()]
}

/// Returns the gap between the capsule and the only collider, by Parry's projection of points of the
/// core. A hull is measured as the box that it is, as Parry is not exact on so large a one.
fn gap(rig: &Rig) -> f32 {
    let (_, ground) = rig.world.colliders.iter().next().unwrap();
    let cuboid = Cuboid::new(ground.shape().compute_local_aabb().half_extents());
    let shape: &dyn Shape = if ground.shape().is_convex() { &cuboid } else { ground.shape() };
    let core = (-12..=12).map(|step| rig.snapshot().position + Vector::Y * (0.05 * step as f32));
    core.map(|point| shape.distance_to_point(ground.position(), point, true))
        .fold(f32::MAX, f32::min)
        - 0.3
}

#[test]
fn each_tick_of_a_run_and_a_jump_ends_where_the_motor_would_end_it() {
    for (ground, is_moving) in
        grounds().into_iter().flat_map(|ground| [(ground.clone(), false), (ground, true)])
    {
        let mut rig = Rig::new([0.0, 0.5, 0.0]);
        match is_moving {
            true => _ = rig.deck([ground.contact_skin(0.01)], ship),
            false => _ = rig.fixed(ground.contact_skin(0.01)),
        }
        rig.settle();
        for tick in 0..900 {
            let (sin, cos) = (0.008 * tick as f32).sin_cos();
            let input = MovementInput::default()
                .with_joystick(cos, -sin)
                .with_run(true)
                .with_jump(tick % 300 == 250);
            let mut twin = rig.character.clone();
            twin.set_movement(input.with_grab(true));
            rig.set_movement(input);
            let short = rig.tick_after(|rig| twin.step(&mut rig.world, rig.dt).unwrap());
            let whole = twin.snapshot();
            near_point(short.position, whole.position, 1e-4);
            near_point(short.platform_velocity, whole.platform_velocity, 1e-3);
            // On a ridge either face may give the velocity its tilt, so only the speed must agree.
            near(short.relative_velocity.length(), whole.relative_velocity.length(), 1e-3);
            assert_eq!(
                (rig.events(), rig.contacts().len()),
                (twin.events(), twin.contacts().len())
            );
            // The gap is the character's skin and the ground's.
            let excess = gap(&rig) - 0.03;
            assert!(
                excess > -2e-4 && (excess < 2e-4 || !short.is_on_ground),
                "{excess} in tick {tick}"
            );
        }
    }
}

#[test]
fn a_floor_of_blocks_is_flat_where_they_are_flush_and_lifts_a_runner_where_one_juts() {
    for (jut, is_hull) in [(0.0, false), (0.002, false), (0.002, true), (0.1, false)] {
        let mut rig = Rig::new([0.5, 0.0, 0.5]);
        for x in (0..12).map(|index| index as f32) {
            let block = slab([x, -1.0, 0.0], [x + 1.0, if x == 5.0 { jut } else { 0.0 }, 1.0]);
            let corners = block.shape.compute_aabb(&block.position).vertices();
            rig.fixed(if is_hull {
                ColliderBuilder::convex_hull(&corners).unwrap()
            } else {
                block
            });
        }
        rig.settle();
        rig.set_movement(MovementInput::default().with_velocity([1.0, 0.0, 0.0]));
        for _ in 0..600 {
            let feet = rig.tick().foot_position;
            // The foot is a ball of 0.32, which rolls over the block's edges.
            let out = ((feet.x - 5.5).abs() - 0.5).clamp(0.0, 0.32);
            near(feet.y, (jut - 0.32 + (0.32 * 0.32 - out * out).sqrt()).max(0.0), 1e-4);
        }
        assert!(rig.snapshot().foot_position.x > 10.0);
    }
}

#[test]
fn a_jump_inside_a_hollow_mesh_meets_its_walls_and_its_roof() {
    const SKIN: f32 = 0.15;
    // The room is 3.2 m high inside, so each jump reaches the roof's skin. It is placed by its body.
    let room = meshed(slab([-3.0, -SKIN, -3.0], [3.0, 3.2 - SKIN, 3.0])).contact_skin(SKIN);
    for body in [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_velocity_based()] {
        let mut rig = Rig::new([0.0, 0.5, 0.0]);
        let body = body.translation(v(1.0, 0.0, -1.0)).rotation(Vector::Y * 0.6);
        let (body, _) = rig.world.insert(body, room.clone());
        let (mut on_roof, mut on_wall) = (false, false);
        for tick in 0..600 {
            let (sin, cos) = (0.015 * tick as f32).sin_cos();
            let stick = MovementInput::default().with_joystick(cos, sin).with_run(true);
            rig.set_movement(stick.with_jump(tick % 50 >= 20));
            // A room that can move sets off during the first jump, and its wall hits the character.
            if tick == 28 && rig.world.bodies[body].is_kinematic() {
                rig.world.bodies[body].set_linvel(Vector::X * 40.0, true);
            }
            let snapshot = rig.tick();
            let at = rig.world.bodies[body].position().inverse_transform_point(snapshot.position);
            // These are the gaps between the character's skin and the room's.
            let to_wall = 3.0 - SKIN - 0.32 - at.x.abs().max(at.z.abs());
            let to_roof = 3.2 - 2.0 * SKIN - 0.92 - at.y;
            assert!(to_wall.min(to_roof) > -1e-3, "{to_wall} and {to_roof} in tick {tick}");
            on_wall |= to_wall < 1e-3 && !snapshot.is_on_ground;
            on_roof |= to_roof < 1e-3;
        }
        assert!(on_wall && on_roof, "the jumps met a wall: {on_wall}, and the roof: {on_roof}");
    }
}
