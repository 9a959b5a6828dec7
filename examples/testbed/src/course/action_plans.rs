//! What stands at the stations for an action game.

use sealegs::rapier3d::prelude::*;

use super::TUNNEL_HEIGHT;
use super::site::{Site, cuboid, slope};

/// The place of the rope's hook.
pub const HOOK: Vector = Vector::new(0.0, 7.0, 0.0);
/// The angle of the slide, in degrees.
pub const SLIDE_ANGLE: f32 = 20.0;

/// A crate of 1.2 m, with one of 2 m on its far end.
pub fn mantle(site: &mut Site) {
    site.floor()
        .block(cuboid([-2.0, 0.0, -2.0], [4.0, 1.2, 2.0]))
        .block(cuboid([2.0, 1.2, -2.0], [4.0, 3.2, 2.0]));
}

pub fn vault(site: &mut Site) {
    site.floor();
    for (x, height) in [(-2.0, 0.7), (2.0, 1.3)] {
        site.block(cuboid([x, 0.0, -3.0], [x + 0.15, height, 3.0]));
    }
}

/// An enemy that paces from side to side.
pub fn finisher(site: &mut Site) {
    let enemy = [cuboid([-0.3, 0.0, -0.3], [0.3, 1.8, 0.3])];
    site.floor().mover(enemy, |time| Pose::translation(3.0, 0.0, 4.0 * (0.8 * time).sin()));
}

pub fn horse(site: &mut Site) {
    site.floor().block(ColliderBuilder::cylinder(0.6, 0.4).translation(Vector::Y * 0.6));
}

pub fn slide(site: &mut Site) {
    let length = 3.0 / SLIDE_ANGLE.to_radians().sin();
    site.floor().block(cuboid([-8.0, 0.0, -1.5], [-4.0, 3.0, 1.5])).block(slope(
        [-4.0, 3.0],
        -SLIDE_ANGLE,
        length,
    ));
}

/// A gap of 7 m, which is too wide to jump, with a wall along it.
pub fn wall_run(site: &mut Site) {
    site.floor()
        .block(cuboid([-8.0, 0.0, -1.5], [-3.5, 1.5, 0.5]))
        .block(cuboid([3.5, 0.0, -1.5], [8.0, 1.5, 0.5]));
    site.block(cuboid([-8.0, 0.0, -2.0], [8.0, 5.0, -1.5]));
}

pub fn rope_swing(site: &mut Site) {
    site.floor()
        .block(cuboid([-6.0, 0.0, -1.5], [-3.0, 3.0, 1.5]))
        .block(cuboid([3.5, 0.0, -1.5], [6.5, 2.0, 1.5]));
    site.mover([ColliderBuilder::ball(0.2)], |_| Pose::from_translation(HOOK));
}

pub fn roll(site: &mut Site) {
    site.floor().block(cuboid([-0.3, TUNNEL_HEIGHT, -2.5], [0.3, 2.5, 2.5]));
}

pub fn glider(site: &mut Site) {
    site.floor().block(cuboid([-7.5, 0.0, -1.5], [-5.5, 3.5, 1.5]));
}
