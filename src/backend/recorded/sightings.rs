//! The sightings of many ticks, with their lists end to end.

use super::facts::{BodyFacts, ColliderFacts, Sighting};
use crate::backend::plain::{Joint, StepParams};
use crate::handle::RigidBodyHandle;
use crate::math::Vector;
use crate::prefetch::prefetch_next;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sightings {
    heads: Vec<Head>,
    pub(in crate::backend) colliders: Vec<ColliderFacts>,
    pub(in crate::backend) bodies: Vec<BodyFacts>,
    pub(in crate::backend) joints: Vec<(RigidBodyHandle, Joint)>,
    pub(in crate::backend) links: Vec<(RigidBodyHandle, RigidBodyHandle)>,
}

/// What one sighting says of the whole world, and where its part of each list ends.
#[derive(Clone, Copy, Debug)]
struct Head {
    gravity: Vector,
    params: StepParams,
    has_broad_phase: bool,
    collider_count: usize,
    ends: [usize; 4],
}

impl Sightings {
    /// Makes empty lists with the room that those of `other` have needed.
    pub fn like(other: &Self) -> Self {
        Self {
            heads: with_room_of(&other.heads),
            colliders: with_room_of(&other.colliders),
            bodies: with_room_of(&other.bodies),
            joints: with_room_of(&other.joints),
            links: with_room_of(&other.links),
        }
    }

    /// Starts to fetch the memory that the next sighting is likely to take.
    #[inline]
    pub fn prefetch(&self) {
        prefetch_next(&self.heads);
        prefetch_next(&self.colliders);
        if !self.bodies.is_empty() {
            prefetch_next(&self.bodies);
        }
    }

    pub fn clear(&mut self) {
        self.heads.clear();
        self.colliders.clear();
        self.bodies.clear();
        self.joints.clear();
        self.links.clear();
    }

    /// Makes one sighting of all that has been added to the lists since the last.
    #[inline]
    pub(in crate::backend) fn close(
        &mut self,
        (gravity, params): (Vector, StepParams),
        has_broad_phase: bool,
        collider_count: usize,
    ) {
        let ends = [self.colliders.len(), self.bodies.len(), self.joints.len(), self.links.len()];
        self.heads.push(Head { gravity, params, has_broad_phase, collider_count, ends });
    }

    pub fn get(&self, index: usize) -> Sighting {
        let Head { gravity, params, has_broad_phase, collider_count, ends } = self.heads[index];
        let starts = index.checked_sub(1).map_or([0; 4], |last| self.heads[last].ends);
        let part = |list: usize| starts[list]..ends[list];
        Sighting {
            gravity,
            params,
            has_broad_phase,
            collider_count,
            colliders: self.colliders[part(0)].to_vec(),
            bodies: self.bodies[part(1)].to_vec(),
            joints: self.joints[part(2)].to_vec(),
            links: self.links[part(3)].to_vec(),
        }
    }

    /// Returns the bytes that the lists have been given.
    pub fn heap_size(&self) -> usize {
        let Self { heads, colliders, bodies, joints, links } = self;
        heap_size(heads)
            + heap_size(colliders)
            + heap_size(bodies)
            + heap_size(joints)
            + heap_size(links)
    }

    /// Returns the bytes of the facts.
    #[inline]
    pub fn used_size(&self) -> usize {
        let Self { colliders, bodies, joints, links, .. } = self;
        size_of_val(&**colliders)
            + size_of_val(&**bodies)
            + size_of_val(&**joints)
            + size_of_val(&**links)
    }
}

pub(crate) fn heap_size<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

pub(crate) fn with_room_of<T>(list: &[T]) -> Vec<T> {
    Vec::with_capacity(list.len())
}
