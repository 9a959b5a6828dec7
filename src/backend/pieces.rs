//! What an engine makes of a shape: convex pieces, or one of the shapes that most ground has.

use std::any::Any;
use std::sync::Weak;

use parry3d::shape::{ConvexPolyhedron, TriMesh};

use crate::geometry::{Bounds, FourTriangles, PartIndex, Piece, Primitive, ShapeFrame, Widening};
use crate::math::{Vec2, Vec3A};

/// Where the pieces of one collider go.
pub(crate) struct PieceSink<'a> {
    pub pieces: &'a mut Vec<Piece>,
    /// The index that each piece gets as its owner.
    pub owner: usize,
    /// Where the capsule's base is heading. Each piece's first separating plane faces this point.
    pub target: Vec3A,
    /// The capsule's core. The plane of a triangle that is above the base faces that instead.
    pub core: Vec3A,
    /// What is added to each piece in a plane.
    #[cfg_attr(not(feature = "dim2"), allow(dead_code))]
    pub widening: &'a Widening,
    /// Whether a shape has been left out, because nothing can be measured against it.
    pub has_unsupported_shape: bool,
}

impl PieceSink<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, primitive: impl Into<Primitive>, border: f32) {
        let Self { owner, target, .. } = *self;
        // Once the compiler knows that there is room, it builds the piece in place.
        while self.pieces.len() == self.pieces.capacity() {
            self.pieces.reserve(1);
        }
        self.pieces.push(Piece::new(primitive.into(), border, owner, target));
    }

    /// Adds a box, if it overlaps `local`, which is a box in its frame.
    #[inline(always)]
    pub(super) fn add_cuboid(&mut self, half_extents: Vec3A, frame: &ShapeFrame, local: &Bounds) {
        if Bounds::new(-half_extents, half_extents).overlaps(local) {
            self.add(frame.cuboid(Vec3A::ZERO, half_extents), 0.0);
        }
    }

    /// Adds whatever `add` does, as the part of the collider that has this `index`.
    #[inline(always)]
    pub(super) fn add_part(&mut self, index: u32, add: impl FnOnce(&mut Self)) {
        let first = self.pieces.len();
        add(self);
        self.pieces[first..].iter_mut().for_each(|piece| piece.part = PartIndex(index));
    }

    /// Returns the function that adds triangles.
    #[inline(always)]
    pub(super) fn triangles(&mut self) -> impl FnMut(&FourTriangles) {
        #[inline(always)]
        |four| Piece::add_triangles(self.pieces, four, self.owner, [self.target, self.core])
    }
}

#[inline(always)]
pub(super) fn mesh_vertices(mesh: &TriMesh, triangle: u32) -> [Vec3A; 3] {
    let vertex = |index: u32| Vec3A::from(mesh.vertices()[index as usize]);
    let [a, b, c] = mesh.indices()[triangle as usize];
    [vertex(a), vertex(b), vertex(c)]
}

/// The shapes that most ground has.
#[derive(Clone, Copy)]
pub(crate) enum PlainShape<'a> {
    /// A box with these half extents.
    Box(Vec3A),
    Hull(&'a ConvexPolyhedron),
    Mesh(&'a TriMesh),
    /// A convex polygon in the plane, with these corners.
    #[cfg_attr(not(feature = "dim2"), allow(dead_code))]
    Polygon(&'a [Vec2]),
    /// The floor of a character that is seen from above, where it is over no platform.
    BareFloor,
}

/// A weak reference to a shape. While it is held, Rapier can change the shape only by copying it, so an
/// unchanged address proves an unchanged shape.
#[derive(Clone, Debug)]
pub(crate) struct ShapeIdentity(pub(super) Weak<dyn Any + Send + Sync>);

/// For how many ticks no identity is taken once the game has edited a shape. A mesh that deforms
/// would otherwise be copied in every tick.
pub(crate) const PAUSE_AFTER_EDIT: u16 = 600;

impl ShapeIdentity {
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}
