//! Reading a body's contacts from Rapier's narrow phase.

use rapier3d::prelude::{ContactManifold, SolverFlags};

use super::world::WorldSets;
use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vector};

/// A contact manifold between a body and another collider, which Rapier's solver acts on.
#[derive(Clone, Copy)]
pub(super) struct SolidContact<'a> {
    /// The other collider's body.
    pub other: Option<RigidBodyHandle>,
    /// The normal, from the body to the other collider.
    pub normal: Vector,
    pub friction: f32,
    manifold: &'a ContactManifold,
    /// The frames of the manifold's two shapes now.
    frames: [Pose; 2],
    /// The two colliders' contact skins together.
    skin: f32,
}

impl<'a> SolidContact<'a> {
    /// Lists each point, and the gap there. The gap is measured afresh, since the manifold was made
    /// before the last step moved the bodies, or long before.
    pub fn points(self) -> impl Iterator<Item = (Vector, f32)> + 'a {
        self.manifold.points.iter().map(move |point| {
            let (first, second) =
                (self.frames[0] * point.local_p1, self.frames[1] * point.local_p2);
            (first, (second - first).dot(self.manifold.data.normal) - self.skin)
        })
    }
}

/// Lists the solid contacts of all the colliders of `body`.
pub(super) fn solid_contacts<'a>(
    world: &'a WorldSets,
    body: RigidBodyHandle,
) -> impl Iterator<Item = SolidContact<'a>> + 'a {
    let colliders = world.bodies.get(body).into_iter().flat_map(|body| body.colliders());
    let pairs = colliders.flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
    pairs.flat_map(move |pair| {
        pair.manifolds().iter().filter_map(move |manifold| {
            manifold
                .data
                .solver_flags
                .contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
                .then_some(())?;
            let (one, two) =
                (world.colliders.get(pair.collider1)?, world.colliders.get(pair.collider2)?);
            let (other, side) = if one.parent() == Some(body) { (two, 1.0) } else { (one, -1.0) };
            let parts = [(one, manifold.subshape_pos1()), (two, manifold.subshape_pos2())];
            Some(SolidContact {
                other: other.parent(),
                normal: manifold.data.normal * side,
                friction: manifold.data.friction,
                manifold,
                frames: parts.map(|(whole, part)| {
                    part.map_or(*whole.position(), |part| *whole.position() * *part)
                }),
                skin: one.contact_skin() + two.contact_skin(),
            })
        })
    })
}
