//! The panels that list the stations and the controls.

use eframe::egui::{Button, Grid, Ui};

use crate::app::App;
use crate::controls::LEGEND;
use crate::stations::GROUPS;

const TOUCH: &str = "On a touch screen, move with the stick, and push past its rim to run. Drag to look round, and \
    pinch to zoom. A tap switches “Grab” or “Crouch” on or off.";

pub fn stations(ui: &mut Ui, App { session, tab, controls, .. }: &mut App) {
    for (group, stations) in GROUPS {
        ui.weak(group);
        ui.horizontal_wrapped(|ui| {
            for &(name, hint) in stations {
                let button = Button::new(name).selected(session.station == Some(name));
                if ui.add(button).on_hover_text(hint).clicked() {
                    session.attempt(|session| session.visit(name));
                    // A small screen has no room for both the list and the hint.
                    tab.take_if(|_| controls.touch.is_in_use || super::is_upright(ui));
                }
            }
        });
    }
}

pub fn controls(ui: &mut Ui, _: &mut App) {
    ui.label(TOUCH);
    ui.separator();
    Grid::new("controls").min_row_height(16.0).spacing([10.0, 4.0]).show(ui, |ui| {
        for heading in ["", "Keys", "Gamepad"] {
            ui.weak(heading);
        }
        ui.end_row();
        for [action, keys, button] in LEGEND {
            ui.label(action);
            ui.strong(keys);
            ui.label(button);
            ui.end_row();
        }
    });
}
