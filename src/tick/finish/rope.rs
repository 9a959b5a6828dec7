//! The end of a move that a rope has cut short.

use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::reaction::{ContactImpulse, Push, Requests};
use crate::state::State;
use crate::tick::context::TickContext;
use crate::tick::tether::Tether;

/// Takes from the velocity what each taut rope has stopped, and requests the pull on a dynamic body.
/// The character has `moved` beyond the carry.
pub fn pull_ropes(tick: &TickContext, state: &mut State, moved: Vec3A, requests: &mut Requests) {
    let tethers = tick.overlay.iter().flat_map(|overlay| &overlay.tethers);
    let is_in_air = state.mode.is_air();
    for tether in tethers.filter(|tether| tether.pulled.get() != Vec3A::ZERO) {
        let (outward, velocity) =
            ((moved - tether.center).normalize_or_zero(), &mut state.velocity);
        let way = if is_in_air { Some(outward) } else { planar_direction(outward, tick.up) };
        if is_in_air {
            velocity.own += reject(tether.pulled.get(), outward) / tick.dt;
            if !tether.is_dynamic {
                velocity.own -= outward * (velocity.in_world() - tether.velocity).dot(outward);
            }
        } else if let Some(level) = way {
            let parting = (velocity.in_world() - tether.velocity).dot(level).at_least(0.0);
            let effort =
                if tether.is_dynamic { velocity.own.dot(level).at_least(0.0) } else { parting };
            velocity.own -= level * parting.at_most(effort);
        }
        // A layered move renews its speed in every tick, so it must pull only by its effort.
        if let Some(way) = way {
            let parting = (velocity.in_world() - tether.velocity).dot(way);
            velocity.added -= way * parting.at_most(velocity.added.dot(way)).at_least(0.0);
        }
        if tether.is_dynamic && tick.config.push.enabled {
            requests.add_contact(pull(tick, state, tether, outward, way));
        }
    }
}

/// Returns the request that pulls the other end of `tether` along the direction `outward`. The
/// character's own effort goes along `way`.
fn pull(
    tick: &TickContext,
    state: &State,
    tether: &Tether,
    outward: Vec3A,
    way: Option<Vec3A>,
) -> ContactImpulse {
    let (config, wish, is_in_air) = (tick.config, tick.intent.planar, state.mode.is_air());
    let wish = tick.overlay.map_or(wish, |overlay| overlay.velocity_with(wish));
    let can_strain = !is_in_air || tick.overlay.is_some_and(|overlay| overlay.has_layers);
    ContactImpulse {
        body: tether.rope.other,
        local_point: tether.rope.other_end,
        normal: -outward,
        velocity: state.velocity.in_world(),
        mass: config.mass,
        compliance: if tether.drags { 1.0 } else { 0.0 },
        restitution: 0.0,
        depenetration_speed: 0.0,
        misplacement: Vec3A::ZERO,
        push: way.filter(|way| can_strain && wish.dot(*way) > 0.0).map(|direction| Push {
            direction,
            speed: (state.velocity.frame + wish).dot(direction),
            max_impulse: config.push.max_force * tick.dt,
        }),
    }
}
