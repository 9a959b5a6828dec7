//! Asking the world about the capsule without moving it: where it fits, what it would hit, and
//! where a walk would end. Each question is put to a world in which no time passes.

use super::character::CharacterController;
use super::dry_run;
use crate::backend::Rules;
use crate::backend::{QueryContext, ReadWorld, StepOrder};
use crate::error::{Error, Named, bounded, point, vector};
use crate::math::Vector;
use crate::motor::{Motor, Scratch, Viewpoint, cast, fits};
use crate::probe::{CastHit, MoveProbe};
use crate::state::{MovementMode, Posture};

/// The longest translation that is accepted along each axis, in capsule radii. It bounds the time
/// that one call can take.
const MAX_TRANSLATION: f32 = 10_000.0;
/// A cast is made in legs of this many padded radii. The box around a long diagonal would otherwise
/// hold most of the level.
const CAST_LEG: f32 = 8.0;

impl CharacterController {
    /// Whether the bare capsule, as it is now, has room with its centre at `position`. That of a
    /// mounted character is tested upright. A collider that was added since the world last stepped
    /// is not seen.
    ///
    /// This and the other queries follow the [`SurfaceMap`](crate::SurfaceMap) of the last step. Give
    /// them rules of your own type as a [`WithSurfaces`](crate::WithSurfaces). Without those, this
    /// call takes every collider for solid, and the others give an error.
    pub fn can_fit(&self, world: &impl ReadWorld, position: impl Into<Vector>) -> bool {
        let position = position.into();
        let rules = self.rules.for_query(world).unwrap_or(None);
        point(&position).is_ok()
            && self.in_still_world(world, rules, |query, scratch| {
                let posture = self.posture_at(query, position);
                let capsule = self.tuning.capsule_in(&posture);
                let viewpoint = Viewpoint::new(query, capsule, posture.base);
                let near = &mut Motor::new(viewpoint, scratch).near;
                near.gather_for_move(Vector::ZERO, Vector::ZERO);
                fits(near, Vector::ZERO, 0.0)
            })
    }

    /// The first thing that the capsule and its skin would touch, if its centre went straight from
    /// `from` by `translation`. A surface that it only moves along or away from is not hit.
    ///
    /// # Errors
    /// If a vector is not finite, or `translation` is over 10,000 capsule radii along an axis. Also if
    /// the last step's surface rules [must be given](Self::can_fit).
    pub fn cast(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
    ) -> Result<Option<CastHit>, Error> {
        let (from, translation) = self.checked_path(from.into(), translation.into())?;
        let capsule = &self.tuning.capsule;
        let legs = (translation.length() / (CAST_LEG * capsule.padded_girth())).ceil();
        let leg = translation / legs;
        Ok(self.in_still_world(world, self.rules.for_query(world)?, |query, scratch| {
            let posture = self.posture_at(query, from);
            let capsule = self.tuning.capsule_in(&posture);
            (0..legs as u32).find_map(|index| {
                let start = posture.base + leg.as_dvec3() * f64::from(index);
                let near = &mut Motor::new(Viewpoint::new(query, capsule, start), scratch).near;
                let hit = cast(near, leg)?;
                let (moved, nearby) =
                    (near.to_world(hit.position) - posture.base, near.collider(hit.collider));
                Some(CastHit {
                    position: (from.as_dvec3() + moved).as_vec3(),
                    distance: moved.length() as f32,
                    collider: nearby.handle,
                    body: nearby.body,
                    part: near.part(hit.collider, hit.part),
                    point: self.true_point(near.to_world(hit.point).as_vec3(), hit.normal),
                    normal: hit.normal,
                })
            })
        }))
    }

    /// Where the character would end if it set out with its centre at `from`, and walked by the
    /// level part of `translation`. It changes nothing, and pushes nothing out of the way.
    ///
    /// The walk is the character's own: it climbs steps, slides along walls, and falls off drops.
    /// Its pace is the given velocity's, or else the walking or the running speed. As in a real
    /// walk, the distance is measured along the ground.
    ///
    /// Every body stands still meanwhile. A real walk at another speed can round a corner a few
    /// centimetres off this one's line.
    ///
    /// # Errors
    /// If a vector is not finite, or `translation` is over 10,000 capsule radii along an axis. Also if
    /// the last step's surface rules [must be given](Self::can_fit).
    pub fn probe_move(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
    ) -> Result<MoveProbe, Error> {
        let (from, translation) = self.checked_path(from.into(), translation.into())?;
        let dt = world.view().params.dt;
        vector(&world.view().gravity).named("world.gravity")?;
        Ok(self.query_still_world(world, self.rules.for_query(world)?, |query| {
            let posture = self.posed_at(query, from, true);
            dry_run::walk(&self.tuning, &self.state, posture, query, translation, dt)
        }))
    }

    fn checked_path(&self, from: Vector, translation: Vector) -> Result<(Vector, Vector), Error> {
        point(&from).named("from")?;
        self.check_translation(translation).named("translation")?;
        Ok((from, translation))
    }

    pub(super) fn check_translation(&self, translation: Vector) -> Result<(), Error> {
        bounded(translation, MAX_TRANSLATION * self.tuning.config.capsule_radius)
    }

    /// Returns the present posture with its centre at `center`. Before the first tick, and in a
    /// seat that may tilt it, it has the up axis that gravity would give it instead.
    pub(super) fn posture_at(&self, query: &QueryContext, center: Vector) -> Posture {
        let is_upright = !self.state.has_started || self.state.mode == MovementMode::Mounted;
        self.posed_at(query, center, is_upright)
    }

    fn posed_at(&self, query: &QueryContext, center: Vector, is_upright: bool) -> Posture {
        let mut posture = self.state.posture;
        if is_upright {
            posture.up = self.state.up_by_gravity(query.world);
            posture.facing = posture.up.any_orthonormal_vector();
        }
        posture.set_center(center.as_dvec3(), &self.tuning.config);
        posture
    }

    /// Runs `work` in a view of `world` where no time passes, so every body is where it is now. It is
    /// lent the buffers for a motor.
    pub(super) fn in_still_world<T>(
        &self,
        world: &impl ReadWorld,
        rules: Option<&dyn Rules>,
        work: impl FnOnce(&QueryContext, &mut Scratch) -> T,
    ) -> T {
        self.query_still_world(world, rules, |query| Scratch::with(|scratch| work(query, scratch)))
    }

    /// Does the same without the buffers, for work that runs whole ticks.
    fn query_still_world<T>(
        &self,
        world: &impl ReadWorld,
        rules: Option<&dyn Rules>,
        work: impl FnOnce(&QueryContext) -> T,
    ) -> T {
        let shift = self.modifiers.active().and_then(|modifiers| modifiers.unseen_shift);
        let view = world.view().at_standstill().with_unseen_shift(shift.or(self.ownership.shift));
        let query = self.tuning.query_context(&self.state, &view, rules);
        let own_body = self.body_in(&view).map(|claim| claim.body);
        work(&QueryContext { order: StepOrder::AfterWorld, own_body, ..query })
    }
}
