//! The opt-in modes that hold a wall: sliding, hanging, climbing over, and ladders. Each is carried
//! by the same anchor as standing.

use rapier3d::math::Vector;

use super::ride::Ride;
use super::state::NearWall;
use super::tick::{Hold, Outcome, Tick};
use crate::collision::{Footing, Guide, Kind, Path, Slide, Source};
use crate::input::Locomotion;
use crate::math::{across, heading};
use crate::snapshot::Mode;

/// Steering this directly into a wall (the cosine of 70°) clings to it.
const INTO: f32 = 0.34;
/// How far past a ledge's edge a climb ends, as a share of the capsule's reach.
const ONTO_LEDGE: f32 = 0.5;
/// A climb that makes less than this share of its move is blocked, and ends.
const BLOCKED: f32 = 0.1;

fn is_firm(source: &Source) -> bool {
    source.kind != Kind::Light
}

fn is_ladder(source: &Source) -> bool {
    source.surface.climbable
}

impl Tick<'_, '_> {
    /// Takes hold of a ladder, a ledge or a wall that the move ended beside.
    pub(super) fn reach_for_hold(&mut self, outcome: &mut Outcome) {
        self.state.near_wall = None;
        let (climb, wall) = (&self.config.climb, &self.config.wall);
        let grabs = self.intent.holds_grab && (climb.ladders || climb.ledges);
        let is_free =
            matches!(outcome.hold, Hold::Nothing | Hold::New(Mode::Ground | Mode::WallSlide, _));
        if !(grabs || wall.slide || wall.jump)
            || !is_free
            || self.state.setup.locomotion != Locomotion::Walk
            || outcome.slide.is_crushed()
        {
            return;
        }
        let at = outcome.position();
        let hold = match outcome.hold {
            Hold::New(Mode::Ground, _) if self.intent.climb > 0.0 => self.grab_ladder(at),
            Hold::New(Mode::Ground, _) => None,
            Hold::New(..) => self.grab_ladder(at).or_else(|| self.grab_ledge(at)),
            _ => self.grab_ladder(at).or_else(|| self.grab_ledge(at)).or_else(|| self.cling(at)),
        };
        if let Some(hold) = hold {
            (outcome.slide.position, outcome.hold) = (at, hold);
        }
    }

    /// The character's velocity relative to a wall.
    fn velocity_against(&self, wall: &Footing, at: Vector) -> Vector {
        self.state.frame_velocity + self.state.velocity - self.scene.velocity_of(wall.source, at)
    }

    /// A wall in reach of the hands, which the character is not jumping away from.
    fn wall_to_grab(&mut self, at: Vector, wanted: fn(&Source) -> bool) -> Option<Footing> {
        let wall = self.scene.find_wall(at, self.config.climb.reach, wanted)?;
        let leaving = self.velocity_against(&wall, at).dot(heading(wall.normal, self.up)?);
        (leaving <= 0.5 * self.config.wall.jump_away_speed || !self.state.jump.is_active)
            .then_some(wall)
    }

    fn grab_ladder(&mut self, at: Vector) -> Option<Hold> {
        let may = self.config.climb.ladders && self.intent.holds_grab;
        let ladder = may.then(|| self.wall_to_grab(at, is_ladder))??;
        Some(Hold::New(Mode::Ladder, ladder))
    }

    fn grab_ledge(&mut self, at: Vector) -> Option<Hold> {
        let may = self.config.climb.ledges && self.intent.holds_grab;
        let wall = may.then(|| self.wall_to_grab(at, is_firm))??;
        let fallen = -self.velocity_against(&wall, at).dot(self.up) * self.dt;
        if fallen < 0.0 {
            return None;
        }
        let shoulders = self.scene.capsule.core.length();
        let ledge = self.scene.find_ledge(
            &wall,
            at,
            shoulders,
            shoulders + self.scene.capsule.radius + fallen,
        )?;
        Some(Hold::New(Mode::LedgeHang, Footing { normal: wall.normal, ..ledge }))
    }

    /// Notes a wall to jump from, and clings to one that the character falls against.
    fn cling(&mut self, at: Vector) -> Option<Hold> {
        let config = self.config;
        let may = config.wall.slide || config.wall.jump;
        let wall = may.then(|| self.scene.find_wall(at, config.climb.reach, is_firm))??;
        let velocity = self.scene.velocity_of(wall.source, at);
        self.state.near_wall =
            config.wall.jump.then_some(NearWall { normal: wall.normal, velocity });
        let clings = config.wall.slide
            && wall.position.distance(at) <= self.scene.capsule.slop
            && self.velocity_against(&wall, at).dot(self.up) < 0.0
            && self.intent.planar.normalize_or_zero().dot(wall.normal) < -INTO;
        clings.then_some(Hold::New(Mode::WallSlide, wall))
    }

    /// Rides the held body, and moves over it at `velocity`.
    fn move_along(&mut self, ride: &Ride, velocity: Vector) -> Slide {
        let velocity = self.scene.capsule.in_plane(velocity);
        let to = ride.carry + velocity * self.dt;
        self.scene.prepare(ride.carry, to);
        let slide = self.scene.slide(Path { from: None, to, guide: Guide::Free });
        self.state.frame_velocity = ride.velocity;
        self.state.velocity =
            self.scene.clip(&slide, velocity, ride.velocity, Vector::ZERO, Guide::Free);
        slide
    }

    /// The normal of the wall held, and the way up along it.
    fn wall_axes(&self) -> (Vector, Vector) {
        let normal = self.state.support.as_ref().map_or(self.up, |wall| wall.normal);
        (normal, heading(self.up, normal).unwrap_or(self.up))
    }

    /// The ground that a move down a wall has reached.
    fn landing(&mut self, slide: &Slide) -> Option<Hold> {
        let velocity = self.state.frame_velocity + self.state.velocity;
        self.find_landing(slide, velocity).map(|ground| Hold::New(Mode::Ground, ground))
    }

    #[inline(never)]
    pub(super) fn slide_down_wall(&mut self, ride: &Ride) -> Outcome {
        let (_, upward) = self.wall_axes();
        let rise = (self.state.velocity + self.gravity * self.dt).dot(upward);
        let slide = self.move_along(ride, upward * rise.clamp(-self.config.wall.slide_speed, 0.0));
        let hold = self.landing(&slide).or_else(|| {
            let wall = self.scene.find_wall(slide.position, self.scene.capsule.skin, is_firm)?;
            Some(Hold::New(Mode::WallSlide, wall))
        });
        Outcome { slide, hold: hold.unwrap_or(Hold::Nothing) }
    }

    #[inline(never)]
    pub(super) fn hang(&mut self, ride: &Ride) -> Outcome {
        let slide = self.move_along(ride, Vector::ZERO);
        let capsule = self.scene.capsule;
        let (normal, _) = self.wall_axes();
        let is_tipped = capsule.is_walkable(normal) || capsule.is_walkable(-normal);
        let is_scraped_off = slide.position.distance(ride.carry) > capsule.skin;
        let held = if is_tipped || is_scraped_off { Hold::Nothing } else { Hold::Same };
        Outcome { hold: self.landing(&slide).unwrap_or(held), slide }
    }

    /// Straight up until the feet clear the ledge, and then forward onto it.
    #[inline(never)]
    pub(super) fn climb_over_ledge(&mut self, ride: &Ride) -> Outcome {
        let (capsule, up) = (self.scene.capsule, self.up);
        let (normal, _) = self.wall_axes();
        let ledge = self.state.support.as_ref().map_or(Vector::ZERO, |ledge| ledge.offset);
        let inward = heading(-normal, up).unwrap_or(Vector::ZERO);
        let left =
            ledge + inward * (ONTO_LEDGE * capsule.reach) + up * (capsule.reach + capsule.slop);
        let is_rising = left.dot(up) > capsule.slop;
        let leg = if is_rising { up * left.dot(up) } else { capsule.in_plane(across(left, up)) };
        let step = leg.clamp_length_max(self.config.climb.speed * self.dt);
        let slide = self.move_along(ride, step / self.dt);

        let is_blocked = (slide.position - ride.carry).dot(step) <= BLOCKED * step.length_squared();
        if !is_blocked && (is_rising || step != leg) {
            return Outcome { slide, hold: Hold::Same };
        }
        self.state.velocity = Vector::ZERO;
        let ground = self.scene.find_ground(slide.position, capsule.reach, Vector::ZERO);
        Outcome { slide, hold: ground.map_or(Hold::Nothing, |at| Hold::New(Mode::Ground, at)) }
    }

    #[inline(never)]
    pub(super) fn climb_ladder(&mut self, ride: &Ride) -> Outcome {
        let (_, upward) = self.wall_axes();
        let slide = self.move_along(ride, upward * self.intent.climb);
        let (at, reach) = (slide.position, self.scene.capsule.reach);
        let hold = self.landing(&slide).filter(|_| self.intent.climb <= 0.0).or_else(|| {
            let ladder = self.scene.find_wall(at, self.config.climb.reach, is_ladder)?;
            let top = (self.intent.climb > 0.0)
                .then(|| self.scene.find_ledge(&ladder, at, -reach, reach));
            Some(match top.flatten() {
                Some(top) => Hold::New(Mode::LedgeClimb, Footing { normal: ladder.normal, ..top }),
                None => Hold::New(Mode::Ladder, ladder),
            })
        });
        Outcome { slide, hold: hold.unwrap_or(Hold::Nothing) }
    }
}
