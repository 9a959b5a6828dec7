//! The config, and what is worked out from it for the folders that do not read configs.

use crate::backend::Rules;
use crate::backend::{QueryContext, Silhouette, WorldView};
use crate::config::CharacterConfig;
use crate::curve::BakedCurve;
use crate::error::Error;
use crate::input::Steering;
use crate::math::Vec3A;
use crate::motor::{Capsule, CapsuleSpec};
use crate::state::{Posture, State};

/// A config that has been checked, with its capsule and its baked curve.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    pub config: CharacterConfig,
    /// The standing capsule, with +Y up.
    pub capsule: Capsule,
    pub fall_off: BakedCurve,
    silhouette: Option<Silhouette>,
}

impl Tuning {
    pub fn new(config: CharacterConfig, silhouette: Option<Silhouette>) -> Result<Self, Error> {
        config.validate()?;
        let fall_off = BakedCurve::new(&config.mass_ratio_fall_off_curve_data)?;
        let corner = silhouette.and_then(|silhouette| silhouette.corner);
        let is_side_on = silhouette.is_some_and(|silhouette| silhouette.overhead.is_none());
        let capsule = Capsule::new(&CapsuleSpec {
            radius: corner.map_or(config.capsule_radius, |corner| corner - config.skin),
            girth: config.capsule_radius,
            half_height: config.capsule_half_height,
            skin: config.skin,
            max_slope_angle: config.slope_max_angle,
            step_height: config.step_height,
            snap_distance: config.snap_distance,
            min_tread_depth: config.movement.min_tread_depth,
            has_flat_foot: config.movement.flat_foot,
            locked_axis: if is_side_on {
                Some(Vec3A::Z)
            } else {
                config.movement.locked_axis.map(Vec3A::from)
            },
        });
        Ok(Self { config, capsule, fall_off, silhouette })
    }

    /// Returns what the character is like, if it is in a plane.
    #[inline(always)]
    pub fn silhouette(&self) -> Option<&Silhouette> {
        self.silhouette.as_ref().filter(|_| cfg!(feature = "dim2"))
    }

    #[inline(always)]
    pub fn steers_freely(&self) -> bool {
        self.config.movement.steering == Steering::Free
    }

    /// Returns about how many bytes the curve takes up, baked and as it was given.
    #[cfg(feature = "recording")]
    pub fn heap_size(&self) -> usize {
        self.fall_off.heap_size()
            + size_of_val(&self.config.mass_ratio_fall_off_curve_data.points[..])
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.config == other.config && self.silhouette == other.silhouette
    }

    /// Returns the capsule as it is turned and crouched in `posture`.
    #[inline(always)]
    pub fn capsule_in(&self, posture: &Posture) -> Capsule {
        self.capsule.posed(posture.up, posture.half_height(&self.config))
    }

    /// Returns the context in which a character with this tuning and state reads `world`.
    #[inline]
    pub fn query_context<'a>(
        &'a self,
        State { setup, is_crushed, .. }: &State,
        world: &'a WorldView,
        surfaces: Option<&'a dyn Rules>,
    ) -> QueryContext<'a> {
        QueryContext {
            world,
            surfaces,
            order: setup.order,
            filter: setup.filter,
            own_body: setup.body,
            own_mass: self.config.mass,
            stands_on_heads: self.config.characters.stand_on,
            max_mover_speed: self.config.platform.max_mover_speed,
            teleport_distance: self.config.platform.teleport_distance,
            was_crushed: *is_crushed,
            silhouette: self.silhouette(),
        }
    }
}
