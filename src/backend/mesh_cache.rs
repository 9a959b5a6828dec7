//! Remembering which triangles of a mesh lie around a character, so that most ticks need not search
//! the mesh's hierarchy.
//!
//! The cache lists the same triangles, in the same order, as a search would. It therefore never
//! changes a result, and none of it needs to be saved.

use std::ops::Range;

use arrayvec::ArrayVec;
use parry3d::shape::TriMesh;

use super::collider::ColliderRef;
use super::pieces::{PAUSE_AFTER_EDIT, ShapeIdentity, mesh_vertices};
use super::trees::{all_leaves_within, for_each_leaf_within};
use crate::geometry::{Bounds, BoundsX4};
use crate::handle::ColliderHandle;
use crate::math::Vec3A;

/// The most groups of four triangles that are remembered. More would serve finer meshes, but would
/// make each character larger.
const MAX_GROUPS: usize = 21;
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
    /// Each triangle's box, and its index in its mesh. Empty boxes fill up a patch's last group.
    boxes: ArrayVec<BoundsX4, MAX_GROUPS>,
    indices: ArrayVec<[u32; 4], MAX_GROUPS>,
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
    /// The groups are at this place in the cache's lists, and are from this shape.
    Listed(Range<u16>, ShapeIdentity),
    /// The region has more triangles than there is room for.
    TooDense,
    /// The mesh has been edited, and is left out for this many more gathers.
    Paused(u16),
}

/// Calls `visit` with the index of each triangle of the collider's `mesh` whose box `pick` chooses. It
/// may choose only those that overlap `local`, a box in the mesh's frame. `heading` gives the
/// character's move in that frame.
#[inline(always)]
pub(super) fn for_each_triangle(
    cache: Option<&mut MeshCache>,
    (collider, mesh): (ColliderRef, &TriMesh),
    (local, pick): (&Bounds, impl Fn(&BoundsX4) -> u32),
    heading: impl FnOnce() -> Vec3A,
    mut visit: impl FnMut(u32),
) {
    let found =
        cache.and_then(|cache| Some((cache.look_up((collider, mesh), local, heading)?, cache)));
    let Some((range, cache)) = found else {
        return for_each_leaf_within(mesh.bvh(), local, |index| {
            if pick(&BoundsX4::splat(&bounds_of(mesh, index))) != 0 {
                visit(index);
            }
        });
    };
    let (boxes, indices) = (&cache.boxes[range.clone()], &cache.indices[range]);
    for (boxes, indices) in boxes.chunks(16).zip(indices.chunks(16)) {
        // The tests fill a mask, as a branch on each would often be mispredicted.
        let mut mask = boxes.iter().rev().fold(0, |mask, own| mask << 4 | u64::from(pick(own)));
        while mask != 0 {
            visit(indices.as_flattened()[mask.trailing_zeros() as usize]);
            mask &= mask - 1;
        }
    }
}

#[inline(always)]
fn bounds_of(mesh: &TriMesh, triangle: u32) -> Bounds {
    Bounds::of_triangle(&mesh_vertices(mesh, triangle))
}

impl MeshCache {
    /// Returns the groups of a patch that covers `local`, if one can be had.
    #[inline(always)]
    fn look_up(
        &mut self,
        (collider, mesh): (ColliderRef, &TriMesh),
        local: &Bounds,
        heading: impl FnOnce() -> Vec3A,
    ) -> Option<Range<usize>> {
        if let Some(patch) =
            self.patches.iter_mut().find(|patch| patch.collider == collider.handle())
        {
            patch.is_used = true;
            let is_covered = patch.region.contains(local);
            match &mut patch.contents {
                Contents::Listed(_, shape) if !collider.has_shape(shape) => {
                    patch.contents = Contents::Paused(PAUSE_AFTER_EDIT);
                    return None;
                }
                Contents::Listed(range, _) if is_covered => {
                    return Some(range.start.into()..range.end.into());
                }
                Contents::TooDense if is_covered => return None,
                Contents::Paused(left @ 1..) => {
                    *left -= 1;
                    return None;
                }
                _ => self.drop_listed(collider.handle()),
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
    ) -> Option<Range<usize>> {
        let size = local.size().min_element();
        // A character that moves by half its width in a tick would leave the patch at once.
        let is_worth_it = 2.0 * heading.length() < size && !collider.is_soft();
        (is_worth_it && !self.patches.is_full()).then_some(())?;
        let ahead = (heading * TICKS_AHEAD).clamp_length_max(size);
        let scale = f32::from(1 + self.growth);
        let region = local.swept(ahead * scale).loosened(MARGIN * size * scale);
        let (first, mut found) = (self.indices.len(), ArrayVec::<u32, { 4 * MAX_GROUPS }>::new());
        let fits = all_leaves_within(mesh.bvh(), &region, |index, _| found.try_push(index).is_ok())
            && found.len() <= 4 * self.indices.remaining_capacity();
        for group in found.chunks(4).filter(|_| fits) {
            let own = |lane| group.get(lane).map_or(Bounds::EMPTY, |&it| bounds_of(mesh, it));
            self.boxes.push(BoundsX4::new([own(0), own(1), own(2), own(3)]));
            self.indices.push(std::array::from_fn(|lane| group.get(lane).copied().unwrap_or(0)));
        }
        let range = first..self.indices.len();
        let had_grown = self.growth > 0;
        self.growth = match self.indices.len() {
            _ if !fits => 0,
            count if count <= MAX_GROUPS / 4 => (self.growth + 1).min(MAX_SCALE - 1),
            count if count < MAX_GROUPS / 2 => self.growth,
            _ => 0,
        };
        let contents = if fits {
            Contents::Listed(range.start as u16..range.end as u16, collider.shape_identity())
        } else {
            // A patch of the least size may still fit.
            (!had_grown).then_some(Contents::TooDense)?
        };
        self.patches.push(Patch { collider: collider.handle(), region, contents, is_used: true });
        fits.then_some(range)
    }

    /// Leaves out for a while a `collider` that is not in the cache, and whose shape has been edited.
    pub fn pause(&mut self, collider: ColliderHandle) {
        let (region, contents) = (Bounds::EMPTY, Contents::Paused(PAUSE_AFTER_EDIT));
        self.patches.try_push(Patch { collider, region, contents, is_used: false }).ok();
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
