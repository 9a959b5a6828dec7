//! Choosing what each client is told, so that it fits in one datagram.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::body_ids::BodyIds;
use super::drives::Drives;
use crate::backend::{SharedIndex, WorldView};
use crate::error::is_valid_pose;
use crate::geometry::Bounds;
use crate::math::Vector;
use crate::wire::{self, Scaled};

/// The bytes of a message that are left for its players and bodies.
const ROOM: usize = 1100;
/// More items than fit in that room.
const MOST_ITEMS: usize = 128;
/// The most bodies that are sent because one body rests or hangs on them, and how far down a pile that goes.
const MAX_BEARERS: usize = 4;
const MAX_DEPTH: u32 = 4;

enum Content {
    Player(Box<wire::Player>),
    Body(wire::Body, Vector),
}

/// A player or a body, packed once for all the clients.
struct Item {
    id: u64,
    content: Content,
    bounds: Bounds,
    bytes: usize,
    /// The ids of the bodies without which a client cannot place it, or would let it fall.
    needs: Vec<u64>,
}

/// All that could be sent after one tick.
#[derive(Default)]
pub(super) struct Broadcast {
    items: Vec<Item>,
    /// The place of each body among the items.
    places: BTreeMap<u64, usize>,
    index: SharedIndex,
    /// The number of times that the server has sent updates.
    round: u64,
}

fn size_of(packed: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(packed, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

impl Broadcast {
    /// Packs the bodies. One whose numbers are out of range is left out.
    pub fn new(world: &WorldView, ids: &BodyIds, drives: &Drives, round: u64) -> Self {
        let mut all = Self { round, ..Self::default() };
        for (id, handle) in ids.pairs() {
            let body = world.prop(handle).filter(|it| it.is_enabled());
            let Some((body, (drive, response))) = body.zip(drives.forecast(id)) else { continue };
            let (state, axis) = (body.state(), (round % 6) as usize);
            let spring = wire::Spring::pack(axis, response.stiffness[axis], response.damping[axis]);
            let packed = wire::Body::new(id, &state, &drive, spring);
            if is_valid_pose(&state.pose) && packed.check().is_ok() {
                let bearers = world.bearers_of((handle, body)).filter_map(|other| ids.id(other));
                let needs =
                    bearers.collect::<BTreeSet<_>>().into_iter().take(MAX_BEARERS).collect();
                let content = Content::Body(packed, state.pose.translation);
                let (bounds, bytes) = (world.bounds_of(body), size_of(&packed));
                all.places.insert(id, all.items.len());
                all.items.push(Item { id, content, bounds, bytes, needs });
            }
        }
        all
    }

    /// Adds a player, and returns its place.
    pub fn add_player(&mut self, packed: wire::Player, position: Vector) -> usize {
        let needs = packed.state.iter().flat_map(wire::State::named_bodies).collect();
        let (id, bounds, bytes) = (packed.id, Bounds::around(position), size_of(&packed));
        self.items.push(Item { id, content: Content::Player(packed.into()), bounds, bytes, needs });
        self.items.len() - 1
    }

    /// Fills in the `update` for the player at the place `own`, with what is within `reach` of it.
    pub fn fill(&self, update: &mut wire::Update, own: usize, reach: f32) {
        let (position, mut near) = (Vector::from(self.items[own].bounds.mins), Vec::new());
        let boxes = self.items.iter().map(|item| item.bounds);
        self.index.for_each_within(boxes, &Bounds::around(position).loosened(reach), |place| {
            let Item { id, bounds, .. } = &self.items[place as usize];
            let nearest = position.max(bounds.mins.into()).min(bounds.maxs.into());
            // An item's turn is this good in one of every 2, 4, 8 and so on rounds.
            let turn = self.round.wrapping_add(*id).trailing_zeros();
            near.push((
                position.distance_squared(nearest).to_bits(),
                Reverse(turn),
                place as usize,
            ));
        });

        // The nearest things have half of the room, and all take turns in the rest.
        let mut chosen = vec![own];
        let bearers = self.needs_of(own).flat_map(|place| self.needs_of(place));
        let first = self.needs_of(own).chain(bearers);
        first.for_each(|place| _ = self.choose(place, &mut chosen, (ROOM, 0)));
        let nearest = first_by(&mut near, |&(distance, _, place)| (distance, place));
        nearest.iter().all(|it| self.choose(it.2, &mut chosen, (ROOM / 2, MAX_DEPTH)));
        let due = first_by(&mut near, |&(distance, turn, place)| (turn, distance, place));
        update.is_partial = !due.iter().all(|it| self.choose(it.2, &mut chosen, (ROOM, MAX_DEPTH)));
        update.center = Scaled::pack(position);
        for place in chosen {
            match &self.items[place].content {
                Content::Body(body, at) => {
                    update.bodies.push(body.measured_from(update.center, *at))
                }
                Content::Player(player) => {
                    let command = player.command.filter(|_| place != own);
                    update.players.push(wire::Player { command, ..wire::Player::clone(player) });
                }
            }
        }
    }

    fn needs_of(&self, place: usize) -> impl Iterator<Item = usize> {
        self.items[place].needs.iter().filter_map(|id| self.places.get(id).copied())
    }

    /// Chooses the item at `place` with those that it needs, down to a `depth`, if the bytes of all that is
    /// chosen then fit in the `room`. Says whether they did.
    fn choose(&self, place: usize, chosen: &mut Vec<usize>, (room, depth): (usize, u32)) -> bool {
        let before = chosen.len();
        if chosen.contains(&place) {
            return true;
        }
        chosen.push(place);
        let fits = chosen.iter().map(|&it| self.items[it].bytes).sum::<usize>() <= room
            && (depth == 0
                || self.needs_of(place).all(|it| self.choose(it, chosen, (room, depth - 1))));
        chosen.truncate(if fits { chosen.len() } else { before });
        fits
    }
}

/// Sorts as many of the `items` as could be sent to their front, and returns those.
fn first_by<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> &[T] {
    let first = match items.len() > MOST_ITEMS {
        true => items.select_nth_unstable_by_key(MOST_ITEMS, &key).0,
        false => items,
    };
    first.sort_unstable_by_key(key);
    first
}
