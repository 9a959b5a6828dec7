//! Taking a shape's triangles to the query's frame, four at a time.

use super::part_index::PartIndex;
use super::shape_frame::{ShapeFrame, TrianglePlacer, Vertices};
use super::triangle_x4::TriangleX4;
use super::vector_x4::VectorX4;
use crate::math::Vec3A;

/// Up to four triangles in the query's frame. The last of them fills any lanes that are left.
pub(crate) struct FourTriangles<'a> {
    pub(super) lanes: TriangleX4,
    pub(super) vertices: &'a [Vertices; 4],
    pub(super) parts: &'a [PartIndex; 4],
    pub(super) count: usize,
}

/// Triangles that wait to be handed to the function `F`.
pub(crate) struct TriangleBatch<F> {
    take: F,
    placer: TrianglePlacer,
    waiting: [Vertices; 4],
    parts: [PartIndex; 4],
    count: usize,
}

impl<F: FnMut(&FourTriangles)> TriangleBatch<F> {
    /// Hands to `take` the triangles that `fill` adds, which are in this `frame`.
    #[inline(always)]
    pub fn run(frame: &ShapeFrame, take: F, fill: impl FnOnce(&mut Self)) {
        let (waiting, parts) = ([[Vec3A::ZERO; 3]; 4], [PartIndex(0); 4]);
        let batch = &mut Self { take, placer: frame.triangle_placer(), waiting, parts, count: 0 };
        fill(batch);
        if let Some(last) = batch.count.checked_sub(1) {
            for lane in batch.count..4 {
                (batch.waiting[lane], batch.parts[lane]) = (batch.waiting[last], batch.parts[last]);
            }
            batch.flush();
        }
    }

    #[inline(always)]
    pub fn add(&mut self, vertices: Vertices, part: PartIndex) {
        let lane = self.count % 4;
        (self.waiting[lane], self.parts[lane]) = (self.placer.place(&vertices), part);
        self.count += 1;
        if self.count == 4 {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let (vertices @ [p, q, r, s], parts) = (&self.waiting, &self.parts);
        let corner = |at: usize| VectorX4::new([p[at], q[at], r[at], s[at]]);
        let lanes = TriangleX4::new([corner(0), corner(1), corner(2)]);
        (self.take)(&FourTriangles {
            lanes,
            vertices,
            parts,
            count: std::mem::take(&mut self.count),
        });
    }
}
