//! Finding the dynamic bodies that must move when one body does: those that are jointed to it, and
//! those that rest on it.

use nalgebra::{Matrix6, Vector6};

use super::inverse_mass::{JointLock, by_halves, wrench};
use super::plain::SolidContact;
use super::world::WorldView;
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// A constraint adds nothing to the others if it differs from them by less than this fraction.
/// With less, the rounding in three points on one line would stop a log from rolling about it.
const DEPENDENT_ROW: f64 = 0.01;
/// A body rests on another if the normal between them has a greater cosine than this with the up
/// axis, that of 60°. One that only leans on it is not lifted by it.
pub(super) const RESTING_COS: f32 = 0.5;
/// A contact with less friction than this lets its bodies slide, and holds only along its normal.
const SLIPPERY: f32 = 0.1;
/// The gap within which a contact point touches, as a fraction of Rapier's prediction distance.
/// The raised side of a box that tips would otherwise hold it too.
const TOUCHING_GAP: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) enum CouplingKind {
    None,
    Joint {
        anchor: Vec3A,
    },
    /// The second body rests on the first, on a surface with this normal.
    Resting {
        normal: Vec3A,
    },
}

/// What holds two bodies together.
#[derive(Clone, Debug)]
pub(super) struct Coupling {
    /// The directions in which the second body cannot move against the first, as orthonormal
    /// columns that are taken at the second body's centre of mass. Those past `count` are zero.
    pub locked: Matrix6<f64>,
    count: usize,
    pub kind: CouplingKind,
}

impl Coupling {
    pub fn none() -> Self {
        Self { locked: Matrix6::zeros(), count: 0, kind: CouplingKind::None }
    }

    /// Returns what holds `second` to `first`, if anything does.
    pub fn between(
        world: &WorldView,
        [first, second]: [RigidBodyHandle; 2],
        up: Vec3A,
    ) -> Option<Self> {
        let (mut coupling, center) = (Self::none(), world.body(second)?.center_of_mass());
        let unit = f64::from(world.params.length_unit);
        for joint in world.joints(first).filter(|joint| joint.other(first) == second) {
            let lock = JointLock::of(world, &joint)?;
            lock.rows(center).for_each(|row| coupling.lock(row, unit));
            coupling.kind = CouplingKind::Joint { anchor: lock.anchor };
        }
        if matches!(coupling.kind, CouplingKind::None) {
            let touching = TOUCHING_GAP * world.params.prediction_distance;
            for contact in resting_contacts(world, first, up).filter(|on| on.other == Some(second))
            {
                let axes = if contact.friction >= SLIPPERY {
                    &Vec3A::AXES[..]
                } else {
                    &[contact.normal][..]
                };
                for (point, _) in contact.points.iter().copied().filter(|&(_, gap)| gap < touching)
                {
                    axes.iter().for_each(|&axis| coupling.lock(wrench(point - center, axis), unit));
                    coupling.kind = CouplingKind::Resting { normal: contact.normal };
                }
            }
        }
        (coupling.count > 0).then_some(coupling)
    }

    /// Says whether the second body rests on the first so that it can neither slide nor roll.
    pub fn is_flat_rest(&self) -> bool {
        matches!(self.kind, CouplingKind::Resting { .. }) && self.count == 6
    }

    /// Adds a `row`, in a world that has `unit` lengths to the metre. Moments are measured in metres,
    /// so that the columns are the same in any unit.
    fn lock(&mut self, row: Vector6<f64>, unit: f64) {
        let metric = by_halves(1.0, 1.0 / (unit * unit));
        let norm = |row: &Vector6<f64>| row.dot(&row.component_mul(&metric)).sqrt();
        let new = row - self.locked * self.locked.tr_mul(&row.component_mul(&metric));
        if self.count < 6 && norm(&new) > DEPENDENT_ROW * norm(&row) {
            self.locked.set_column(self.count, &(new / norm(&new)));
            self.count += 1;
        }
    }
}

/// Lists the bodies that are jointed to `body`, and then those that rest on it. A body may be listed
/// several times.
pub(super) fn neighbours<'a>(
    world: &'a WorldView,
    body: RigidBodyHandle,
    up: Vec3A,
) -> impl Iterator<Item = RigidBodyHandle> + 'a {
    let resting = resting_contacts(world, body, up).filter_map(|contact| contact.other);
    world.joints(body).map(move |joint| joint.other(body)).chain(resting)
}

/// Lists the contacts of what rests on `body`.
fn resting_contacts<'a>(
    world: &'a WorldView,
    body: RigidBodyHandle,
    up: Vec3A,
) -> impl Iterator<Item = SolidContact> + 'a {
    world.solid_contacts(body).filter(move |contact| contact.normal.dot(up) > RESTING_COS)
}
