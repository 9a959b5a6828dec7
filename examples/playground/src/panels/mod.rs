//! Everything on the screen but the world itself.

mod curve;
mod guide;
pub mod overlay;
mod settings;
mod toolbar;
mod tuning;

use eframe::egui::{self, Color32, Panel, ScrollArea, TextStyle, Ui};

use crate::app::App;
use crate::session::Session;
use crate::{plane, replay};

/// The window is cleared to this colour, which is far quicker in software than painting each panel.
pub const BACKGROUND: Color32 = Color32::from_gray(27);
/// The widths of the left and the right panel, in points.
const WIDTHS: [f32; 2] = [270.0, 300.0];

pub fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = Color32::TRANSPARENT;
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.text_styles.insert(TextStyle::Small, egui::FontId::proportional(11.0));
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        style.visuals.weak_text_color = Some(Color32::from_gray(150));
    });
}

pub fn show(ui: &mut Ui, app: &mut App) {
    Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, app));
    let session = &mut app.session;
    Panel::left("guide").resizable(false).exact_size(WIDTHS[0]).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            session.attempt(|session| show_left(ui, session));
        });
    });
    if session.plane.is_none() && session.viewer.is_none() {
        Panel::right("tuning").resizable(false).exact_size(WIDTHS[1]).show(ui, |ui| {
            tuning::show(ui, session);
        });
    }
}

fn show_left(ui: &mut Ui, session: &mut Session) -> anyhow::Result<()> {
    match (&mut session.viewer, &mut session.plane) {
        (Some(viewer), _) => {
            _ = replay::panel::show(ui, viewer)?.then(|| session.close_recording())
        }
        (None, Some(open)) => plane::panel::show(ui, open)?,
        (None, None) => guide::show(ui, session),
    }
    Ok(())
}
