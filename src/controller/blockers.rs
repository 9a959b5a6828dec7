//! Saying why the last step was held back.

use super::character::CharacterController;
use crate::backend::{QueryContext, ReadWorld};
use crate::error::Error;
use crate::event::Contact;
use crate::math::{Vec3A, angle_between, planar_direction};
use crate::motor::{
    MAX_STRIDE, Motor, Scratch, SurfaceContact, Surroundings, Viewpoint, cast, find_ground, fits,
    foot_under, why_no_step,
};
use crate::probe::Blocker;
use crate::reason::Reason;
use crate::state::State;

/// A walk has stalled if it has less than this fraction of the speed that is asked for. The first tick of
/// a start has more, at any usual rate.
const STALLED: f32 = 0.01;
/// A contact whose cosine with a walk is over this, that of 60°, is enough to explain a stall.
const HEAD_ON_COS: f32 = 0.5;
/// How far ahead a drop is looked for, in padded radii. A walk that has stopped at a ledge has its axis
/// over the edge, and the round foot would still touch that from any nearer.
const LEDGE_AHEAD: f32 = 1.1;

impl CharacterController {
    /// What held the character back in the last step, and why it could not step up. Call it once the
    /// world has stepped too.
    ///
    /// ```
    /// # use sealegs::{rapier3d::prelude::*, *};
    /// # let mut world = PhysicsWorld::new();
    /// # world.insert_collider(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), None);
    /// world.insert_collider(ColliderBuilder::cuboid(2.0, 0.4, 0.5).translation(-Vector::Z), None);
    /// # let mut hero = CharacterController::new(CharacterConfig::default(), [0.0, 0.92, 0.0])?;
    /// hero.set_movement(MovementInput::default().with_forward(true));
    /// # for _ in 0..30 { hero.step(&mut world, 1.0 / 60.0)?; world.step(); }
    /// let why = hero.blockers(&world)?[0].to_string();
    /// assert_eq!(why, "The step is 0.400 high, and `step_height` is 0.300.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the last step's surface rules [must be given](Self::can_fit).
    pub fn blockers(&self, world: &impl ReadWorld) -> Result<Vec<Blocker>, Error> {
        let rules = self.rules.for_query(world)?;
        Ok(self.in_still_world(world, rules, |query, scratch| self.find_blockers(query, scratch)))
    }

    /// Does the same in a world whose bodies end their moves where the last step saw them.
    pub(super) fn find_blockers(
        &self,
        query: &QueryContext,
        scratch: &mut Scratch,
    ) -> Vec<Blocker> {
        let state = &self.state;
        let (capsule, base) = (self.tuning.capsule_in(&state.posture), state.posture.base);
        let motor = &mut Motor::new(Viewpoint::new(query, capsule, base), scratch);
        motor.near.gather_for_move(Vec3A::ZERO, Vec3A::ZERO);
        let is_support = |contact: &Contact| {
            state.mode.support().is_some_and(|on| {
                (on.collider, on.normal) == (contact.collider, contact.normal.into())
            })
        };
        let mut met: Vec<_> =
            self.contacts().iter().copied().filter(|it| !is_support(it)).collect();
        // A stride that finds no room at all is not made, and so ends short of what is in its way.
        let ahead = self
            .stalled_heading()
            .filter(|&ahead| met.iter().all(|it| it.normal.dot(ahead.into()) > -HEAD_ON_COS));
        met.extend(ahead.and_then(|ahead| self.contact_ahead(&mut motor.near, ahead)));
        met.retain(|contact| !capsule.is_walkable(contact.normal.into()));
        let explain = |met: &Contact| {
            let contact = Contact { point: self.true_point(met.point, met.normal), ..*met };
            Blocker { reason: self.reason_for(&mut motor.near, met), contact: Some(contact) }
        };
        let mut blockers: Vec<_> = met.iter().map(explain).collect();
        let is_at_ledge = ahead.is_some_and(|ahead| self.is_at_ledge(motor, ahead));
        let others = [(state.is_crushed, Reason::Crushed), (is_at_ledge, Reason::Ledge)];
        blockers.extend(
            others.iter().filter(|it| it.0).map(|&(_, reason)| Blocker { reason, contact: None }),
        );
        blockers
    }

    /// Returns the way that the character steers, if it is on the ground and has not got anywhere that way.
    fn stalled_heading(&self) -> Option<Vec3A> {
        let State { mut controls, posture, setup, mode, velocity, .. } = self.state;
        let wish = controls
            .take_intent(self.config(), setup.locomotion, posture.is_crouching, posture.up)
            .planar;
        let ahead = planar_direction(
            if self.tuning.steers_freely() { wish } else { posture.facing * wish.length() },
            posture.up,
        )?;
        (mode.is_ground() && velocity.relative().dot(ahead) < STALLED * wish.length())
            .then_some(ahead)
    }

    fn contact_ahead(&self, near: &mut Surroundings, ahead: Vec3A) -> Option<Contact> {
        let stride = ahead * (MAX_STRIDE * near.capsule().padded_radius);
        let SurfaceContact { collider, part, point, normal, .. } =
            cast(near, [Vec3A::ZERO, stride], false)?;
        let (nearby, velocity) = (near.collider(collider), near.velocity_at(collider, point));
        let touched = (nearby.handle, nearby.body, near.part(collider, part));
        Some(Contact::new(touched, near.to_world(point), normal, velocity))
    }

    fn reason_for(&self, near: &mut Surroundings, contact: &Contact) -> Reason {
        let (capsule, world, normal) =
            (*near.capsule(), near.query().world, Vec3A::from(contact.normal));
        let (point, up) =
            ((contact.point.as_dvec3() - self.state.posture.base).as_vec3a(), capsule.up);
        if world.collider(contact.collider).is_some_and(|it| it.is_character()) {
            return Reason::Character;
        }
        if let Some((_, body)) =
            world.dynamic_body(contact.body).filter(|_| contact.body != self.state.platform())
        {
            return Reason::Body { mass: body.mass() };
        }
        // An edge that is over the upper sphere's centre belongs to something that hangs down.
        if (point - capsule.core).dot(up) > capsule.slop && normal.dot(up) < 0.0 {
            return Reason::Roof;
        }
        let ground = self.state.mode.ground().filter(|_| !near.query().is_top_down());
        let foot = ground.map(|on| {
            foot_under(near, Vec3A::ZERO, (point, normal), capsule.step_height)
                .unwrap_or(on.offset.dot(up))
        });
        let steep = Reason::TooSteep {
            angle: angle_between(normal, up),
            limit: self.config().slope_max_angle,
        };
        let bare = if capsule.is_wall(normal) { Reason::Wall } else { steep };
        foot.and_then(|foot| why_no_step(near, (point, normal), foot)).unwrap_or(bare)
    }

    /// Says whether there is a drop `ahead` that the character is set to stop at.
    fn is_at_ledge(&self, motor: &mut Motor, ahead: Vec3A) -> bool {
        let (config, capsule) = (self.config(), *motor.near.capsule());
        let over = ahead * (LEDGE_AHEAD * capsule.padded_radius) + capsule.up * capsule.step_height;
        (config.movement.stop_at_ledges
            || (config.crouch.stop_at_ledges && self.state.posture.is_crouching))
            && fits(&mut motor.near, over, 0.0)
            && find_ground(motor, over, capsule.step_height + capsule.snap_distance).is_none()
    }
}
