//! Drawing every character with Bevy's gizmos.

use bevy::prelude::*;

use super::character::Character;

/// Draws each character's [debug lines](super::dim::CharacterController::debug_lines) with Bevy's gizmos,
/// at the place where the character is drawn.
///
/// It is their config group too, so the `GizmoConfigStore` can hide them, or draw them over the level.
#[derive(Clone, Copy, Debug, Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
pub struct CharacterGizmosPlugin;

impl Plugin for CharacterGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<Self>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

fn draw(
    characters: Query<(&Character, &GlobalTransform)>,
    mut gizmos: Gizmos<CharacterGizmosPlugin>,
) {
    for (character, drawn) in characters {
        let shift = drawn.translation() - character.kernel().position();
        character.kernel().draw(&mut |from, to, kind| {
            gizmos.line(from + shift, to + shift, Hsla::from_f32_array(kind.color()));
        });
    }
}
