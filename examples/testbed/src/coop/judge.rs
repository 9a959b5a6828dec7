//! Measuring one client from the outside: how far its player is corrected, and what it draws.

use std::collections::BTreeMap;

use sealegs::net::Client;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Locomotion, Mode};

use super::game::Cooldown;
use super::sea::{BARRELS, SHIPS, Sea};

/// A barrel is seen to move once it is drawn this far from where it was first touched, in metres.
const NOTICED: f32 = 0.01;

/// All lengths are in metres, and each but the list is the largest that was seen.
#[derive(Clone, Default)]
pub struct Judge {
    /// The seconds at which each correction came, and its length.
    pub corrections: Vec<(f32, f32)>,
    /// How far a correction made anything that is drawn jump, as seen from its ship.
    pub jerk: f32,
    /// How far another player's feet, or a barrel, were drawn from what they stood on.
    pub hover: f32,
    /// How far a player that has never walked was drawn from its first place on its deck.
    pub slide: f32,
    /// The ticks from the first touch of a barrel until it was seen to move.
    pub barrel_lag: Option<u32>,
    /// The number of ticks in which the player did what the act is about.
    pub shown: u32,
    /// The ship that the player last stood on, unless it has been ashore or in the water since.
    ship: Option<u64>,
    before: Option<(Vector, Vector)>,
    touched: Option<(u64, Vector, u32)>,
    /// The players that stood on the ground as the last tick ended.
    grounded: Vec<u64>,
    idle: BTreeMap<u64, Option<Vector>>,
}

fn base(hero: &CharacterController, center: Vector) -> Vector {
    center - hero.snapshot().up_axis * hero.snapshot().half_height
}

/// Returns where a collider is drawn, unless it is a character's.
fn drawn_pose(
    client: &Client<Cooldown>,
    sea: &Sea,
    collider: &Collider,
    alpha: f32,
) -> Option<Pose> {
    match collider.parent().filter(|&body| !sea.world.bodies[body].is_fixed()) {
        Some(body) => {
            Some(client.body_pose(sea.ids.id(body)?, alpha)? * *collider.position_wrt_parent()?)
        }
        None => Some(*collider.position()),
    }
}

impl Judge {
    /// Forgets all that has been measured.
    pub fn start_afresh(&mut self) {
        *self = Self { ship: self.ship, ..Self::default() };
    }

    pub fn largest_correction(&self) -> f32 {
        self.corrections.iter().map(|&(_, length)| length).fold(0.0, f32::max)
    }

    /// Returns the player's place in its ship's frame, as it is and as it is drawn at `alpha`.
    fn aboard(&self, client: &Client<Cooldown>, sea: &Sea, alpha: f32) -> Option<(Vector, Vector)> {
        let (hero, ship) = (&client.own.character, self.ship.unwrap_or(0));
        let drawn = client.player_pose(client.id()?, alpha)?.translation;
        let drawn_ship = client.body_pose(ship, alpha).unwrap_or_default();
        let place = sea.pose(ship).inverse_transform_point(base(hero, hero.position()));
        Some((place, drawn_ship.inverse_transform_point(drawn)))
    }

    pub fn before_update(&mut self, client: &Client<Cooldown>, sea: &Sea) {
        self.before = self.aboard(client, sea, 1.0);
    }

    /// Measures the correction that has just been made, at `seconds`.
    pub fn after_update(&mut self, client: &Client<Cooldown>, sea: &Sea, seconds: f32) {
        if let Some((old, new)) = self.before.zip(self.aboard(client, sea, 0.0)) {
            self.corrections.push((seconds, old.0.distance(new.0)));
        }
    }

    /// Measures what is drawn of a tick that has just been played.
    pub fn after_tick(&mut self, client: &Client<Cooldown>, sea: &Sea) {
        let (hero, now) = (&client.own.character, client.own.character.snapshot());
        // The rise of a step, a seat or a mantle is drawn at once, with or without a network.
        if let Some((old, new)) = self.before.zip(self.aboard(client, sea, 0.0))
            && now.step_offset == 0.0
            && now.mode != Mode::Mounted
        {
            self.jerk = self.jerk.max(old.1.distance(new.1));
        }
        if now.is_on_ground || now.locomotion == Locomotion::Swim {
            let ground = now.stand_body.and_then(|body| sea.ids.id(body));
            self.ship = ground.and_then(|id| SHIPS.contains(&id).then_some(id).or(self.ship));
        }
        for alpha in [0.25, 0.5, 0.75, 1.0] {
            self.watch_players(client, sea, alpha);
            self.watch_barrels(client, sea, alpha);
        }
        let grounded = client.players().filter(|(_, it)| it.character.snapshot().is_on_ground);
        self.grounded = grounded.map(|(id, _)| id).collect();
        let barrel = self.touched.map(|(id, ..)| id).or(sea.touched_barrel(hero));
        let drawn = |id: Option<u64>| client.body_pose(id?, 1.0);
        if let Some((id, (pose, ship))) = barrel.zip(drawn(barrel).zip(drawn(self.ship))) {
            let place = ship.inverse_transform_point(pose.translation);
            let (_, first, ticks) = self.touched.get_or_insert((id, place, 0));
            self.barrel_lag =
                self.barrel_lag.or((first.distance(place) > NOTICED).then_some(*ticks));
            *ticks += 1;
        }
    }

    fn watch_players(&mut self, client: &Client<Cooldown>, sea: &Sea, alpha: f32) {
        for (id, other) in client.players().skip(1) {
            let (now, config) = (other.character.snapshot(), other.character.config());
            let Some(drawn) = client.player_pose(id, alpha) else { continue };
            let base = base(&other.character, drawn.translation);
            let ground = now.stand_collider.map(|ground| &sea.world.colliders[ground]);
            // A player that lands in this tick is in the air for a part of it.
            if let Some(ground) =
                ground.filter(|_| now.is_on_ground && (alpha == 1.0 || self.grounded.contains(&id)))
                && let Some(pose) = drawn_pose(client, sea, ground, alpha)
            {
                let is_barrel = |body| sea.ids.id(body).is_some_and(|id| !SHIPS.contains(&id));
                let solids = sea.world.colliders.iter().map(|(_, solid)| solid);
                let solids = solids.filter(|it| {
                    it.parent() == ground.parent() || !it.parent().is_some_and(is_barrel)
                });
                let gap = solids.filter_map(|solid| {
                    Some(solid.shape().distance_to_point(
                        &drawn_pose(client, sea, solid, alpha)?,
                        base,
                        true,
                    ))
                });
                let gap = gap.fold(f32::MAX, f32::min) - config.capsule_radius - config.skin;
                self.hover = self.hover.max(gap.abs());
                let place = pose.inverse_transform_point(base);
                let first = self.idle.entry(id).or_insert(Some(place));
                *first = first.filter(|_| !now.is_moving);
                self.slide = first.map_or(0.0, |first| first.distance(place)).max(self.slide);
            }
        }
    }

    /// Measures each barrel's lowest point over its deck, which is at a height of 0 in its ship's frame.
    fn watch_barrels(&mut self, client: &Client<Cooldown>, sea: &Sea, alpha: f32) {
        for (index, (id, _)) in BARRELS.into_iter().enumerate() {
            let drawn = client.body_pose(id, alpha).zip(client.body_pose(SHIPS[index % 2], alpha));
            let Some((body, (barrel, ship))) = sea.ids.body(id).zip(drawn) else { continue };
            let shape = sea.world.colliders[sea.world.bodies[body].colliders()[0]].shape();
            self.hover = self.hover.max(shape.compute_aabb(&ship.inv_mul(&barrel)).mins.y.abs());
        }
    }
}
