//! The crate's own types as Bevy's components.

use bevy::ecs::component::{Mutable, StorageType};
use bevy::prelude::*;

use super::dim::CharacterConfig;
use super::dim::MovementInput;
use super::dim::Surface;
use super::dim::perch::{PerchSpot, Percher};

macro_rules! components {
    ($($name:ty),*) => {$(
        impl Component for $name {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;
        }
    )*};
}

components!(CharacterConfig, MovementInput, Surface, PerchSpot, Percher);

/// Shows the components that a game tunes to inspectors and to scene files.
pub(super) fn register(app: &mut App) {
    macro_rules! register {
        ($($name:ty),*) => {$(
            app.register_type::<$name>()
                .register_type_data::<$name, ReflectComponent>()
                .register_type_data::<$name, ReflectDefault>();
        )*};
    }
    register!(CharacterConfig, MovementInput, Surface);
}
