//! Remembering the surface rules of the last step, so that no query silently follows others.

use crate::backend::{ReadWorld, RuleMap, Rules};
use crate::error::{Error, Named, invalid};

#[derive(Clone, Debug, Default)]
pub(crate) enum StepRules {
    #[default]
    None,
    Map(RuleMap),
    /// The rules are of the game's own type, which was only lent to the step.
    Lent,
}

impl StepRules {
    #[inline(always)]
    pub(super) fn remember(&mut self, rules: Option<&dyn Rules>) {
        match (rules.map(Rules::as_map), &*self) {
            (None, Self::None) | (Some(None), Self::Lent) => {}
            (Some(Some(new)), Self::Map(old)) if old.is_same(new) => {}
            (Some(Some(new)), _) => *self = Self::Map(new.clone()),
            (Some(None), _) => *self = Self::Lent,
            (None, _) => *self = Self::None,
        }
    }

    /// Returns the rules for a query of `world`: its own if it has any, or else the last step's.
    pub fn for_query<'a>(
        &'a self,
        world: &'a impl ReadWorld,
    ) -> Result<Option<&'a dyn Rules>, Error> {
        match (world.surface_rules(), self) {
            (None, Self::Map(map)) => Ok(Some(map)),
            (None, Self::Lent) => {
                let allowed =
                    "a `WithSurfaces`, since the last step had rules of the game's own type";
                Err(invalid(&format_args!("without surface rules"), &allowed)).named("world")
            }
            (given, _) => Ok(given),
        }
    }
}
