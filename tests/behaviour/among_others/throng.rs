//! Several characters with bodies in one world.

use crate::rig::*;

/// A rate, a step order, and whether the characters step by `step_all` or one by one.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub hertz: f32,
    pub order: StepOrder,
    pub is_looped: bool,
}

/// Runs `test` at every rate in both step orders. One of the two orders steps in a loop.
pub fn each_pace(mut test: impl FnMut(Pace)) {
    for (index, hertz) in RATES.into_iter().enumerate() {
        for (side, order) in ORDERS.into_iter().enumerate() {
            let pace = Pace { hertz, order, is_looped: (index + side) % 2 == 1 };
            println!("{pace:?}");
            test(pace);
        }
    }
}

/// Returns the default config with a capsule of this `radius`, and with a skin and a mass to match.
pub fn build(radius: f32) -> CharacterConfig {
    let (config, scale) = (CharacterConfig::default(), radius / 0.3);
    let (skin, mass) = (config.skin * scale, config.mass * scale * scale);
    config.with_capsule_radius(radius).with_skin(skin).with_mass(mass)
}

pub struct Throng {
    pub world: PhysicsWorld,
    pub people: Vec<CharacterController>,
    pub pace: Pace,
    pub dt: f32,
}

impl Throng {
    pub fn new(pace: Pace) -> Self {
        let (mut world, dt) = (PhysicsWorld::new(), 1.0 / pace.hertz);
        world.integration_parameters.dt = dt;
        Self { world, people: Vec::new(), pace, dt }
    }

    pub fn on_floor(pace: Pace) -> Self {
        let mut throng = Self::new(pace);
        throng.fixed(plate(200.0));
        throng
    }

    pub fn fixed(&mut self, collider: ColliderBuilder) {
        self.world.colliders.insert(collider);
    }

    /// Adds a kinematic body that is at rest until it is given a velocity.
    pub fn mover(&mut self, collider: ColliderBuilder) -> RigidBodyHandle {
        self.world.insert(RigidBodyBuilder::kinematic_velocity_based(), collider).0
    }

    /// Walls in a square of this `width` about the origin.
    pub fn cell(&mut self, width: f32) {
        for quarter in 0..4 {
            let turn = Pose::rotation(Vector::Y * std::f32::consts::FRAC_PI_2 * quarter as f32);
            let wall = slab([width / 2.0, 0.0, -9.0], [width / 2.0 + 1.0, 12.0, 9.0]);
            let pose = turn * wall.position;
            self.fixed(wall.position(pose));
        }
    }

    pub fn add(&mut self, config: CharacterConfig, feet: Vector) -> RigidBodyHandle {
        let height = config.capsule_half_height + config.capsule_radius + config.skin;
        let mut character = CharacterController::new(config, feet + Vector::Y * height).unwrap();
        character.set_step_order(self.pace.order);
        let body = character.attach_body(&mut self.world);
        self.people.push(character);
        body
    }

    /// Holds one character's stick towards `direction`, for `speed` up to the running speed.
    pub fn go(&mut self, index: usize, direction: Vector, speed: f32) {
        let character = &mut self.people[index];
        let stick = speed / character.config().max_run_vel;
        character.set_forward_direction(direction);
        character.set_movement(MovementInput::default().with_joystick(0.0, stick).with_run(true));
    }

    pub fn tick(&mut self) {
        let Self { world, people, pace, dt } = self;
        if pace.order == StepOrder::AfterWorld {
            world.step();
        }
        match pace.is_looped {
            true => people.iter_mut().try_for_each(|one| one.step(world, *dt)),
            false => step_all(people, world, *dt),
        }
        .unwrap();
        if pace.order == StepOrder::BeforeWorld {
            world.step();
        }
    }

    /// Ticks for `seconds`, and shows `check` how far each character has moved in each tick.
    pub fn watch(&mut self, seconds: f32, mut check: impl FnMut(&mut Self, &[Vector])) {
        for _ in 0..(seconds / self.dt).round() as usize {
            let before = self.all_feet();
            self.tick();
            let moves: Vec<_> =
                self.all_feet().iter().zip(before).map(|(to, from)| to - from).collect();
            check(self, &moves);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_, _| {});
    }

    pub fn feet(&self, index: usize) -> Vector {
        self.people[index].snapshot().foot_position
    }

    pub fn all_feet(&self) -> Vec<Vector> {
        (0..self.people.len()).map(|index| self.feet(index)).collect()
    }

    /// Returns the least gap between two bare capsules, which is negative if they overlap.
    pub fn least_gap(&self) -> f32 {
        let all: Vec<_> =
            self.people.iter().map(|one| (one.snapshot(), one.config().capsule_radius)).collect();
        let pairs = all.iter().enumerate().flat_map(|(n, a)| all[..n].iter().map(move |b| (a, b)));
        let gaps = pairs.map(|((a, a_radius), (b, b_radius))| {
            let apart = a.position - b.position;
            let height = (apart.y.abs() - a.half_height - b.half_height).max(0.0);
            apart.with_y(height).length() - a_radius - b_radius
        });
        gaps.fold(f32::INFINITY, f32::min)
    }
}
