//! Taking hold of a ladder, a ledge or a wall that the move has ended beside.

use crate::input::Locomotion;
use crate::math::{Bound, Vector, planar_direction};
use crate::motor::{
    Capsule, NearbyCollider, SurfaceContact, Surroundings, find_ledge, find_wall, has_drop_of,
};
use crate::state::{Hold, MovementMode, NearWall, State};
use crate::tick::context::{NextMode, Outcome, TickContext};
use crate::tick::modes::holding::{is_firm, is_ladder};
use crate::tick::modes::{ledge, wall_slide};

/// A jumping character cannot grab a wall that it leaves faster than this fraction of the wall
/// jump's speed. It would otherwise grab the ladder that it has just jumped off.
const MAX_LEAVING_SPEED: f32 = 0.5;

/// Changes the `outcome` to a hold if one is wanted and in reach. Returns the wall that the
/// character could jump from in the next tick, if there is one.
#[inline]
pub fn try_grab(
    tick: &TickContext,
    near: &mut Surroundings,
    state: &State,
    outcome: &mut Outcome,
) -> Option<NearWall> {
    let (climb, wall) = (&tick.config.climb, &tick.config.wall);
    let grabs = tick.intent.holds_grab && (climb.ladders || climb.ledges);
    if !(grabs || wall.slide || wall.jump)
        || !tick.intent.may_hold
        || outcome.is_crushed()
        // A climb that has just been blocked must end, and not begin again.
        || matches!(state.mode, MovementMode::Holding(Hold::LedgeClimb, _))
    {
        return None;
    }
    let (base, velocity) = (outcome.position(), state.velocity.in_world());
    let search = HoldSearch { tick, base, velocity, is_jumping: state.jump.is_active };
    let mut near_wall = None;
    let hold = match outcome.next {
        NextMode::New(MovementMode::Ground(_)) if tick.intent.climb > 0.0 => search.ladder(near),
        NextMode::New(MovementMode::Holding(Hold::WallSlide, _)) => {
            search.ladder(near).or_else(|| search.ledge(near))
        }
        NextMode::New(MovementMode::Air) => search
            .ladder(near)
            .or_else(|| search.ledge(near))
            .or_else(|| search.wall(near, &mut near_wall)),
        _ => None,
    };
    if let Some((hold, contact)) = hold {
        outcome.slide.position = base;
        outcome.next = NextMode::New(MovementMode::Holding(hold, contact));
    }
    near_wall
}

/// The search for something to hold, by a character whose move has ended at `base`.
struct HoldSearch<'a> {
    tick: &'a TickContext<'a>,
    base: Vector,
    /// The character's velocity in the world.
    velocity: Vector,
    is_jumping: bool,
}

impl HoldSearch<'_> {
    fn ladder(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        let is_wanted = self.tick.config.climb.ladders && self.tick.intent.holds_grab;
        Some((Hold::Ladder, is_wanted.then(|| self.wall_in_reach(near, is_ladder))??))
    }

    /// Finds a ledge at the height of the head, or one that the head has fallen past in this tick.
    /// A lower one is mantled.
    fn ledge(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        let is_wanted = self.tick.config.climb.ledges && self.tick.intent.holds_grab;
        let wall = is_wanted.then(|| self.wall_in_reach(near, is_firm))??;
        let fallen = -self.velocity_relative_to(near, &wall).dot(self.tick.up) * self.tick.dt;
        if fallen < 0.0 && !self.swims() {
            return None;
        }
        let shoulders = near.capsule().core.length();
        // A swimmer cannot jump for a ledge, so it reaches up with its arms.
        let arms =
            if self.swims() { near.capsule().radius + self.tick.config.climb.reach } else { 0.0 };
        let highest = shoulders + near.capsule().radius + arms + fallen.at_least(0.0);
        match find_ledge(near, &wall, self.base, shoulders, highest) {
            Some(ledge) => Some((Hold::LedgeHang, ledge)),
            None => Some((Hold::LedgeClimb, self.ledge_to_mantle(near, &wall)?)),
        }
    }

    /// Finds a ledge on `wall` that is too low to hang from, because it is lower than the
    /// character's own height above the ground.
    fn ledge_to_mantle(
        &self,
        near: &mut Surroundings,
        wall: &SurfaceContact,
    ) -> Option<SurfaceContact> {
        let Capsule { up, core, padded_radius, slop, .. } = *near.capsule();
        // A character that has just walked off a ledge must not climb back.
        let is_leaving = self.velocity_relative_to(near, wall).dot(wall.normal) > slop;
        if is_leaving && !wall_slide::steers_towards(&self.tick.intent, -wall.normal)
            || wall_slide::steers_towards(&self.tick.intent, wall.normal)
        {
            return None;
        }
        let top = find_ledge(near, wall, self.base, -padded_radius, core.length())?;
        let drop_to_hang = (self.base + core - top.point).dot(up) + padded_radius;
        let can_hang = !self.swims() && has_drop_of(near, self.base, drop_to_hang);
        (!can_hang && ledge::has_room_to_climb(near, self.base, top.point)).then_some(top)
    }

    /// Finds a wall that the character falls along and steers into. It also puts any wall that
    /// could be jumped from in `near_wall`.
    fn wall(
        &self,
        near: &mut Surroundings,
        near_wall: &mut Option<NearWall>,
    ) -> Option<(Hold, SurfaceContact)> {
        let TickContext { config, intent, up, .. } = self.tick;
        let is_wanted = (config.wall.slide || config.wall.jump) && !self.swims();
        let wall = is_wanted.then(|| find_wall(near, self.base, config.climb.reach, is_firm))??;
        let velocity = near.velocity_at(wall.collider, self.base);
        *near_wall = config.wall.jump.then_some(NearWall { normal: wall.normal, velocity });
        let clings = config.wall.slide
            && wall.position.distance(self.base) <= near.capsule().slop
            && (self.velocity - velocity).dot(*up) < 0.0
            && wall_slide::steers_towards(intent, -wall.normal);
        clings.then_some((Hold::WallSlide, wall))
    }

    /// Finds a wall within reach of the hands, which the character is not jumping away from.
    fn wall_in_reach(
        &self,
        near: &mut Surroundings,
        is_wanted: fn(&NearbyCollider) -> bool,
    ) -> Option<SurfaceContact> {
        let config = self.tick.config;
        let wall = find_wall(near, self.base, config.climb.reach, is_wanted)?;
        let away = planar_direction(wall.normal, self.tick.up)?;
        let leaving_speed = self.velocity_relative_to(near, &wall).dot(away);
        (leaving_speed <= MAX_LEAVING_SPEED * config.wall.jump_away_speed || !self.is_jumping)
            .then_some(wall)
    }

    fn swims(&self) -> bool {
        self.tick.locomotion == Locomotion::Swim
    }

    fn velocity_relative_to(&self, near: &Surroundings, wall: &SurfaceContact) -> Vector {
        self.velocity - near.velocity_at(wall.collider, self.base)
    }
}
