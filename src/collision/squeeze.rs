//! Choosing a position among the barriers, and what gives way when there is none.

use arrayvec::ArrayVec;
use rapier3d::prelude::{ColliderHandle, Vector};

use super::scene::Scene;
use super::slide::{Barrier, MAX_BARRIERS, Path, Slide};
use super::solver::{Plane, closest};
use super::source::Kind;

/// The most that a wedge may multiply a push. Any more and a slab that is almost level would
/// shoot the character out sideways; it crushes instead.
const WEDGE_GAIN: f32 = 3.0;
/// Rounds of averaging the movers' pushes, to centre a character that they crush.
const CENTRING_ROUNDS: usize = 4;

/// The barriers, plus two sides each of the guide and the locked axis.
pub(super) type Planes = ArrayVec<Plane, { MAX_BARRIERS + 4 }>;

/// What a move prefers when a wall or a steep slope turns it aside.
#[derive(Clone, Copy)]
pub(crate) enum Guide {
    /// Nothing: the nearest free place.
    Free,
    /// To stay on the plane with this normal, so that neither a steep bank lifts a walker nor a
    /// sloping roof presses it down.
    Along(Vector),
    /// To rise no higher than it would have, so that steep slopes cannot be climbed from the air.
    NoClimbing,
}

/// A slide's aim.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub path: Path,
    /// Where the character would be without this move.
    pub start: Vector,
    /// How far from the target the answer may lie, pushes aside: the move's own length.
    pub leeway: f32,
}

/// The capsule cannot fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crush {
    pub crusher: ColliderHandle,
    pub against: ColliderHandle,
    pub depth: f32,
}

/// One step of giving way, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Concession {
    None,
    /// One-way decks let go, dynamic bodies and characters stop pushing, and this share of the
    /// skin is given up.
    Skin(f32),
    /// Dynamic bodies and characters stop blocking too.
    LooseBodies,
    /// A buried capsule leaves upwards, since its nearest side leads into something else.
    Surface,
}

const CONCESSIONS: [Concession; 8] = [
    Concession::None,
    Concession::Skin(0.0),
    Concession::Skin(0.25),
    Concession::Skin(0.5),
    Concession::Skin(0.75),
    Concession::Skin(1.0),
    Concession::LooseBodies,
    Concession::Surface,
];

impl Concession {
    fn skin_share(self) -> f32 {
        match self {
            Self::None | Self::Surface => 0.0,
            Self::Skin(share) => share,
            Self::LooseBodies => 1.0,
        }
    }
}

impl Scene<'_> {
    /// Sets the slide's position from its barriers.
    pub(super) fn resolve(&self, slide: &mut Slide, goal: &Goal) {
        let is_buried = self.barriers(slide).iter().any(|barrier| barrier.is_deep);
        // A wedge that the character is carried into may take back the whole carry.
        let carried = |barrier: &Barrier| self.source(barrier.source).start.distance(self.drift);
        let leeway = goal.leeway + self.barriers(slide).iter().map(carried).fold(0.0, f32::max);
        let goal = &Goal { leeway, ..*goal };
        for concession in CONCESSIONS {
            if concession == Concession::Surface && !is_buried {
                break;
            }
            let (mut walls, mut floors) = (Planes::new(), Planes::new());
            for barrier in self.barriers(slide) {
                if let Some(plane) = self.conceded(barrier, concession, goal.start) {
                    let is_floor = barrier.is_floor || concession == Concession::Surface;
                    let lifts = is_floor && self.capsule.is_walkable(plane.normal);
                    if lifts { &mut floors } else { &mut walls }.push(plane);
                }
            }
            if let Some(position) = self.place(walls, &floors, goal) {
                slide.position = position;
                slide.skin_given = concession.skin_share() * self.capsule.skin;
                slide.is_squeezed |= concession != Concession::None;
                slide.crush = None;
                return;
            }
        }
        self.crush(slide, goal);
    }

    /// What is left of a barrier after a concession.
    fn conceded(&self, barrier: &Barrier, concession: Concession, start: Vector) -> Option<Plane> {
        let source = self.source(barrier.source);
        let is_loose = !matches!(source.kind, Kind::Fixed | Kind::Mover);
        let is_pressed = concession > Concession::None;
        if (is_pressed && source.solid_face.is_some())
            || (is_loose && concession >= Concession::LooseBodies)
        {
            return None;
        }
        let mut plane =
            barrier.exit.filter(|_| concession == Concession::Surface).unwrap_or(barrier.plane);
        let unpushed = plane.offset.min(plane.normal.dot(start));
        if is_loose && is_pressed {
            plane.offset = unpushed;
        } else if source.kind == Kind::Light && !barrier.is_driven {
            plane.offset = unpushed.max(plane.offset - self.sinks_in_by(source));
        }
        plane.offset -= concession.skin_share() * self.capsule.skin;
        Some(plane)
    }

    /// Walls turn the move aside first. Floors then lift it straight up, so that walking onto a
    /// ramp loses no speed and landing on one does not slide.
    fn place(&self, mut walls: Planes, floors: &Planes, goal: &Goal) -> Option<Vector> {
        let (target, up) = (goal.path.to, self.capsule.up);
        let from = goal.path.from.unwrap_or(goal.start);
        let push =
            walls.iter().chain(floors).fold(0.0, |most, plane| (-plane.clearance(from)).max(most));
        let farthest = goal.leeway + WEDGE_GAIN * push + self.capsule.slop;
        let solve = |wanted: Vector, planes: &[Plane]| {
            self.solve(wanted, planes)
                .filter(|found| found.distance_squared(wanted) <= farthest * farthest)
        };

        self.lock(&mut walls, Vector::ZERO);
        let unguided = walls.len();
        walls.extend(self.guide_planes(goal.path.guide, target, goal.start));
        let turned = solve(target, &walls);
        walls.truncate(unguided);

        let position = turned.unwrap_or(target);
        let lift =
            |most: f32, floor: &Plane| most.max(-floor.clearance(position) / floor.normal.dot(up));
        let rise = floors.iter().fold(0.0, lift);
        if turned.is_some() && rise == 0.0 {
            return turned;
        }
        walls.extend(floors.iter().copied());
        solve(position + up * rise, &walls)
    }

    fn guide_planes(&self, guide: Guide, target: Vector, start: Vector) -> ArrayVec<Plane, 2> {
        let up = self.capsule.up;
        match guide {
            Guide::Free => ArrayVec::new(),
            Guide::Along(normal) => Plane::through(target, normal).both_sides().into(),
            Guide::NoClimbing => {
                let highest = target.dot(up).max(start.dot(up));
                [Plane { normal: -up, offset: -highest }].into_iter().collect()
            }
        }
    }

    /// Adds the planes that hold a point level with `point` along the locked axis.
    fn lock(&self, planes: &mut Planes, point: Vector) {
        if let Some(axis) = self.capsule.locked_axis {
            planes.extend(Plane::through(point, axis).both_sides());
        }
    }

    fn solve(&self, target: Vector, planes: &[Plane]) -> Option<Vector> {
        let rounding = 4.0 * f32::EPSILON * target.abs().element_sum();
        closest(target, planes, 0.25 * self.capsule.tolerance + rounding)
    }

    /// There is no room. The movers push as far as fixed geometry lets them, and then overlap.
    fn crush(&self, slide: &mut Slide, goal: &Goal) {
        let (mut fixed, mut movers) = (Planes::new(), Planes::new());
        let mut pressing = ArrayVec::<(Plane, ColliderHandle), MAX_BARRIERS>::new();
        for barrier in self.barriers(slide) {
            if let Some(plane) = self.conceded(barrier, Concession::LooseBodies, goal.start) {
                let source = self.source(barrier.source);
                if source.kind == Kind::Fixed { &mut fixed } else { &mut movers }.push(plane);
                pressing.push((plane, source.collider));
            }
        }
        let mut pushed = goal.path.from.unwrap_or(goal.start);
        for _ in 0..CENTRING_ROUNDS {
            let pushes =
                movers.iter().map(|plane| plane.normal * (-plane.clearance(pushed)).max(0.0));
            let count = pushes.clone().filter(|push| *push != Vector::ZERO).count();
            pushed += pushes.sum::<Vector>() / count.max(1) as f32;
        }
        self.lock(&mut fixed, Vector::ZERO);
        let unmoved = goal.path.from.unwrap_or(Vector::ZERO);
        let is_near = |found: &Vector| {
            found.distance(pushed) <= pushed.distance(unmoved) + self.capsule.reach
        };
        let position = self.solve(pushed, &fixed).filter(is_near).unwrap_or(unmoved);

        slide.position = position;
        slide.skin_given = self.capsule.skin;
        slide.is_squeezed = true;
        slide.crush = self.blame(&pressing, position);
    }

    /// The deepest plane, and the touching plane that opposes it most.
    fn blame(&self, pressing: &[(Plane, ColliderHandle)], position: Vector) -> Option<Crush> {
        let depth = |plane: &Plane| -plane.clearance(position);
        let (deepest, crusher) =
            pressing.iter().max_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)))?;
        let (opposite, against) =
            pressing.iter().filter(|(plane, _)| depth(plane) > -self.capsule.skin).min_by(
                |a, b| a.0.normal.dot(deepest.normal).total_cmp(&b.0.normal.dot(deepest.normal)),
            )?;
        let depth =
            depth(deepest) + if against == crusher { 0.0 } else { depth(opposite).max(0.0) };
        (depth > 0.0).then_some(Crush { crusher: *crusher, against: *against, depth })
    }

    /// The velocity nearest to `velocity` that does not run into what the slide touches.
    ///
    /// Velocities are relative to `frame`, and `carried` is the one that the character would have
    /// with no effort. Floors are left to the search for ground.
    pub fn clip(
        &self,
        slide: &Slide,
        velocity: Vector,
        frame: Vector,
        carried: Vector,
        guide: Guide,
    ) -> Vector {
        let (mut planes, mut fastest) = (Planes::new(), 0.0_f32);
        for barrier in self.barriers(slide).iter().filter(|barrier| !barrier.is_floor) {
            let normal = barrier.normal();
            let surface = self.velocity_of(barrier.source, barrier.point) - frame;
            fastest = fastest.max(surface.distance(carried));
            let closing = normal.dot(surface);
            let offset = match self.source(barrier.source).kind {
                Kind::Fixed | Kind::Mover => closing,
                // It is about to be kicked out of the way.
                Kind::Light if barrier.clearance(self.drift) > self.capsule.slop => continue,
                // Any speed that these give comes from an exchange of momentum.
                Kind::Heavy | Kind::Light => {
                    closing.min(normal.dot(velocity).max(normal.dot(carried)))
                }
                Kind::Character => normal.dot(carried),
            };
            planes.push(Plane { normal, offset });
        }
        if planes.is_empty() {
            return velocity;
        }
        let push = planes.iter().fold(0.0, |most, plane| (-plane.clearance(carried)).max(most));
        let farthest = velocity.distance(carried) + fastest + WEDGE_GAIN * push + self.capsule.slop;
        self.lock(&mut planes, velocity);
        let unguided = planes.len();
        planes.extend(self.guide_planes(guide, velocity, carried));
        let solve = |planes| {
            self.solve(velocity, planes).filter(|found| found.distance(velocity) <= farthest)
        };
        solve(&planes).or_else(|| solve(&planes[..unguided])).unwrap_or(carried)
    }
}
