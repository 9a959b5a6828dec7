//! Passing the characters' impulses on to the `Velocity` and `Sleeping` components.
//!
//! `bevy_rapier` copies those to their bodies before its next step, which would undo the impulses.

use super::physics::prelude::{
    RapierContextEntityLink, RapierRigidBodyHandle, RapierRigidBodySet, Sleeping, Velocity,
};
use bevy::prelude::*;

use super::character::Character;

/// Each body that has either component, with its velocity and whether it slept before the impulses.
#[derive(Resource, Default)]
pub(super) struct Unpushed(Vec<(Entity, (Velocity, bool))>);

type Handle<'a> = (&'a RapierContextEntityLink, &'a RapierRigidBodyHandle);
type HasEither = Or<(With<Velocity>, With<Sleeping>)>;

fn read(sets: &Query<&RapierRigidBodySet>, (link, handle): Handle) -> Option<(Velocity, bool)> {
    let body = sets.get(link.0).ok()?.bodies.get(handle.0).filter(|body| body.is_dynamic())?;
    Some((Velocity { linear: body.linvel(), angular: body.angvel() }, body.is_sleeping()))
}

pub(super) fn note(
    (characters, sets): (Query<&Character>, Query<&RapierRigidBodySet>),
    bodies: Query<(Entity, Handle), HasEither>,
    mut unpushed: ResMut<Unpushed>,
) {
    if characters.iter().any(|character| character.kernel().has_impulses()) {
        let all = bodies.iter().filter_map(|(entity, body)| Some((entity, read(&sets, body)?)));
        unpushed.0.extend(all);
    }
}

/// Adds each change to its component, in which the game may have made one of its own since the step.
pub(super) fn pass_on(
    sets: Query<&RapierRigidBodySet>,
    mut bodies: Query<(Handle, Option<&mut Velocity>, Option<&mut Sleeping>)>,
    mut unpushed: ResMut<Unpushed>,
) {
    for (entity, (old, slept)) in unpushed.0.drain(..) {
        let Ok((body, velocity, sleeping)) = bodies.get_mut(entity) else { continue };
        let Some((new, sleeps)) = read(&sets, body) else { continue };
        if let Some(mut velocity) = velocity.filter(|_| new != old) {
            velocity.linear = new.linear + (velocity.linear - old.linear);
            velocity.angular = new.angular + (velocity.angular - old.angular);
        }
        if let Some(mut sleeping) = sleeping.filter(|_| slept && !sleeps) {
            sleeping.sleeping = false;
        }
    }
}
