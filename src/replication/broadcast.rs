//! Choosing what each client is told, so that it fits in one datagram.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::body_ids::BodyIds;
use super::drives::Drives;
use crate::backend::{SharedIndex, WorldView};
use crate::controller::CharacterController;
use crate::error::is_valid_pose;
use crate::geometry::Bounds;
use crate::math::{Bound, Vector};
use crate::wire::{self, Scaled};

/// The bytes of a message that are left for its players and bodies.
const ROOM: usize = 1100;
/// What is within this many of a character's own heights may be touched during a replay, and comes first.
const CLOSE: f32 = 2.0;
/// The most bodies that are followed down through a pile, each resting on the next.
const MAX_DEPTH: u32 = 8;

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

/// The items that have been chosen for one client.
#[derive(Default)]
struct Choice {
    items: Vec<usize>,
    known: HashSet<usize>,
    bytes: usize,
}

fn size_of(packed: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(packed, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

impl Broadcast {
    /// Packs the bodies. One whose numbers are out of range is left out.
    pub fn new(world: &WorldView, ids: &BodyIds, drives: &Drives, round: u64) -> Self {
        let mut all = Self { round, ..Self::default() };
        for (id, handle) in ids.pairs() {
            let Some(body) = world.shared_body(handle).filter(|it| it.is_enabled()) else {
                continue;
            };
            let (state, (drive, response)) = (body.state(), drives.forecast(id));
            let axis = (round % 6) as usize;
            let spring = wire::Spring::pack(axis, response.stiffness[axis], response.damping[axis]);
            let packed = wire::Body::new(id, &state, &drive, spring);
            if is_valid_pose(&state.pose) && packed.check().is_ok() {
                let needs = world.bearers_of(body).filter_map(|other| ids.id(other)).collect();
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
    pub fn fill(
        &self,
        update: &mut wire::Update,
        (own, character): (usize, &CharacterController),
        reach: f32,
    ) {
        let (position, config) = (character.position(), character.config());
        let close = CLOSE * 2.0 * (config.capsule_half_height + config.capsule_radius);
        let mut near = Vec::new();
        let boxes = self.items.iter().map(|item| item.bounds);
        self.index.for_each_within(boxes, &Bounds::around(position).loosened(reach), |place| {
            let Item { id, bounds, .. } = &self.items[place as usize];
            let distance =
                position.distance(position.max(bounds.mins.into()).min(bounds.maxs.into()));
            // Each item seems half as far in every second round, a quarter as far in every fourth, and
            // so on. If there is not room for all, the nearer ones are therefore sent more often.
            let boost = (1 << self.round.wrapping_add(*id).trailing_zeros().min(16)) as f32;
            near.push(((distance - close).at_least(0.0) / boost, distance, place as usize));
        });
        near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));

        let mut choice =
            Choice { items: vec![own], known: [own].into(), bytes: self.items[own].bytes };
        let wanted = self.needs_of(own).chain(near.into_iter().map(|(.., place)| place));
        update.is_partial = !{ wanted }.all(|place| self.choose(place, &mut choice, MAX_DEPTH));
        update.center = Scaled::pack(position);
        for place in choice.items {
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

    /// Chooses the item at `place`, after those that it needs. Says whether there was room.
    fn choose(&self, place: usize, choice: &mut Choice, depth: u32) -> bool {
        if !choice.known.insert(place) {
            return true;
        }
        let has_needs =
            depth == 0 || self.needs_of(place).all(|it| self.choose(it, choice, depth - 1));
        choice.bytes += self.items[place].bytes;
        let fits = has_needs && choice.bytes <= ROOM;
        choice.items.extend(fits.then_some(place));
        fits
    }
}
