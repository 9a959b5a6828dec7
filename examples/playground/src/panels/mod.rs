//! Everything on the screen but the world itself.

mod curve;
mod guide;
mod level;
mod number;
pub mod overlay;
mod settings;
mod slider;
mod tuning;
mod view;

use eframe::egui::{
    self, Color32, FontData, FontDefinitions, FontId, Panel, RichText, ScrollArea, Sides,
    TextStyle, Ui,
};

use crate::app::App;
use crate::replay;

/// The window is cleared to this colour, which is far quicker in software than painting a panel or a sky.
pub const BACKGROUND: Color32 = Color32::from_rgb(28, 35, 50);
/// The width of a panel at the side, in points.
const WIDTH: f32 = 320.0;

/// A panel's title, and the function that shows it.
pub type Tab = (&'static str, fn(&mut Ui, &mut App));

const TABS: [Tab; 5] = [
    ("Stations", guide::stations),
    ("Tuning", tuning::show),
    ("Level", level::show),
    ("View", view::show),
    ("Controls", guide::controls),
];
/// This panel is open while a recording is, unless another has been opened.
const RECORDING: Tab = ("Recording", |ui, app| {
    app.session
        .attempt(|it| it.viewer.iter_mut().try_for_each(|viewer| replay::panel::show(ui, viewer)));
});

pub fn set_style(context: &egui::Context) {
    let (mut fonts, name) = (FontDefinitions::empty(), "Ubuntu".to_owned());
    fonts.families.values_mut().for_each(|family| family.push(name.clone()));
    fonts.font_data.insert(name, FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    // A field must give up its number before the click that follows is acted on.
    context.options_mut(|it| it.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.all_styles_mut(|style| {
        style.visuals.panel_fill = Color32::TRANSPARENT;
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        (style.spacing.button_padding.x, style.spacing.item_spacing) = (8.0, [5.0, 4.0].into());
        for (kind, size) in
            [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(225);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(240);
        style.visuals.weak_text_color = Some(Color32::from_gray(170));
    });
}

/// Shows the open panel, which is at the bottom of an upright window and at the side of any other.
pub fn show(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().interact_size.y = if app.controls.touch.is_in_use { 34.0 } else { 24.0 };
    let Some((title, contents)) = app.tab.or(app.session.viewer.as_ref().map(|_| RECORDING)) else {
        return;
    };
    let window = ui.available_size();
    let panel = match is_upright(ui) {
        true => Panel::bottom("sheet").exact_size(0.5 * window.y),
        false => Panel::right("side").exact_size(WIDTH.min(0.5 * window.x)),
    };
    panel.resizable(false).show(ui, |ui| {
        let close = if app.tab.is_some() { "Done" } else { "Back to the game" };
        let (_, close) = Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button(close));
        ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| contents(ui, app));
        if close.clicked() && app.tab.take().is_none() {
            app.session.close_recording();
        }
    });
}

fn is_upright(ui: &Ui) -> bool {
    ui.viewport_rect().aspect_ratio() < 1.0
}

/// Adds a line of explanation under a control.
fn add_hint(ui: &mut Ui, hint: &str) {
    ui.label(RichText::new(hint).small().weak());
    ui.add_space(5.0);
}

fn line(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).align(egui::Align2::LEFT_CENTER)
}
