//! One stride over the ground: slide, step up if that is blocked, and follow the ground down.

use rapier3d::math::Vector;

use super::ground::Footing;
use super::scene::Scene;
use super::slide::{Path, Slide};
use super::squeeze::Guide;
use crate::math::{across, heading};

/// Where a stride begins.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    /// As in [`Path::from`].
    pub from: Option<Vector>,
    /// The ground's normal.
    pub normal: Vector,
    /// The height, along the up axis, of the point stood on.
    pub height: f32,
}

impl Scene<'_> {
    /// Moves by `stride`, which lies along the ground, and finds the ground there.
    #[inline]
    pub fn stride(&mut self, stance: Stance, stride: Vector) -> (Slide, Option<Footing>) {
        let (up, start) = (self.capsule.up, stance.from.unwrap_or(self.drift));
        let path =
            Path { from: stance.from, to: start + stride, guide: Guide::Along(stance.normal) };
        let slide = self.slide(path);
        if self.may_be_stopped_by_step(&slide, stance, stride)
            && let Some((over, footing)) = self.step_up(stance, across(stride, up))
            && (footing.position - slide.position).dot(across(stride, up)) > 0.0
        {
            return (over, Some(footing));
        }
        let risen = (slide.position - start).dot(up).max(0.0);
        let depth = self.capsule.snap_distance + risen.min(stride.length());
        let footing = self
            .same_ground(slide.position, stance.normal)
            .or_else(|| self.find_ground(slide.position, depth.max(self.capsule.slop), stride));
        (slide, footing)
    }

    /// Whether something low stands in the way, with a tread that is low too, or with a second
    /// wall that may make a walkable crease with it.
    #[inline]
    fn may_be_stopped_by_step(&mut self, slide: &Slide, stance: Stance, stride: Vector) -> bool {
        let (up, step_height, highest) =
            (self.capsule.up, self.capsule.step_height, self.highest_step(stance));
        slide.crush.is_none()
            && (0..self.barriers(slide).len()).any(|index| {
                let barrier = self.barriers(slide)[index];
                let spare = highest - barrier.point.dot(up);
                if barrier.is_floor || barrier.normal().dot(stride) >= 0.0 || spare < 0.0 {
                    return false;
                }
                let walls = self.barriers(slide).iter().filter(|other| !other.is_floor).count();
                let mut tread = |inward| self.find_tread(barrier.point, inward, spare, step_height);
                barrier.has_top
                    || walls > 1
                    || heading(-barrier.normal(), up).and_then(&mut tread).is_some()
            })
    }

    fn highest_step(&self, stance: Stance) -> f32 {
        stance.height + self.capsule.step_height + 4.0 * self.capsule.tolerance
    }

    /// Up by a step's height, forward, and down again.
    #[inline(never)]
    fn step_up(&mut self, stance: Stance, forward: Vector) -> Option<(Slide, Footing)> {
        let capsule = self.capsule;
        let (up, start) = (capsule.up, stance.from.unwrap_or(self.drift));
        let highest = self.highest_step(stance);
        let lift = highest + capsule.slop + capsule.reach - start.dot(up);
        let raised =
            self.slide(Path { from: stance.from, to: start + up * lift, guide: Guide::Free });
        // A sloping roof turns the lift aside, and that is not part of the stride.
        let risen = (raised.position - start).dot(up);
        let to = start + up * risen + forward;
        let mut over =
            self.slide(Path { from: Some(raised.position), to, guide: Guide::Along(up) });
        if raised.is_squeezed || over.is_squeezed {
            return None;
        }
        let depth = (over.position - start).dot(up).max(0.0) + capsule.snap_distance;
        let footing = self.find_ground(over.position, depth, forward)?;
        self.keep_touching(&mut over, footing.position);
        (footing.height <= highest).then_some((over, footing))
    }
}
