//! The scale and the up axis of a level file.

use std::fmt;

use clap::ValueEnum;
use sealegs::rapier3d::glamx::Mat3;
use sealegs::rapier3d::prelude::Vector;

/// One of a file's axes, or its opposite.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Axis {
    X,
    Y,
    Z,
    #[value(name = "-x")]
    NegX,
    #[value(name = "-y")]
    NegY,
    #[value(name = "-z")]
    NegZ,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::NegX, Self::NegY, Self::NegZ];

    /// Returns the turn that takes this axis to +Y.
    fn turn(self) -> Mat3 {
        let [x, y, z] = Vector::AXES;
        let [to_x, to_y, to_z] = match self {
            Self::X => [y, -x, z],
            Self::Y => [x, y, z],
            Self::Z => [x, -z, y],
            Self::NegX => [-y, x, z],
            Self::NegY => [x, -y, -z],
            Self::NegZ => [x, z, -y],
        };
        Mat3::from_cols(to_x, to_y, to_z)
    }

    /// Returns the axis that is nearest to a direction.
    pub(super) fn along(direction: Vector) -> Self {
        let index = direction.abs().max_position();
        Self::ALL[index + if direction[index] < 0.0 { 3 } else { 0 }]
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").replace("Neg", "-"))
    }
}

// Clap would show a doc comment here as the description of each program that has these options.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
pub struct Units {
    /// The metres in one of the level's units: 0.01 for centimetres, 0.0254 for inches.
    #[arg(long, default_value_t = 1.0, value_parser = scale, allow_negative_numbers = true)]
    pub scale: f32,
    /// The axis that points up in the level.
    #[arg(
        long,
        value_name = "AXIS",
        default_value = "y",
        ignore_case = true,
        allow_hyphen_values = true
    )]
    pub up: Axis,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale: &f32| scale.is_normal() && *scale > 0.0);
    scale.ok_or("it must be a number above 0, such as 0.01 for centimetres")
}

impl Units {
    /// Metres with +Y up, which the character lives in.
    pub const METRES: Self = Self { scale: 1.0, up: Axis::Y };

    /// Converts a point of the file to metres with +Y up. The turn keeps the winding.
    pub fn convert(self, point: Vector) -> Vector {
        self.up.turn() * (point * self.scale)
    }

    /// Converts a point in metres with +Y up back to the file's own coordinates.
    pub fn revert(self, point: Vector) -> Vector {
        self.up.turn().transpose() * (point / self.scale)
    }
}

/// Shows the options that give these units.
impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--scale {} --up {}", self.scale, self.up.to_string().to_lowercase())
    }
}
