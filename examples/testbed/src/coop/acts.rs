//! What the four players do in each act, and the largest correction that each act allows.
//!
//! Players 0 and 2 start on the first ship, and 1 and 3 on the second. Each pair makes the same moves.

use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterController, Locomotion, Mode, MovementInput};

use super::game::{DASH, USE_HELM};
use super::sea::{ABEAM, DT, SHIPS, Sea, Voyage};

pub const PLAYERS: usize = 4;
/// The ticks for which a player stands still after it has joined.
pub const PAUSE: u32 = 90;

/// One part of a player's script. Places are on the deck of the ship that the player starts on.
#[derive(Clone, Copy, PartialEq)]
pub enum Leg {
    Walk([f32; 2]),
    /// The player holds one input, for this many seconds.
    Steady([f32; 2], f32),
    Climb([f32; 2]),
    Hop([f32; 2]),
    /// The player runs, and jumps at the ship's side.
    Leap([f32; 2]),
    /// The player presses the dash button all the way.
    Dash([f32; 2]),
    /// The player takes the helm, steers for this many seconds, and lets go.
    Steer(f32),
    /// The player swims in a circle for the rest of the act.
    Swim,
    Wait(f32),
}

#[derive(Clone, Copy)]
pub struct Act {
    pub name: &'static str,
    /// The largest correction, in metres, unless one is bound to come from an input that was not known.
    pub limit: Option<f32>,
    pub voyage: Voyage,
    /// For each of a ship's two players, its first place and its script, which repeats.
    pub parts: [([f32; 2], &'static [Leg]); 2],
    /// Which of the two is held to the limit. The other may be surprised by it.
    pub judged: [bool; 2],
    /// Says whether a player is doing what the act is about.
    pub is_shown: fn(&CharacterController, &Sea) -> bool,
    /// Whether every machine shifts its origin now and then, each at its own times.
    pub shifts: bool,
}

const UNDER_SAIL: Voyage = Voyage { speed: 5.0, has_barrels: false, by_impulses: false };
const IDLE: &[Leg] = &[Leg::Wait(1.0)];
const ROUND: &[Leg] = &[Leg::Walk([6.0, -1.2]), Leg::Walk([2.0, -2.2]), Leg::Walk([-3.0, -1.0])];
const OTHER_ROUND: &[Leg] = &[Leg::Walk([5.0, 2.2]), Leg::Walk([-3.0, 1.2])];
const WALK: Act = Act {
    name: "walk",
    limit: Some(0.002),
    voyage: UNDER_SAIL,
    parts: [([0.0, -1.3], ROUND), ([0.0, 1.3], OTHER_ROUND)],
    judged: [true; 2],
    is_shown: |hero, _| hero.snapshot().move_speed > 1.0,
    shifts: false,
};
const HOPS: &[Leg] = &[Leg::Hop([6.0, -1.5]), Leg::Hop([-3.0, -1.0])];
const JUMP: Act = Act {
    name: "jump",
    limit: Some(0.02),
    parts: [([0.0, -1.3], HOPS), WALK.parts[1]],
    is_shown: |hero, _| hero.snapshot().jump_active,
    ..WALK
};
const MEET: Act = Act {
    name: "walk into an idle player",
    limit: Some(0.005),
    parts: [([-2.0, 0.0], &[Leg::Walk([4.0, 0.5]), Leg::Walk([-2.0, -0.3])]), ([1.0, 0.0], IDLE)],
    judged: [true, false],
    is_shown: touches_player,
    ..WALK
};

fn touches_player(hero: &CharacterController, sea: &Sea) -> bool {
    let mut touched = hero.contacts().iter().filter_map(|contact| contact.body);
    touched.any(|body| sea.world.bodies.get(body).is_some_and(|body| body.is_kinematic()))
}

pub static ACTS: [Act; 13] = [
    WALK,
    Act {
        name: "climb a ladder",
        parts: [
            (
                [-2.0, -1.3],
                &[
                    Leg::Climb([-6.0, -1.3]),
                    Leg::Walk([-5.6, 0.0]),
                    Leg::Climb([-6.5, -1.3]),
                    Leg::Wait(9.0),
                ],
            ),
            ([2.0, 1.3], &[Leg::Climb([-6.0, 1.3]), Leg::Wait(20.0)]),
        ],
        is_shown: |hero, _| hero.snapshot().mode == Mode::Ladder,
        ..WALK
    },
    Act {
        name: "take the helm",
        parts: [
            ([4.0, -1.0], &[Leg::Walk([6.0, 0.0]), Leg::Steer(3.0), Leg::Walk([4.0, -1.0])]),
            WALK.parts[1],
        ],
        is_shown: |hero, _| hero.seat().is_some(),
        ..WALK
    },
    JUMP,
    MEET,
    Act {
        name: "walk into a steady walker",
        limit: Some(0.03),
        parts: [
            (
                [-4.4, -0.5],
                &[
                    Leg::Wait(1.5),
                    Leg::Walk([0.0, 0.2]),
                    Leg::Walk([1.5, -1.5]),
                    Leg::Wait(0.5),
                    Leg::Walk([6.5, 1.5]),
                    Leg::Wait(20.0),
                ],
            ),
            ([-3.5, 0.0], &[Leg::Steady([0.4, 0.0], 13.0), Leg::Wait(20.0)]),
        ],
        ..MEET
    },
    Act {
        name: "push a barrel",
        limit: Some(0.01),
        voyage: Voyage { has_barrels: true, ..UNDER_SAIL },
        parts: [
            (
                [-3.5, -1.3],
                &[Leg::Walk([2.0, -1.3]), Leg::Wait(1.0), Leg::Walk([5.0, -1.3]), Leg::Wait(20.0)],
            ),
            ([-3.5, 1.3], &[Leg::Wait(6.0), Leg::Walk([4.0, 1.3]), Leg::Wait(20.0)]),
        ],
        is_shown: |hero, sea| sea.touched_barrel(hero).is_some(),
        ..WALK
    },
    Act {
        name: "jump from ship to ship",
        limit: Some(0.05),
        parts: [
            (
                [0.0, 0.0],
                &[Leg::Leap([0.0, ABEAM]), Leg::Wait(0.5), Leg::Leap([0.0, 0.0]), Leg::Wait(0.5)],
            ),
            ([4.0, 0.0], IDLE),
        ],
        ..JUMP
    },
    Act {
        name: "fall in and swim",
        limit: Some(0.01),
        parts: [([0.0, -1.0], &[Leg::Walk([0.0, -9.0]), Leg::Swim]), WALK.parts[1]],
        is_shown: |hero, _| hero.locomotion() == Locomotion::Swim,
        ..WALK
    },
    Act {
        name: "step ashore and back",
        limit: Some(0.05),
        voyage: Voyage { speed: 0.0, ..UNDER_SAIL },
        parts: [([0.0, -1.0], &[Leg::Walk([0.0, -5.0]), Leg::Walk([1.0, -1.0])]), WALK.parts[1]],
        is_shown: |hero, _| hero.snapshot().is_on_ground && !hero.snapshot().is_on_platform,
        ..WALK
    },
    Act {
        name: "dash with a cooldown",
        parts: [([0.0, -1.3], &[Leg::Dash([5.0, -1.3]), Leg::Dash([-2.0, -1.3])]), WALK.parts[1]],
        is_shown: |hero, _| hero.moves().next().is_some(),
        ..WALK
    },
    Act { name: "walk while origins shift", shifts: true, ..WALK },
    Act {
        name: "surprise each other",
        limit: None,
        parts: [
            ([-2.0, 0.0], &[Leg::Hop([3.0, 0.2]), Leg::Dash([-1.0, -0.2])]),
            ([3.0, 0.0], &[Leg::Dash([-1.0, 0.0]), Leg::Hop([3.0, 0.0])]),
        ],
        judged: [true; 2],
        ..MEET
    },
];

/// One player's way through its script.
pub struct Script {
    legs: &'static [Leg],
    /// The ship, and -1 for the second, on which the script is mirrored so that its sides match.
    ship: (u64, f32),
    leg: usize,
    ticks: u32,
    age: u32,
    random: fastrand::Rng,
}

impl Act {
    fn side(player: usize) -> (u64, f32) {
        (SHIPS[player % 2], [1.0, -1.0][player % 2])
    }

    /// Returns the ship that a player starts on, and its place there.
    pub fn start(&self, player: usize) -> (u64, [f32; 2]) {
        let ((ship, side), [x, z]) = (Self::side(player), self.parts[player / 2].0);
        (ship, [x, z * side])
    }

    pub fn script(&self, player: usize, seed: u64) -> Script {
        let (legs, random) = (self.parts[player / 2].1, fastrand::Rng::with_seed(seed));
        Script { legs, ship: Self::side(player), leg: 0, ticks: 0, age: 0, random }
    }
}

impl Script {
    /// Sets the controls for one tick, and returns the game's own actions. Unless a leg is steady, the
    /// hand is not, so no input can be guessed from the one before.
    pub fn steer(&mut self, hero: &mut CharacterController, sea: &Sea) -> u32 {
        self.age += 1;
        if self.age < PAUSE {
            return 0;
        }
        let (leg, (ship, side)) = (self.legs[self.leg % self.legs.len()], self.ship);
        let (now, deck, seconds) = (hero.snapshot(), sea.pose(ship), self.ticks as f32 * DT);
        let place = deck.inverse_transform_point(now.position);
        let stick = [0.2 * self.random.f32() - 0.1, 1.0 - 0.2 * self.random.f32()];
        let mut input = MovementInput::default().with_joystick(stick[0], stick[1]);
        let (mut way, mut actions) = (Vector::X, 0);
        let is_over = match leg {
            Leg::Walk(to) | Leg::Climb(to) | Leg::Hop(to) | Leg::Leap(to) | Leg::Dash(to) => {
                way = Vector::new(to[0] - place.x, 0.0, side * to[1] - place.z);
                // Two who leap at once keep to lanes of their own.
                way.x += if matches!(leg, Leg::Leap(_)) { 1.5 * side } else { 0.0 };
                let is_at_side = (side * place.z - 0.5 * ABEAM).abs() < 1.3;
                input.jump = now.jump_active
                    || matches!(leg, Leg::Hop(_))
                        && way.length() > 2.5
                        && self.random.f32() < 2.0 * DT
                    || matches!(leg, Leg::Leap(_)) && is_at_side && way.length() > 0.5 * ABEAM;
                (input.run, input.grab) =
                    (matches!(leg, Leg::Leap(_)), matches!(leg, Leg::Climb(_)));
                actions = if matches!(leg, Leg::Dash(_)) && way.length() > 2.0 { DASH } else { 0 };
                (way.length() < 0.4 && now.is_on_ground) || now.locomotion == Locomotion::Swim
            }
            Leg::Steady([x, z], length) => {
                (way, input) =
                    (Vector::new(x, 0.0, side * z), input.with_joystick(0.0, x.hypot(z)));
                seconds > length
            }
            Leg::Steer(length) => {
                input = input.with_joystick(-side * 0.3 * seconds.sin().abs(), 0.0);
                actions = if self.ticks == 0 || seconds > length { USE_HELM } else { 0 };
                seconds > length
            }
            Leg::Swim => {
                way = Vector::new(seconds.sin(), 0.0, -side * (1.0 + seconds.cos()));
                false
            }
            Leg::Wait(length) => {
                input = MovementInput::default();
                seconds > length
            }
        };
        (self.leg, self.ticks) =
            if is_over { (self.leg + 1, 0) } else { (self.leg, self.ticks + 1) };
        hero.set_forward_direction(deck.rotation * way);
        hero.set_movement(input);
        actions
    }
}
