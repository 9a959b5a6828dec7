//! Recording a character's ticks, and playing them again without the game.

mod files;
mod memory;
mod replays;

use sealegs::rapier3d::parry::shape::{HeightFieldCellStatus, Voxels};
use sealegs::rapier3d::parry::utils::Array2;

use crate::own_shape;
use crate::rig::*;

/// Returns a grid whose chunks were made in another order than those of a new one.
fn edited_voxels() -> SharedShape {
    let mut voxels = Voxels::new(v(0.09, 0.1, 0.09), &[IVector::ZERO]);
    for index in (0..400).rev() {
        voxels.set_voxel(
            IVector::new(index % 20 - 10, i32::from(index % 7 == 0), index / 20 - 10),
            true,
        );
    }
    SharedShape::new(voxels)
}

/// Returns one collider of each kind, each about 1.4 m wide and with its top under a step's height.
fn every_shape() -> Vec<ColliderBuilder> {
    let gem = [
        v(0.7, 0.0, 0.1),
        v(-0.6, 0.0, 0.5),
        v(-0.3, 0.0, -0.7),
        v(0.1, 0.22, 0.2),
        v(-0.2, 0.15, -0.1),
    ];
    let hull = ColliderBuilder::convex_hull(&gem).unwrap();
    let scaled = |shape: ColliderBuilder, by| {
        ColliderBuilder::new(SharedShape(shape.shape.scale_dyn(by, 8).unwrap().into()))
    };
    let heights = (0..20).map(|index| 0.05 * (index * 7 % 5) as f32).collect();
    let mut field = HeightField::new(Array2::new(4, 5, heights), v(1.6, 1.0, 1.4));
    field.set_cell_status(1, 2, HeightFieldCellStatus::CELL_REMOVED);
    let [a, b, c] = [gem[0], gem[2], gem[3]];
    vec![
        ColliderBuilder::ball(0.25),
        ColliderBuilder::cuboid(0.6, 0.2, 0.6),
        ColliderBuilder::round_cuboid(0.5, 0.1, 0.5, 0.1),
        ColliderBuilder::capsule_z(0.6, 0.2),
        ColliderBuilder::cylinder(0.2, 0.6),
        ColliderBuilder::round_cylinder(0.1, 0.6, 0.1),
        ColliderBuilder::cone(0.25, 0.7),
        ColliderBuilder::round_cone(0.2, 0.7, 0.05),
        ColliderBuilder::segment(b, c),
        ColliderBuilder::triangle(a, b, c),
        ColliderBuilder::round_triangle(a, b, c, 0.05),
        ColliderBuilder::round_convex_hull(&gem, 0.05).unwrap(),
        scaled(hull.clone(), v(1.3, 0.9, -0.7)),
        ColliderBuilder::compound(vec![
            (at(0.3, 0.0, 0.0), hull.shape),
            (at(-0.4, 0.0, 0.0), SharedShape::ball(0.2)),
        ]),
        ColliderBuilder::new(SharedShape::new(field)),
        ColliderBuilder::new(edited_voxels()),
        scaled(ColliderBuilder::polyline(gem.into(), None), v(0.3, 1.0, 2.0)),
        scaled(meshed(ColliderBuilder::cuboid(0.6, 0.2, 0.6)), v(1.0, 1.0, 0.5)),
    ]
}

/// Returns a game's own shapes of that size: convex, opaque and composite, and shapes within others.
fn custom_shapes() -> Vec<ColliderBuilder> {
    let round = own_shape::like(SharedShape::round_cone(0.2, 0.7, 0.05), false);
    let tile = |index: u8| {
        let place = at(0.3 * f32::from(index % 4) - 0.5, 0.0, 0.3 * f32::from(index / 4) - 0.5);
        (place, SharedShape::cuboid(0.15, 0.2, 0.15))
    };
    let tiles = own_shape::composite((0..16).map(tile).collect());
    let ball = own_shape::like(SharedShape::ball(0.25), false);
    let pair = SharedShape::compound(vec![(at(0.3, 0.0, 0.1), ball.clone()), tile(8)]);
    let mesh = meshed(ColliderBuilder::cuboid(0.3, 0.24, 0.6)).shape;
    let nest = own_shape::composite(vec![
        (at(0.0, -0.1, 0.0), tiles.clone()),
        (at(-0.4, 0.0, 0.0), mesh),
        (Pose::new(v(0.3, 0.0, 0.0), Vector::Y * 0.4), pair.clone()),
    ]);
    let opaque = own_shape::like(SharedShape::ball(0.25), true);
    let grid =
        SharedShape::compound(vec![(Pose::new(Vector::ZERO, Vector::X * 0.03), edited_voxels())]);
    [round, ball, tiles, pair, nest, opaque, grid].map(ColliderBuilder::new).into()
}

fn over_every_shape() -> Rig {
    over(every_shape())
}

/// Lays `shapes` in a row along +X, on a half-space, and starts a recorded walk over them.
fn over(shapes: Vec<ColliderBuilder>) -> Rig {
    let mut rig = Rig::new([0.0; 3]);
    rig.fixed(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)));
    for (shape, place) in shapes.into_iter().zip(1_u8..) {
        rig.fixed(shape.position(Pose::new(Vector::X * 1.6 * f32::from(place), Vector::Y * 0.3)));
    }
    rig.start_recording(10.0).unwrap();
    rig.drive_at(Vector::X * 5.0);
    rig
}

impl Rig {
    fn drive_at(&mut self, velocity: Vector) {
        self.press(|input| input.with_velocity(velocity));
    }

    fn replay(&self) -> Replay {
        Replay::from_bytes(&self.recording().unwrap()).unwrap()
    }
}
