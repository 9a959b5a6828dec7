//! Ending a move to a target, when it has arrived or something has stopped it.

use crate::event::Event;
use crate::layered_move::LayeredMove;
use crate::locomotion::Layers;
use crate::motor::Motor;
use crate::state::MovementMode;
use crate::tick::context::{NextMode, Outcome, TickContext};
use crate::tick::overlay::Homing;
use crate::tick::report::Events;

/// A move that makes less than this fraction of a tick's way has been stopped. It would otherwise go
/// ever faster to make up the time.
const LEAST_PROGRESS: f32 = 0.5;

/// Takes the move out of `layers` and tells the game, if it ends in this tick.
#[inline(never)]
pub(super) fn end_homing(
    tick: &TickContext,
    motor: &Motor,
    layers: &mut Layers,
    outcome: &Outcome,
    events: &mut Events,
) -> Option<LayeredMove> {
    let (id, end, capsule) = (layers.homing()?.0, outcome.position(), motor.near.capsule());
    let mut event = Event::MoveBlocked { id, collider: None };
    if let Some(Homing { from, to, goal, is_last }) = tick.overlay?.homing {
        let (wanted, missed) = (to - from, goal - end);
        let is_stopped = (end - from).dot(wanted) < LEAST_PROGRESS * wanted.length_squared()
            && end.distance(to) > capsule.slop;
        let planes = motor.contacts.planes_met(&outcome.slide).iter();
        let in_the_way = planes.filter(|plane| plane.normal().dot(missed) < 0.0);
        let wall =
            in_the_way.min_by(|a, b| a.normal().dot(missed).total_cmp(&b.normal().dot(missed)));
        (is_last || (is_stopped && wall.is_some())).then_some(())?;
        // A game may give a target that is on a surface, and forget the skin.
        event = match is_last && missed.length() <= capsule.skin + capsule.slop {
            true => Event::Arrived { id },
            false => {
                let floor = match outcome.next {
                    NextMode::New(MovementMode::Ground(on))
                        if on.normal.dot(missed) < -capsule.skin =>
                    {
                        Some(on.collider)
                    }
                    _ => None,
                };
                let stopper = wall.map(|it| it.collider).or(floor);
                Event::MoveBlocked {
                    id,
                    collider: stopper.map(|it| motor.near.collider(it).handle),
                }
            }
        };
    }
    events.send(event);
    layers.remove(id)
}
