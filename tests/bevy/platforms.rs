//! Decks, the courses that they follow, and the ways in which a game moves them.

use bevy::app::AnimationSystems;

use super::rig::*;

#[derive(Clone, Copy, Debug)]
pub enum Course {
    Shuttle,
    /// Reverses at once between 10 m/s up and down, four times a second.
    Lift,
    Descent,
    /// Turns at this many degrees a second.
    Disc(f32),
    Ship,
    /// Goes along X at this speed.
    Train(f32),
}

pub const RIDES: [Course; 6] = {
    use Course::*;
    [Shuttle, Lift, Descent, Disc(90.0), Disc(360.0), Ship]
};

impl Course {
    pub fn at(self, time: f32) -> Transform {
        let swing = |rate: f32| 15_f32.to_radians() * (rate * time).sin();
        match self {
            Self::Shuttle => Transform::from_xyz(6.0 * time.sin(), 0.0, 0.0),
            Self::Lift => Transform::from_xyz(0.0, 2.5 - (10.0 * time % 5.0 - 2.5).abs(), 0.0),
            Self::Descent => Transform::from_xyz(time, -0.75 * time, 0.0),
            Self::Disc(rate) => {
                Transform::from_rotation(Quat::from_rotation_y(rate.to_radians() * time))
            }
            Self::Ship => Transform::from_xyz(4.0 * (0.3 * time).sin(), swing(2.0), 0.0)
                .with_rotation(
                    Quat::from_rotation_x(swing(1.3)) * Quat::from_rotation_z(swing(0.9)),
                ),
            Self::Train(speed) => Transform::from_xyz(speed * time, 0.0, 0.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// A system sets the `Transform` before each run of the physics.
    EachTick,
    /// A system in `Update` adds each frame's move to the `Transform`.
    EachFrame,
    /// A system sets it where `bevy_animation` does.
    Animation,
    /// The deck's parent, which has no body, is moved before each run of the physics.
    ParentEachTick,
    /// That parent is animated.
    ParentAnimation,
    /// The deck is an animated collider whose parent is a parked kinematic body.
    WithinBody,
    Velocity,
}

pub const DRIVES: [Drive; 7] = {
    use Drive::*;
    [EachTick, EachFrame, Animation, ParentEachTick, ParentAnimation, WithinBody, Velocity]
};

/// Where a deck is within a parent that is moved.
const IN_PARENT: Vec3 = Vec3::new(1.0, 0.0, 0.5);

impl Game {
    /// Adds a deck whose top starts at a height of 0. Returns an entity that only draws it, as the
    /// child with the mesh does in a game. That entity follows the course.
    pub fn deck(&mut self, course: Course, drive: Drive) -> Entity {
        let slab = Collider::compound(vec![(
            Vec3::NEG_Y * 0.2,
            Quat::IDENTITY,
            Collider::cuboid(9.0, 0.2, 9.0),
        )]);
        let (kinematic, start) = (RigidBody::KinematicPositionBased, self.time());
        let moved = self.spawn(Transform::IDENTITY);
        match drive {
            Drive::ParentEachTick | Drive::ParentAnimation => {
                self.spawn((
                    kinematic,
                    slab,
                    Transform::from_translation(IN_PARENT),
                    ChildOf(moved),
                ));
            }
            Drive::WithinBody => {
                let body = self.spawn((kinematic, Transform::IDENTITY));
                self.insert(moved, (slab, ChildOf(body)));
            }
            Drive::Velocity => {
                self.insert(moved, (RigidBody::KinematicVelocityBased, slab, Velocity::zero()));
            }
            _ => self.insert(moved, (kinematic, slab)),
        }
        self.drive(moved, move |time| course.at((time - start).max(0.0)), drive);
        self.spawn((Transform::IDENTITY, ChildOf(moved)))
    }

    fn drive(
        &mut self,
        moved: Entity,
        at: impl Fn(f32) -> Transform + Copy + Send + Sync + 'static,
        drive: Drive,
    ) {
        let set = move |time: Res<Time>, mut all: Query<&mut Transform>| {
            all.get_mut(moved).map(|mut now| *now = at(time.elapsed_secs())).ok();
        };
        // Returns the move and the turn of the time that has just passed.
        let change = move |time: &Time| {
            let [old, new] = [time.delta_secs(), 0.0].map(|ago| at(time.elapsed_secs() - ago));
            (new.translation - old.translation, new.rotation * old.rotation.inverse())
        };
        let add = move |time: Res<Time>, mut all: Query<&mut Transform>| {
            let ((shift, turn), mut now) = (change(&time), all.get_mut(moved).unwrap());
            (now.translation, now.rotation) =
                (now.translation + shift, (turn * now.rotation).normalize());
        };
        let steer = move |time: Res<Time>, mut all: Query<&mut Velocity>| {
            let ((shift, turn), dt) = (change(&time), time.delta_secs());
            let turn = if turn.w < 0.0 { -turn } else { turn };
            *all.get_mut(moved).unwrap() =
                Velocity { linear: shift / dt, angular: turn.to_scaled_axis() / dt };
        };
        match drive {
            Drive::EachTick | Drive::ParentEachTick => self.before_tick(set),
            Drive::Velocity => self.before_tick(steer),
            Drive::EachFrame => _ = self.add_systems(Update, add),
            _ => _ = self.add_systems(PostUpdate, set.in_set(AnimationSystems)),
        }
    }

    /// Makes a game with a character that has settled on a deck, 3 m from its middle.
    pub fn riding(setup: Setup, course: Course, drive: Drive) -> (Self, Entity, Entity) {
        let mut game = Self::new(setup);
        let (deck, rider) = (game.deck(course, drive), game.character([3.0, 0.0, 0.0]));
        game.play(1.0);
        (game, deck, rider)
    }
}
