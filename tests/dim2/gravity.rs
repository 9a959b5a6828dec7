//! Planets, loops and reversed gravity.

use std::f32::consts::TAU;

use crate::rig::*;

#[test]
fn one_key_walks_a_whole_lap_of_a_planet_and_of_a_loop() {
    for (style, side) in styles().flat_map(|style| [(style, 1.0), (style, -1.0)]) {
        let (mut rig, radius) = (Rig::new(style), 4.0);
        let middle = Vector::new(0.0, -radius * side);
        let rim = (0..=48)
            .map(|at| (middle + Vector::from_angle(TAU * at as f32 / 48.0) * radius).into());
        _ = match side > 0.0 {
            true => rig.add(
                ColliderBuilder::ball(radius * style.unit)
                    .translation(style.to_world(middle.into())),
            ),
            false => rig.polyline(&rim.collect::<Vec<_>>()),
        };
        rig.place([0.0, 0.05]);
        rig.settle();
        let (mut last, mut angle) = (rig.feet() - middle, 0.0);
        rig.watch(right().with_run(true), 6.5, |rig| {
            let outward = rig.feet() - middle;
            assert!(rig.snapshot().is_on_ground, "{side}: at {outward}");
            (angle, last) = (angle + last.angle_to(outward), outward);
            let down = outward.normalize() * (-GRAVITY * side);
            rig.character.set_gravity(style.to_world(down.into())).unwrap();
        });
        assert!(-angle * side > TAU, "{side}: {angle}");
        let (snapshot, along) =
            (rig.snapshot(), style.to_world((-last.perp() * side).into()).normalize());
        assert!((snapshot.rotation * Vector::X).distance(along) < 0.05);
    }
}

#[test]
fn reversed_gravity_lands_it_on_the_roof_of_a_tight_room_and_right_stays_right() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.block([-60.0, 2.0], [60.0, 3.0]);
        rig.settle();
        for (pull, height) in [(GRAVITY, 2.0), (-GRAVITY, 0.0), (GRAVITY, 2.0)] {
            rig.character.set_gravity(style.to_world([0.0, pull])).unwrap();
            rig.hold(right(), 1.0);
            assert!(rig.snapshot().is_on_ground);
            assert_near(rig.feet().y, height, 1.0e-3);
            assert_near(rig.velocity().x, 2.0, 1.0e-3);
            assert_eq!(rig.snapshot().rotation, Rotation::IDENTITY);
        }
        rig.character.set_right_direction([-1.0, 0.0]);
        rig.hold(right(), 1.0);
        assert_near(rig.velocity().x, -2.0, 1.0e-3);
    }
}
