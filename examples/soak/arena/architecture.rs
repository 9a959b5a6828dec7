//! The things that buildings are made of. Each is built along the +X of a random place, and its
//! sizes lie on both sides of what a character can manage.

use sealegs::Surface;
use sealegs::rapier3d::prelude::*;

use super::builder::{Builder, HALF};

impl Builder<'_> {
    /// Picks the place for a feature, and records the approach to it.
    fn site(&mut self) -> Pose {
        let site = self.place(0.0);
        let approach = site * Pose::translation(-0.9, 0.0, 0.0);
        if (approach.translation - self.origin).abs().max_element() < HALF - 0.5 {
            self.approaches.push(approach);
        }
        site
    }

    /// A doorway with a sill and a lintel.
    pub fn doorway(&mut self) {
        let (site, depth, half_width) =
            (self.site(), self.between(0.03, 1.0), self.between(0.3, 0.9));
        let sill = self.between(0.03, 0.35);
        let lintel = sill + self.between(1.8, 2.2);
        self.slab(site, [0.0, -0.1, -half_width], [depth, sill, half_width]);
        self.slab(site, [0.0, lintel, -half_width], [depth, 3.0, half_width]);
        self.slab(site, [0.0, 0.0, half_width], [depth, 3.0, half_width + 1.0]);
        self.slab(site, [0.0, 0.0, -half_width - 1.0], [depth, 3.0, -half_width]);
    }

    /// A straight flight, whose risers may lean. It may have a roof, and a wall beside it.
    pub fn stairs(&mut self) {
        let (site, rise, run) = (self.site(), self.between(0.1, 0.35), self.between(0.1, 0.6));
        let (count, lean) =
            (f32::from(self.rng.u8(2..8)), self.rng.choice([0.0, 0.005, -0.02, 0.05]));
        for step in (0..count as u8).map(f32::from) {
            let (front, back, top) = (step * run, count * run + 0.5, (step + 1.0) * rise);
            let nose = front + lean.unwrap_or(0.0);
            let profile = [(front, top - rise), (nose, top), (back, top), (back, top - rise)];
            self.solid(site, &extruded(&profile, 0.8));
        }
        if self.rng.bool() {
            let (low, end) = (rise + self.between(1.85, 2.3), count * run);
            let high = low + count * rise;
            self.solid(site, &extruded(&[(0.0, low), (end, high), (0.0, high + 0.1)], 0.8));
        }
        if self.rng.bool() {
            self.leaning_wall(site * Pose::translation(0.0, 0.0, 0.45));
        }
    }

    /// A wall along +X whose face starts at z = 0, made of triangles with slanting seams.
    fn leaning_wall(&mut self, pose: Pose) {
        let lean = self.rng.choice([0.0, 0.0, 0.1, -0.1, 2.0, -2.0, 8.0, -8.0]).unwrap_or(0.0_f32);
        let pose = pose * Pose::rotation(Vector::X * lean.to_radians());
        let (width, seam) = (self.between(0.4, 2.0), self.between(0.1, 1.0));
        let place = |index: u32| {
            let corner = Vector::new(
                (index / 3) as f32 * width - 1.0,
                [-0.1, seam, 4.0][index as usize % 3],
                0.0,
            );
            pose * corner - self.origin
        };
        let corners = (0..9).filter(|index| index % 3 != 2);
        let indices = corners.flat_map(|i| [[i, i + 3, i + 1], [i + 1, i + 3, i + 4]]).collect();
        self.mesh((0..12).map(place).collect(), indices);
    }

    /// A spiral stair about a post.
    pub fn spiral(&mut self) {
        let (post, rise, turn) =
            (self.between(0.05, 0.3), self.between(0.12, 0.25), self.between(0.3, 0.6));
        let axis = self.site() * Pose::translation(0.0, 0.0, -post - 0.45);
        let at =
            |angle: f32, radius: f32, y| Vector::new(angle.sin() * radius, y, angle.cos() * radius);
        let sides = (0..10).map(|side| side as f32 * std::f32::consts::TAU / 10.0);
        let corners = sides.flat_map(|angle| [at(angle, post, 0.0), at(angle, post, 4.0)]);
        self.solid(axis, &corners.collect::<Vec<_>>());
        for step in (0..self.rng.u8(4..14)).map(f32::from) {
            let plan = [(0.0, 0.0), (step * turn, 1.6), ((step + 1.1) * turn, 1.6)];
            let heights = [step * rise, (step + 1.0) * rise];
            let corners = plan.map(|(angle, radius)| heights.map(|y| at(angle, radius, y)));
            self.solid(axis, corners.as_flattened());
        }
    }

    /// A ramp that ends in a riser.
    pub fn ramp(&mut self) {
        let (site, length, half_width) =
            (self.site(), self.between(0.5, 3.0), self.between(0.2, 1.0));
        let height = length * self.between(0.1, 1.1);
        self.solid(site, &extruded(&[(0.0, 0.0), (length, height), (length, 0.0)], half_width));
        let top = height + self.between(0.0, 0.35);
        self.slab(site, [length, 0.0, -half_width], [length + 1.0, top, half_width]);
    }

    /// A bank near the slope limit, cut into strips.
    pub fn bank(&mut self) {
        let (site, slope, strip) = (self.site(), self.between(0.7, 1.0), self.between(0.2, 0.8));
        let place = |index: u32| {
            let (along, z) =
                ((index / 2) as f32 * strip, if index.is_multiple_of(2) { -1.5 } else { 1.5 });
            site * Vector::new(along * slope.cos(), along * slope.sin(), z) - self.origin
        };
        let indices =
            (0..6).map(|strip| 2 * strip).flat_map(|i| [[i, i + 1, i + 2], [i + 1, i + 3, i + 2]]);
        self.mesh((0..14).map(place).collect(), indices.collect());
    }

    /// A block to hang from or to climb as a ladder, perhaps under a slab that leaves little room.
    pub fn ledge(&mut self) {
        let (site, height) = (self.site(), self.between(0.5, 3.2));
        let block = self.slab(site, [0.0, 0.0, -1.0], [1.5, height, 1.0]);
        if self.rng.bool() {
            self.surfaces.insert(block, Surface::default().with_climbable(true));
        }
        if self.rng.bool() {
            let over = Vector::Y * (height + self.between(1.2, 2.4));
            let tilted = site * Pose::new(over, Vector::Z * self.between(-0.6, 0.2));
            self.slab(tilted, [-1.0, 0.0, -1.0], [1.0, 0.1, 1.0]);
        }
    }

    pub fn one_way_deck(&mut self) {
        let (site, height) = (self.site(), self.between(0.2, 2.0));
        let deck = self.slab(site, [0.0, height - 0.05, -1.0], [2.0, height, 1.0]);
        self.surfaces.insert(deck, Surface::default().with_one_way(Vector::Y));
    }
}

/// Returns the corners of a prism with this `profile` in X and Y.
fn extruded(profile: &[(f32, f32)], half_width: f32) -> Vec<Vector> {
    let both_ends = |&(x, y): &(f32, f32)| [-half_width, half_width].map(|z| Vector::new(x, y, z));
    profile.iter().flat_map(both_ends).collect()
}
