//! Numbers as people type them, and refusals in the panel's own words.

use anyhow::{Context, Result, bail, ensure};
use eframe::egui::text::CCursorRange;
use eframe::egui::{AsIdSalt, Key, Ui};
use sealegs::{CharacterConfig, Error};

use super::{line, settings};

/// How a number is shown.
pub struct Number {
    pub label: &'static str,
    /// The unit, with any space that goes before it.
    pub unit: &'static str,
    /// The value that is stored when 1 is shown.
    pub factor: f32,
}

/// Writes a number to four significant digits.
pub fn shown(value: f32) -> String {
    // Adding zero turns -0 into 0.
    (rounded(value) + 0.0).to_string()
}

fn rounded(value: f32) -> f32 {
    format!("{value:.3e}").parse().unwrap_or(value)
}

impl Number {
    fn text(&self, value: f32) -> String {
        shown(value / self.factor) + self.unit
    }

    /// Shows a field for `value`. Returns what was typed in it, once the user leaves it by any way but Escape.
    pub fn field(&self, ui: &mut Ui, name: impl AsIdSalt, value: f32) -> Option<Result<f32>> {
        let id = ui.make_persistent_id(name);
        let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
        let mut text = draft.clone().unwrap_or_else(|| self.text(value));
        let mut field = line(&mut text).id(id).desired_width(76.0).show(ui);
        if draft.is_none() && !field.response.changed() {
            if field.response.clicked() || field.response.gained_focus() {
                field.state.cursor.set_char_range(Some(CCursorRange::select_all_str(&text)));
                field.state.store(ui.ctx(), id);
            }
            return None;
        }
        if field.response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
            return None;
        }
        (!ui.input(|input| input.key_pressed(Key::Escape))).then(|| self.parse(&text))
    }

    /// Reads a number with a decimal point or comma, and with or without the field's unit.
    fn parse(&self, typed: &str) -> Result<f32> {
        let Self { label, unit, factor } = self;
        let spelling = |text: &str| {
            let pairs =
                [("−", "-"), ("²", "2"), ("^", ""), ("×", "x"), ("degrees", "°"), ("deg", "°")];
            let text = text.to_lowercase().replace(char::is_whitespace, "");
            pairs.iter().fold(text, |text, (from, to)| text.replace(from, to))
        };
        let (text, typed) = (spelling(typed), typed.trim());
        let digits = text.strip_suffix(&spelling(unit)).unwrap_or(&text);
        let in_unit = if unit.is_empty() { String::new() } else { format!(" in {}", unit.trim()) };
        let number = digits.replace(',', ".").parse().ok().filter(|it: &f32| it.is_finite());
        let number = number
            .with_context(|| format!("“{label}” takes a number{in_unit}, and not “{typed}”."))?;
        let may_group = digits.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
        ensure!(
            !may_group || !(1.0..1000.0).contains(&number.abs()),
            "“{label}” could take “{typed}” as {number} or as {}. Type one of those.",
            digits.replace(',', "")
        );
        Ok(number * factor)
    }

    /// Gives a valid `config` this `value`, in the place that `field` picks, unless that would make it invalid.
    pub fn set(
        &self,
        config: &mut CharacterConfig,
        field: impl Fn(&mut CharacterConfig) -> &mut f32,
        value: f32,
    ) -> Result<()> {
        let (mut allowed, mut refused, mut trial) = (*field(config), value, config.clone());
        let mut fault_at = |value| {
            *field(&mut trial) = value;
            trial.validate().err()
        };
        if fault_at(value).is_none() {
            *field(config) = value;
            return Ok(());
        }
        // The crate's error is in its own names and units, and may blame another setting. So the limit is sought.
        while ![allowed, refused].contains(&allowed.midpoint(refused)) {
            let middle = allowed.midpoint(refused);
            *(if fault_at(middle).is_none() { &mut allowed } else { &mut refused }) = middle;
        }
        let fault = fault_at(refused);
        let blamed = settings::all().find(
            |setting| matches!(&fault, Some(Error::Invalid { field, .. }) if field == setting.key),
        );
        let other = blamed.filter(|other| other.label != self.label);
        let proviso = other.map(|other| format!(" with the present “{}”", other.label));
        let is_reached = fault_at(rounded(allowed / self.factor) * self.factor).is_none();
        let bound = match (value > allowed, is_reached) {
            (true, true) => "at most",
            (true, false) => "below",
            (false, true) => "at least",
            (false, false) => "above",
        };
        let (label, limit, proviso) = (self.label, self.text(allowed), proviso.unwrap_or_default());
        bail!("“{label}” must be {bound} {limit}{proviso}, and not {}.", self.text(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RADIUS: Number = Number { label: "Radius", unit: " m", factor: 1.0 };
    const SLOPE: Number =
        Number { label: "Steepest slope", unit: "°", factor: 1_f32.to_radians() };

    #[test]
    fn a_number_is_read_however_it_is_typed() {
        for typed in ["0.5", "0,5", ",5", " +0.5 m ", "0,500", "0.5M", "5e-1", "0.5\u{a0}m"] {
            assert_eq!(RADIUS.parse(typed).unwrap(), 0.5, "{typed}");
        }
        for typed in ["30", "30°", "30 deg", "30 Degrees"] {
            assert_eq!(SLOPE.parse(typed).unwrap(), 30_f32.to_radians());
        }
        let acceleration = Number { unit: " m/s²", ..RADIUS };
        assert_eq!(["−2 m/s^2", "-2m/s2"].map(|it| acceleration.parse(it).unwrap()), [-2.0; 2]);
    }

    #[test]
    fn anything_else_is_refused_by_the_label() {
        for typed in ["abc", "", "40 cm", "4 mm", "nan", "inf", "1e99", "1.2.3", "1,000.5"] {
            let expected = format!("“Radius” takes a number in m, and not “{typed}”.");
            assert_eq!(RADIUS.parse(typed).unwrap_err().to_string(), expected);
        }
        assert!(RADIUS.parse("1,500").unwrap_err().to_string().contains("as 1.5 or as 1500"));
    }

    #[test]
    fn a_limit_is_given_in_the_unit_of_the_setting_that_was_touched() {
        let mut config = CharacterConfig::default();
        let steep = SLOPE.set(&mut config, |it| &mut it.slope_max_angle, 90_f32.to_radians());
        assert_eq!(
            steep.unwrap_err().to_string(),
            "“Steepest slope” must be at most 85°, and not 90°."
        );
        // The skin of 0.02 m must be from a thousandth of the radius to all of it.
        for (radius, limit) in [(1000.0, "below 20"), (-1.0, "at least 0.02")] {
            let refusal = RADIUS.set(&mut config, |it| &mut it.capsule_radius, radius).unwrap_err();
            let expected =
                format!("“Radius” must be {limit} m with the present “Skin”, and not {radius} m.");
            assert_eq!(refusal.to_string(), expected);
        }
        let backwards = RADIUS.set(&mut config, |it| &mut it.step_height, -1.0).unwrap_err();
        assert!(backwards.to_string().contains("must be at least 0 m"));
        assert_eq!(config, CharacterConfig::default());
    }
}
