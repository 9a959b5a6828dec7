//! A slider that lets a finger scroll over it.

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Id, Slider, SliderClamping, Ui, Vec2};

/// A press has set off one way or the other once it has moved this many points.
const SLACK: f32 = 6.0;

/// Returns the new value, if the slider has been clicked, dragged sideways or moved by a key.
pub fn show(ui: &mut Ui, value: f32, [low, high]: [f32; 2], is_whole: bool) -> Option<f32> {
    let (is_sideways, mut chosen) = (is_sideways(ui), None);
    let is_pressed = ui.input(|it| {
        (it.pointer.any_down() || it.pointer.any_released()) && !it.pointer.any_click()
    });
    let slider = Slider::from_get_set(low.into()..=high.into(), |given| {
        chosen = given.filter(|_| is_sideways.unwrap_or(!is_pressed)).or(chosen);
        chosen.unwrap_or(value.into())
    });
    let slider = if is_whole { slider.integer() } else { slider };
    ui.spacing_mut().slider_width = ui.available_width();
    let response = ui.add(slider.clamping(SliderClamping::Never).show_value(false));
    if response.dragged() && is_sideways == Some(false) {
        ui.scroll_with_delta_animation(Vec2::Y * response.drag_delta(), ScrollAnimation::none());
    }
    chosen.map(|chosen| chosen as f32)
}

/// Says whether the present press set off sideways, once it has set off.
fn is_sideways(ui: &Ui) -> Option<bool> {
    let moved = ui.input(|input| input.pointer.total_drag_delta());
    ui.data_mut(|data| {
        let way: &mut Option<bool> = data.get_temp_mut_or_default(Id::unique("swipe"));
        *way =
            moved.and_then(|by| way.or((by.length() > SLACK).then_some(by.x.abs() > by.y.abs())));
        *way
    })
}
