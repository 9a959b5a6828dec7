//! Feeling for treads and floors with a thin probe, where the capsule is too blunt to tell.

use rapier3d::prelude::{Aabb, Vector};

use super::ground::{Below, Footing};
use super::piece::Probe;
use super::scene::Scene;

/// How far in from an edge to feel for its tread, as shares of the widest steep slope that is one
/// step high. So bevels, rounded noses and short banks are all steps.
const TREAD_OFFSETS: [f32; 4] = [0.02, 0.2, 0.5, 1.0];

impl Scene<'_> {
    /// Walkable ground a little way `inward` of `point`, from `above` it to `below` it.
    pub(super) fn find_tread(
        &mut self,
        point: Vector,
        inward: Vector,
        above: f32,
        below: f32,
    ) -> Option<Footing> {
        let capsule = self.capsule;
        let over = point + capsule.up * (above + self.feeler_margin());
        for share in TREAD_OFFSETS {
            let offset = inward * (share * capsule.step_run.max(capsule.reach));
            // A floor behind a taller wall is not this edge's tread.
            if !self.is_open(over - inward * capsule.skin, over + offset) {
                return None;
            }
            if let Some(tread) = self.feel_for_floor(point + offset, above, below) {
                return Some(tread);
            }
        }
        None
    }

    /// Lowers the feeler from `above` the point to `below` it.
    pub(super) fn feel_for_floor(
        &mut self,
        point: Vector,
        above: f32,
        below: f32,
    ) -> Option<Footing> {
        let (up, margin) = (self.capsule.up, self.feeler_margin());
        let (from, depth) = (point + up * (above + margin), above + below + margin);
        let feeler = self.feeler_along(from, from - up * depth);
        let Below { floor, steep } = self.lower(from, depth, feeler);
        let floor = floor.filter(|floor| steep.is_none() && floor.depth > 0.0)?;
        let footing = self.footing_on_floor(from, &floor);
        // A top that is buried in another collider is no floor.
        let air = footing.point + up * margin;
        self.is_open(air, air).then_some(footing)
    }

    fn is_open(&mut self, from: Vector, to: Vector) -> bool {
        let feeler = Probe { reach: self.capsule.tolerance, ..self.feeler_along(from, to) };
        self.scratch.pieces.iter_mut().all(|piece| piece.cast(from, to, feeler).is_none())
    }

    fn feeler_margin(&self) -> f32 {
        2.0 * self.capsule.slop
    }

    /// The thin probe, with the pieces along its way gathered.
    fn feeler_along(&mut self, from: Vector, to: Vector) -> Probe {
        let margin = self.feeler_margin();
        self.cover(Aabb::new(from.min(to) - margin, from.max(to) + margin));
        Probe { core: Vector::ZERO, reach: self.capsule.slop, tolerance: self.capsule.tolerance }
    }
}
