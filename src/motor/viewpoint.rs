//! The capsule's situation in one tick, from which everything near it is seen.

use super::capsule::Capsule;
use crate::backend::{ColliderRef, Margins, QueryContext, Role, all_others_near, is_really_near};
use crate::geometry::{Bounds, Widening};
use crate::handle::ColliderHandle;
use crate::math::{COORDINATE_ROUNDING, DVec3, Vec3A, Vec3Swizzles, origin_of, reject};
use crate::support::RiddenBody;

/// The gap within which a character gives way to another, in capsule radii. Too short holds the
/// other one to a crawl at a low tick rate, and too long makes each tick look at more neighbours.
pub(super) const GIVE_WAY_RANGE: f32 = 0.35;

/// The capsule, where it starts the tick, and what it starts on.
pub(crate) struct Viewpoint<'a> {
    pub(super) query: &'a QueryContext<'a>,
    pub(super) capsule: Capsule,
    /// The base's position in the world as the tick starts. The motor's positions are relative to
    /// it.
    pub(super) origin: DVec3,
    pub(super) ridden: Option<&'a RiddenBody>,
    /// The collider underfoot as the tick starts.
    pub(super) ground: Option<ColliderHandle>,
    /// Where the base would end the tick with no effort of the character's own.
    pub(super) carry: Vec3A,
    /// Where the base is heading.
    pub(super) target: Vec3A,
    /// The move, beyond the carry, that the last tick's velocity would make.
    pub(super) coasting: Vec3A,
    /// Whether the character walks among others, and so may press them for room.
    pub(super) is_walking: bool,
    /// The part of the move that takes the capsule out of the characters that it overlaps.
    pub(super) forced_move: Vec3A,
    /// Whether a sample may stand for a pile of other characters. It may for a move, and not for a query.
    pub(super) samples_pile: bool,
}

impl<'a> Viewpoint<'a> {
    /// Makes the viewpoint of a capsule that nothing supports.
    #[inline(always)]
    pub fn new(query: &'a QueryContext<'a>, capsule: Capsule, origin: DVec3) -> Self {
        let ([carry, target, coasting, forced_move], is_walking) = ([Vec3A::ZERO; 4], false);
        let (ridden, ground) = (None, None);
        Self {
            query,
            capsule,
            origin,
            ridden,
            ground,
            carry,
            target,
            coasting,
            is_walking,
            forced_move,
            samples_pile: false,
        }
    }

    /// Sets the body that the capsule is attached to, and the collider that it stands on.
    #[inline(always)]
    pub fn set_support(&mut self, ridden: Option<&'a RiddenBody>, ground: Option<ColliderHandle>) {
        (self.ridden, self.ground) = (ridden, ground);
    }

    /// Makes this the viewpoint of a tick, in which the last tick's velocity would move by `coasting`.
    #[inline(always)]
    pub fn begin_tick(&mut self, coasting: Vec3A) {
        (self.coasting, self.samples_pile) = (coasting, true);
    }

    /// Returns the space that the move from the carry to the target is likely to need. It includes
    /// the room above the target for a lift, and that below it for a snap to the ground.
    #[inline(always)]
    pub(super) fn reach_of_move(&self) -> Bounds {
        let Capsule { up, core, padded_radius, snap_distance, slop, .. } = self.capsule;
        let [carry, target, coasting, up] =
            [self.carry, self.target, self.coasting, up].map(Vec3A::from);
        let rise = (target - carry).dot_into_vec(up).max(Vec3A::ZERO);
        let snap = Vec3A::splat(snap_distance).max(Vec3A::splat(self.capsule.max_lift()));
        let below = target - up * (snap + slop + rise);
        let above = target + up * (self.capsule.max_lift() + slop);
        // The last velocity is clear of the walls that the capsule slides along. They can therefore
        // turn the move aside by no more than its change from that.
        let change = (target - carry - coasting).abs();
        let aside = (1.0 - up * up) * (change + change.yzx() + change.zxy());
        let (low, high) = (below.min(above) - aside, below.max(above) + aside);
        // The search for a wall's foot ends just behind the capsule's back.
        let margin = padded_radius + 2.0 * slop;
        Bounds::new(carry.min(low), carry.max(high)).swept(core).loosened(margin)
    }

    /// Returns the box in the world in which to search for the pieces within `bounds`.
    #[inline(always)]
    pub(super) fn space_to_search(&self, bounds: &Bounds) -> Bounds {
        let (bounds, center) =
            (bounds.merged(&self.capsule.bounds_at(Vec3A::ZERO)), self.origin.as_vec3a());
        let bounds = self.widening().map_or(bounds, |widening| bounds.grown(widening.reach()));
        bounds.translated(center).grown(center.abs() * COORDINATE_ROUNDING)
    }

    /// Returns what is added to each piece, if anything is.
    #[inline(always)]
    pub(super) fn widening(&self) -> Option<Widening> {
        self.query.silhouette().filter(|it| it.widens()).map(|it| it.widening(self.capsule.up))
    }

    /// Returns the margins for that search.
    #[inline(always)]
    pub(super) fn margins(&self, bounds: &Bounds) -> Margins {
        let carried = self.capsule.bounds_at(self.carry);
        self.margins_for((bounds.maxs - carried.maxs).max(carried.mins - bounds.mins))
    }

    /// Returns the margins for a capsule that goes as far as `own_move` along each axis. Another
    /// character is assumed to be carried as this one is, and to move as far.
    #[inline(always)]
    fn margins_for(&self, own_move: Vec3A) -> Margins {
        let own_move = own_move.max(Vec3A::splat(GIVE_WAY_RANGE * self.capsule.girth));
        let characters = (self.carry.abs() + own_move).max_element();
        Margins { movers: self.query.max_mover_travel(), characters }
    }

    /// Searches `bounds`, and returns that box in the world if no collider is near but the `ground` and
    /// those that are `known`.
    #[inline(always)]
    pub(super) fn find_nothing_but(
        &self,
        ground: Option<ColliderHandle>,
        mut known: impl FnMut(ColliderRef) -> bool,
        bounds: &Bounds,
    ) -> Option<Bounds> {
        let (query, searched) = (self.query, self.space_to_search(bounds));
        let margins = self.margins_for((self.target - self.carry).abs());
        // The answer decides the last bits of the move, so it must not depend on the broad phase's boxes.
        let is_harmless = move |other: ColliderRef| {
            !query.admits(other)
                || known(other)
                || !is_really_near(query.world, other, &searched, margins)
        };
        all_others_near(query.world, ground, &searched, margins, is_harmless).then_some(searched)
    }

    /// Returns how far the character's own body moved in the world's last step, beyond the carry.
    pub(super) fn last_own_move(&self) -> Option<Vec3A> {
        let world = self.query.world;
        Some(world.body(self.query.own_body?)?.linear_velocity() * world.params.dt - self.carry)
    }

    /// Says whether other characters have yet to see this one where it is. Its own body is then still
    /// elsewhere, or still says that it is mounted.
    pub(super) fn is_unseen(&self) -> bool {
        let (world, Capsule { up, core, skin, .. }) = (self.query.world, self.capsule);
        self.query.own_body.and_then(|own| world.body(own)).is_some_and(|body| {
            let offset = origin_of(&body.pose()) - self.to_world(0.5 * core).as_vec3a();
            let margin = skin + COORDINATE_ROUNDING * body.pose().translation.length();
            // A crouch moves the centre too, by as much as it changes the half height.
            let size = world.colliders_of(body).find_map(|own| own.capsule_size());
            let crouch = size.map_or(0.0, |(half, _)| (half - self.capsule.half_height()).abs());
            reject(offset, up).length() > margin
                || offset.dot(up).abs() > margin + crouch
                || world.colliders_of(body).any(|own| world.role_of(own) == Some(Role::Seated))
        })
    }

    /// Converts one of the motor's positions to a position in the world.
    #[inline]
    pub(super) fn to_world(&self, point: Vec3A) -> DVec3 {
        self.origin + point.as_dvec3()
    }
}
