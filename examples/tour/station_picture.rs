//! The picture of the course: one panel for each station.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use sealegs::Snapshot;
use sealegs::rapier3d::prelude::{Capsule, Pose, Shape, Vector};

use crate::run::Run;
use testbed::course::Paint;
use testbed::draw::{self, AIRBORNE, Area, Canvas, FAILED, GROUNDED, HOLDING, INK, PASSED};

const COLUMNS: usize = 4;
const PANEL: (u32, u32) = (440, 290);
const HEADER: u32 = 80;

fn color(paint: Paint) -> RGBColor {
    let [red, green, blue] = paint.rgb();
    RGBColor(red, green, blue)
}

pub fn draw(runs: &[Run], path: &Path) -> Result<()> {
    let rows = runs.len().div_ceil(COLUMNS);
    let size = (PANEL.0 * COLUMNS as u32, HEADER + PANEL.1 * rows as u32);
    draw::save(path, size, |root| draw_runs(&root, runs, rows))
}

fn draw_runs(root: &Area, runs: &[Run], rows: usize) -> Result<()> {
    let (header, body) = root.split_vertically(HEADER);
    let title =
        "The sealegs tour. Each line is the path of the feet; outlines show where things began.";
    draw::text(&header, title, (12, 10), 26, INK)?;
    let paths = [("on the ground", GROUNDED), ("in the air", AIRBORNE), ("holding on", HOLDING)];
    let things = [
        ("fixed", Paint::Block),
        ("kinematic", Paint::Mover),
        ("dynamic", Paint::Loose),
        ("special", Paint::Special),
        ("water", Paint::Water),
    ];
    draw::key(
        &header,
        &[&paths[..], &things.map(|(name, paint)| (name, color(paint)))].concat(),
        (12, 48),
    )?;
    for (panel, run) in body.split_evenly((rows, COLUMNS)).iter().zip(runs) {
        draw_station(&panel.margin(4, 4, 4, 4), run)?;
    }
    Ok(())
}

fn draw_caption(panel: &Area, run: &Run) -> Result<()> {
    panel.fill(&RGBColor(244, 246, 250))?;
    let verdict = |has_passed| if has_passed { PASSED } else { FAILED };
    let view = if run.is_seen_from_above { ", from above" } else { "" };
    let title = format!(
        "{} {}{view}",
        if run.has_passed() { "✓" } else { "✗" },
        run.course.stations[0].name
    );
    draw::text(panel, &title, (8, 4), 22, verdict(run.has_passed()))?;
    for (line, measure) in run.measures.iter().enumerate() {
        draw::text(
            panel,
            &measure.text,
            (8, 28 + 18 * line as i32),
            17,
            if measure.has_passed { INK } else { FAILED },
        )?;
    }

    Ok(())
}

fn draw_station(panel: &Area, run: &Run) -> Result<()> {
    draw_caption(panel, run)?;
    let axes = [Vector::X, if run.is_seen_from_above { Vector::NEG_Z } else { Vector::Y }];
    let parts = run.course.paints.iter().zip(&run.first_poses).map(|(&(handle, paint), first)| {
        let part = &run.course.world.colliders[handle];
        (paint, outline(part.shape(), first, axes), outline(part.shape(), part.position(), axes))
    });
    let parts: Vec<_> = parts.collect();
    let capsule = |at: &Snapshot| {
        outline(
            &Capsule::new_y(at.half_height, run.config().capsule_radius),
            &Pose::from_parts(at.position, at.rotation),
            axes,
        )
    };
    let ends: Vec<_> = run.others.iter().map(|other| other.snapshot()).chain([run.now()]).collect();
    let things = parts
        .iter()
        .filter(|(paint, ..)| *paint != Paint::Floor)
        .flat_map(|(_, first, last)| [&first[..], last].concat());
    let points = things.chain(run.trail.iter().flat_map(capsule)).chain(run.flight.iter().copied());
    let canvas = Canvas::fit(
        panel.margin(64, 0, 0, 0),
        axes,
        points.chain(ends.iter().flat_map(capsule)).chain([Vector::Y * -0.3 * run.unit]),
    );

    for (paint, first, last) in &parts {
        canvas.fill(last, color(*paint))?;
        if matches!(paint, Paint::Mover | Paint::Loose | Paint::Special) {
            canvas.line(first, color(*paint), 1)?;
        }
    }
    for now in &ends {
        canvas.fill(&capsule(now), INK.mix(0.75))?;
    }
    run.trail.first().map_or(Ok(()), |first| canvas.line(&capsule(first), INK, 1))?;
    canvas.trail(&run.trail, 2.0 * run.unit, 3)?;
    canvas.line(&run.flight, AIRBORNE, 3)?;
    run.flight.last().map_or(Ok(()), |bird| canvas.dot(*bird, INK, 5))?;
    canvas.scale_bar(run.unit)
}

/// The closed silhouette of a convex shape.
fn outline(shape: &dyn Shape, pose: &Pose, [right, up]: [Vector; 2]) -> Vec<Vector> {
    const SIDES: usize = 48;
    let direction = |side: usize| {
        let (sin, cos) = (TAU * ((side % SIDES) as f32 + 0.5) / SIDES as f32).sin_cos();
        right * cos + up * sin
    };
    let corner = |side| Some(shape.as_support_map()?.support_point(pose, direction(side)));
    (0..=SIDES).filter_map(corner).collect()
}
