//! The same level, with its colliders inserted in other orders.

use crate::rig::*;

/// Returns a room of overlapping boxes, ramps, posts and meshes, on a floor of tiles.
fn room(random: &mut fastrand::Rng) -> Vec<ColliderBuilder> {
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let tile = |i: u8| {
        let [x, z] = [i % 4, i / 4].map(|cell| 3.0 * f32::from(cell) - 6.0);
        slab([x, -0.5, z], [x + 3.0, 0.0, z + 3.0])
    };
    let mut parts: Vec<_> = (0..16).map(tile).chain(stairs(3.0, 4, 0.18, 0.3)).collect();
    for side in [-6.5, 6.0] {
        parts.push(slab([side, 0.0, -7.0], [side + 0.5, 6.0, 7.0]));
        parts.push(slab([-7.0, 0.0, side], [7.0, 6.0, side + 0.5]));
    }
    for index in 0..24 {
        let (half, height) = (between(0.2, 1.0), between(0.05, 0.9));
        let (place, turn) = (v(between(-6.0, 6.0), 0.0, between(-6.0, 6.0)), between(0.0, 3.0));
        let tilt = if index % 3 == 0 { between(0.1, 1.0) } else { 0.0 };
        let part = match index % 4 {
            0 => ColliderBuilder::cylinder(height, half),
            1 => meshed(ColliderBuilder::cuboid(half, height, 0.8)),
            _ => ColliderBuilder::cuboid(half, height, 0.8),
        };
        parts.push(
            part.position(Pose::new(place, Vector::Y * turn) * Pose::rotation(Vector::X * tilt)),
        );
    }
    parts
}

/// Plays ten seconds of seeded input, and returns the feet's path.
fn path(parts: &[ColliderBuilder], is_deck: bool, seed: u64) -> Vec<Vector> {
    let (mut rig, mut random) = (Rig::new([0.0, 2.0, 0.0]), fastrand::Rng::with_seed(seed));
    match is_deck {
        true => _ = rig.deck(parts.to_vec(), |t| steady(Vector::X * 2.0)(t) * disc(0.2)(t)),
        false => parts.iter().for_each(|part| _ = rig.fixed(part.clone())),
    }
    let tick = |tick| {
        if tick % 40 == 0 {
            rig.go(v(random.f32() - 0.5, 0.0, random.f32() - 0.5), 2.0 + 3.0 * random.f32());
        }
        if random.f32() < 0.01 {
            rig.jump();
        }
        rig.tick().foot_position
    };
    (0..600).map(tick).collect()
}

#[test]
fn the_path_is_the_same_within_a_millimetre() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut parts, is_deck) = (room(&mut random), seed % 2 == 1);
        let expected = path(&parts, is_deck, seed);
        random.shuffle(&mut parts);
        let shuffled = path(&parts, is_deck, seed);
        let gaps = expected.iter().zip(shuffled).map(|(a, b)| a.distance(b));
        assert!(gaps.fold(0.0, f32::max) < 1e-3, "seed {seed}");
    }
}
