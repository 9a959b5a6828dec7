//! The snapshot, the events and the controls as text; contacts and velocities as lines.

use kiss3d::egui;
use kiss3d::prelude::{Color, Window};

use crate::game::Game;

const CONTROLS: &str = "WASD move, Shift run, Space jump, C crouch\n\
                        E grab, Q drop through, F fly\n\
                        X dash, H take or leave the helm\n\
                        N next station, R restart; drag to look";
/// A velocity's line shows this many seconds of travel.
const LOOK_AHEAD: f32 = 0.4;

pub fn draw_vectors(window: &mut Window, game: &Game) {
    let (now, center) = (game.character.snapshot(), game.drawn_pose(&game.character).translation);
    let mut line = |from, along, [red, green, blue]: [f32; 3]| {
        window.draw_line(from, from + along, Color::new(red, green, blue, 1.0), 3.0, false)
    };
    for contact in game.character.contacts() {
        // A cross in the surface, since the capsule hides most of the normal.
        let point = contact.point + center - now.position + contact.normal * 0.02;
        let (one, other) = contact.normal.any_orthonormal_pair();
        for arm in [one, -one, other, -other, contact.normal] {
            line(point, arm * 0.45, [1.0, 0.1, 0.1]);
        }
    }
    let overhead = center + 1.1 * (now.position - now.foot_position);
    line(overhead, now.relative_velocity * LOOK_AHEAD, [0.1, 1.0, 0.2]);
    line(overhead, now.platform_velocity * LOOK_AHEAD, [1.0, 0.8, 0.0]);
}

pub fn show(context: &egui::Context, game: &mut Game) {
    egui::Window::new("Character").default_pos([8.0, 8.0]).resizable(false).show(context, |ui| {
        ui.label(CONTROLS);
        choose_station(ui, game);
        ui.separator();
        let now = game.character.snapshot();
        let flags = [
            ("on ground", now.is_on_ground),
            ("on platform", now.is_on_platform),
            ("crouching", now.is_crouching),
            ("crushed", now.is_crushed),
        ];
        let flags: Vec<_> =
            flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| *name).collect();
        let rows = [
            ("state", format!("{:?}; {}", now.animation(), flags.join(", "))),
            ("position", format!("{:.2}", now.position)),
            ("own velocity (green)", format!("{:.2}", now.relative_velocity)),
            ("platform's (yellow)", format!("{:.2}", now.platform_velocity)),
            ("contacts (red)", game.character.contacts().len().to_string()),
            ("slope", format!("{:.1}°", now.slope_angle.to_degrees())),
            ("counter scale", format!("{:.2}", now.counter_scale)),
        ];
        egui::Grid::new("snapshot").show(ui, |ui| {
            for (name, value) in rows {
                ui.label(name);
                ui.label(value);
                ui.end_row();
            }
        });
        let names = game
            .recent_events
            .iter()
            .map(|event| format!("{event:?}").split(' ').take(1).collect::<String>());
        ui.small(names.collect::<Vec<_>>().join(", "));
    });
}

fn choose_station(ui: &mut egui::Ui, game: &mut Game) {
    let Some(present) = game.course.stations.get(game.station) else { return };
    let mut chosen = None;
    egui::ComboBox::from_label("station").selected_text(present.name).show_ui(ui, |ui| {
        chosen = game
            .course
            .stations
            .iter()
            .map(|station| station.name)
            .filter(|name| ui.selectable_label(false, *name).clicked())
            .last();
    });
    if let Some(Err(error)) = chosen.map(|name| game.go_to(name)) {
        ui.label(error.to_string());
    }
}
