//! Asking the world about the capsule without moving it: where it fits, what it would hit, and
//! where a walk would end. Each question is put to a world in which no time passes.

use super::character::CharacterController;
use super::dry_run;
use crate::backend::{QueryContext, ReadWorld, Rules, Silhouette, StepOrder, WorldView};
use crate::error::{Coordinates, Error, Named, between, bounded, point, vector};
use crate::math::{DVec3, Vec2, Vec3A, Vector};
use crate::motor::{
    Capsule, FLOOR_RISE, Motor, Scratch, Viewpoint, cast, find_nearest_place, fits,
};
use crate::probe::{CastHit, MoveProbe};
use crate::state::{MovementMode, Posture};

/// The longest translation that is accepted along each axis, in capsule radii. It bounds the time
/// that one call can take.
const MAX_TRANSLATION: f32 = 10_000.0;
/// The largest ball that is cast, and the farthest that a free place is looked for, in capsule radii.
/// They bound that time too.
const MAX_BALL: f32 = 100.0;
const MAX_SEARCH: f32 = 1000.0;
/// A cast is made in legs of this many padded radii. The box around a long diagonal would otherwise
/// hold most of the level.
const CAST_LEG: f32 = 8.0;

/// Casts a `capsule` whose centre is at `from`, and whose base is `below` that.
fn cast_in_legs(
    (query, scratch): (&QueryContext, &mut Scratch),
    capsule: Capsule,
    (from, below): (Vector, DVec3),
    translation: Vector,
    meets_all: bool,
) -> Option<CastHit> {
    let legs = (translation.length() / (CAST_LEG * capsule.padded_girth())).ceil();
    let (leg, base) = (translation / legs, from.as_dvec3() + below);
    (0..legs as u32).find_map(|index| {
        let start = base + leg.as_dvec3() * f64::from(index);
        let near = &mut Motor::new(Viewpoint::new(query, capsule, start), scratch).near;
        near.gather_for_move(Vec3A::ZERO, leg.into());
        let hit = cast(near, [Vec3A::ZERO, leg.into()], meets_all)?;
        let (moved, nearby) = (near.to_world(hit.position) - base, near.collider(hit.collider));
        Some(CastHit {
            position: (from.as_dvec3() + moved).as_vec3(),
            distance: moved.length() as f32,
            collider: nearby.handle,
            body: nearby.body,
            part: near.part(hit.collider, hit.part),
            point: near.to_world(hit.point).as_vec3(),
            normal: hit.normal.into(),
        })
    })
}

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
                near.gather_for_move(Vec3A::ZERO, Vec3A::ZERO);
                fits(near, Vec3A::ZERO, 0.0)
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
        Ok(self.in_still_world(world, self.rules.for_query(world)?, |query, scratch| {
            let posture = self.posture_at(query, from);
            let (capsule, below) =
                (self.tuning.capsule_in(&posture), posture.base - from.as_dvec3());
            let hit = cast_in_legs((query, scratch), capsule, (from, below), translation, true)?;
            Some(CastHit { point: self.true_point(hit.point, hit.normal), ..hit })
        }))
    }

    /// Returns the move along the up axis, of at most `reach`, that rests the capsule on what is under it
    /// once it has been moved by `offset`.
    pub(crate) fn settling(
        &self,
        (world, rules): (&WorldView, Option<&dyn Rules>),
        offset: Vector,
        reach: f32,
    ) -> Option<Vector> {
        let (posture, world) = (&self.state.posture, &world.at_standstill());
        let (capsule, lift) = (self.tuning.capsule_in(posture), Vector::from(posture.up * reach));
        let (from, path) = self.checked_path(offset + lift, -2.0 * lift).ok()?;
        let query = &self.tuning.query_context(&self.state, world, rules);
        let hit = Scratch::with(|scratch| {
            cast_in_legs((query, scratch), capsule, (from, posture.base), path, true)
        })?;
        Some(hit.position - offset)
    }

    /// The first thing that a ball of this `radius` would touch, if its centre went straight from `from` by
    /// `translation`. It is for the arm of a camera.
    ///
    /// The ball meets what the character does, by its filter and its surface rules, but passes through
    /// one-way decks and other characters.
    ///
    /// # Errors
    /// As for [`cast`](Self::cast), and if `radius` is not from 0 to 100 capsule radii.
    pub fn cast_ball(
        &self,
        world: &impl ReadWorld,
        from: impl Into<Vector>,
        translation: impl Into<Vector>,
        radius: f32,
    ) -> Result<Option<CastHit>, Error> {
        let (from, translation) = self.checked_path(from.into(), translation.into())?;
        between(radius, 0.0, MAX_BALL * self.config().capsule_radius).named("radius")?;
        Ok(self.in_still_world(world, self.rules.for_query(world)?, |query, scratch| {
            let ball = self.tuning.capsule_in(&self.state.posture).as_ball(radius);
            let round =
                query.silhouette.map(|own| Silhouette { spread: Vec2::ZERO, corner: None, ..*own });
            let query = &QueryContext { silhouette: round.as_ref(), ..*query };
            cast_in_legs((query, scratch), ball, (from, DVec3::ZERO), translation, false)
        }))
    }

    /// The nearest centre to `near`, at most `within` away, at which the character and its skin have room.
    /// It is a safe place to [`teleport`](Self::teleport) to.
    ///
    /// Loose bodies and other characters are in the way, and one-way decks are not. No place under a
    /// terrain counts, whether that is a height field or a mesh that faces up. A closed mesh is hollow.
    ///
    /// # Errors
    /// If `near` is not finite, or `within` is not from 0 to 1,000 capsule radii. Also if the last step's
    /// surface rules [must be given](Self::can_fit).
    pub fn find_free_place(
        &self,
        world: &impl ReadWorld,
        near: impl Into<Vector>,
        within: f32,
    ) -> Result<Option<Vector>, Error> {
        let center = near.into();
        point(&center).named("near")?;
        between(within, 0.0, MAX_SEARCH * self.config().capsule_radius).named("within")?;
        Ok(self.in_still_world(world, self.rules.for_query(world)?, |query, scratch| {
            let mut posture = self.posed_at(query, center, true);
            let mut capsule = self.tuning.capsule_in(&posture);
            if query.is_top_down() {
                // The search stays level, and as high as a raft's deck, which would otherwise be in its way.
                capsule.locked_axis = capsule.locked_axis.or(Some(posture.up));
                posture.base += (posture.up * FLOOR_RISE * capsule.slop).as_dvec3();
            }
            let near = &mut Motor::new(Viewpoint::new(query, capsule, posture.base), scratch).near;
            near.gather_for_move(Vec3A::ZERO, Vec3A::ZERO);
            Some(center + Vector::from(find_nearest_place(near, within)?))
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
            dry_run::walk(&self.tuning, &self.state, posture, query, translation.into(), dt)
        }))
    }

    fn checked_path(&self, from: Vector, translation: Vector) -> Result<(Vector, Vector), Error> {
        point(&from).named("from")?;
        self.check_translation(translation).named("translation")?;
        Ok((from, translation))
    }

    pub(super) fn check_translation(&self, translation: impl Coordinates) -> Result<(), Error> {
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
    pub(super) fn query_still_world<T>(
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
