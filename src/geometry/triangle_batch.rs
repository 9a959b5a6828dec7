//! Taking a shape's triangles to the query's frame, four at a time.

use super::part_index::PartIndex;
use super::shape_frame::{ShapeFrame, TrianglePlacer, Vertices};
use super::triangle_x4::TriangleX4;
use super::vector_x4::VectorX4;
use crate::math::Vec3A;

/// How many triangles may wait. Most searches of a mesh find fewer.
const CAPACITY: usize = 16;

/// Up to four triangles in the query's frame. The last of them fills any lanes that are left.
pub(crate) struct FourTriangles {
    pub(super) lanes: TriangleX4,
    pub(super) vertices: [Vertices; 4],
    pub(super) parts: [PartIndex; 4],
    pub(super) count: usize,
}

/// Triangles that wait to be handed to the function `F`.
pub(crate) struct TriangleBatch<F> {
    take: F,
    placer: TrianglePlacer,
    waiting: [Vertices; CAPACITY],
    parts: [PartIndex; CAPACITY],
    count: usize,
}

impl<F: FnMut(&FourTriangles)> TriangleBatch<F> {
    /// Hands to `take` the triangles that `fill` adds, which are in this `frame`.
    #[inline(always)]
    pub fn run(frame: &ShapeFrame, take: F, fill: impl FnOnce(&mut Self)) {
        let (waiting, parts) = ([[Vec3A::ZERO; 3]; CAPACITY], [PartIndex(0); CAPACITY]);
        let batch = &mut Self { take, placer: frame.triangle_placer(), waiting, parts, count: 0 };
        fill(batch);
        batch.flush();
    }

    /// Adds a triangle if it `is_wanted`. There is no branch on that, so the processor can fetch
    /// the next triangles meanwhile.
    #[inline(always)]
    pub fn add(&mut self, vertices: Vertices, part: PartIndex, is_wanted: bool) {
        let slot = self.count % CAPACITY;
        (self.waiting[slot], self.parts[slot]) = (vertices, part);
        self.count += usize::from(is_wanted);
        if self.count == CAPACITY {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let total = std::mem::take(&mut self.count);
        for first in (0..total.div_ceil(4)).map(|four| 4 * four) {
            let slot = |lane: usize| (first + lane).min(total - 1) % CAPACITY;
            let [p, q, r, s] = [slot(0), slot(1), slot(2), slot(3)];
            let parts = [self.parts[p], self.parts[q], self.parts[r], self.parts[s]];
            let (placer, waiting) = (&self.placer, &self.waiting);
            let vertices @ [p, q, r, s] = [
                placer.place(&waiting[p]),
                placer.place(&waiting[q]),
                placer.place(&waiting[r]),
                placer.place(&waiting[s]),
            ];
            let corner = |at: usize| VectorX4::new([p[at], q[at], r[at], s[at]]);
            let lanes = TriangleX4::new([corner(0), corner(1), corner(2)]);
            (self.take)(&FourTriangles { lanes, vertices, parts, count: (total - first).min(4) });
        }
    }
}
