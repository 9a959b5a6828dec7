//! Walking one route across a level, and noting where it goes wrong.

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput, Reason, Snapshot};

use crate::navmesh::{Corridor, Portal};
use crate::run::DT;
use testbed::exit::RECORDED_SECONDS;
use testbed::judge::{Fault, Judge};
use testbed::walker::{Stumble, Walker};

/// How far a route steers into a wall that it hugs, in radians (10°).
const HUG_ANGLE: f32 = 0.1745;
/// A wall is hugged if it is within this many padded radii of the capsule's axis.
const HUG_RANGE: f32 = 1.6;
/// A waypoint is passed within this many padded radii. The navmesh's outline is no more exact.
const ARRIVAL: f32 = 0.5;
/// How far apart a route's points are along one straight leg, in padded radii.
const LOOK_AHEAD: f32 = 2.0;
/// A character that gets no nearer to its waypoint for this many seconds is stuck.
const PATIENCE: f32 = 1.0;
/// A character that is in the air for more than this many seconds has fallen off its route.
const LONGEST_FALL: f32 = 0.5;

/// How a route keeps to the walls.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The route goes through the middle of each opening.
    Middle,
    /// The route keeps to the left edge of the navmesh, and steers into any wall there.
    HugLeft,
    HugRight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    /// The route ended, because the character could get no farther.
    Stuck,
    /// The route ended in a fall.
    Fell,
    /// The character left the ground for a moment, over a drop that is too deep to step down.
    Dropped,
    /// One tick went wrong, on ground that the reference walker gets across.
    Stumbled(Stumble),
    Faulted(Fault),
}

pub struct Walked {
    pub style: Style,
    pub trail: Vec<Snapshot>,
    /// What went wrong, and where the feet were.
    pub troubles: Vec<(Trouble, Vector)>,
    pub has_arrived: bool,
    /// Why the character could get no farther, if it is stuck.
    pub reason: Option<Reason>,
    /// The character with its recording, if the route has ended in a fault.
    pub witness: Option<CharacterController>,
}

/// What every route of a visit shares.
pub struct Grounds<'a> {
    pub world: &'a mut PhysicsWorld,
    pub judge: &'a mut Judge,
    pub config: &'a CharacterConfig,
    /// The reference walker's margin.
    pub margin: f64,
}

impl Grounds<'_> {
    /// Walks `corridor` at `speed`. Returns nothing if the character finds no footing at its start.
    pub fn walk(
        &mut self,
        corridor: &Corridor,
        style: Style,
        speed: f32,
    ) -> Result<Option<Walked>> {
        let Some(mut character) = self.stand_at(corridor.start)? else { return Ok(None) };
        let trail = vec![character.snapshot()];
        let mut walked = Walked {
            style,
            trail,
            troubles: Vec::new(),
            has_arrived: false,
            reason: None,
            witness: None,
        };
        character.start_recording(RECORDED_SECONDS)?;
        for waypoint in self.waypoints(corridor, style) {
            if let Some(trouble) = self.go_to(&mut character, waypoint, speed, &mut walked)? {
                walked.troubles.push((trouble, character.snapshot().foot_position));
                walked.reason =
                    character.blockers(self.world)?.first().map(|blocker| blocker.reason);
                walked.witness = matches!(trouble, Trouble::Faulted(_)).then_some(character);
                return Ok(Some(walked));
            }
        }
        Ok(Some(Walked { has_arrived: true, ..walked }))
    }

    fn radius(&self) -> f32 {
        self.config.capsule_radius + self.config.skin
    }

    /// Puts a character on the floor nearest to `place`. A polygon is only roughly at its floor's
    /// height, so the floor is found by a ray.
    fn stand_at(&mut self, place: Vector) -> Result<Option<CharacterController>> {
        let lift = self.config.capsule_half_height + self.radius();
        let ray = Ray::new(place + Vector::Y * lift, Vector::NEG_Y);
        let floor = self.world.cast_ray(&ray, 2.0 * lift, false, QueryFilter::default());
        let Some((_, depth)) = floor else { return Ok(None) };
        let center = ray.point_at(depth) + Vector::Y * (lift + 0.5 * self.radius());
        let mut character = CharacterController::new(self.config.clone(), center)?;
        if !character.can_fit(self.world, center) {
            return Ok(None);
        }
        for _ in 0..(LONGEST_FALL / DT) as usize {
            character.step(self.world, DT)?;
        }
        Ok(character.snapshot().is_on_ground.then_some(character))
    }

    /// Lists points close together along the route, so that a character which is turned aside
    /// comes back to it.
    fn waypoints(&self, corridor: &Corridor, style: Style) -> Vec<Vector> {
        let through = |&[left, right]: &Portal| match style {
            Style::Middle => left.lerp(right, 0.5),
            Style::HugLeft => left,
            Style::HugRight => right,
        };
        let mut points = vec![corridor.start];
        for corner in corridor.portals.iter().map(through).chain([corridor.goal]) {
            let from = points[points.len() - 1];
            let count = (from.distance(corner) / (LOOK_AHEAD * self.radius())).ceil();
            points.extend((1..=count as u32).map(|i| from.lerp(corner, i as f32 / count)));
        }
        points
    }

    /// Walks until `waypoint` is reached, or until the trouble that is returned ends the route.
    fn go_to(
        &mut self,
        character: &mut CharacterController,
        waypoint: Vector,
        speed: f32,
        walked: &mut Walked,
    ) -> Result<Option<Trouble>> {
        let (mut nearest, mut waited) = (f32::INFINITY, 0.0);
        loop {
            let before = character.snapshot();
            let offset = (waypoint - before.position).with_y(0.0);
            if offset.length() <= (ARRIVAL * self.radius()).max(speed * DT) {
                return Ok(None);
            }
            let is_nearer = offset.length() < nearest - 0.1 * speed * DT;
            (nearest, waited) =
                if is_nearer { (offset.length(), 0.0) } else { (nearest, waited + DT) };
            if waited > PATIENCE {
                return Ok(Some(Trouble::Stuck));
            }
            let velocity = self.steer(&before, offset.normalize(), walked.style) * speed;
            character.set_movement(MovementInput::default().with_velocity(velocity));
            character.step(self.world, DT)?;
            let now = character.snapshot();
            walked.trail.push(now);
            if let Err(fault) = self.judge.check(self.world, &before, &now) {
                return Ok(Some(Trouble::Faulted(fault)));
            }
            let walker = Walker::new(&self.judge.terrain, self.config, self.margin);
            let judged = before.is_on_ground.then(|| walker.judge(&before, &now, velocity * DT));
            let trouble = match judged {
                Some(Err(stumble)) => Some(Trouble::Stumbled(stumble)),
                Some(Ok(())) if !now.is_on_ground => Some(Trouble::Dropped),
                _ => None,
            };
            walked.troubles.extend(trouble.map(|trouble| (trouble, before.foot_position)));
            let in_air = walked.trail.iter().rev().take_while(|then| !then.is_on_ground).count();
            if in_air as f32 * DT > LONGEST_FALL {
                return Ok(Some(Trouble::Fell));
            }
        }
    }

    /// Turns `heading` into the wall on the hugged side, if one is near.
    fn steer(&self, now: &Snapshot, heading: Vector, style: Style) -> Vector {
        let turn = match style {
            Style::Middle => return heading,
            Style::HugLeft => HUG_ANGLE,
            Style::HugRight => -HUG_ANGLE,
        };
        let ray = Ray::new(now.position, Vector::Y.cross(heading) * turn.signum());
        let wall =
            self.world.cast_ray(&ray, HUG_RANGE * self.radius(), false, QueryFilter::default());
        wall.map_or(heading, |_| Rotation::from_rotation_y(turn) * heading)
    }
}
