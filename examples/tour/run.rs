//! One character at one station: driving it, and keeping what was measured.

use std::fmt;

use anyhow::{Context, Result};
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Event, MovementInput, Snapshot};

use testbed::course::{Course, Plan};
use testbed::exit::RECORDED_SECONDS;

pub const DT: f32 = 1.0 / 60.0;

pub struct Measure {
    pub text: String,
    pub wanted: String,
    pub has_passed: bool,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<44} (want {})", self.text, self.wanted)
    }
}

pub struct Run {
    pub course: Course,
    pub character: CharacterController,
    /// More characters, which are stepped beside the first.
    pub others: Vec<CharacterController>,
    pub input: MovementInput,
    pub trail: Vec<Snapshot>,
    /// A flyer's path, where the station has one.
    pub flight: Vec<Vector>,
    pub events: Vec<Event>,
    pub measures: Vec<Measure>,
    /// Each collider's pose as the run began.
    pub first_poses: Vec<Pose>,
    pub is_seen_from_above: bool,
    /// World units to the metre.
    pub unit: f32,
}

impl Run {
    pub fn new(plan: &Plan, config: CharacterConfig, unit: f32) -> Result<Self> {
        let course = Course::new([plan], unit);
        let config = config.scaled(unit);
        let standing = config.capsule_half_height + config.capsule_radius + config.skin;
        let mut character =
            CharacterController::new(config, course.stations[0].start + Vector::Y * standing)?;
        character.start_recording(RECORDED_SECONDS)?;
        let first_poses = course
            .paints
            .iter()
            .map(|(part, _)| *course.world.colliders[*part].position())
            .collect();
        Ok(Self {
            course,
            character,
            others: Vec::new(),
            input: MovementInput::default(),
            trail: Vec::new(),
            flight: Vec::new(),
            events: Vec::new(),
            measures: Vec::new(),
            first_poses,
            is_seen_from_above: false,
            unit,
        })
    }

    pub fn has_passed(&self) -> bool {
        self.measures.iter().all(|measure| measure.has_passed)
    }

    pub fn config(&self) -> &CharacterConfig {
        self.character.config()
    }

    /// From the capsule's axis to a wall that it rests against.
    pub fn reach(&self) -> f32 {
        self.config().capsule_radius + self.config().skin
    }

    /// Makes gravity the same all through a fall, as a formula for energy or weight needs.
    pub fn use_plain_gravity(&mut self) -> Result<()> {
        self.tune(|config| {
            (config.falling_gravity_scale, config.jump.apex_gravity_scale) = (1.0, 1.0)
        })
    }

    pub fn tune(&mut self, change: impl FnOnce(&mut CharacterConfig)) -> Result<()> {
        let mut config = self.config().clone();
        change(&mut config);
        Ok(self.character.set_config(config)?)
    }

    /// Adds a character like the first one at `place`, and returns its body. The first gets one too.
    pub fn add_character(&mut self, place: Vector) -> Result<RigidBodyHandle> {
        let mut other = CharacterController::new(self.config().clone(), place)?;
        let body = other.attach_body(&mut self.course.world);
        self.character.attach_body(&mut self.course.world);
        self.others.push(other);
        Ok(body)
    }

    pub fn press(&mut self, change: impl FnOnce(MovementInput) -> MovementInput) {
        self.input = change(self.input);
        self.character.set_movement(self.input);
    }

    /// Walks along `direction`, or stops if it is zero.
    pub fn walk(&mut self, direction: Vector) {
        self.character.set_forward_direction(direction);
        self.press(|input| input.with_forward(direction != Vector::ZERO));
    }

    /// Presses `jump` afresh, and keeps it held.
    pub fn jump(&mut self) {
        self.press(|input| input.with_jump(false));
        self.press(|input| input.with_jump(true));
    }

    pub fn tick(&mut self) -> Result<Snapshot> {
        self.course.drive();
        for character in std::iter::once(&mut self.character).chain(&mut self.others) {
            self.course.surround(character)?;
            character.step_with(&mut self.course.world, &self.course.surfaces, DT)?;
        }
        self.course.world.step();
        self.events.extend(self.character.events());
        self.trail.push(self.now());
        Ok(self.now())
    }

    pub fn now(&self) -> Snapshot {
        self.character.snapshot()
    }

    pub fn wait(&mut self, seconds: f32) -> Result<Snapshot> {
        self.most(seconds, |_| 0.0).map(|_| self.now())
    }

    /// Ticks for `seconds`, and returns the greatest `value` after any tick.
    pub fn most(&mut self, seconds: f32, mut value: impl FnMut(&Self) -> f32) -> Result<f32> {
        (0..(seconds / DT).round() as usize)
            .try_fold(f32::MIN, |most, _| self.tick().map(|_| most.max(value(self))))
    }

    /// Ticks until `done`. It gives up after half a minute, and the measure that follows then
    /// fails.
    pub fn until(&mut self, done: impl Fn(&Snapshot) -> bool) -> Result<Snapshot> {
        for _ in 0..(30.0 / DT) as usize {
            if done(&self.tick()?) {
                break;
            }
        }
        Ok(self.now())
    }

    /// The body that the station is about.
    pub fn body(&self) -> Result<RigidBodyHandle> {
        self.course.stations[0].body.context("the station has no body")
    }

    pub fn pose_of(&self, body: RigidBodyHandle) -> Pose {
        *self.course.world.bodies[body].position()
    }

    /// The lower sphere's centre, in `body`'s frame.
    pub fn on(&self, body: RigidBodyHandle) -> Vector {
        let now = self.now();
        self.pose_of(body).inverse_transform_point(now.position - now.up_axis * now.half_height)
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> f32 {
        self.events.iter().filter(|event| is_wanted(event)).count() as f32
    }

    /// Records `value`, which should be within `slack` of `wanted`.
    pub fn expect(&mut self, label: &str, value: f32, wanted: f32, slack: f32, unit: &str) {
        let digits = if slack == 0.0 { 0 } else { 3 };
        let range = match (wanted, slack) {
            (_, 0.0) => format!("{wanted}"),
            (0.0, _) => format!("under {slack}"),
            _ => format!("{wanted:.3} ± {slack:.3}"),
        };
        let text = format!("{label}: {value:.digits$} {unit}").trim_end().to_owned();
        self.measures.push(Measure {
            text,
            wanted: range,
            has_passed: (value - wanted).abs() <= slack,
        });
    }

    /// Records how often the character has left the ground.
    pub fn expect_grounded(&mut self) {
        self.expect(
            "times it left the ground",
            self.count(|event| *event == Event::LeftGround),
            0.0,
            0.0,
            "",
        );
    }

    /// Stands still for `seconds`, and records the drift on the station's body.
    pub fn expect_no_drift(&mut self, seconds: f32) -> Result<()> {
        let body = self.body()?;
        let start = self.on(body);
        let drift = self.most(seconds, |run| run.on(body).distance(start))?;
        self.expect(&format!("drift in {seconds} s"), 1e3 * drift / self.unit, 0.0, 0.1, "mm");
        Ok(())
    }
}
