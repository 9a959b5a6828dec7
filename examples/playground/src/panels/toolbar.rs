//! The bar at the top: the level to play, and the way of drawing.

use eframe::egui::{DragValue, Ui};

use crate::app::App;
use crate::plane::Plane;
use crate::platform::Files;
use crate::session::{Job, LEVEL_EXTENSIONS, MAP_EXTENSIONS, RECORDING_EXTENSIONS, Session};
use testbed::files::Axis;
use testbed::plane::scene::Body;

/// The usual units of a level, each with the metres in one.
const UNITS: [(&str, f32); 3] = [("m", 1.0), ("cm", 0.01), ("inch", 0.0254)];

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(26.0);
        ui.heading("sealegs");
        ui.separator();
        choose_level(ui, &mut app.session);
        ui.separator();
        ui.checkbox(&mut app.shows_vectors, "Contacts and velocities").on_hover_text(
            "Draws the ground in cyan, any other contact in red, the character's own velocity in green, and the platform's \
             in yellow.",
        );
        let plain = ui.checkbox(&mut app.pace.is_plain, "Plain drawing").on_hover_text(
            "Draws fewer pixels, with no shadows. It switches itself on when frames are slow.",
        );
        app.pace.is_chosen |= plain.changed();
        ui.separator();
        let mut is_planar = app.session.plane.is_some();
        if ui.toggle_value(&mut is_planar, "2D").on_hover_text("Plays in two dimensions.").changed()
        {
            app.session.attempt(|session| {
                session.close_recording();
                session.plane = is_planar.then(|| Plane::on_course("", Body::Box)).transpose()?;
                Ok(())
            });
        }
        let rewind = ui.selectable_label(app.session.viewer.is_some(), "Rewind");
        if rewind.on_hover_text("Steps through your last ten seconds, and says what held you back.").clicked() {
            app.session.attempt(Session::toggle_rewind);
        }
    });
}

fn choose_level(ui: &mut Ui, session: &mut Session) {
    let hint = "Opens a GLB, glTF or OBJ file, an LDtk or Tiled map, or a recording. You can also drop one here.";
    // A browser must be given a level's buffers, and a map's tilesets, templates and levels, with it.
    let beside = ["bin", "json", "ldtkl", "tsx", "tsj", "tx", "tj"];
    if ui.button("Open a level…").on_hover_text(hint).clicked()
        && let Some(files) = Files::pick(
            "Levels",
            &[&LEVEL_EXTENSIONS[..], &MAP_EXTENSIONS, &RECORDING_EXTENSIONS, &beside].concat(),
        )
    {
        session.queue(Job::Open(files));
    }
    let (before, units) = (session.units, &mut session.units);
    ui.label("Scale").on_hover_text("The metres in one of the level's units, as with --scale.");
    let speed = 0.01 * units.scale;
    let field = DragValue::new(&mut units.scale).range(1e-6..=1e6).speed(speed).max_decimals(6);
    let field = ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
    for (name, metres) in UNITS {
        ui.selectable_value(&mut units.scale, metres, name);
    }
    ui.separator();
    ui.label("Up").on_hover_text("The axis that points up in the level, as with --up.");
    for axis in [Axis::X, Axis::Y, Axis::Z] {
        ui.selectable_value(&mut units.up, axis, format!("{axis:?}"));
    }
    // A large level takes seconds to build, so it waits for the end of a drag.
    let has_changed = (*units != before && !field.dragged()) || field.drag_stopped();
    if has_changed && session.level.is_some() {
        session.queue(Job::Rebuild);
    }
}
