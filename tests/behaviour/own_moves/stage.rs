//! Building one scene on fixed ground and on a moving deck, and measuring in the scene's own frame.

use std::ops::{Deref, DerefMut};

use crate::rig::*;

/// The deck's velocity. It is steady, so physics is the same on it as on fixed ground.
pub const CRUISE: Vector = Vector::new(3.0, 0.5, -4.0);

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub hertz: f32,
    /// How the deck is moved, if the scene is on one.
    pub deck: Option<Way>,
}

/// Runs `test` at each rate: on fixed ground, and on a deck in each step order.
pub fn each_setting(test: impl Fn(Setting)) {
    let late =
        Way { by_velocity: true, order: StepOrder::AfterWorld, has_rules: true, has_fog: false };
    for deck in [None, Some(Way::default()), Some(late)] {
        for hertz in RATES {
            let setting = Setting { hertz, deck };
            println!("{setting:?}");
            test(setting);
        }
    }
}

pub struct Stage {
    pub rig: Rig,
    pub body: RigidBodyHandle,
}

impl Deref for Stage {
    type Target = Rig;
    fn deref(&self) -> &Rig {
        &self.rig
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.rig
    }
}

impl Setting {
    /// A character that has settled at the origin of a scene made of `parts`, which is under way.
    pub fn stage(
        self,
        parts: impl IntoIterator<Item = ColliderBuilder>,
        tune: impl FnOnce(&mut CharacterConfig),
    ) -> Stage {
        let mut rig = empty(self.deck.unwrap_or_default()).rate(self.hertz).tuned(tune);
        let body = match self.deck {
            Some(_) => rig.deck(parts, steady(CRUISE)),
            None => rig.body(RigidBodyBuilder::fixed(), parts),
        };
        rig.settle();
        rig.run(0.2);
        rig.log.clear();
        Stage { rig, body }
    }

    /// The same with a wide floor and the default config.
    pub fn floor_and(self, parts: impl IntoIterator<Item = ColliderBuilder>) -> Stage {
        self.stage(parts.into_iter().chain([plate(200.0)]), |_| {})
    }

    pub fn floor(self) -> Stage {
        self.floor_and([])
    }
}

impl Stage {
    pub fn origin(&self) -> Vector {
        self.world.bodies[self.body].translation()
    }

    /// The feet, in the scene's frame.
    pub fn place(&self) -> Vector {
        self.feet() - self.origin()
    }

    /// The scene's velocity in the world.
    pub fn cruise(&self) -> Vector {
        if self.world.bodies[self.body].is_fixed() { Vector::ZERO } else { CRUISE }
    }

    /// Puts the feet at `place` in the scene, with the scene's velocity as the character's frame.
    pub fn lift_to(&mut self, place: [f32; 3]) {
        let (world, delta) = (&self.rig.world, Vector::from(place) - self.place());
        // The first rise leaves the ground, so that the rest of the way is straight.
        self.rig.character.set_velocity(self.cruise() + Vector::Y).unwrap();
        near_point(self.rig.character.translate(world, delta).unwrap(), delta, 1e-3);
        let cruise = self.cruise();
        self.set_velocity(cruise).unwrap();
    }

    pub fn drive(&mut self, velocity: impl Into<Vector>) {
        self.press(|input| input.with_velocity(velocity));
    }

    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    /// Ticks until `done`, and returns the greatest height of the feet on the way.
    #[track_caller]
    pub fn highest(&mut self, mut done: impl FnMut(&Snapshot) -> bool) -> f32 {
        let (body, mut highest) = (self.body, f32::MIN);
        self.until(10.0, |rig, now| {
            highest = highest.max(now.foot_position.y - rig.world.bodies[body].translation().y);
            done(now)
        });
        highest
    }
}

/// A slope through the origin that rises along +X, or falls if `degrees` is negative.
pub fn slope(degrees: f32) -> ColliderBuilder {
    // The round foot then rests on it without being moved.
    let sink = REACH * (1.0 / degrees.to_radians().cos() - 1.0);
    ramp(Vector::NEG_Y * sink, degrees, 60.0)
}
