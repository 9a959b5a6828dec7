//! Turning held controls and a camera direction into what the character wants this tick.

use crate::config::CharacterConfig;
use crate::error::unit;
use crate::input::{Locomotion, MovementInput, Presses};
use crate::math::{Vec2, Vec3A, Vec3Swizzles, Vector, planar_direction, reject};
use crate::record::record;

/// Two unit vectors that differ by less than this along each axis differ only by the rounding of a turn.
const SAME_DIRECTION: f32 = 1.0e-3;

record! {
    /// The input, and what is remembered of it between ticks.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Controls: Default {
        pub input @0: MovementInput = MovementInput::default(),
        pub presses @1: Presses = Presses::default(),
        /// The camera's direction as given, which a flyer follows up and down.
        pub look @2: Vec3A = Vec3A::NEG_Z => unit,
        /// Whether `look` was given since the last tick. The up axis may turn before it is used.
        pub look_is_new @3: bool = false,
        /// The forward direction, which is perpendicular to the up axis.
        pub forward @4: Vec3A = Vec3A::NEG_Z => unit,
        /// Whether running is held, or is toggled on.
        pub is_running @5: bool = false,
        /// Whether the game has never said which way is forward, and so has no camera that turns.
        pub has_no_camera @6: bool = false,
    }
}

/// What the character wants in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    /// The wanted velocity perpendicular to the up axis, relative to the ground.
    pub planar: Vec3A,
    /// The wanted speed along the up axis, for a flyer or a swimmer.
    pub rise: f32,
    /// The wanted speed up a ladder.
    pub climb: f32,
    /// Whether the velocity was given outright, and acts at once.
    pub is_direct: bool,
    pub presses: Presses,
    pub holds_jump: bool,
    pub holds_grab: bool,
    /// Whether a press of `jump` may act now. One that may not is still buffered.
    pub may_jump: bool,
    /// Whether the character may take or keep a hold on a wall.
    pub may_hold: bool,
    /// Whether a swimmer at the surface wants to get out onto a bank.
    pub leaves_water: bool,
    pub is_crouching: bool,
    pub is_crouch_sliding: bool,
    /// Whether the steering has turned the facing already.
    pub has_turned: bool,
}

impl Intent {
    /// Returns the whole velocity that is wanted, with its rise along `up`.
    #[inline]
    pub fn velocity(&self, up: Vec3A) -> Vec3A {
        self.planar + up * self.rise
    }
}

impl Controls {
    #[inline]
    pub fn set_input(&mut self, input: MovementInput) {
        self.presses.record(&self.input, &input);
        self.input = input.sanitized();
    }

    pub fn set_look(&mut self, direction: Vec3A, up: Vec3A) {
        let Some(look) = direction.try_normalize() else { return };
        // A pending look is applied first, because a vertical one keeps the old forward direction.
        self.update_forward(up);
        (self.look, self.look_is_new, self.has_no_camera) = (look, true, false);
    }

    /// Takes the forward direction from a `look` that is new.
    #[inline]
    pub fn update_forward(&mut self, up: Vec3A) {
        if std::mem::take(&mut self.look_is_new) {
            self.forward = planar_direction(self.look, up).unwrap_or(self.forward);
        }
    }

    pub fn wants_crouch(&self) -> bool {
        self.input.crouch || self.presses.crouch
    }

    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.input.velocity.map_or(self.input.stick() != Vec2::ZERO, |v| v != Vector::ZERO)
    }

    /// Uses up the presses, and works out this tick's intent.
    #[inline(always)]
    pub fn take_intent(
        &mut self,
        config: &CharacterConfig,
        locomotion: Locomotion,
        is_crouching: bool,
        up: Vec3A,
    ) -> Intent {
        self.update_forward(up);
        let (input, presses) = (self.input, std::mem::take(&mut self.presses));
        self.is_running =
            if config.movement.toggle_run { self.is_running != presses.run } else { input.run };
        let stick = input.stick();
        let sideways = self.right(config, up) * stick.x;
        let free_velocity = |speed: f32| {
            let vertical =
                f32::from(input.jump || presses.jump) - f32::from(input.crouch || presses.crouch);
            (sideways + self.look * stick.y + up * vertical).clamp_length_max(1.0) * speed
        };
        let (planar, rise) = match (input.velocity, locomotion) {
            (Some(velocity), _) => split(velocity.into(), up),
            (None, Locomotion::Fly) => split(free_velocity(config.flight.fly_speed), up),
            (None, Locomotion::Swim) => split(free_velocity(config.flight.swim_speed), up),
            (None, Locomotion::Manual) => (Vec3A::ZERO, 0.0),
            (None, Locomotion::Walk) => {
                ((sideways + self.forward * stick.y) * self.ground_speed(config, is_crouching), 0.0)
            }
        };
        Intent {
            planar,
            rise,
            climb: if input.velocity.is_some() { rise } else { stick.y * config.climb.speed },
            is_direct: input.velocity.is_some() || locomotion == Locomotion::Manual,
            presses,
            holds_jump: input.jump,
            holds_grab: input.grab || presses.grab,
            may_jump: locomotion == Locomotion::Walk,
            may_hold: locomotion == Locomotion::Walk,
            leaves_water: false,
            is_crouching,
            is_crouch_sliding: false,
            has_turned: false,
        }
    }

    /// Returns the direction that `rightward` means. A picture that is seen along -Z does not turn
    /// over with the character, so +X stays on its right when up is -Y.
    #[inline(always)]
    pub fn right(&self, config: &CharacterConfig, up: Vec3A) -> Vec3A {
        let is_side_on = || config.movement.locked_axis.is_some_and(|axis| axis.xy() == Vec2::ZERO);
        let is_turned_over = up == Vec3A::NEG_Y
            && self.forward.abs_diff_eq(Vec3A::NEG_Z, SAME_DIRECTION)
            && (self.has_no_camera || is_side_on());
        if is_turned_over { Vec3A::X } else { self.forward.cross(up) }
    }

    /// Returns the speed at which the character walks now, or would walk with the stick at full
    /// tilt.
    pub fn pace(&self, config: &CharacterConfig, is_crouching: bool, up: Vec3A) -> f32 {
        let given = self.input.velocity.map(|velocity| reject(velocity.into(), up).length());
        let is_running = if config.movement.toggle_run { self.is_running } else { self.input.run };
        let by_stick = || Self { is_running, ..*self }.ground_speed(config, is_crouching);
        given.filter(|&speed| speed > 0.0).unwrap_or_else(by_stick)
    }

    fn ground_speed(&self, config: &CharacterConfig, is_crouching: bool) -> f32 {
        match (is_crouching, self.is_running) {
            (true, _) => config.crouch.speed,
            (false, true) => config.max_run_vel,
            (false, false) => config.max_walk_vel,
        }
    }
}

fn split(velocity: Vec3A, up: Vec3A) -> (Vec3A, f32) {
    (reject(velocity, up), velocity.dot(up))
}
