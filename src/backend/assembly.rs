//! Spreading an impulse on light ground over the bodies that are coupled to it.
//!
//! A character's weight, given to a 2 kg plank alone, is a kick of several metres a second, and
//! Rapier's solver does not pass all of that on to the other planks or to a counterweight within one
//! step. So the coupled bodies are put in a tree, whose response is solved exactly from its leaves to
//! its root, as in Featherstone's articulated-body algorithm. Each body then gets its own share.

use arrayvec::ArrayVec;
use nalgebra::{Matrix3, Matrix6, Vector3, Vector6};

use super::assembly_mass::has_impulse_joint;
use super::body_dynamics::BodyDynamics;
use super::cargo::follow_cargo;
use super::couplings::{Coupling, CouplingKind, neighbours};
use super::inverse_mass::{join, split, wrench};
use super::sleep::let_sleep;
use super::stops::{Stop, has_left_stops, stops};
use super::world::{WorldMut, WorldView};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A, Vector, origin_of, reject};

/// The most bodies in the tree, which bounds its cost. Rapier alone solves the couplings to any
/// others, and those that close a loop.
const MAX_LINKS: usize = 64;
/// The impulse is gentle enough for Rapier on a body of this many times the load's mass. A lighter
/// see-saw would tremble on its stop, and shake its cargo along.
const STEADY_MASS: f32 = 2.0;
/// How much a coupling gives, as a fraction of the load's inverse mass. With none, a bridge that is
/// dead straight would need an infinite tension.
const COMPLIANCE: f64 = 1.0e-4;
/// The inertia that tension adds to a body, as a multiple of its geometric stiffness times the square
/// of the time step. At 1 the planks of a taut bridge are only just stable, and flap. With much more,
/// the bridge would be slow to take its shape.
const TENSION_DAMPING: f32 = 8.0;
/// The most slip that is taken from a resting body in one tick, as a multiple of the speed that it
/// is lifted by. With less it rocks, and with more a body that slides across would stop dead.
const MAX_GRIP: f64 = 2.0;
/// The most stops that hold at once. Three bear a board on a floor, and each costs two more solves.
const MAX_STOPS: usize = 3;
/// A stop is passed once a body would overshoot it by this fraction of gravity's gain in a tick. With
/// less, rounding would hold both corners of one edge, and set them against each other.
const PASSED_STOP: f64 = 0.05;

/// A steady weight on the root of the tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    pub mass: f32,
    pub up: Vec3A,
    /// What gravity adds to its velocity in one tick.
    pub gravity_step: Vec3A,
    /// Where the bodies that it holds up have stuck, as [`follow_cargo`] gave it.
    pub cargo_place: Option<Vector>,
}

/// One body of the tree.
#[derive(Clone, Debug)]
struct Link {
    body: BodyDynamics,
    parent: usize,
    coupling: Coupling,
    /// The coupling's locked directions, taken at the parent's centre of mass.
    locked_in_parent: Matrix6<f64>,
    /// The change that the coupling makes in the two bodies' relative velocity along them.
    correction: Vector6<f64>,
    /// The inertia that tension adds, which also damps the body's turning.
    added_inertia: f64,
    /// The inverse mass of the body together with all its descendants.
    response: Matrix6<f64>,
    /// The change in the body's velocity that the added inertia makes with no impulse.
    bias: Vector6<f64>,
    /// The mass of the same bodies along the locked directions.
    coupled_mass: Matrix6<f64>,
    /// The impulse that the body gets from its parent, and the change in its velocity.
    received: Vector6<f64>,
    change: Vector6<f64>,
}

impl Link {
    fn new(body: BodyDynamics, parent: usize, coupling: Coupling, from_parent: Vec3A) -> Self {
        let mut shift = Matrix6::identity();
        let cross: Matrix3<f64> = Vector3::from(from_parent).cast().cross_matrix();
        shift.fixed_view_mut::<3, 3>(3, 0).copy_from(&cross);
        let ([correction, bias, received, change], zero) =
            ([Vector6::zeros(); 4], Matrix6::zeros());
        Self {
            body,
            parent,
            locked_in_parent: shift * coupling.locked,
            coupling,
            correction,
            added_inertia: 0.0,
            response: zero,
            bias,
            coupled_mass: zero,
            received,
            change,
        }
    }

    /// Sets the response and the bias to those of the body alone, on which gravity adds `fall`.
    fn reset(&mut self, fall: Vec3A, common_twist: &Vector6<f64>) {
        self.response = self.body.inverse_mass;
        self.bias = self.response * wrench(Vec3A::ZERO, fall * self.body.mass);
        for axis in 3..if self.added_inertia > 0.0 { 6 } else { 3 } {
            self.hold(
                &Vector6::ith(axis, 1.0),
                (common_twist - self.body.twist)[axis],
                1.0 / self.added_inertia,
            );
        }
    }

    /// Makes the change in the velocity along `row` equal `change`, less `compliance` times the
    /// impulse that this takes.
    fn hold(&mut self, row: &Vector6<f64>, change: f64, compliance: f64) {
        let moved = self.response * row;
        let gain = moved / (compliance + row.dot(&moved));
        self.bias += gain * (change - row.dot(&self.bias));
        self.response -= gain * moved.transpose();
    }
}

/// The tree, with each parent before its children. It is kept only so that its memory is reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assembly {
    links: Vec<Link>,
    /// The mean velocity of the links under tension. Only their turning against it is damped, so that
    /// a rope swings freely.
    common_twist: Vector6<f64>,
    /// The stops that hold, each with its link's index and the change in velocity along it.
    held: ArrayVec<(usize, Vector6<f64>, f64), MAX_STOPS>,
}

/// How the whole tree answers at its root.
pub(super) struct Answer {
    pub response: Matrix6<f64>,
    pub bias: Vector6<f64>,
    pub cargo_place: Option<Vector>,
}

impl Assembly {
    /// Builds the tree from `root`, on which `weight` gives the impulse `wrench` in each tick. It gives
    /// no answer if Rapier can be left to bear the weight.
    pub(super) fn build(
        &mut self,
        world: &WorldView,
        root: &BodyDynamics,
        weight: &Weight,
        wrench: &Vector6<f64>,
    ) -> Option<Answer> {
        (root.mass < STEADY_MASS * weight.mass).then_some(())?;
        // A stop usually takes the weight in Rapier's step, where it is summed with that of other riders. A
        // hinged plank that has just left the range of its stop would be driven through it instead.
        let is_unheld = || has_impulse_joint(world, root.handle) && has_left_stops(world, root);
        let mut others = neighbours(world, root.handle, weight.up);
        (others.any(|other| is_plain(world, other)) || is_unheld()).then_some(())?;
        self.gather(world, root, weight);
        self.solve(world, weight, wrench, false)?;
        let (cargo_place, way_back) = follow_cargo(
            self.cargo(world),
            weight.cargo_place,
            weight.gravity_step,
            world.params.dt,
        );
        self.adapt_to_forces(world, weight, way_back)?;
        while !self.held.is_full() && self.add_stop(world, weight, wrench).is_some() {}
        self.solve(world, weight, wrench, false)?;
        Some(Answer { response: self.links[0].response, bias: self.links[0].bias, cargo_place })
    }

    /// Says whether any body of the tree only rests on another.
    pub fn has_resting_body(&self) -> bool {
        self.links.iter().any(|link| matches!(link.coupling.kind, CouplingKind::Resting { .. }))
    }

    /// Says whether the middle of every body is slower than `speed`.
    pub fn is_slower_than(&self, speed: f32) -> bool {
        self.links.iter().all(|link| split(&link.body.twist).0.length() < speed)
    }

    /// Says whether a stop holds the bodies.
    pub fn is_stopped(&self) -> bool {
        !self.held.is_empty()
    }

    /// Lets the bodies fall asleep as soon as they can, and says whether they are asleep already.
    pub fn let_sleep(&self, world: &mut WorldMut) -> bool {
        let_sleep(world, self.links.iter().map(|link| link.body.handle))
    }

    /// Gives each body its share of an impulse `wrench` on the root.
    pub fn apply(&mut self, world: &mut WorldMut, wrench: &Vector6<f64>, buffer: &mut Vec<f32>) {
        self.distribute(wrench);
        self.links.iter().for_each(|link| link.body.change_twist(world, &link.change, buffer));
    }

    /// Finds each link's change of velocity under `wrench`, and perhaps under its own weight too.
    fn solve(
        &mut self,
        world: &WorldView,
        weight: &Weight,
        wrench: &Vector6<f64>,
        with_gravity: bool,
    ) -> Option<()> {
        let compliance = COMPLIANCE / f64::from(weight.mass);
        for link in &mut self.links {
            let scale = world
                .body(link.body.handle)
                .filter(|_| with_gravity)
                .map_or(0.0, |body| body.gravity_scale());
            link.reset(world.gravity * (scale * world.params.dt), &self.common_twist);
        }
        for (index, row, change) in &self.held {
            self.links[*index].hold(row, *change, compliance);
        }
        self.condense(compliance)?;
        self.distribute(wrench);
        Some(())
    }

    /// Holds the stop that the bodies would pass farthest in the coming step, if they would pass any.
    /// The impulse then neither drives a body into that stop nor lifts it off. Either would throw
    /// the bodies that the stop does not touch.
    fn add_stop(
        &mut self,
        world: &WorldView,
        weight: &Weight,
        wrench: &Vector6<f64>,
    ) -> Option<()> {
        self.links.iter().find_map(|link| stops(world, &link.body).next())?;
        self.solve(world, weight, wrench, true)?;
        let is_new =
            |index, stop: &Stop| self.held.iter().all(|held| (held.0, held.1) != (index, stop.row));
        let passed = self.links.iter().enumerate().flat_map(|(index, link)| {
            let stops = stops(world, &link.body).filter(move |stop| is_new(index, stop));
            stops.map(move |stop| (stop.least_change - stop.row.dot(&link.change), index, stop))
        });
        let least = PASSED_STOP * f64::from(weight.gravity_step.length());
        let (_, index, stop) =
            passed.filter(|at| at.0 > least).max_by(|a, b| a.0.total_cmp(&b.0))?;
        self.solve(world, weight, wrench, false)?;
        let change =
            stop.row.dot(&self.links[index].change).at_most(0.0).at_least(stop.least_change);
        self.held.try_push((index, stop.row, change)).ok()
    }

    /// Finds the links. The search stops at a body that is heavy enough to be left to Rapier.
    fn gather(&mut self, world: &WorldView, root: &BodyDynamics, weight: &Weight) {
        let links = &mut self.links;
        links.clear();
        self.held.clear();
        links.push(Link::new(root.clone(), 0, Coupling::none(), Vec3A::ZERO));
        let mut parent = 0;
        while let Some(&Link { body: BodyDynamics { handle, center_of_mass, mass, .. }, .. }) =
            links.get(parent)
        {
            let is_light = mass < STEADY_MASS * weight.mass;
            for other in neighbours(world, handle, weight.up).filter(|_| is_light) {
                if links.len() < MAX_LINKS
                    && is_plain(world, other)
                    && links.iter().all(|link| link.body.handle != other)
                    && let Some(coupling) = Coupling::between(world, [handle, other], weight.up)
                    && let Some(body) = BodyDynamics::read(world, other, &mut Vec::new())
                {
                    let from_parent = body.center_of_mass - center_of_mass;
                    links.push(Link::new(body, parent, coupling, from_parent));
                }
            }
            parent += 1;
        }
    }

    /// Folds each link's response into its parent's.
    fn condense(&mut self, compliance: f64) -> Option<()> {
        for index in (1..self.links.len()).rev() {
            let parent = self.links[index].parent;
            let [link, parent] = self.links.get_disjoint_mut([index, parent]).ok()?;
            let (own, theirs) = (&link.coupling.locked, &link.locked_in_parent);
            let yielding = own.tr_mul(&(link.response * own)) + Matrix6::identity() * compliance;
            link.coupled_mass = yielding.cholesky()?.inverse();
            let moved = parent.response * theirs;
            let gain = moved * (yielding + theirs.tr_mul(&moved)).cholesky()?.inverse();
            parent.bias +=
                gain * (own.tr_mul(&link.bias) - link.correction - theirs.tr_mul(&parent.bias));
            parent.response -= gain * moved.transpose();
        }
        Some(())
    }

    /// Passes an impulse `wrench` on the root down the tree.
    fn distribute(&mut self, wrench: &Vector6<f64>) {
        for index in 0..self.links.len() {
            let (before, [link, ..]) = self.links.split_at_mut(index) else { return };
            link.received = *wrench;
            if let Some(parent) = before.get(link.parent) {
                let (own, theirs) = (&link.coupling.locked, &link.locked_in_parent);
                let impulse = link.coupled_mass
                    * (theirs.tr_mul(&parent.change) + link.correction - own.tr_mul(&link.bias));
                link.received = own * impulse;
            }
            link.change = link.response * link.received + link.bias;
        }
    }

    /// Fits each coupling to the force that the weight puts on it. Rapier's step never feels that
    /// force, so whatever depends on it has to be done here. Cargo is given the velocity `way_back`.
    fn adapt_to_forces(
        &mut self,
        world: &WorldView,
        weight: &Weight,
        way_back: Vec3A,
    ) -> Option<()> {
        let (up, fall, dt) = (weight.up, weight.gravity_step.length(), world.params.dt);
        let substeps = world.body(self.links[0].body.handle)?.substeps(&world.params);
        // A falling body has this fraction of a step's gain in speed on average over the substeps. A
        // resting one is started up its slope by that much, or it would creep down.
        let mean_fall = 0.5 + 0.5 / substeps as f32;
        for index in 1..self.links.len() {
            let parent = &self.links[self.links[index].parent].body;
            let (parent_twist, axes) = (parent.twist, world.body(parent.handle)?.pose().rotation);
            let link = &mut self.links[index];
            let (locked, (impulse, _)) = (&link.coupling.locked, split(&link.received));
            let slip =
                link.locked_in_parent.tr_mul(&parent_twist) - locked.tr_mul(&link.body.twist);
            let lift = impulse.dot(up) / link.body.mass;
            let parting = -split(&(locked * slip)).0;
            match link.coupling.kind {
                // A joint that was left to stretch would be pulled shut by Rapier, and would lift
                // the load for nothing.
                CouplingKind::Joint { anchor } => {
                    link.correction = slip;
                    for end in [index, link.parent] {
                        let end = &mut self.links[end];
                        let stiffness = impulse.length() * anchor.distance(end.body.center_of_mass);
                        end.added_inertia += f64::from(TENSION_DAMPING * dt * stiffness);
                    }
                }
                // A body that the weight holds up falls freely in Rapier's step, with no friction.
                // One that has already been thrown off is not thrown again.
                CouplingKind::Resting { normal } if lift > 0.0 && parting.dot(normal) < fall => {
                    let back = axes * way_back * f32::from(link.coupling.is_flat_rest());
                    let uphill = join(reject(up * (mean_fall * lift) + back, normal), Vec3A::ZERO);
                    link.correction =
                        (slip + locked.tr_mul(&uphill)).cap_magnitude(MAX_GRIP * f64::from(lift));
                }
                _ => (link.coupling, link.locked_in_parent) = (Coupling::none(), Matrix6::zeros()),
            }
        }
        let inertia: f64 = self.links.iter().map(|link| link.added_inertia).sum();
        let momentum: Vector6<f64> =
            self.links.iter().map(|link| link.body.twist * link.added_inertia).sum();
        self.common_twist = momentum / inertia.at_least(f64::MIN_POSITIVE);
        Some(())
    }

    /// Lists the mass of each body that rests flat on another, and its place in that one's frame.
    fn cargo(&self, world: &WorldView) -> impl Iterator<Item = (f32, Vec3A)> {
        let flat = self.links.iter().filter(|link| link.coupling.is_flat_rest());
        flat.filter_map(|Link { body, parent, .. }| {
            let frame = world.body(self.links[*parent].body.handle)?.pose();
            Some((body.mass, frame.rotation.inverse() * (body.center_of_mass - origin_of(&frame))))
        })
    }
}

/// Says whether a body is dynamic and rigid, and no link of a multibody.
fn is_plain(world: &WorldView, handle: RigidBodyHandle) -> bool {
    world.body(handle).is_some_and(|body| body.is_dynamic() && !body.is_soft_frame())
        && !world.is_link(handle)
}
