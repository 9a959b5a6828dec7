//! The editor of the mass-ratio fall-off curve.

use anyhow::Result;
use eframe::egui::{self, Color32, Ui};
use sealegs::{BakedCurve, CharacterConfig, CurveData, CurvePoint};

use super::number::Number;
use super::settings::Field;

/// The rows of the table of points: each has a label, a hint, and its field.
type Row = (&'static str, &'static str, fn(&mut CurvePoint) -> &mut f32);

const ROWS: [Row; 6] = [
    ("Mass ratio", "The ground's mass over the character's.", |point| &mut point.x),
    ("Reaction", "The share of the full reaction that such ground feels.", |point| &mut point.y),
    ("Angle in, rad", "The curve's angle as it arrives at the point.", |point| &mut point.r_in),
    ("Angle out, rad", "The curve's angle as it leaves the point.", |point| &mut point.r_out),
    ("Weight in", "At 1 the angle in is obeyed, and at 0 it is ignored.", |point| &mut point.w_in),
    ("Weight out", "At 1 the angle out is obeyed, and at 0 it is not.", |point| &mut point.w_out),
];

pub fn edit(
    ui: &mut Ui,
    config: &mut CharacterConfig,
    curve: Field<CurveData>,
) -> Option<Result<()>> {
    let mut outcome = None;
    plot(ui, curve(config));
    egui::ScrollArea::horizontal().show(ui, |ui| {
        egui::Grid::new("points").min_col_width(60.0).show(ui, |ui| {
            for (label, hint, field) in ROWS {
                let number = Number { label, unit: "", factor: 1.0 };
                ui.label(label).on_hover_text(hint);
                for index in 0..curve(config).points.len() {
                    let value = *field(&mut curve(config).points[index]);
                    if let Some(typed) = number.field(ui, (label, index), value) {
                        outcome = Some(typed.and_then(|typed| {
                            number.set(config, |it| field(&mut curve(it).points[index]), typed)
                        }));
                    }
                }
                ui.end_row();
            }
        });
    });
    ui.horizontal(|ui| {
        let points = &mut curve(config).points;
        if let [.., a, b] = points[..]
            && ui.button("Add a point").clicked()
        {
            points.insert(points.len() - 1, CurvePoint::new(a.x.midpoint(b.x), a.y.midpoint(b.y)));
        }
        if points.len() > 2 && ui.button("Remove one").clicked() {
            points.remove(points.len() - 2);
        }
    });
    outcome
}

fn plot(ui: &mut Ui, curve: &CurveData) {
    let (area, painter) = ui.allocate_painter(egui::vec2(250.0, 90.0), egui::Sense::hover());
    painter.rect_filled(area.rect, 2.0, Color32::from_gray(12));
    let place = |x: f32, y: f32| area.rect.shrink(5.0).lerp_inside(egui::vec2(x, 1.0 - y));
    if let Ok(baked) = BakedCurve::new(curve) {
        let line = (0..=60).map(|step| step as f32 / 60.0).map(|x| place(x, baked.evaluate(x)));
        painter.line(line.collect(), (2.0, Color32::GOLD));
    }
    for point in &curve.points {
        painter.circle_filled(place(point.x, point.y), 3.0, Color32::WHITE);
    }
}
