//! Taking hold of a ladder, a ledge or a wall that the move has ended beside.

use super::mantle::find_mantle;
use crate::input::Locomotion;
use crate::math::{Bound, Vec3A, planar_direction};
use crate::motor::{
    Capsule, Ladder, Motor, SurfaceContact, Surroundings, find_ladder, find_ledge, find_wall,
    has_drop_of,
};
use crate::snapshot::Mode;
use crate::state::{Climb, Hold, MovementMode, NearWall, State};
use crate::tick::context::{NextMode, Outcome, TickContext};
use crate::tick::modes::holding::is_firm;
use crate::tick::modes::ladder::ladder_below;
use crate::tick::modes::{ledge, wall_slide};

/// A jumping character cannot grab a wall that it leaves faster than this fraction of the wall
/// jump's speed. It would otherwise grab the ladder that it has just jumped off.
const MAX_LEAVING_SPEED: f32 = 0.5;

/// Changes the `outcome` to a hold if one is wanted and in reach, and notes the wall that the character
/// could jump from in the next tick.
#[inline]
pub fn try_grab(tick: &TickContext, motor: &mut Motor, state: &mut State, outcome: &mut Outcome) {
    let (climb, wall, intent) = (&tick.config.climb, &tick.config.wall, &tick.intent);
    let grabs = intent.holds_grab && (climb.ladders || climb.ledges || climb.mantle_height > 0.0);
    state.near_wall = None;
    state.is_descending &= state.mode.kind() == Mode::Ladder;
    let climbs_over = state.mode.edge().is_some();
    if !climbs_over {
        state.climb = Climb::default();
    }
    if !(grabs || wall.slide || wall.jump || intent.leaves_water)
        || !intent.may_hold
        || outcome.is_crushed()
        // A climb that has just been blocked must end, and not begin again.
        || climbs_over
    {
        return;
    }
    let (base, velocity) = (outcome.position(), state.velocity.in_world());
    let (facing, is_jumping) = (state.posture.facing, state.jump.is_active);
    let search = HoldSearch { tick, base, velocity, facing, is_jumping };
    let mantle = find_mantle(tick, motor, outcome).map(|(hold, top, climb)| {
        state.climb = climb;
        (hold, top)
    });
    let near = &mut motor.near;
    let hold = match outcome.next {
        _ if mantle.is_some() => mantle,
        NextMode::New(MovementMode::Ground(_)) if intent.climb > 0.0 => search.ladder_ahead(near),
        NextMode::New(MovementMode::Holding(Hold::WallSlide, _)) => {
            search.ladder(near).or_else(|| search.ledge(near))
        }
        NextMode::New(MovementMode::Air) => {
            let below = search.ladder_below(near, state.mode.is_ground());
            state.is_descending = below.is_some();
            below
                .or_else(|| search.ladder(near))
                .or_else(|| search.bank(near))
                .or_else(|| search.ledge(near))
                .or_else(|| search.wall(near, &mut state.near_wall))
        }
        _ => None,
    };
    if let Some((hold, contact)) = hold {
        outcome.slide.position = base;
        outcome.next = NextMode::New(MovementMode::Holding(hold, contact));
    }
}

/// The search for something to hold, by a character whose move has ended at `base`.
struct HoldSearch<'a> {
    tick: &'a TickContext<'a>,
    base: Vec3A,
    /// The character's velocity in the world.
    velocity: Vec3A,
    facing: Vec3A,
    is_jumping: bool,
}

impl HoldSearch<'_> {
    /// Finds a ladder whose top is at most `legs` padded radii below the base.
    fn find_ladder(&self, near: &mut Surroundings, legs: f32) -> Option<Ladder> {
        let reach = [self.tick.config.climb.reach, legs * near.capsule().padded_radius];
        let ladder =
            self.grabs_ladders().then(|| find_ladder(near, self.base, reach, self.facing))??;
        self.is_within_grasp(near, &ladder.contact).then_some(ladder)
    }

    fn ladder(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        self.find_ladder(near, 1.0).map(|ladder| (Hold::Ladder, ladder.contact))
    }

    /// Finds a ladder to climb from the ground. The character walks on through the top of one that only
    /// juts up from below.
    fn ladder_ahead(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        let Ladder { contact, top, bottom, is_solid, .. } = self.find_ladder(near, 0.0)?;
        let (Capsule { up, core, .. }, intent) = (*near.capsule(), &self.tick.intent);
        let juts = !is_solid
            && top < (self.base + core).dot(up)
            && bottom < (self.base - core).dot(up)
            && wall_slide::steers_towards(intent, -contact.normal);
        (!juts && !self.steers_away_from(&contact)).then_some((Hold::Ladder, contact))
    }

    /// Finds a ladder under the edge that the character has walked off. Unless it `was_grounded` in the
    /// last tick, that is a solid one whose top it has fallen past.
    fn ladder_below(
        &self,
        near: &mut Surroundings,
        was_grounded: bool,
    ) -> Option<(Hold, SurfaceContact)> {
        (was_grounded || !self.is_jumping).then_some(())?;
        // A character that drops into a ladder that is not solid holds it towards the roof that it has left.
        let away = self.tick.intent.planar.try_normalize()?;
        let found =
            self.grabs_ladders().then(|| ladder_below(self.tick, near, self.base, -away))??;
        let is_at_top =
            found.is_solid && found.top < (self.base + near.capsule().core).dot(self.tick.up);
        ((was_grounded || is_at_top) && self.steers_away_from(&found.contact))
            .then_some((Hold::Ladder, found.contact))
    }

    fn grabs_ladders(&self) -> bool {
        self.tick.config.climb.ladders && self.tick.intent.holds_grab
    }

    fn steers_away_from(&self, wall: &SurfaceContact) -> bool {
        planar_direction(wall.normal, self.tick.up)
            .is_some_and(|away| wall_slide::steers_towards(&self.tick.intent, away))
    }

    /// Finds a bank that a swimmer who jumps at the surface can get onto. It must be within an arm's
    /// reach over the head.
    fn bank(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        let capsule @ Capsule { girth, padded_radius, .. } = *near.capsule();
        let (reach, intent) = (self.tick.config.climb.reach, &self.tick.intent);
        let wall =
            intent.leaves_water.then(|| find_wall(near, self.base, reach + girth, is_firm))??;
        (!self.steers_away_from(&wall)).then_some(())?;
        let top = find_ledge(
            near,
            &wall,
            self.base,
            -padded_radius,
            capsule.shoulders() + 2.0 * girth + reach,
        )?;
        ledge::has_room_to_climb(near, self.base, top.point).then_some((Hold::LedgeClimb, top))
    }

    /// Finds a ledge at the height of the head, or one that the head has fallen past in this tick.
    /// A lower one is mantled.
    fn ledge(&self, near: &mut Surroundings) -> Option<(Hold, SurfaceContact)> {
        let is_wanted = self.tick.config.climb.ledges && self.tick.intent.holds_grab;
        let wall = is_wanted
            .then(|| find_wall(near, self.base, self.tick.config.climb.reach, is_firm))??;
        self.is_within_grasp(near, &wall).then_some(())?;
        let fallen = -self.velocity_relative_to(near, &wall).dot(self.tick.up) * self.tick.dt;
        if fallen < 0.0 && !self.swims() {
            return None;
        }
        let shoulders = near.capsule().shoulders();
        // A swimmer cannot jump for a ledge, so it reaches up with its arms.
        let arms =
            if self.swims() { near.capsule().girth + self.tick.config.climb.reach } else { 0.0 };
        let highest = shoulders + near.capsule().girth + arms + fallen.at_least(0.0);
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
        let reach = config.climb.reach.at_least(config.wall.jump_reach);
        let is_wanted = (config.wall.slide || config.wall.jump) && !self.swims();
        let wall = is_wanted.then(|| find_wall(near, self.base, reach, is_firm))??;
        let velocity = near.velocity_at(wall.collider, self.base);
        *near_wall = config.wall.jump.then_some(NearWall { normal: wall.normal, velocity });
        let clings = config.wall.slide
            && wall.position.distance(self.base) <= near.capsule().slop
            && (self.velocity - velocity).dot(*up) < 0.0
            && wall_slide::steers_towards(intent, -wall.normal);
        clings.then_some((Hold::WallSlide, wall))
    }

    /// Says whether a `wall` that is within reach can be grabbed, which it cannot if the character is
    /// jumping away from it.
    fn is_within_grasp(&self, near: &Surroundings, wall: &SurfaceContact) -> bool {
        let away = planar_direction(wall.normal, self.tick.up).unwrap_or_default();
        let leaving_speed = self.velocity_relative_to(near, wall).dot(away);
        leaving_speed <= MAX_LEAVING_SPEED * self.tick.config.wall.jump_away_speed
            || !self.is_jumping
    }

    fn swims(&self) -> bool {
        self.tick.locomotion == Locomotion::Swim
    }

    fn velocity_relative_to(&self, near: &Surroundings, wall: &SurfaceContact) -> Vec3A {
        self.velocity - near.velocity_at(wall.collider, self.base)
    }
}
