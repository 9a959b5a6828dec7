//! Counter-mass and counter-move: what dynamic ground feels of a character that stands or walks on
//! it.
//!
//! The ground carries a point mass, the *load*, which has a velocity of its own. In each tick
//! gravity acts on the load, and one impulse then brings it to the ground's velocity plus the walk.
//! That single rule gives the weight, the landing and the backward push, and it conserves momentum.
//! A bare weight impulse would throw a light plank several times too fast.
//!
//! It makes no energy only if the ground feels the load exactly where, and as far as, it moves the
//! character. A weight that turned a ball without going down as the ball turned would drive it for
//! ever.

use nalgebra::{Matrix3, Vector3};

use super::second_bearing::SecondBearing;
use crate::backend::{ImpulseBuffers, ImpulsePoint, Weight, WorldMut, WorldView};
use crate::error::{FARTHEST, large, point};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Mat3A, Vec3A, Vector};
use crate::record::record;

/// How many times greater the limit on a change of velocity is for a jointed body than for a loose
/// one. A jointed body cannot be flung, but Rapier's contacts chatter under a much higher limit.
const JOINTED_ALLOWANCE: f32 = 2.0;
/// The most that slipping ground may rise under the load's push, as a fraction of the speed that the
/// push gives the load. At 1 the push is infinite. Near 0 the limit acts so often that it pumps a swing.
const MAX_SELF_LIFT: f32 = 0.5;
/// Laden ground only trembles while it is slower than this many ticks of a fall, and has settled once it
/// has done so for this many seconds. Anything that gains 0.2 m/s² at 60 Hz is too fast by then.
const TREMBLE: f32 = 1.5;
const SETTLING_TIME: f32 = 1.25;
/// A rebound of more than this many ticks of a fall comes from a blow, and not from the weight's ripple.
const JOLT: f32 = 6.0;
/// Jolts that are at most this many ticks apart come from one pull. A crate that is pulled hard hops on
/// its floor, and jolts only in some ticks.
const JOLT_MEMORY: u8 = 4;

record! {
    /// The point mass that a character puts on dynamic ground.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct GroundLoad {
        pub body @0: RigidBodyHandle,
        /// The load's own velocity. It trails the ground's while the load builds up, so it is kept out
        /// of jumps and out of the snapshot.
        pub velocity @1: Vec3A => point,
        /// The mass that presses along the up axis.
        pub vertical_mass @2: f32 => large,
        /// The speed that the ground is expected to gain along the up axis after this load's impulse,
        /// from what holds it up and from later riders. Without it, the last rider would outweigh the
        /// others.
        pub rebound @3: f32 => large,
        /// How far ground that is spared some of the weight has sunk since it first bore the load.
        pub sunk @4: f32 = 0.0 => large,
        /// Whether such ground has tried to lift the load, and so is spared no longer.
        pub is_lifting @5: bool = false,
        /// How long laden ground has done no more than tremble under a steady load.
        pub trembling_time @6: f32 = 0.0 => large,
        /// Where the bodies that rest on the ground have stuck.
        pub cargo_place @7: Option<Vector> = None,
        /// The level speed of spared ground in the last tick. It is unlimited until that is known.
        pub speed @8: f32 = FARTHEST => large,
        /// For how many more ticks it is remembered that such ground has risen far faster than expected.
        pub jolt_ticks @9: u8 = 0,
    }
}

impl GroundLoad {
    /// Notes whether the ground `is_jolted` in this tick, and says whether it has been shortly before.
    pub(super) fn note_jolt(&mut self, is_jolted: bool) -> bool {
        let left = if is_jolted { JOLT_MEMORY } else { self.jolt_ticks.saturating_sub(1) };
        std::mem::replace(&mut self.jolt_ticks, left) > 0
    }

    pub fn is_jolted(&self) -> bool {
        self.jolt_ticks == JOLT_MEMORY
    }
}

/// How the ground slides under a character that does not grip it fully.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slip {
    /// The fraction of a change in the ground's level velocity that the character does not follow.
    pub fraction: f32,
    /// The velocity that the character has from the ground so far.
    pub frame: Vec3A,
    /// The level vector that points down the ground's slope, and is as long as its grade.
    pub grade: Vec3A,
    /// How fast the character itself slides down that slope, times the grade.
    pub descent: f32,
}

/// What the fall-off curve spares light ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sparing {
    /// The character's whole mass.
    pub mass: f32,
    /// The hidden mass that the ground takes along when it moves sideways.
    pub planar_mass: f32,
    /// How far the ground may lift the character without feeling it, as debris that rocks does.
    pub free_lift: f32,
}

/// The request for one tick of standing on dynamic ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadImpulse {
    /// The point that carries the character, in the body's frame.
    pub local_point: Vec3A,
    pub up: Vec3A,
    /// What gravity adds to the load's velocity in this tick.
    pub gravity_step: Vec3A,
    /// How fast the character really rose in the world's last step, if this body alone bore it.
    pub measured_rise: Option<f32>,
    /// The character's velocity over the ground, less that which would close any gap to it.
    pub walk_velocity: Vec3A,
    /// The mass that resists perpendicular to the up axis.
    pub planar_mass: f32,
    pub slip: Option<Slip>,
    pub second: Option<SecondBearing>,
    pub sparing: Option<Sparing>,
    /// The most that one tick may change a loose body's velocity by.
    pub max_velocity_change: f32,
    /// Whether the load is unchanged and stands still.
    pub is_steady: bool,
    /// Whether it is not steady, or is still settling. Otherwise the ground may fall asleep.
    pub wake: bool,
}

/// The ground as the load feels it.
struct Carrier {
    /// The velocity that the load would have if it followed the ground now.
    velocity: Vec3A,
    /// Turns an impulse on the load into the one that the ground gets, with its sign changed.
    transmission: Mat3A,
    /// How much an impulse on the load takes off `velocity`.
    response: Mat3A,
}

impl LoadImpulse {
    /// Gives the ground its impulse. Ground that only now `begins_to_lift` has not borne this load before.
    pub(super) fn apply(
        &self,
        load: &mut GroundLoad,
        begins_to_lift: bool,
        world: &mut WorldMut,
        buffers: &mut ImpulseBuffers,
    ) {
        let (up, mut falling) = (self.up, load.velocity + self.gravity_step);
        let (mass, gravity_step) = (load.vertical_mass, self.gravity_step);
        let weight = Weight { mass, up, gravity_step, cargo_place: load.cargo_place };
        let read = |world: &WorldView, buffers: &mut ImpulseBuffers| {
            // Impulses on a sleeping body would pile up as velocity.
            ImpulsePoint::new(world, load.body, self.local_point, Some(&weight), buffers)
                .filter(|ground| !(self.is_steady && ground.is_sleeping))
        };
        if let Some(second) = &self.second {
            let Some(first) = read(&world.view(), buffers)
                .map(|ground| self.carrier(&ground, ground.velocity, weight.mass))
            else {
                return;
            };
            let first = ((first.velocity - falling).dot(up), up.dot(first.response * up));
            falling += up * second.take_share(world, &weight, first, falling, self.wake, buffers);
            load.rebound = 0.0;
        }
        let Some(ground) = read(&world.view(), buffers) else { return };
        load.cargo_place = ground.cargo_place.or(load.cargo_place);
        // The impulses would keep laden ground trembling on its stop for ever, and its cargo creeping.
        let is_settled = self.has_settled(&ground, load, world.view().params.dt, buffers);
        if is_settled && buffers.assembly.let_sleep(world) {
            (load.velocity, load.trembling_time) = (Vec3A::ZERO, 0.0);
            return;
        }
        let impulse =
            self.bear(&ground, load, falling, self.measured_rise.filter(|_| !begins_to_lift));
        if impulse != Vec3A::ZERO {
            ground.apply(world, impulse, self.wake && !is_settled, buffers);
        }
    }

    /// Times how long laden `ground` has only trembled on its stop, and says whether that is long enough.
    fn has_settled(
        &self,
        ground: &ImpulsePoint,
        load: &mut GroundLoad,
        dt: f32,
        ImpulseBuffers { assembly, .. }: &ImpulseBuffers,
    ) -> bool {
        let speed = TREMBLE * self.gravity_step.length();
        let time = (load.trembling_time + dt).at_most(SETTLING_TIME);
        if !(self.is_steady && ground.is_laden && assembly.is_slower_than(speed)) {
            load.trembling_time = 0.0;
        } else if time < SETTLING_TIME || assembly.is_stopped() {
            load.trembling_time = time;
        }
        load.trembling_time >= SETTLING_TIME
    }

    /// Brings a load that is `falling` to the velocity of the `ground`, and returns the impulse on that.
    fn bear(
        &self,
        ground: &ImpulsePoint,
        load: &mut GroundLoad,
        mut falling: Vec3A,
        measured_rise: Option<f32>,
    ) -> Vec3A {
        let (up, mass) = (self.up, load.vertical_mass);
        let max_change = match ground.is_jointed {
            true => self.max_velocity_change * JOINTED_ALLOWANCE,
            // Stopping a rise flings nothing, and the limit would otherwise make light ground strong.
            false => {
                self.max_velocity_change
                    + (ground.velocity + ground.driven - falling).dot(up).at_least(0.0)
            }
        };
        let mut unrealised = 0.0;
        if let Some(rise) = measured_rise {
            unrealised =
                load.rebound.at_most(load.velocity.dot(up) - rise.at_least(0.0)).at_least(0.0);
            self.learn_rebound(ground, load, rise, max_change);
        }
        // The rebound of a bare plank would throw a heavy box that has just come down on it.
        if ground.is_laden {
            let pressed = ground.inverse_mass(up) * mass * self.gravity_step.length();
            load.rebound = load.rebound.at_most(pressed);
        }
        let mut carrier = self.carrier(ground, ground.velocity, mass);
        let lag = carrier.velocity + up * load.rebound - falling;
        if self.slip.is_some() {
            let tried = carrier.transmission * self.solve(&carrier, lag, mass);
            carrier = self.carrier(ground, ground.velocity - ground.response * tried, mass);
        }
        let mut impulse = self.solve(&carrier, lag, mass);
        // Feet can only push, so ground that drops faster than gravity leaves the load falling.
        let is_dropping = impulse.dot(up) < 0.0;
        if is_dropping {
            impulse = self.solve(&carrier, lag, 0.0);
        }
        let change = (ground.recoil * carrier.transmission * impulse).length();
        // Cancelling a lift that is known to be coming flings nothing, so the limit allows for it.
        let max_change = max_change + f32::from(load.is_lifting) * load.rebound.at_least(0.0);
        if change > max_change {
            impulse *= max_change / change;
        }
        load.velocity = falling + lag - carrier.response * impulse;
        if is_dropping {
            // A plank that has hit its stop does not rebound again, and must not be left bare meanwhile.
            let is_stopped = ground.is_jointed && unrealised > JOLT * self.gravity_step.length();
            falling -= up * if is_stopped { unrealised } else { 0.0 };
            load.velocity += up * (falling - load.velocity).dot(up);
            load.rebound = 0.0;
        }
        -(carrier.transmission * impulse)
    }

    /// Corrects the rebound by the `rise` that the `ground` has really made, up to `max_change`.
    fn learn_rebound(
        &self,
        ground: &ImpulsePoint,
        load: &mut GroundLoad,
        rise: f32,
        max_change: f32,
    ) {
        let (surprise, forced) =
            (rise - load.velocity.dot(self.up), ground.driven.dot(self.up).at_least(0.0));
        // The game's own impulses may pull by any amount. Such a pull is as great as what has been learnt of
        // it, and whatever rise it still makes that no force explains.
        let pull = f32::from(load.is_lifting) * (load.rebound + (rise - forced).at_least(0.0));
        let is_jolted = load.is_lifting && surprise - forced > JOLT * self.gravity_step.length();
        // One jolt is a kick, and only a second one shows a pull.
        if load.note_jolt(is_jolted) || !is_jolted {
            load.rebound = (load.rebound + surprise).clamp(-max_change, max_change.at_least(pull));
        }
    }

    /// Describes the `ground` under a load of this `mass`. The ground will have about the velocity
    /// `coming` in the world's next step.
    fn carrier(&self, ground: &ImpulsePoint, coming: Vec3A, mass: f32) -> Carrier {
        let velocity = ground.velocity + self.walk_velocity;
        let Some(Slip { fraction, frame, grade, descent }) = self.slip else {
            return Carrier { velocity, transmission: Mat3A::IDENTITY, response: ground.response };
        };
        // Level motion that the character does not follow lifts it along the slope instead.
        let unfollowed = (Mat3A::IDENTITY - outer(self.up, self.up + grade)) * fraction;
        // The feet hold the character on a slope. The ground feels that only as far as the character
        // follows it along the slope, or it would be driven by a weight that never comes down.
        let unheld = |speed: f32| {
            if descent / speed > 0.0 { (1.0 - descent / speed).at_least(0.0) } else { 1.0 }
        };
        // The coming velocity is a poor guess for light ground. Of the two answers, the one that
        // does less work on the ground is taken.
        let speed = ground.velocity.dot(grade);
        let (now, soon) = (unheld(speed), unheld(coming.dot(grade)));
        let unheld = fraction * if speed < 0.0 { now.at_most(soon) } else { now.at_least(soon) };
        // Where the ground would slide under the load's push so as to lift it, no finite impulse may
        // exist, as in Painlevé's paradox. Close to that, the feet hold less.
        let yielding = ground.response * (self.up + grade * fraction) * mass;
        let (spare, per_unheld) = (yielding.dot(self.up) + MAX_SELF_LIFT, yielding.dot(grade));
        let is_jamming = spare + per_unheld * unheld < 0.0 && per_unheld > 0.0;
        let unheld = if is_jamming { (-spare / per_unheld).at_most(fraction) } else { unheld };
        let transmission = Mat3A::IDENTITY + outer(grade * unheld, self.up);
        Carrier {
            velocity: velocity - unfollowed * (ground.velocity - frame),
            transmission,
            response: (Mat3A::IDENTITY - unfollowed) * ground.response * transmission,
        }
    }

    /// Returns the impulse `p` on the load that removes its `lag` in velocity behind the ground.
    /// With `M` as the load's mass along each axis and `K` as the ground's response, it solves
    /// `(M K + I) p = M lag`. That form also holds when a mass is zero.
    fn solve(&self, ground: &Carrier, lag: Vec3A, vertical_mass: f32) -> Vec3A {
        let along_up = outer(self.up, self.up);
        let mass = along_up * vertical_mass + (Mat3A::IDENTITY - along_up) * self.planar_mass;
        let system = Matrix3::from((mass * ground.response + Mat3A::IDENTITY).to_cols_array_2d());
        system.lu().solve(&Vector3::from(mass * lag)).map_or(Vec3A::ZERO, Vec3A::from)
    }
}

/// Returns the matrix that takes `v` to `column × (row · v)`.
fn outer(column: Vec3A, row: Vec3A) -> Mat3A {
    Mat3A::from_cols(column * row.x, column * row.y, column * row.z)
}
