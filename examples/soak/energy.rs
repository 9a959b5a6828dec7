//! An episode of an idle character on loose bodies and joints, in which energy must never grow.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, CurveData, StepOrder};

use crate::cast::random_pace;
use crate::contraptions::{self, Contraption};
use crate::episode::Failure;
use crate::tally::Tally;
use crate::watch::Watch;

/// The ticks that one contraption is stood on.
const TRIAL_TICKS: u64 = 500;
/// The time over which the energy's peak is taken, in seconds. Energy passes for a moment into a
/// landing's impulse, and into the give of Rapier's contacts and joints, where it is not counted.
const WINDOW: f32 = 1.0;
/// Energy counts as made once it has lasted for this many ticks. When light ground is struck, the
/// snapshot has the ground's velocity a tick or two before the ground has felt the character's mass.
const LASTING_TICKS: usize = 3;
/// By how much the energy may exceed an earlier peak, as the height in metres by which it would lift
/// the character. It is a tenth of the energy that the character has when it stands on the floor.
const ALLOWED_LIFT: f64 = 0.09;

/// Plays `ticks` ticks, on one contraption after another.
pub fn run(
    rng: &mut Rng,
    ticks: u64,
    watch: &mut Watch,
    tally: &mut Tally,
) -> Result<Option<Failure>> {
    for first in (0..ticks).step_by(TRIAL_TICKS as usize) {
        let mut trial = Trial::new(rng)?;
        watch.begin(&mut trial.character)?;
        for tick in first + 1..=ticks.min(first + TRIAL_TICKS) {
            let (lift, now) = (trial.tick()?, trial.character.snapshot());
            if watch.traces {
                let (mode, feet, velocity) = (now.mode, now.foot_position, now.linear_velocity);
                println!(
                    "{tick} {mode:?} at {feet} moving {velocity} on {:?}, {lift:.4} m gained",
                    now.stand_body
                );
            }
            (tally.idle_ticks, tally.highest_lift) =
                (tally.idle_ticks + 1, tally.highest_lift.max(lift));
            if !now.linear_velocity.is_finite() || lift > ALLOWED_LIFT {
                let name = trial.scene.name;
                let what = format!("energy for a lift of {lift:.3} m is made on a {name}");
                watch.witnesses.clear();
                watch.end(trial.character);
                return Ok(Some(Failure { tick, what }));
            }
        }
        watch.end(trial.character);
    }
    Ok(None)
}

/// Returns the kinetic and potential energy of the dynamic bodies.
fn energy_of_bodies(world: &PhysicsWorld) -> f64 {
    let dynamic = world.bodies.iter().map(|(_, body)| body).filter(|body| body.is_dynamic());
    let energy = |body: &RigidBody| {
        f64::from(body.kinetic_energy())
            - f64::from(body.mass() * body.center_of_mass().y) * f64::from(world.gravity.y)
    };
    dynamic.map(energy).sum()
}

/// Follows the energy of a system that nothing drives.
pub struct Ledger {
    /// The highest energy in the present window of time, and how much of that window has passed.
    window: (f64, f32),
    /// The lowest such peak of any earlier window.
    lowest_peak: Option<f64>,
    /// The energy in each of the last ticks, oldest first.
    recent: [f64; LASTING_TICKS],
}

impl Ledger {
    pub fn new() -> Self {
        Self { window: (f64::MIN, 0.0), lowest_peak: None, recent: [f64::MIN; LASTING_TICKS] }
    }

    /// Enters the `energy` after a tick of length `dt`, and returns how much has been made so far.
    pub fn enter(&mut self, energy: f64, dt: f32) -> f64 {
        self.window = (self.window.0.max(energy), self.window.1 + dt);
        let lowest_peak = self.lowest_peak.get_or_insert(energy);
        if self.window.1 > WINDOW {
            *lowest_peak = lowest_peak.min(std::mem::replace(&mut self.window, (f64::MIN, 0.0)).0);
        }
        self.recent.rotate_left(1);
        self.recent[LASTING_TICKS - 1] = energy;
        (self.recent.into_iter().fold(f64::MAX, f64::min) - *lowest_peak).max(0.0)
    }
}

struct Trial {
    scene: Contraption,
    character: CharacterController,
    order: StepOrder,
    ledger: Ledger,
    /// The character's upward speed, as it was last counted.
    rise: f32,
    /// The character's own energy in the last tick.
    own: Option<f64>,
    /// The work on the character that the fall-off curve has hidden from the ground.
    hidden: f64,
    /// The most energy that one step of the world has made by itself.
    solver_gain: f64,
}

impl Trial {
    fn new(rng: &mut Rng) -> Result<Self> {
        let mut config =
            CharacterConfig::default().with_mass([40.0, 70.0, 70.0, 100.0][rng.usize(..4)]);
        config.platform_grip_factor = [0.0, 0.05, 0.5, 1.0, 1.0, 1.0][rng.usize(..6)];
        if rng.bool() {
            config.mass_ratio_fall_off_curve_data = CurveData::constant(1.0);
        }
        let mut scene = contraptions::generate(rng);
        let (dt, order) = random_pace(rng);
        scene.world.integration_parameters.dt = dt;
        let drop = 0.95 + 0.5 * rng.f32().powi(3);
        let mut character = CharacterController::new(config, scene.top + Vector::Y * drop)?;
        character.set_step_order(order);
        if rng.bool() {
            character.attach_body(&mut scene.world);
        }
        let ledger = Ledger::new();
        Ok(Self {
            scene,
            character,
            order,
            ledger,
            rise: 0.0,
            own: None,
            hidden: 0.0,
            solver_gain: 0.0,
        })
    }

    /// Plays one tick, and returns the lift for which energy has been made so far. The bodies are
    /// read right after the world's step, when they hold no impulse that is yet to be solved.
    fn tick(&mut self) -> Result<f64> {
        let (world, character) = (&mut self.scene.world, &mut self.character);
        let (dt, gravity) = (world.integration_parameters.dt, -f64::from(world.gravity.y));
        if self.order == StepOrder::BeforeWorld {
            character.step(world, dt)?;
        }
        // The bodies now hold all the character's impulses, so what the step adds is Rapier's. It
        // throws a heavy box back faster than it came, when that lands on a light plank on its stop.
        let before_step = energy_of_bodies(world);
        world.step();
        let of_bodies = energy_of_bodies(world);
        self.solver_gain = self.solver_gain.max(of_bodies - before_step);
        if self.order == StepOrder::AfterWorld {
            character.step(world, dt)?;
        }
        let (now, mass) = (character.snapshot(), f64::from(character.config().mass));
        // Feet only push, so the mass that ground feels falls freely behind ground that drops faster.
        // The rest of the rider's speed counts as soon as a body gets it, or the rider keeps it in
        // the air.
        let slowest =
            if now.is_on_ground { self.rise.min(0.0) + world.gravity.y * dt } else { f32::MIN };
        self.rise = now.linear_velocity.y.max(slowest);
        let speed = f64::from(now.linear_velocity.with_y(self.rise).length());
        let own = mass * (0.5 * speed * speed + gravity * f64::from(now.position.y));
        // Ground that the fall-off curve shows a share of the character does that share of the work.
        let share = if now.is_on_platform { f64::from(now.counter_scale) } else { 1.0 };
        self.hidden += (1.0 - share) * (own - self.own.replace(own).unwrap_or(own));
        let made = self.ledger.enter(of_bodies + own - self.hidden, dt);
        Ok((made - self.solver_gain).max(0.0) / (mass * gravity))
    }
}
