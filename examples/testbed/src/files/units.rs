//! The scale and the up axis of a level file.

use std::fmt;

use sealegs::rapier3d::prelude::Vector;

/// One of a file's axes.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Axis {
    X,
    Y,
    Z,
}

// Clap would show a doc comment here as the description of each program that has these options.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
pub struct Units {
    /// The metres in one of the level's units: 0.01 for centimetres, 0.0254 for inches.
    #[arg(long, default_value_t = 1.0, value_parser = scale, allow_negative_numbers = true)]
    pub scale: f32,
    /// The axis that points up in the level.
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    pub up: Axis,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f32| scale.is_normal() && *scale > 0.0);
    scale.ok_or("it must be a number above 0, such as 0.01 for centimetres")
}

impl Units {
    /// Metres with +Y up, which the character lives in.
    pub const METRES: Self = Self { scale: 1.0, up: Axis::Y };

    /// Converts a point of the file to metres with +Y up. The quarter turn keeps the winding.
    pub fn convert(self, point: Vector) -> Vector {
        let Vector { x, y, z } = point * self.scale;
        match self.up {
            Axis::X => Vector::new(-y, x, z),
            Axis::Y => Vector::new(x, y, z),
            Axis::Z => Vector::new(x, z, -y),
        }
    }

    /// Converts a point in metres with +Y up back to the file's own coordinates.
    pub fn revert(self, point: Vector) -> Vector {
        let Vector { x, y, z } = point / self.scale;
        match self.up {
            Axis::X => Vector::new(y, -x, z),
            Axis::Y => Vector::new(x, y, z),
            Axis::Z => Vector::new(x, -z, y),
        }
    }
}

/// Shows the options that give these units.
impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--scale {} --up {}", self.scale, format!("{:?}", self.up).to_lowercase())
    }
}
