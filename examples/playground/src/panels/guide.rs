//! The left panel: a button for each station, and the controls.

use eframe::egui::{Button, Grid, Ui};

use crate::controls::LEGEND;
use crate::session::Session;
use crate::stations::GROUPS;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing = [4.0, 3.0].into();
    ui.heading("Stations");
    let present = session.game.station().map(|station| station.name);
    for (group, stations) in GROUPS {
        ui.weak(group);
        ui.horizontal_wrapped(|ui| {
            for &(name, hint) in stations {
                let button = Button::new(name).selected(present == Some(name));
                if ui.add(button).on_hover_text(hint).clicked() {
                    session.attempt(|session| session.visit(name));
                }
            }
        });
    }
    ui.separator();
    Grid::new("controls").min_row_height(16.0).spacing([10.0, 2.0]).show(ui, |ui| {
        ui.heading("Controls");
        ui.weak("Keys");
        ui.weak("Gamepad");
        ui.end_row();
        for [action, keys, button] in LEGEND {
            ui.label(action);
            ui.strong(keys);
            ui.label(button);
            ui.end_row();
        }
    });
}
