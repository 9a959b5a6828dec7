//! The short way for a stride over open ground: one face of one box, with nothing else in reach.
//! That is most strides on floors and decks, and it needs no pieces, sweep or search.

use rapier3d::prelude::Vector;

use super::ground::Footing;
use super::placement::Placement;
use super::scene::Scene;
use super::slide::Slide;

impl Scene<'_> {
    /// Moves from `drift` by `stride` along the face with this `normal`, if that is all there is
    /// to it. Otherwise the scene must be prepared, and the stride made in full.
    #[inline]
    pub fn glide(
        &mut self,
        drift: Vector,
        stride: Vector,
        normal: Vector,
    ) -> Option<(Slide, Footing)> {
        let (viewer, capsule, to) = (self.viewer, &self.capsule, drift + stride);
        let handle = self.stood_on.filter(|_| viewer.surfaces.is_none())?;
        let ground = viewer.world.colliders.get(handle)?;
        let half = ground.shape().as_cuboid()?.half_extents;

        let near = self.in_world(
            &capsule.swept_bounds(to.min(drift).min(Vector::ZERO), to.max(drift).max(Vector::ZERO)),
        );
        let is_alone = viewer.world.all_colliders_near(
            &near,
            viewer.margins(drift, stride),
            |other, collider| other == handle || !viewer.admits(collider),
        );
        let body = ground.parent().and_then(|body| viewer.world.bodies.get(body));
        let source = is_alone.then(|| self.describe(handle, ground, body))??;

        let placement = Placement::of(ground, &source.motion.end, self.to_world(to));
        let (distance, face) = placement.over_face(half)?;
        let is_resting = (distance - capsule.reach).abs() < capsule.tolerance
            && (face - normal).dot(stride).abs() < capsule.tolerance
            && capsule.is_walkable(face);
        if !is_resting {
            return None;
        }
        let point = to - face * distance;
        let footing =
            Footing { position: to, source: 0, point, normal: face, height: point.dot(capsule.up) };
        (self.drift, self.explored, self.covered) = (drift, near, None);
        self.scratch.sources.clear();
        self.scratch.sources.push(source);
        Some((self.unhindered(to), footing))
    }
}
