//! An idle character on ground that can roll: pushing back must make no energy.

use super::each_rig;
use crate::rig::*;

/// Returns the kinetic and potential energy of the character and of every dynamic body, with heights
/// taken from the origin.
fn energy(rig: &Rig) -> f32 {
    let (now, mass) = (rig.snapshot(), rig.config().mass);
    let bodies = rig.world.bodies.iter().filter(|(_, body)| body.is_dynamic());
    let of_body = |(_, body): (_, &RigidBody)| {
        body.kinetic_energy() + body.mass() * G * body.center_of_mass().y
    };
    mass * (0.5 * now.linear_velocity.length_squared() + G * now.foot_position.y)
        + bodies.map(of_body).sum::<f32>()
}

/// Puts the character down at `offset` from the top of a round `radius` about `center`, and requires
/// that it stays passive for 20 s.
fn stays_passive(rig: Rig, center: Vector, radius: f32, offset: f32) {
    let height = ((radius + REACH).powi(2) - offset * offset).sqrt();
    stays_passive_from(rig, center + v(offset, height + 0.6, 0.0), 20.0);
}

/// Drops the character from `place`, and requires that for some `seconds` the energy never grows by
/// more than would lift the character by 5 cm.
fn stays_passive_from(mut rig: Rig, place: Vector, seconds: f32) {
    rig.teleport(place).unwrap();
    rig.world.step();
    let (start, mut most) = (energy(&rig), 0.0_f32);
    rig.watch(seconds, |rig, _, _| most = most.max(energy(rig) - start));
    assert!(most < 0.05 * G * rig.config().mass, "it gained {most} J");
}

#[test]
fn an_idle_character_on_a_loose_ball_makes_no_energy() {
    for (mass, radius) in [(60.0, 0.25), (60.0, 0.5), (200.0, 0.15), (80.0, 1.0), (900.0, 0.4)] {
        for offset in [0.02, 0.15] {
            println!("{mass} kg, radius {radius}, {offset} off");
            each_rig([0.0; 3], |mut rig| {
                rig.fixed(plate(200.0));
                let ball = RigidBodyBuilder::dynamic().translation(Vector::Y * radius);
                rig.body(ball, [ColliderBuilder::ball(radius).mass(mass)]);
                stays_passive(rig, Vector::Y * radius, radius, offset);
            });
        }
    }
}

#[test]
fn an_idle_character_on_an_icy_log_makes_no_energy() {
    for (mass, radius) in [(80.0, 0.5), (80.0, 0.2), (10.0, 0.5), (900.0, 1.5)] {
        for (grip, is_by_rule) in
            [(0.0, false), (0.0, true), (0.05, false), (0.5, true), (1.0, false)]
        {
            println!("{mass} kg, radius {radius}, grip {grip}");
            each_rig([0.0; 3], |mut rig| {
                rig.fixed(plate(200.0));
                let center = Vector::Y * (radius + 0.5);
                let along_z = ColliderBuilder::cylinder(2.0, radius)
                    .rotation(Vector::X * 90_f32.to_radians());
                let log =
                    rig.body(RigidBodyBuilder::dynamic().translation(center), [along_z.mass(mass)]);
                let axle = rig.body(RigidBodyBuilder::fixed().translation(center), []);
                rig.world.insert_impulse_joint(axle, log, RevoluteJointBuilder::new(Vector::Z));
                match is_by_rule {
                    true => rig.rule(rig.collider_of(log), Surface::default().with_grip(grip)),
                    false => rig = rig.tuned(|config| config.platform_grip_factor = grip),
                }
                stays_passive(rig, center, radius, 0.2);
            });
        }
    }
}

#[test]
fn a_light_ball_that_is_barely_gripped_does_not_carry_its_rider_uphill() {
    for (mass, radius, grip) in [(12.0, 0.4, 0.05), (18.0, 1.0, 0.05), (38.0, 1.0, 0.05)] {
        // With `AfterWorld` a tick ends with an impulse in the ball that the floor has yet to take.
        for hertz in RATES {
            println!("{hertz} Hz, {mass} kg");
            let mut rig = Rig::on_floor().rate(hertz).tuned(|config| {
                config.platform_grip_factor = grip;
                config.mass_ratio_fall_off_curve_data = CurveData::constant(1.0);
            });
            let ball = RigidBodyBuilder::dynamic().translation(Vector::Y * radius);
            rig.body(ball, [ColliderBuilder::ball(radius).mass(mass)]);
            stays_passive(rig, Vector::Y * radius, radius, 0.5 * radius);
        }
    }
}

/// Hangs a seat of this `mass` on a rope of this `length`, for a character that barely grips it.
fn slippery_swing(rate: f32, mass: f32, length: f32) -> Rig {
    let mut rig = Rig::on_floor().rate(rate).tuned(|config| config.platform_grip_factor = 0.05);
    let seat = RigidBodyBuilder::dynamic().translation(Vector::Y);
    let seat = rig.body(seat, [ColliderBuilder::cuboid(1.0, 0.05, 1.0).mass(mass)]);
    let beam = rig.body(RigidBodyBuilder::fixed().translation(Vector::Y * (1.0 + length)), []);
    let hinge = RevoluteJointBuilder::new(Vector::Z).local_anchor2(Vector::Y * length);
    rig.world.insert_impulse_joint(beam, seat, hinge);
    rig
}

#[test]
fn a_light_swing_that_is_barely_gripped_never_takes_a_kick_from_an_idle_rider() {
    for (mass, length) in [(5.0, 2.4), (5.5, 2.9), (6.5, 2.2), (8.0, 2.0)] {
        for offset in [0.3, 0.35, 0.4, 0.45, 0.5] {
            println!("{mass} kg on {length} m, {offset} off");
            stays_passive_from(slippery_swing(144.0, mass, length), v(offset, 2.3, 0.0), 5.0);
        }
    }
}

#[test]
fn an_idle_rider_does_not_pump_a_swing_that_it_barely_grips() {
    for (mass, length) in [(8.0, 2.5), (15.0, 3.0), (25.0, 4.0), (40.0, 2.0)] {
        for offset in [0.4, 0.6, 0.8] {
            println!("{mass} kg on {length} m, {offset} off");
            stays_passive_from(slippery_swing(60.0, mass, length), v(offset, 2.0, 0.0), 20.0);
        }
    }
}

#[test]
fn a_slide_up_an_icy_deck_ends_at_the_height_that_its_speed_pays_for() {
    each_rig([0.0, 0.1, 0.0], |rig| {
        let mut rig = rig.tuned(|config| config.platform_grip_factor = 0.0);
        let tilt = Vector::Z * 0.3;
        rig.body(RigidBodyBuilder::kinematic_velocity_based().rotation(tilt), [plate(50.0)]);
        let start = rig.run(1.0).position;
        rig.set_velocity(Rotation::from_scaled_axis(tilt) * Vector::X * 4.0).unwrap();
        let rise = rig.run(5.0).position.y - start.y;
        let paid_for = 4.0 * 4.0 / (2.0 * G);
        assert!(rise <= paid_for && rise > 0.9 * paid_for, "it rose by {rise} m");
    });
}

#[test]
fn a_light_ball_rolls_from_under_its_rider_as_soon_as_from_under_a_real_mass() {
    for (mass, radius) in [(10.0, 0.4), (14.0, 1.0), (25.0, 0.6)] {
        each_rig([0.0; 3], |mut rig| {
            println!("{mass} kg, radius {radius}");
            rig.refresh_mass_ratio_fall_off_curve(CurveData::constant(1.0)).unwrap();
            rig.fixed(plate(200.0));
            let rider = Rotation::from_rotation_z(-0.1) * Vector::Y * (radius + REACH);
            let ball = |z| RigidBodyBuilder::dynamic().translation(v(0.0, radius, z));
            let shell = ColliderBuilder::ball(radius).mass(mass);
            let point = ColliderBuilder::ball(0.01).mass(70.0).translation(rider);
            let balls = [rig.body(ball(0.0), [shell.clone()]), rig.body(ball(9.0), [shell, point])];
            rig.teleport(rider + Vector::Y * (radius + 0.6)).unwrap();
            let mut times = [f32::INFINITY; 2];
            rig.watch(2.0, |rig, _, _| {
                for (ball, time) in balls.iter().zip(&mut times) {
                    if rig.world.bodies[*ball].rotation().to_scaled_axis().z < -0.2 {
                        *time = time.min(rig.time as f32);
                    }
                }
            });
            near(times[0], times[1], 0.2 * times[1]);
        });
    }
}
