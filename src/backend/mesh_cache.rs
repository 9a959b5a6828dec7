//! Remembering which triangles of a mesh lie around a character, so that most ticks need not search
//! the mesh's hierarchy.
//!
//! The cache lists the same triangles, in the same order, as a search would. It therefore never
//! changes a result, and none of it needs to be saved.

use std::ops::Range;

use arrayvec::ArrayVec;
use parry3d::shape::TriMesh;

use super::collider::ColliderRef;
use super::pieces::{PAUSE_AFTER_EDIT, ShapeIdentity};
use super::trees::{all_leaves_within, for_each_leaf_within};
use crate::geometry::Bounds;
use crate::handle::ColliderHandle;
use crate::math::Vec3A;

/// The most triangles that are remembered. More would serve finer meshes, but would make each
/// character larger.
const MAX_TRIANGLES: usize = 104;
/// The most meshes that are remembered. Any others are searched in every tick.
const MAX_PATCHES: usize = 3;
/// For how many ticks of the present move a patch reaches ahead. With more, the character would
/// turn away before it had used most of the triangles.
const TICKS_AHEAD: f32 = 8.0;
/// The margin on every side of a patch, as a fraction of the narrowest side of the box that was
/// asked for. It lets the character turn, and follow a slope.
const MARGIN: f32 = 0.15;
/// The largest multiple of that reach and that margin, which is for where triangles are sparse.
/// Searching the hierarchy costs about the same for any small box, so fewer searches are cheaper.
const MAX_SCALE: u8 = 4;

/// The triangles around one character.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeshCache {
    patches: ArrayVec<Patch, MAX_PATCHES>,
    /// Each triangle's box within its patch, and its index in its mesh.
    boxes: ArrayVec<PackedBox, MAX_TRIANGLES>,
    indices: ArrayVec<u32, MAX_TRIANGLES>,
    /// By how much the next patch's multiple of the reach and the margin exceeds 1.
    growth: u8,
}

/// The part of one mesh that lies within a box.
#[derive(Clone, Debug)]
struct Patch {
    collider: ColliderHandle,
    /// The box, in the mesh's frame.
    region: Bounds,
    contents: Contents,
    /// Whether it has been asked for since the last [`MeshCache::drop_unused`].
    is_used: bool,
}

#[derive(Clone, Debug)]
enum Contents {
    /// The triangles are at this place in the cache's lists, and are from this shape.
    Listed(Range<u16>, ShapeIdentity),
    /// The region has more triangles than there is room for.
    TooDense,
    /// The mesh has been edited, and is left out for this many more gathers.
    Paused(u16),
}

/// Calls `visit` with the index of each triangle of the collider's `mesh` that overlaps `local`, a
/// box in the mesh's frame, and perhaps with some others. `heading` gives the character's move in
/// that frame.
#[inline(always)]
pub(super) fn for_each_triangle_within(
    cache: Option<&mut MeshCache>,
    (collider, mesh): (ColliderRef, &TriMesh),
    local: &Bounds,
    heading: impl FnOnce() -> Vec3A,
    mut visit: impl FnMut(u32),
) {
    let found =
        cache.and_then(|cache| Some((cache.look_up((collider, mesh), local, heading)?, cache)));
    let Some(((region, range), cache)) = found else {
        return for_each_leaf_within(mesh.bvh(), local, visit);
    };
    let wanted = Grid::over(&region).pack(&Bounds::new(local.maxs, local.mins));
    let (boxes, indices) = (&cache.boxes[range.clone()], &cache.indices[range]);
    for (boxes, indices) in boxes.chunks(64).zip(indices.chunks(64)) {
        // The tests fill a mask, as a branch on each would often be mispredicted.
        let mut mask =
            boxes.iter().rev().fold(0, |mask, own| mask << 1 | u64::from(own.overlaps(wanted)));
        while mask != 0 {
            visit(indices[mask.trailing_zeros() as usize]);
            mask &= mask - 1;
        }
    }
}

impl MeshCache {
    /// Returns the region and the triangles of a patch that covers `local`, if one can be had.
    #[inline(always)]
    fn look_up(
        &mut self,
        (collider, mesh): (ColliderRef, &TriMesh),
        local: &Bounds,
        heading: impl FnOnce() -> Vec3A,
    ) -> Option<(Bounds, Range<usize>)> {
        if let Some(patch) = self.patches.iter_mut().find(|patch| patch.collider == collider.handle)
        {
            patch.is_used = true;
            let is_covered = patch.region.contains(local);
            match &mut patch.contents {
                Contents::Listed(_, shape) if !collider.has_shape(shape) => {
                    patch.contents = Contents::Paused(PAUSE_AFTER_EDIT);
                    return None;
                }
                Contents::Listed(range, _) if is_covered => {
                    return Some((patch.region, range.start.into()..range.end.into()));
                }
                Contents::TooDense if is_covered => return None,
                Contents::Paused(left @ 1..) => {
                    *left -= 1;
                    return None;
                }
                _ => self.drop_listed(collider.handle),
            }
        }
        self.add_patch((collider, mesh), local, heading())
    }

    /// Lists the triangles around `local`, and ahead of it for a character that moves by `heading`.
    #[inline(never)]
    fn add_patch(
        &mut self,
        (collider, mesh): (ColliderRef, &TriMesh),
        local: &Bounds,
        heading: Vec3A,
    ) -> Option<(Bounds, Range<usize>)> {
        let size = local.size().min_element();
        // A character that moves by half its width in a tick would leave the patch at once.
        let is_worth_it = 2.0 * heading.length() < size && !collider.is_soft();
        (is_worth_it && !self.patches.is_full()).then_some(())?;
        let ahead = (heading * TICKS_AHEAD).clamp_length_max(size);
        let scale = f32::from(1 + self.growth);
        let region = local.swept(ahead * scale).loosened(MARGIN * size * scale);
        let (grid, first) = (Grid::over(&region), self.indices.len());
        let fits = all_leaves_within(mesh.bvh(), &region, |index, own| {
            self.indices.try_push(index).is_ok() && self.boxes.try_push(grid.pack(own)).is_ok()
        });
        let range = first..self.indices.len();
        let had_grown = self.growth > 0;
        self.growth = match self.indices.len() {
            count if count < MAX_TRIANGLES / 4 => (self.growth + 1).min(MAX_SCALE - 1),
            count if count < MAX_TRIANGLES / 2 => self.growth,
            _ => 0,
        };
        let contents = if fits {
            Contents::Listed(range.start as u16..range.end as u16, collider.shape_identity())
        } else {
            self.indices.truncate(first);
            self.boxes.truncate(first);
            // A patch of the least size may still fit.
            (!had_grown).then_some(Contents::TooDense)?
        };
        self.patches.push(Patch { collider: collider.handle, region, contents, is_used: true });
        fits.then_some((region, range))
    }

    /// Makes room for a new patch of `collider`. The patches share the lists, so all must go.
    fn drop_listed(&mut self, collider: ColliderHandle) {
        self.patches.retain(|patch| {
            patch.collider != collider && !matches!(patch.contents, Contents::Listed(..))
        });
        self.boxes.clear();
        self.indices.clear();
    }

    /// Forgets the meshes that have not been asked for since the last call.
    #[inline]
    pub fn drop_unused(&mut self) {
        if self.patches.is_empty() {
            return;
        }
        self.patches.retain(|patch| std::mem::take(&mut patch.is_used));
        if self.patches.is_empty() {
            self.boxes.clear();
            self.indices.clear();
        }
    }
}

/// A box whose corners are rounded to a [`Grid`]. Its low corner is in three bytes, and its high
/// corner, counted from the far side, is in three more.
#[derive(Clone, Copy, Debug)]
struct PackedBox(u64);

impl PackedBox {
    /// The top bit of each byte, which a coordinate leaves free.
    const GUARDS: u64 = u64::from_le_bytes([0x80; 8]);

    /// Says whether this overlaps a box that was packed with its two corners swapped. One subtraction
    /// makes all six comparisons, and a byte in which it has to borrow loses its guard.
    #[inline(always)]
    fn overlaps(self, swapped: Self) -> bool {
        ((swapped.0 | Self::GUARDS) - self.0) & Self::GUARDS == Self::GUARDS
    }
}

/// A grid over a patch's region. Rounding to it keeps the order of any two coordinates, so boxes
/// that overlap still do.
struct Grid {
    origin: Vec3A,
    cells_per_unit: Vec3A,
}

impl Grid {
    /// The greatest coordinate, which leaves a byte's top bit free.
    const LAST: f32 = 127.0;
    /// Adding this to a small number rounds it, and leaves it in the float's lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;

    #[inline(always)]
    fn over(region: &Bounds) -> Self {
        Self { origin: region.mins, cells_per_unit: Self::LAST / region.size() }
    }

    #[inline(always)]
    fn pack(&self, bounds: &Bounds) -> PackedBox {
        let [low, high] = [bounds.mins, bounds.maxs].map(|corner| {
            let cell = ((corner - self.origin) * self.cells_per_unit).max(Vec3A::ZERO);
            let rounded = cell.min(Vec3A::splat(Self::LAST)) + Self::ROUNDER;
            let [x, y, z] = rounded.to_array().map(f32::to_bits);
            u64::from((x | y << 8 | z << 16) & 0x7f_7f7f)
        });
        PackedBox(low | (high ^ 0x7f_7f7f) << 32)
    }
}
