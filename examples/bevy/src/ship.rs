//! The ship, which sails round the harbour and passes the end of the pier.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

const CENTRE: Vec3 = Vec3::new(0.0, 0.0, -29.5);
const RADIUS: f32 = 14.0;
/// The ship's speed, in m/s.
const SPEED: f32 = 3.0;

#[derive(Component)]
pub struct Ship;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, sail.run_if(crate::online::is_server));
}

fn sail(mut ship: Single<&mut Transform, With<Ship>>, time: Res<Time>) {
    let time = time.elapsed_secs();
    let bearing = time * SPEED / RADIUS - 1.0;
    let [heave, pitch, roll] = [1.1, 0.9, 0.7].map(|rate| (rate * time).sin());
    ship.translation =
        CENTRE + Quat::from_rotation_y(bearing) * Vec3::new(0.0, 0.15 * heave, RADIUS);
    ship.rotation = Quat::from_euler(EulerRot::YXZ, bearing - FRAC_PI_2, 0.05 * pitch, 0.1 * roll);
}
