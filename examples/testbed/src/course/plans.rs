//! What stands at each station. The way through one runs along +X.

use std::f32::consts::FRAC_PI_2;

use sealegs::Surface;
use sealegs::rapier3d::prelude::*;

use super::site::{Site, cuboid, deck, slope};
use super::{TUNNEL_HEIGHT, WALL_HEIGHT, action_plans};

/// The height of a ship's deck above the quay, in metres. It keeps the rocking deck mostly dry.
const DECK_HEIGHT: f32 = 0.7;

pub struct Plan {
    pub name: &'static str,
    /// Where the feet start.
    pub start: [f32; 3],
    pub(super) build: fn(&mut Site),
}

const fn plan(name: &'static str, start: [f32; 3], build: fn(&mut Site)) -> Plan {
    Plan { name, start, build }
}

pub const PLANS: [Plan; 42] = [
    plan("stairs", [-5.0, 0.0, 0.0], stairs),
    plan("ramp", [-6.0, 0.0, 0.0], ramps),
    plan("shuttle", [0.0, 0.25, 0.0], shuttle),
    plan("lift", [0.0, 0.25, 0.0], |site| {
        _ = site.floor().mover([deck(1.5)], |t| at(0.0, 0.25 + 4.0 * zigzag(t), 0.0))
    }),
    plan("disc", [3.0, 0.25, 0.0], disc),
    plan("ship", [2.0, DECK_HEIGHT, 0.0], |site| _ = ship(site, |t| rocking(t, 0.26))),
    plan("see-saw", [1.5, 0.6, 0.0], see_saw),
    plan("raft", [0.0, 0.0, 0.0], raft),
    plan("ball", [0.1, 1.0, 0.0], |site| {
        _ = site.floor().loose(ColliderBuilder::ball(0.5).mass(80.0), [0.0, 0.5, 0.0])
    }),
    plan("pusher", [-2.0, 0.0, 0.0], |site| {
        _ = site
            .floor()
            .mover([cuboid([-0.3, 0.0, -2.0], [0.0, 2.5, 2.0])], |t| at(-4.0 * t.cos(), 0.0, 0.0))
    }),
    plan("crusher", [0.0, 0.0, 0.0], |site| {
        _ = site.floor().mover([cuboid([-1.2, 0.0, -1.2], [1.2, 1.0, 1.2])], |t| {
            at(0.0, 3.5 - 2.5 * zigzag(0.4 * t), 0.0)
        })
    }),
    plan("one-way", [-1.0, 0.0, 0.0], one_way),
    plan("walls", [-0.5, 0.0, 0.0], |site| {
        _ = site
            .floor()
            .block(cuboid([-2.0, 0.0, -2.0], [-1.5, WALL_HEIGHT, 2.0]))
            .block(cuboid([1.5, 0.0, -2.0], [2.0, WALL_HEIGHT, 2.0]))
    }),
    plan("ledge", [-2.0, 0.0, 0.0], |site| {
        _ = site
            .floor()
            .mover([cuboid([0.0, 0.0, -2.0], [3.0, 2.6, 2.0])], |t| at(0.4 * t.sin(), 0.0, 0.0))
    }),
    plan("ladder", [-2.0, 0.0, 0.0], ladder),
    plan("growing deck", [1.2, 0.25, 0.0], |site| {
        site.floor().grower(Vector::new(1.5, 0.1, 1.5), |_| at(0.0, 0.15, 0.0))
    }),
    plan("conveyor", [-4.0, 0.6, 0.0], conveyor),
    plan("teleporter", [-4.0, 0.25, 0.0], |site| {
        _ = site.floor().mover([deck(1.2)], |t| {
            at(2.0 * zigzag(0.5 * t) + if t % 4.0 < 2.0 { -4.0 } else { 2.0 }, 0.25, 0.0)
        })
    }),
    plan("launcher", [0.0, 0.25, 0.0], |site| {
        _ = site.floor().mover([deck(1.2)], |t| {
            at(0.0, 0.25 + (6.0 * (t % 5.0 - 0.5)).min(4.5 - t % 5.0).clamp(0.0, 2.0), 0.0)
        })
    }),
    plan("side-on", [-5.0, 0.0, 0.0], |site| {
        _ = site.floor().block(
            ColliderBuilder::cuboid(0.2, 1.5, 2.5)
                .position(Pose::new([2.0, 1.5, 0.0].into(), Vector::Y * 0.7)),
        )
    }),
    plan("pixels", [0.2, 0.25, 0.0], shuttle),
    plan("perch", [-6.0, 0.0, 0.0], perch),
    plan("crates", [-5.0, 0.0, 0.0], crates),
    plan("characters", [-3.0, 0.0, 0.0], |site| _ = site.floor()),
    plan("doorway", [-5.0, 0.0, 2.0], |site| {
        _ = site
            .floor()
            .block(cuboid([-0.15, 0.0, -3.5], [0.15, 2.5, -0.5]))
            .block(cuboid([-0.15, 0.0, 0.5], [0.15, 2.5, 3.5]))
    }),
    plan("tunnel", [-3.0, 0.0, 0.0], |site| {
        _ = site.floor().block(cuboid([-1.5, TUNNEL_HEIGHT, -2.0], [1.5, 2.5, 2.0]))
    }),
    plan("jumps", [-5.0, 1.0, 0.0], |site| {
        _ = site
            .floor()
            .block(cuboid([-6.0, 0.0, -1.5], [-3.0, 1.0, 1.5]))
            .block(cuboid([3.0, 0.0, -1.5], [7.5, 2.0, 1.5]))
    }),
    plan("planet", [0.0, 10.5, 0.0], |site| site.floor().planet([0.0, 7.0, 0.0], 3.5)),
    plan("pool", [-5.5, 0.0, 0.0], |site| _ = site.pool()),
    plan("flight", [-5.0, 0.0, 0.0], |site| {
        _ = site.floor().block(cuboid([-0.3, 0.0, -3.0], [0.3, 4.0, 3.0]))
    }),
    plan("dash", [-2.0, 1.0, 0.0], |site| {
        _ = site
            .floor()
            .block(cuboid([-5.0, 0.0, -1.5], [-1.5, 1.0, 1.5]))
            .block(cuboid([1.5, 0.0, -1.5], [5.0, 1.0, 1.5]))
    }),
    plan("helm", [-1.5, DECK_HEIGHT, 0.0], helm),
    plan("thrusting ship", [0.0, 0.25, 0.0], thrusting_ship),
    plan("mantle", [-5.0, 0.0, 0.0], action_plans::mantle),
    plan("vault", [-5.0, 0.0, 0.0], action_plans::vault),
    plan("finisher", [-4.0, 0.0, 0.0], action_plans::finisher),
    plan("horse", [0.0, 0.0, -4.0], action_plans::horse),
    plan("slide", [-7.0, 3.0, 0.0], action_plans::slide),
    plan("wall run", [-7.0, 1.5, -1.0], action_plans::wall_run),
    plan("rope swing", [-3.3, 3.0, 0.0], action_plans::rope_swing),
    plan("roll", [-2.0, 0.0, 0.0], action_plans::roll),
    plan("glider", [-6.5, 3.5, 0.0], action_plans::glider),
];

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::translation(x, y, z)
}

/// A triangle wave that goes from 0 to 1 and back in 2 s.
fn zigzag(time: f32) -> f32 {
    1.0 - (time % 2.0 - 1.0).abs()
}

fn rocking(time: f32, angle: f32) -> Pose {
    let turn = Vector::new((1.3 * time).sin(), 0.0, (0.9 * time).sin()) * angle;
    Pose::new(Vector::Y * (DECK_HEIGHT + 0.15 * (0.7 * time).sin()), turn)
}

fn stairs(site: &mut Site) {
    site.floor();
    for step in 0..8 {
        let (half, top) = (3.2 - 0.3 * step as f32, 0.2 * (step + 1) as f32);
        site.block(cuboid([-half, top - 0.2, -1.5], [half, top, 1.5]));
    }
}

fn ramps(site: &mut Site) {
    let top = -4.5 + 4.0 * 30_f32.to_radians().cos();
    site.floor()
        .block(slope([-4.5, 0.0], 30.0, 4.0))
        .block(cuboid([top, 0.0, -1.5], [2.0, 2.0, 1.5]));
    site.block(slope([1.5, 2.0], 55.0, 3.5));
}

fn shuttle(site: &mut Site) {
    site.floor().mover([deck(1.5)], |t| at(6.0 * t.sin(), 0.25, 0.0));
}

fn disc(site: &mut Site) {
    let parts = [
        ColliderBuilder::cylinder(0.1, 4.0).translation(Vector::Y * -0.1),
        cuboid([-3.8, 0.0, -0.15], [0.0, 0.15, 0.15]),
    ];
    site.floor().mover(parts, |t| Pose::new(Vector::Y * 0.25, Vector::Y * FRAC_PI_2 * t));
}

fn ship(site: &mut Site, path: fn(f32) -> Pose) -> RigidBodyHandle {
    let hull = cuboid([-3.2, -1.8, -1.5], [3.2, 0.0, 1.5]);
    let (mast, yard) =
        (cuboid([-0.1, 0.0, -0.1], [0.1, 3.0, 0.1]), cuboid([-1.5, 2.9, -0.08], [1.5, 3.0, 0.08]));
    site.pool().mover([hull, mast, yard], path)
}

fn perch(site: &mut Site) {
    let ship = ship(site, |t| rocking(t, 0.15));
    site.perch(ship, [[-1.3, 3.15, 0.0], [0.0, 3.15, 0.0], [1.3, 3.15, 0.0]]);
}

fn helm(site: &mut Site) {
    let ship = ship(site, |t| rocking(t, 0.26));
    site.special_on(ship, cuboid([-1.0, 0.0, -0.4], [-0.9, 1.2, 0.4]), Surface::default());
    site.seat(ship, Pose::new(Vector::new(-2.0, 0.0, 0.0), Vector::NEG_Y * FRAC_PI_2));
}

/// A ship that thrusts at 5 m/s², one way for 2 s and then the other.
fn thrusting_ship(site: &mut Site) {
    let ends = [-2.1, 2.0].map(|x| cuboid([x, 0.0, -2.0], [x + 0.1, 1.0, 2.0]));
    let ship = site.floor().mover(ends.into_iter().chain([deck(2.1)]), |t| {
        let (time, side) = (t % 2.0, if t % 4.0 < 2.0 { 1.0 } else { -1.0 });
        at(side * 2.5 * time * (2.0 - time), 0.25, 0.0)
    });
    site.cabin(ship);
}

fn see_saw(site: &mut Site) {
    site.floor().block(cuboid([-0.1, 0.0, -0.6], [0.1, 0.45, 0.6]));
    let plank = site.loose(ColliderBuilder::cuboid(2.5, 0.05, 0.6).mass(30.0), [0.0, 0.55, 0.0]);
    site.hinge(plank);
}

fn raft(site: &mut Site) {
    let raft =
        site.pool().loose(ColliderBuilder::cuboid(1.8, 0.2, 1.8).mass(140.0), [0.0, -0.2, 0.0]);
    site.float(raft);
}

fn one_way(site: &mut Site) {
    let body = site.floor().mover([], |t| at(0.7 * t.sin(), 0.0, 0.0));
    for height in [0.8, 1.6, 2.4] {
        let board = cuboid([-2.5, height - 0.05, -1.5], [2.5, height, 1.5]);
        site.special_on(body, board, Surface::default().with_one_way(Vector::Y));
    }
}

fn ladder(site: &mut Site) {
    let tower = site
        .floor()
        .mover([cuboid([0.1, 0.0, -1.5], [3.0, 4.0, 1.5])], |t| at(0.4 * t.sin(), 0.0, 0.0));
    site.special_on(
        tower,
        cuboid([0.0, 0.0, -0.5], [0.1, 4.0, 0.5]),
        Surface::default().with_climbable(true),
    );
}

fn conveyor(site: &mut Site) {
    site.floor()
        .special(slope([-5.0, 0.0], 30.0, 8.0), Surface::default().with_velocity(Vector::X * 2.0));
}

fn crates(site: &mut Site) {
    site.floor().loose(ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(20.0), [-3.0, 0.5, 0.0]);
    site.loose(ColliderBuilder::cuboid(1.0, 1.0, 1.0).mass(5000.0), [3.0, 1.0, 0.0]);
}
