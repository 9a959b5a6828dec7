//! The outlines of the shapes that only `rapier2d` has, or has in its own way.

use rapier2d::math::{IVector, Vector};
use rapier2d::parry::shape::{
    ConvexPolygon, HeightField, Polyline, PolylineFlags, Shape, SharedShape, TriMesh, TypedShape,
};

use super::border::with_border;
use crate::backend::outline::{Form, Solid};

pub(super) fn from_key(key: IVector) -> [i32; 3] {
    [key.x, key.y, 0]
}

pub(super) fn to_key([x, y, _]: [i32; 3]) -> IVector {
    IVector::new(x, y)
}

pub(super) fn is_oriented(shape: &dyn Shape) -> bool {
    shape.as_polyline().is_some_and(|line| line.flags().contains(PolylineFlags::ORIENTED))
}

pub(super) fn mesh(vertices: Vec<Vector>, parts: Vec<[u32; 3]>, _: bool) -> Option<TriMesh> {
    TriMesh::new(vertices, parts).ok()
}

pub(super) fn polyline(vertices: Vec<Vector>, parts: Vec<[u32; 2]>, is_oriented: bool) -> Polyline {
    let flags = if is_oriented { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
    Polyline::with_flags(vertices, Some(parts), flags)
}

pub(super) fn heap_size(shape: TypedShape) -> usize {
    match shape {
        TypedShape::HeightField(field) => 5 * field.heights().len(),
        TypedShape::ConvexPolygon(polygon) => 16 * polygon.points().len(),
        TypedShape::RoundConvexPolygon(round) => 16 * round.inner_shape.points().len(),
        _ => 0,
    }
}

pub(super) fn solid_of(shape: TypedShape) -> Solid {
    let polygon = |it: &ConvexPolygon| {
        Form::Polygon(it.points().iter().map(|at| [at.x, at.y, 0.0]).collect())
    };
    match shape {
        TypedShape::ConvexPolygon(it) => Solid(polygon(it), None),
        TypedShape::RoundConvexPolygon(it) => {
            Solid(polygon(&it.inner_shape), Some(it.border_radius))
        }
        TypedShape::HeightField(it) => {
            let cells =
                (0..it.num_cells()).map(|cell| it.is_segment_removed(cell).into()).collect();
            let scale = it.scale().extend(0.0).into();
            Solid(Form::HeightField { rows: 1, heights: it.heights().clone(), cells, scale }, None)
        }
        _ => Solid(Form::Unknown, None),
    }
}

pub(super) fn shape_of(form: Form, border: Option<f32>) -> Option<SharedShape> {
    match form {
        Form::Polygon(corners) => {
            let corners = corners.into_iter().map(|[x, y, _]| Vector::new(x, y)).collect();
            Some(with_border(ConvexPolygon::from_convex_polyline_unmodified(corners)?, border))
        }
        Form::HeightField { heights, cells, scale: [x, y, _], .. }
            if heights.len() == cells.len().max(1) + 1 =>
        {
            let mut field = HeightField::new(heights, Vector::new(x, y));
            cells
                .into_iter()
                .enumerate()
                .for_each(|(cell, bits)| field.set_segment_removed(cell, bits != 0));
            Some(SharedShape::new(field))
        }
        _ => None,
    }
}
