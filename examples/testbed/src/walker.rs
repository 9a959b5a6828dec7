//! A slow and obvious walker in double precision, which says where a character must get through.
//!
//! It goes forward a little at a time, and at each place raises or lowers the capsule until it just
//! rests on something. It knows only plain floors and plain steps, and gives up on all else. So it
//! may fail where the controller gets through, but never the other way round. Its up axis is +Y.

use std::fmt;

use sealegs::rapier3d::glamx::{DQuat, DVec3};
use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterConfig, Snapshot};

use super::judge::core_of;
use super::judge::facets::{Facet, Terrain, closest_within, crossing, is_within, normal_of};

/// The walker's pace, forwards and up or down, in padded radii.
const PACE: f64 = 1.0 / 32.0;
/// How many times the last pace up or down is halved. This many leave under a micrometre.
const BISECTIONS: usize = 14;
/// The walker keeps this many radians under the slope limit, so that it never judges a tie.
const SLOPE_MARGIN: f64 = 0.035;
/// The turns, in degrees, that the walker tries in order to get past a wall that it brushes.
const SIDESTEPS: [f64; 7] = [0.0, 5.0, -5.0, 12.0, -12.0, 25.0, -25.0];
/// The least and the most level travel in one tick, as fractions of what was asked.
const TRAVEL: [f64; 2] = [0.5, 1.1];

/// A way in which a tick on open ground went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stumble {
    /// The character made only this fraction of the move, which is under half.
    Snag(f64),
    /// The character made this multiple of the move, which is over 1.1.
    Lurch(f64),
    LeftGround,
}

impl fmt::Display for Stumble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Snag(share) => write!(f, "snagged, making {:.0}% of its move", 100.0 * share),
            Self::Lurch(share) => write!(f, "lurched, making {:.0}% of its move", 100.0 * share),
            Self::LeftGround => write!(f, "left the ground where it could have walked"),
        }
    }
}

pub struct Walker<'a> {
    terrain: &'a Terrain,
    config: &'a CharacterConfig,
    /// The radius plus the skin.
    radius: f64,
    /// The room to spare that the walker needs, and how far it keeps under the step height.
    margin: f64,
}

/// The triangles near one walk, and the capsule that makes it.
struct Walk<'a> {
    walker: &'a Walker<'a>,
    facets: Vec<Facet>,
    core: DVec3,
}

impl<'a> Walker<'a> {
    /// Makes a walker that keeps `margin` from every limit, which must cover a snapshot's rounding.
    pub fn new(terrain: &'a Terrain, config: &'a CharacterConfig, margin: f64) -> Self {
        Self { terrain, config, radius: f64::from(config.capsule_radius + config.skin), margin }
    }

    /// Judges a tick that started on the ground, and in which the level move `asked` was asked for.
    pub fn judge(&self, before: &Snapshot, now: &Snapshot, asked: Vector) -> Result<(), Stumble> {
        // A character that stands up does so before it moves.
        let (base, [lower, upper]) = (core_of(before)[0], core_of(now));
        let (core, asked) = ([base, base + upper - lower], asked.as_dvec3());
        let moved = (lower - base).with_y(0.0);
        // Positions are rounded, by much less than the margin.
        let (share, noise) = (moved.length() / asked.length(), 0.5 * self.margin / asked.length());
        let is_open = || {
            let walk = self.walk_from(core, asked.length());
            // The walker turns aside only from a wall that reaches over the highest step, and by no
            // more than it takes to clear that wall.
            let over_steps =
                core[0] + DVec3::Y * (f64::from(self.config.step_height) + self.radius);
            let clears_walls = |way: &DVec3| {
                let upper = [over_steps + *way, over_steps.max(core[1]) + *way];
                !is_within(upper, &walk.facets, self.radius + self.margin)
            };
            let ways =
                SIDESTEPS.map(|degrees| DQuat::from_rotation_y(degrees.to_radians()) * asked);
            let movement = &self.config.movement;
            let way = ways.into_iter().find(clears_walls);
            let way = way.filter(|_| movement.locked_axis.is_none()).unwrap_or(asked);
            walk.go(core[0], way, self.margin).is_some()
                && !(movement.stop_at_ledges && self.may_be_ledge(core, way))
        };
        if !now.is_on_ground {
            let walk = self.walk_from(core, moved.length());
            walk.go(core[0], moved, -self.margin).map_or(Ok(()), |_| Err(Stumble::LeftGround))
        } else if share < TRAVEL[0] - noise && is_open() {
            Err(Stumble::Snag(share))
        } else if share > TRAVEL[1] + noise && is_open() {
            Err(Stumble::Lurch(share))
        } else {
            Ok(())
        }
    }

    /// Says whether the character made under half of the level move `asked`, though nothing at all
    /// was in the way of that move. Coming down beside a slope can do that, but only for a moment.
    #[allow(dead_code, reason = "only the soak times it")]
    pub fn is_held_back(&self, before: &Snapshot, now: &Snapshot, asked: Vector) -> bool {
        let (core, moved) = (core_of(before), (now.position - before.position).with_y(0.0));
        let is_free = || {
            let walk = self.walk_from(core, f64::from(asked.length()));
            // A move down a slope follows that slope.
            let descent = (asked.dot(before.stand_normal) / before.stand_normal.y).max(0.0);
            let asked = asked - Vector::Y * descent;
            let at = |share: f64| {
                core.map(|end| end + asked.as_dvec3() * share + DVec3::Y * self.margin)
            };
            [0.25, 0.5, 1.0].iter().all(|&share| !is_within(at(share), &walk.facets, self.radius))
        };
        f64::from(moved.length()) < TRAVEL[0] * f64::from(asked.length()) - self.margin && is_free()
    }

    /// Returns the height at which the base rests after the level move from `before` to `now`, if
    /// that move is over plain ground.
    #[allow(dead_code, reason = "only the tests compare heights")]
    pub fn height_after(&self, before: &Snapshot, now: &Snapshot) -> Option<f64> {
        let (core, moved) = (core_of(before), (now.position - before.position).with_y(0.0));
        let walk = self.walk_from(core, f64::from(moved.length()));
        Some(walk.go(core[0], moved.as_dvec3(), -self.margin)?.y)
    }

    /// Says whether a walk along `way` may lead over a ledge. It does not if it goes on for the
    /// capsule's width, and then has a floor under its axis.
    fn may_be_ledge(&self, core: [DVec3; 2], way: DVec3) -> bool {
        let far = way + way.normalize() * 2.0 * self.radius;
        let walk = self.walk_from(core, far.length());
        let has_floor = |end: DVec3| {
            [0.0, 0.5].iter().all(|back| {
                let place = end - way.normalize() * (back * self.radius);
                walk.floor_under(place, 1.5 * self.radius).is_some()
            })
        };
        !walk.go(core[0], far, self.margin).is_some_and(has_floor)
    }

    fn walk_from(&self, core: [DVec3; 2], length: f64) -> Walk<'_> {
        let steps = f64::from(self.config.step_height.max(self.config.snap_distance));
        let facets = self.terrain.near(&core, self.radius + 2.0 * length + steps);
        Walk { walker: self, facets, core: core[1] - core[0] }
    }
}

impl Walk<'_> {
    /// Walks the base from `start` by the level `travel`, and returns where it ends. The capsule
    /// starts a margin thin, since it may touch a wall, and ends `growth` thicker than its skin.
    fn go(&self, start: DVec3, travel: DVec3, growth: f64) -> Option<DVec3> {
        let Walker { radius, margin, .. } = *self.walker;
        let paces = (travel.length() / (PACE * radius)).ceil().max(1.0);
        // A capsule that starts with something in its skin is first pushed out, and may lurch.
        let mut base = Some(start)
            .filter(|&at| !is_within([at, at + self.core], &self.facets, radius - margin))?;
        for pace in 1..=paces as u32 {
            let radius = radius - margin + (margin + growth) * f64::from(pace) / paces;
            base = self.rest(base + travel / paces, radius)?;
            self.is_plain_ground(base, radius).then_some(())?;
        }
        Some(base)
    }

    /// Raises or lowers the base until a capsule of this `radius` just rests on something.
    fn rest(&self, base: DVec3, radius: f64) -> Option<DVec3> {
        let at = |rise: f64| base + DVec3::Y * rise;
        let is_free = |rise| !is_within([at(rise), at(rise) + self.core], &self.facets, radius);
        let (config, pace, starts_free) = (self.walker.config, PACE * radius, is_free(0.0));
        let farthest = if starts_free { -config.snap_distance } else { config.step_height };
        let paces = (f64::from(farthest.abs()) / pace) as u32;
        let pace = pace.copysign(f64::from(farthest));
        let mut rises = (1..=paces).map(|count| f64::from(count) * pace);
        let past = rises.find(|&rise| is_free(rise) != starts_free)?;
        let (mut blocked, mut free) = (past.min(past - pace), past.max(past - pace));
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (blocked + free);
            *(if is_free(middle) { &mut free } else { &mut blocked }) = middle;
        }
        Some(at(free))
    }

    /// Says whether the capsule rests on a walkable surface, or on the nose of a plain step: one
    /// with a flat tread behind the nose, and a floor right under it.
    fn is_plain_ground(&self, base: DVec3, radius: f64) -> bool {
        let Walker { config, margin, .. } = *self.walker;
        let Some(touch) = closest_within([base, base + self.core], &self.facets, radius + margin)
        else {
            return false;
        };
        let (nose, normal) = (touch.on_other, (touch.on_segment - touch.on_other).normalize());
        if self.is_walkable(normal) {
            return true;
        }
        let inward = -normal.with_y(0.0).normalize();
        let step = f64::from(config.step_height.min(config.snap_distance)) - margin;
        let depth = f64::from(config.movement.min_tread_depth) + 4.0 * margin;
        let is_tread = |share: f64| {
            let place = nose + inward * (2.0 * margin).max(share * depth);
            self.floor_under(place + DVec3::Y * radius, radius + margin)
                .is_some_and(|floor| floor < nose.y + margin)
        };
        // A mesh has no inside, so a wall behind the nose is found only by looking for it.
        let (girth, height) = (depth / 8.0, self.core + DVec3::Y * radius);
        let is_clear = |share: f64| {
            let bottom = nose + inward * (share * depth) + DVec3::Y * (girth + 2.0 * margin);
            !is_within([bottom, bottom + height], &self.facets, girth)
        };
        let is_foot = |out: f64| {
            self.floor_under(nose - inward * out - DVec3::Y * margin, step - margin).is_some()
        };
        normal.y > 0.0
            && (0..=6)
                .map(|sixths| f64::from(sixths) / 6.0)
                .all(|share| is_tread(share) && is_clear(share))
            && is_foot(8.0 * margin)
            && is_foot(depth)
    }

    /// Returns the height of the first surface within `depth` under `point`, if it is walkable.
    fn floor_under(&self, point: DVec3, depth: f64) -> Option<f64> {
        let hits = self.facets.iter().filter_map(|facet| {
            Some((crossing(point, point - DVec3::Y * depth, facet)?.y, normal_of(facet)))
        });
        let (height, normal) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
        self.is_walkable(normal * normal.y.signum()).then_some(height)
    }

    fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y > (f64::from(self.walker.config.slope_max_angle) - SLOPE_MARGIN).cos()
    }
}
