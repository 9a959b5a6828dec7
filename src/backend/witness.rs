//! Taking down what a tick has read of its world, and giving that back as a world.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::body::BodyRef;
use super::collider::ColliderRef;
use super::engines::{Collider, ask};
use super::handover::Rules;
use super::notes::Notes;
use super::port::EngineCollider;
use super::recorded::{BodyFacts, ColliderFacts, HeldShape, Scene, Sightings};
use super::silhouette::bare_floor;
use super::world::WorldView;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::surface::Surface;

/// What is kept beside a shape that the world still has, in bytes.
const ENTRY_SIZE: usize = 3 * size_of::<(usize, KeptShape)>();

/// Makes a sighting of each tick, and keeps the shapes that the sightings name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Witness {
    shapes: HashMap<usize, KeptShape, FixedState>,
    /// The bytes that only this keeps in memory. Each shape counts until a sweep finds it in the world.
    size: usize,
}

#[derive(Clone, Debug)]
struct KeptShape {
    held: HeldShape,
    size: usize,
    /// The collider that last had the shape, and the number of the last page whose ticks saw it.
    owner: ColliderHandle,
    last_seen: u64,
}

impl Witness {
    /// Returns the same world, in which whatever is read from now on is noted.
    #[inline]
    pub fn watch<'a>(world: &WorldView<'a>) -> WorldView<'a> {
        Notes::with(|Notes { shapes, bodies, jointed }| {
            shapes.clear();
            bodies.clear();
            jointed.clear();
        });
        let mut watched = *world;
        watched.is_watched = true;
        watched
    }

    /// Adds what the last tick has read to the `sightings` of the page with this `number`.
    pub fn testify(
        &mut self,
        world: &WorldView,
        rules: Option<&dyn Rules>,
        number: u64,
        sightings: &mut Sightings,
    ) {
        let Sightings { colliders, bodies: body_facts, joints, links, .. } = sightings;
        Notes::with(|Notes { shapes, bodies, jointed }| {
            shapes.sort_unstable_by_key(|(handle, leaf)| (handle.0, leaf.is_none()));
            shapes.dedup_by_key(|(handle, _)| *handle);
            for &(handle, leaf) in &*shapes {
                let Some(collider) = world.collider(handle) else { continue };
                // A tick mostly reads what the last one has, and those shapes are kept already.
                let last = colliders.get(colliders.len().wrapping_sub(shapes.len()));
                let shape = shape_key(collider);
                if last.is_none_or(|last| (last.handle, last.shape) != (handle, shape)) {
                    self.keep(collider, number);
                }
                let rules = rules.filter(|_| handle != bare_floor());
                let surface = rules.and_then(|it| it.surface(collider));
                let leaf = leaf.map(|leaf| (leaf.mins, leaf.maxs));
                colliders.push(collider_facts(world, collider, (shape, leaf, surface)));
                bodies.extend(collider.parent());
            }
            sort_and_dedup(bodies);
            sort_and_dedup(jointed);
            for &handle in &*bodies {
                if let Some(body) = world.body(handle) {
                    body_facts.push(facts_of_body(world, handle, body));
                }
            }
            for &body in &*jointed {
                joints.extend(world.joints(body).map(|joint| (body, joint)));
                links.extend(world.linked_bodies(body).map(|other| (body, other)));
            }
        });
        sightings.close(
            (world.gravity.into(), world.params),
            world.has_broad_phase(),
            world.collider_count(),
        );
    }

    /// Keeps the shape of `collider`.
    #[inline(never)]
    fn keep(&mut self, collider: ColliderRef, number: u64) {
        let kept = self.shapes.entry(shape_key(collider)).or_insert_with(|| {
            let held = match collider.inner {
                #[cfg(feature = "dim3")]
                Collider::Rapier3d(it) => HeldShape::Rapier3d(it.clone()),
                #[cfg(feature = "dim2")]
                Collider::Rapier2d(it) => HeldShape::Rapier2d(it.clone()),
                #[cfg(feature = "js")]
                Collider::Js(it) => HeldShape::Rapier3d(it.native.clone()),
                Collider::Recorded(it) => it.shape().clone(),
            };
            let size = held.size();
            self.size += ENTRY_SIZE + size;
            KeptShape { held, size, owner: collider.handle(), last_seen: number }
        });
        (kept.owner, kept.last_seen) = (collider.handle(), number);
    }

    /// Drops the shapes that no tick has seen from the page with this `number` on, and stops counting those
    /// that `world` still has.
    pub fn sweep(&mut self, world: &WorldView, number: u64) {
        self.shapes.retain(|_, kept| kept.last_seen >= number);
        self.shapes.shrink_to(2 * self.shapes.len());
        let size = |(&key, kept): (&usize, &KeptShape)| {
            let is_in_world =
                world.collider(kept.owner).is_some_and(|owner| shape_key(owner) == key);
            ENTRY_SIZE + if is_in_world { 0 } else { kept.size }
        };
        self.size = self.shapes.iter().map(size).sum();
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn shape(&self, key: usize) -> Option<&HeldShape> {
        self.shapes.get(&key).map(|kept| &kept.held)
    }
}

#[inline]
fn sort_and_dedup(bodies: &mut Vec<RigidBodyHandle>) {
    bodies.sort_unstable_by_key(|body| body.0);
    bodies.dedup();
}

fn shape_key(collider: ColliderRef) -> usize {
    ask!(Collider, collider.inner, it => it.shape_key())
}

/// Makes a struct whose fields are the answers of the same names, apart from those in braces.
macro_rules! asked {
    ($kind:ident of $it:ident { $($own:tt)* } $($name:ident)*) => {
        $kind { $($own)* $($name: $it.$name().into(),)* }
    };
}

#[inline]
fn collider_facts(
    world: &WorldView,
    collider: ColliderRef,
    (shape, leaf, surface): (
        usize,
        Option<(crate::math::Vec3A, crate::math::Vec3A)>,
        Option<Surface>,
    ),
) -> ColliderFacts {
    let body = collider.is_character().then(|| world.parent_of(collider)).flatten();
    let is_opposed = body.is_some_and(|body| collider.opposes(body.pose().rotation));
    asked! { ColliderFacts of collider
        { handle: collider.handle(), pose: collider.own_pose(), shape, leaf, surface, is_opposed, }
        parent is_enabled is_sensor is_soft friction restitution contact_skin collision_groups solver_groups
        force_event_threshold pose_in_body
    }
}

#[inline]
fn facts_of_body(world: &WorldView, handle: RigidBodyHandle, body: BodyRef) -> BodyFacts {
    asked! { BodyFacts of body
        { handle, is_link: world.is_link(handle), }
        is_planar is_enabled is_fixed is_dynamic is_position_based is_sleeping may_turn_fast is_soft_frame
        pose next_pose linear_velocity angular_velocity mass local_center_of_mass center_of_mass
        inverse_mass inverse_inertia gravity_scale user_force additional_substeps max_extent
    }
}

/// Returns the world that a `scene` was recorded from. The scene is its rules too.
pub(crate) fn replayed_world(scene: &Scene) -> WorldView<'_> {
    WorldView::new((scene, scene.sighting.gravity, scene.sighting.params))
}

impl Rules for Scene {
    fn surface(&self, collider: ColliderRef) -> Option<Surface> {
        self.rules_of(collider.handle())
    }
}
