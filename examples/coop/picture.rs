//! The picture: every correction of each act, against that act's limit.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use testbed::coop::acts::{ACTS, Act};
use testbed::coop::party::{SECONDS, Verdict};
use testbed::draw::{self, Area, FAILED, GROUNDED, INK, PASSED};

const SIZE: (u32, u32) = (1500, 1300);
const COLUMNS: usize = 3;
/// The lengths that are shown, in millimetres. A shorter one is drawn at the bottom.
const SHOWN: std::ops::Range<f32> = 0.01..2000.0;

pub fn draw(path: &Path, title: &str, verdicts: &[Verdict]) -> Result<()> {
    draw::save(path, SIZE, |root| {
        let (header, body) = root.split_vertically(80);
        let title =
            format!("{title}: each correction in the ship's frame, in millimetres, over seconds");
        draw::text(&header, &title, (12, 10), 24, INK)?;
        draw::key(&header, &[("correction", GROUNDED), ("limit", FAILED)], (12, 48))?;
        let panels = body.split_evenly((ACTS.len().div_ceil(COLUMNS), COLUMNS));
        panels
            .iter()
            .zip(&ACTS)
            .zip(verdicts)
            .try_for_each(|((area, act), seen)| panel(area, act, seen))
    })
}

fn panel(area: &Area, act: &Act, seen: &Verdict) -> Result<()> {
    let (worst, bytes) = (1000.0 * seen.correction, seen.longest_update);
    let color = if seen.faults.is_empty() { PASSED } else { FAILED };
    draw::text(area, &format!("{}: {worst:.1} mm, {bytes} bytes", act.name), (60, 6), 19, color)?;
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_top(32)
        .x_label_area_size(22)
        .y_label_area_size(50)
        .build_cartesian_2d(0.0..SECONDS, SHOWN.log_scale())?;
    let plain = |value: &f32| format!("{}", (100.0 * value).round() / 100.0);
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).y_labels(6).label_style(("sans-serif", 15));
    mesh.x_label_formatter(&plain).y_label_formatter(&plain).draw()?;
    let start = seen.corrections.iter().map(|&(seconds, _)| seconds).fold(f32::MAX, f32::min);
    chart.draw_series(seen.corrections.iter().map(|&(seconds, length)| {
        let length = (1000.0 * length).clamp(SHOWN.start, SHOWN.end);
        Circle::new((seconds - start, length), 2, GROUNDED.filled())
    }))?;
    let line = |limit: f32| [0.0, SECONDS].map(|seconds| (seconds, 1000.0 * limit));
    chart.draw_series(
        act.limit.map(|limit| PathElement::new(line(limit), FAILED.stroke_width(2))),
    )?;
    Ok(())
}
