//! Shapes to build scenes from, and paths for decks to follow.

use sealegs::rapier3d::prelude::*;

pub fn v(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

pub fn flat(vector: Vector) -> Vector {
    vector.with_y(0.0)
}

pub fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::translation(x, y, z)
}

/// A box between two corners.
pub fn slab(low: [f32; 3], high: [f32; 3]) -> ColliderBuilder {
    let (low, high) = (Vector::from(low), Vector::from(high));
    let half = (high - low) / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation((low + high) / 2.0)
}

/// A square deck whose top is at its body's origin.
pub fn plate(half: f32) -> ColliderBuilder {
    slab([-half, -0.4, -half], [half, 0.0, half])
}

/// The same box, made of triangles.
pub fn meshed(cuboid: ColliderBuilder) -> ColliderBuilder {
    let (points, triangles) = cuboid.shape.as_cuboid().unwrap().to_trimesh();
    ColliderBuilder::trimesh(points, triangles).unwrap().position(cuboid.position)
}

/// A level mesh of `cells` squares of side `cell` each way from the origin.
pub fn grid(cells: u32, cell: f32) -> ColliderBuilder {
    let side = 2 * cells + 1;
    let place = |index: u32| (index as f32 - cells as f32) * cell;
    let points = (0..side * side).map(|i| v(place(i % side), 0.0, place(i / side))).collect();
    let corners = (0..side * (side - 1)).filter(|i| i % side != side - 1);
    let triangles = corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
    ColliderBuilder::trimesh(points, triangles.collect()).unwrap()
}

/// A slope whose surface passes through `foot` and rises along +X.
pub fn ramp(foot: Vector, degrees: f32, length: f32) -> ColliderBuilder {
    let turn = Rotation::from_rotation_z(degrees.to_radians());
    ColliderBuilder::cuboid(length, 0.5, 20.0)
        .position(Pose::from_parts(foot - turn * Vector::Y * 0.5, turn))
}

/// Stairs rising along +X from `start`, ending in a long landing.
pub fn stairs(start: f32, count: u32, rise: f32, run: f32) -> Vec<ColliderBuilder> {
    let end = start + count as f32 * run + 6.0;
    let step = |i: f32| slab([start + i * run, i * rise, -3.0], [end, (i + 1.0) * rise, 3.0]);
    (0..count).map(|i| step(i as f32)).collect()
}

pub fn shuttle(t: f32) -> Pose {
    at(6.0 * t.sin(), 0.0, 0.0)
}

pub fn disc(rate: f32) -> impl Fn(f32) -> Pose + Clone {
    move |t| Pose::rotation(Vector::Y * rate * t)
}

pub fn steady(velocity: Vector) -> impl Fn(f32) -> Pose + Clone {
    move |t| Pose::from_translation(velocity * t)
}

/// A ship pitching and rolling by 15°.
pub fn ship(t: f32) -> Pose {
    let sway = |rate: f32| 15_f32.to_radians() * (rate * t).sin();
    let turn = Rotation::from_rotation_z(sway(0.9)) * Rotation::from_rotation_x(sway(1.3));
    Pose::from_parts(v(0.0, 0.5 * (0.7 * t).sin(), 0.0), turn)
}

/// Returns a mesh of rolling ground, 40 m square, whose hills have this `height`.
pub fn hills(height: f32) -> ColliderBuilder {
    let level = grid(40, 0.5);
    let mesh = level.shape.as_trimesh().unwrap();
    let raise = |at: &Vector| at.with_y(height * (0.7 * at.x).sin() * (0.6 * at.z).cos());
    ColliderBuilder::trimesh(mesh.vertices().iter().map(raise).collect(), mesh.indices().to_vec())
        .unwrap()
}
