//! What the pictures share: a canvas in metres, text, trails and the key.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use plotters::coord::Shift;
use plotters::prelude::*;
use sealegs::rapier3d::glamx::Vec2;
use sealegs::rapier3d::prelude::Vector;
use sealegs::{Mode, Snapshot};

pub type Area<'a> = DrawingArea<BitMapBackend<'a>, Shift>;

pub const INK: RGBColor = RGBColor(36, 40, 52);
pub const PASSED: RGBColor = RGBColor(20, 128, 64);
pub const FAILED: RGBColor = RGBColor(208, 28, 36);
pub const GROUNDED: RGBColor = RGBColor(24, 88, 216);
pub const AIRBORNE: RGBColor = RGBColor(224, 40, 132);
pub const HOLDING: RGBColor = RGBColor(96, 32, 160);

/// Lets `paint` draw on a white picture of this `size`, and writes that to a PNG file.
pub fn save(path: &Path, size: (u32, u32), paint: impl FnOnce(Area) -> Result<()>) -> Result<()> {
    plotters::style::register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| anyhow!("the built-in font is unreadable"))?;
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "its name must end in .png");
    let mut pixels = vec![u8::MAX; 3 * size.0 as usize * size.1 as usize];
    paint(BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area())?;
    let mut encoder = png::Encoder::new(File::create(path)?, size.0, size.1);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}

pub fn text(area: &Area, words: &str, at: (i32, i32), size: u32, color: RGBColor) -> Result<()> {
    Ok(area.draw_text(words, &("sans-serif", size).into_font().color(&color), at)?)
}

/// A row of colour swatches with their meanings.
pub fn key(area: &Area, entries: &[(&str, RGBColor)], (mut x, y): (i32, i32)) -> Result<()> {
    for &(meaning, color) in entries {
        area.draw(&Rectangle::new([(x, y + 2), (x + 22, y + 16)], color.filled()))?;
        text(area, meaning, (x + 28, y), 20, INK)?;
        x += 52 + area.estimate_text_size(meaning, &("sans-serif", 20).into())?.0 as i32;
    }
    Ok(())
}

/// A view of the world from the side or from above, at one scale along both axes.
pub struct Canvas<'a> {
    pub area: Area<'a>,
    /// The world's directions that run right and up in the picture.
    pub axes: [Vector; 2],
    center: Vec2,
    pixels_per_unit: f32,
}

impl<'a> Canvas<'a> {
    /// Fits `points` into `area`.
    pub fn fit(
        area: Area<'a>,
        axes: [Vector; 2],
        points: impl IntoIterator<Item = Vector>,
    ) -> Self {
        let flat = points.into_iter().map(|point| Vec2::from(axes.map(|axis| axis.dot(point))));
        let (low, high) = flat
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let (width, height) = area.dim_in_pixel();
        let pixels_per_unit = 0.92
            * (Vec2::new(width as f32, height as f32) / (high - low).max(Vec2::splat(0.1)))
                .min_element();
        Self { area, axes, center: 0.5 * (low + high), pixels_per_unit }
    }

    pub fn pixel(&self, point: Vector) -> (i32, i32) {
        let offset = (Vec2::from(self.axes.map(|axis| axis.dot(point))) - self.center)
            * self.pixels_per_unit;
        let (width, height) = self.area.dim_in_pixel();
        let within = |value: f32, size: u32| value.round().clamp(0.0, size as f32 - 1.0) as i32;
        (
            within(0.5 * width as f32 + offset.x, width),
            within(0.5 * height as f32 - offset.y, height),
        )
    }

    pub fn fill(&self, corners: &[Vector], color: impl Color) -> Result<()> {
        let pixels: Vec<_> = corners.iter().map(|corner| self.pixel(*corner)).collect();
        Ok(self.area.draw(&Polygon::new(pixels, color.filled()))?)
    }

    pub fn line(&self, points: &[Vector], color: impl Color, width: u32) -> Result<()> {
        let mut pixels: Vec<_> = points.iter().map(|point| self.pixel(*point)).collect();
        pixels.dedup();
        // The line is drawn piece by piece, because a thick path grows spikes where it turns back
        // on itself.
        for pair in pixels.windows(2) {
            self.area.draw(&PathElement::new(pair, color.stroke_width(width)))?;
        }
        Ok(())
    }

    pub fn dot(&self, point: Vector, color: RGBColor, radius: i32) -> Result<()> {
        Ok(self.area.draw(&Circle::new(self.pixel(point), radius, color.filled()))?)
    }

    /// The path of the feet, coloured by what held them, and broken at a jump over `longest`.
    pub fn trail(&self, trail: &[Snapshot], longest: f32, width: u32) -> Result<()> {
        for pair in
            trail.windows(2).filter(|pair| pair[0].position.distance(pair[1].position) < longest)
        {
            let color = match pair[1].mode {
                Mode::Ground => GROUNDED,
                Mode::Air => AIRBORNE,
                _ => HOLDING,
            };
            self.line(&[pair[0].foot_position, pair[1].foot_position], color, width)?;
        }
        Ok(())
    }

    /// A bar in the top right corner that is a round number of metres long.
    pub fn scale_bar(&self, unit: f32) -> Result<()> {
        let right = self.area.dim_in_pixel().0 as i32 - 12;
        let metres = 10_f32.powf((120.0 / (self.pixels_per_unit * unit)).log10().floor());
        let left = right - (metres * unit * self.pixels_per_unit) as i32;
        self.area.draw(&PathElement::new([(left, 4), (left, 10), (right, 10), (right, 4)], INK))?;
        text(&self.area, &format!("{metres} m"), (left - 44, 2), 15, INK)
    }
}
