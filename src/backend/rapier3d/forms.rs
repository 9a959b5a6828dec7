//! The outlines of the shapes that only `rapier3d` has, or has in its own way.

use parry3d::shape::{
    Cone, ConvexPolyhedron, Cylinder, HeightField, HeightFieldCellStatus, Polyline, Shape,
    SharedShape, TriMesh, TriMeshFlags, TypedShape,
};
use parry3d::utils::Array2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::border::with_border;
use crate::backend::outline::{Form, Solid};
use crate::math::{IVector, Vector};

pub(super) fn from_key(key: IVector) -> [i32; 3] {
    key.into()
}

pub(super) fn to_key(cell: [i32; 3]) -> IVector {
    cell.into()
}

pub(super) fn is_oriented(shape: &dyn Shape) -> bool {
    shape.as_trimesh().is_some_and(|mesh| mesh.flags().contains(TriMeshFlags::ORIENTED))
}

pub(super) fn mesh(
    vertices: Vec<Vector>,
    parts: Vec<[u32; 3]>,
    is_oriented: bool,
) -> Option<TriMesh> {
    let flags = if is_oriented { TriMeshFlags::ORIENTED } else { TriMeshFlags::empty() };
    TriMesh::with_flags(vertices, parts, flags).ok()
}

pub(super) fn polyline(vertices: Vec<Vector>, parts: Vec<[u32; 2]>, _: bool) -> Polyline {
    Polyline::new(vertices, Some(parts))
}

pub(super) fn heap_size(shape: TypedShape) -> usize {
    match shape {
        TypedShape::HeightField(field) => 5 * field.heights().data().len(),
        TypedShape::ConvexPolyhedron(hull) => 256 * hull.points().len(),
        TypedShape::RoundConvexPolyhedron(round) => 256 * round.inner_shape.points().len(),
        _ => 0,
    }
}

/// Parry makes a hull from its parts in no other way. Its serialised form is that of an outline's.
fn converted<T: DeserializeOwned>(hull: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_extend(hull, Vec::new()).ok()?).ok()
}

pub(super) fn solid_of(shape: TypedShape) -> Solid {
    let hull = |hull: &ConvexPolyhedron| converted(hull).map_or(Form::Unknown, Form::Hull);
    let (cylinder, cone) = (
        |it: &Cylinder| Form::Cylinder(it.half_height, it.radius),
        |it: &Cone| Form::Cone(it.half_height, it.radius),
    );
    match shape {
        TypedShape::Cylinder(it) => Solid(cylinder(it), None),
        TypedShape::Cone(it) => Solid(cone(it), None),
        TypedShape::ConvexPolyhedron(it) => Solid(hull(it), None),
        TypedShape::RoundCylinder(it) => Solid(cylinder(&it.inner_shape), Some(it.border_radius)),
        TypedShape::RoundCone(it) => Solid(cone(&it.inner_shape), Some(it.border_radius)),
        TypedShape::RoundConvexPolyhedron(it) => {
            Solid(hull(&it.inner_shape), Some(it.border_radius))
        }
        TypedShape::HeightField(it) => {
            let cells = it.cells_statuses().data().iter().map(|status| status.bits()).collect();
            let (rows, heights) = (it.heights().nrows(), it.heights().data().to_vec());
            Solid(Form::HeightField { rows, heights, cells, scale: it.scale().into() }, None)
        }
        _ => Solid(Form::Unknown, None),
    }
}

pub(super) fn shape_of(form: Form, border: Option<f32>) -> Option<SharedShape> {
    match form {
        Form::Cylinder(half_height, radius) => {
            Some(with_border(Cylinder { half_height, radius }, border))
        }
        Form::Cone(half_height, radius) => Some(with_border(Cone { half_height, radius }, border)),
        Form::Hull(hull) if hull.is_whole() => {
            Some(with_border::<ConvexPolyhedron>(converted(&hull)?, border))
        }
        Form::HeightField { rows, heights, cells, scale } => {
            let columns =
                heights.len().checked_div(rows).filter(|&columns| rows > 1 && columns > 1)?;
            let is_whole =
                rows * columns == heights.len() && (rows - 1) * (columns - 1) == cells.len();
            let mut field = is_whole
                .then(|| HeightField::new(Array2::new(rows, columns, heights), scale.into()))?;
            for (status, bits) in field.cells_statuses_mut().data_mut().iter_mut().zip(cells) {
                *status = HeightFieldCellStatus::from_bits_truncate(bits);
            }
            Some(SharedShape::new(field))
        }
        _ => None,
    }
}
