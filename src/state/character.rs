//! Everything about a character that survives a tick.

use super::climb::Climb;
use super::mode::MovementMode;
use super::step_offset::StepOffset;
use super::velocity::{LastTick, Velocity};
use crate::backend::{Filter, StepOrder, WorldView};
use crate::config::CharacterConfig;
use crate::error::{
    Check, Named, if_set, non_negative, point, positive, require, signed, unit, vector,
};
use crate::handle::RigidBodyHandle;
use crate::input::{Locomotion, Presses};
use crate::locomotion::given_velocity::LEVEL_SLACK;
use crate::locomotion::steering::is_sliding_speed;
use crate::locomotion::{Controls, JumpState};
use crate::math::{Bound, DVec3, Vec3A, Vector, origin_of, reject, to_f64};
use crate::reaction::GroundLoad;
use crate::record::{Value, record};
use crate::snapshot::Mode;
use crate::support::{Anchor, Rider, Support};

/// The greatest cosine that is accepted between a saved facing and its up axis. A facing that leans
/// more would make the snapshot's rotation invalid.
const MAX_FACING_COS: f32 = 0.01;

record! {
    /// Where the capsule is, and how it is turned.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Posture {
        /// The lower sphere's centre. Double precision keeps each move exact far from the origin.
        pub base @0: DVec3,
        pub up @1: Vec3A = Vec3A::Y => unit,
        pub facing @2: Vec3A = Vec3A::NEG_Z => unit,
        pub is_crouching @3: bool = false,
    }
    => Self::check_facing
}

impl Posture {
    fn check_facing(&self) -> Check {
        let is_square = self.facing.dot(self.up).abs() < MAX_FACING_COS;
        require(is_square, self.facing.to_array(), "square to the up axis").named("facing")
    }

    pub fn half_height(&self, config: &CharacterConfig) -> f32 {
        config.half_height(self.is_crouching)
    }

    /// Returns the vector from the base to the capsule's centre.
    pub fn center_offset(&self, config: &CharacterConfig) -> DVec3 {
        (self.up * self.half_height(config)).as_dvec3()
    }

    pub fn center(&self, config: &CharacterConfig) -> DVec3 {
        self.base + self.center_offset(config)
    }

    /// Returns the point under the capsule that is on a level floor.
    pub fn foot(&self, padded_radius: f32) -> DVec3 {
        self.base - (self.up * padded_radius).as_dvec3()
    }

    pub fn set_center(&mut self, center: DVec3, config: &CharacterConfig) {
        self.base = center - self.center_offset(config);
    }
}

record! {
    /// The choices that a game makes outside the config.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Setup: Default {
        pub order @0: StepOrder = StepOrder::BeforeWorld,
        pub filter @1: Filter = Filter::default(),
        /// The character's own gravity, if it does not use the world's.
        pub gravity @2: Option<Vec3A> = None => if_set(vector),
        pub locomotion @3: Locomotion = Locomotion::Walk,
        pub water_velocity @4: Vec3A = Vec3A::ZERO => vector,
        /// The character's own body, if it has one.
        pub body @5: Option<RigidBodyHandle> = None,
        /// The game's own number for what the character is doing.
        pub custom_mode @6: u32 = 0,
    }
}

record! {
    /// The size of a capsule.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct FittedSize {
        pub padded_radius @0: f32 => positive,
        pub half_height @1: f32 => non_negative,
    }
}

record! {
    /// A wall that the character could jump from.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct NearWall {
        pub normal @0: Vec3A => unit,
        pub velocity @1: Vec3A => point,
    }
}

record! {
    /// The mode and the platform that the game was last told of. Events report changes from them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Reported: Default {
        pub mode @0: Mode = Mode::Air,
        pub platform @1: Option<RigidBodyHandle> = None,
    }
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct State {
        pub setup @0: Setup = Setup::default(),
        pub controls @1: Controls = Controls { has_no_camera: true, ..Controls::default() },
        pub posture @2: Posture,
        /// The posture one tick earlier, for drawing between ticks.
        pub previous_posture @3: Posture,
        pub velocity @4: Velocity = Velocity::default(),
        pub mode @5: MovementMode = MovementMode::Air,
        pub jump @6: JumpState = JumpState::default(),
        /// The normal of the steep slope that the character slides down, if it does.
        pub steep_slope @7: Option<Vec3A> = None => if_set(unit),
        pub near_wall @8: Option<NearWall> = None,
        /// The load that the character puts on its support, if that is dynamic.
        pub ground_load @9: Option<GroundLoad> = None,
        pub is_crushed @10: bool = false,
        /// Whether a tick has run. The first one takes its up axis from gravity at once.
        pub has_started @11: bool = false,
        pub reported @12: Reported = Reported::default(),
        /// Where the platform alone turned the previous facing to, if it turned it in the last tick.
        pub carried_facing @13: Option<Vec3A> = None => if_set(unit),
        /// The fall-off curve's output for the present support.
        pub counter_scale @14: f32 = 0.0 => signed,
        pub step_offset @15: StepOffset = StepOffset::default(),
        /// If a new config has made the capsule larger, the size that is known to have room.
        pub fitted_size @16: Option<FittedSize> = None,
        /// Whether the character has walked onto its ladder from above, and still steers that way.
        pub is_descending @17: bool = false,
        pub last_tick @18: LastTick = LastTick::default(),
        /// The way over an edge, while the mode is one that climbs over.
        pub climb @19: Climb = Climb::default(),
    }
}

impl State {
    pub fn new(config: &CharacterConfig, center: Vec3A) -> Self {
        let mut posture = Posture::blank();
        posture.set_center(center.as_dvec3(), config);
        Self { posture, previous_posture: posture, ..Self::blank() }
    }

    /// Returns the body that the character stands on, if it follows that body.
    pub fn platform(&self) -> Option<RigidBodyHandle> {
        self.mode.ground().filter(|ground| ground.is_followed)?.body
    }

    /// Returns the gravity that acts on the character in `world`.
    #[inline]
    pub fn gravity(&self, world: &WorldView) -> Vec3A {
        self.setup.gravity.unwrap_or(world.gravity)
    }

    /// Returns the direction against that gravity, or the present up axis if there is none.
    pub fn up_by_gravity(&self, world: &WorldView) -> Vec3A {
        -self.gravity(world).normalize_or(-self.posture.up)
    }

    /// Says whether the character is trying to move.
    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        match self.setup.locomotion {
            // A game's own gravity may press a standing character into the ground.
            Locomotion::Manual => self.controls.input.velocity.is_some_and(|velocity| {
                reject(velocity.into(), self.posture.up).length() > LEVEL_SLACK * velocity.length()
            }),
            _ => self.controls.is_moving(),
        }
    }

    /// Says whether the character walks, and the coming tick's input asks for nothing but steering.
    #[inline(always)]
    pub fn only_steers(&self) -> bool {
        let Self { controls, posture, setup, jump, .. } = self;
        controls.presses == Presses::default()
            && !controls.input.grab
            && controls.input.crouch == posture.is_crouching
            && setup.locomotion == Locomotion::Walk
            && jump.buffer_timer == 0.0
            && !self.is_crushed
    }

    /// Describes the character to a body that carries it.
    #[inline(always)]
    pub fn rider(&self, config: &CharacterConfig) -> Rider {
        let is_walking = self.mode.is_ground() && self.is_moving();
        Rider { radius: config.capsule_radius, mass: config.mass, is_walking }
    }

    #[inline]
    pub fn is_crouch_sliding(&self, config: &CharacterConfig) -> bool {
        self.posture.is_crouching
            && self.mode.is_ground()
            && self.setup.locomotion == Locomotion::Walk
            && self.controls.input.velocity.is_none()
            && is_sliding_speed(self.velocity.own, config)
    }

    /// Remembers the posture for drawing, and forgets what belonged to the last tick alone.
    #[inline]
    pub fn begin_tick(&mut self) {
        (self.previous_posture, self.carried_facing) = (self.posture, None);
        self.step_offset.stepped = 0.0;
    }

    /// Says whether the character has no velocity, and has not moved in its last tick or has been put
    /// somewhere since.
    #[inline(always)]
    pub fn is_at_rest(&self) -> bool {
        self.velocity == Velocity::default() && self.previous_posture.base == self.posture.base
    }

    /// Ends whatever the character was doing where it was, before it is put somewhere else.
    pub fn let_go(&mut self) {
        (self.mode, self.velocity) = (MovementMode::Air, Velocity::default());
        (self.jump, self.steep_slope) = (JumpState::default(), None);
        (self.near_wall, self.carried_facing) = (None, None);
        (self.is_crushed, self.is_descending, self.fitted_size) = (false, false, None);
        (self.step_offset, self.last_tick.velocity) = (StepOffset::default(), Vec3A::ZERO);
    }

    pub fn leave_seat(&mut self) {
        if self.mode == MovementMode::Mounted {
            self.mode = MovementMode::Air;
        }
    }

    /// Gives the character the velocity `own` as a blow would. One that leads up and away from the
    /// ground leaves it, and any lets go of a wall. A seat holds against it.
    pub fn knock(&mut self, own: Vec3A) {
        let (up, slack) =
            (self.posture.up, LEVEL_SLACK * (own.length() + self.velocity.frame.length()));
        match &self.mode {
            MovementMode::Mounted => return,
            MovementMode::Ground(ground)
                if own.dot(up).at_most(own.dot(ground.normal)) <= slack =>
            {
                let is_along = own.dot(ground.normal).abs() <= slack;
                self.velocity.own = if is_along { own } else { reject(own, up) };
            }
            _ => (self.velocity.own, self.mode) = (own, MovementMode::Air),
        }
        self.velocity.is_knocked = true;
        (self.jump.coyote_timer, self.jump.is_active) = (0.0, false);
    }

    /// Moves the base by `offset` outside a move. The support's touched point stays where it is.
    pub fn shift(&mut self, offset: Vec3A) {
        self.posture.base += offset.as_dvec3();
        if let Some(support) = self.mode.support_mut() {
            support.offset -= offset;
        }
        self.reanchor();
    }

    /// Takes back the rise that light ground has given the character, beyond that of a load which has
    /// the velocity `earned`. Returns the move that this takes back from the world's last step of `dt`,
    /// as far as there is `room`, unless that is within the `slack`.
    #[cold]
    pub fn take_back_lift(&mut self, earned: Vec3A, dt: f32, [slack, room]: [f32; 2]) -> Vec3A {
        let (up, frame) = (self.posture.up, self.velocity.frame);
        let earned = earned.dot(up).at_least(0.0);
        self.velocity.frame -= up * (frame.dot(up) - earned).at_least(0.0);
        let attachment = self.mode.support_mut().and_then(|support| support.attachment.as_mut());
        let Some(on) = attachment.filter(|_| self.setup.order == StepOrder::AfterWorld) else {
            return Vec3A::ZERO;
        };
        let risen = (origin_of(&on.pose) - origin_of(&on.previous_pose)).dot(up);
        let unearned = (risen - earned * dt).at_most(room);
        let way_back = if unearned > slack { -up * unearned } else { Vec3A::ZERO };
        on.pose.translation += Vector::from(way_back);
        on.tracker.pose.translation += Vector::from(way_back);
        self.posture.base += way_back.as_dvec3();
        way_back
    }

    /// Moves the anchor to a posture that was changed outside a move.
    pub fn reanchor(&mut self) {
        if let Some(Support { attachment: Some(attachment), .. }) = self.mode.support_mut() {
            let Posture { base, facing, .. } = self.posture;
            attachment.anchor = Anchor::new(&to_f64(&attachment.pose), base, facing);
        }
    }
}
