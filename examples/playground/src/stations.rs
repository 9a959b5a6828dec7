//! The course's stations as the player sees them: in groups, each with something to try.

use anyhow::{Context, Result};
use sealegs::rapier3d::prelude::Vector;

use testbed::course::Station;

/// The station that a visit starts at.
pub const FIRST: &str = "ship";
/// The name of a station in two dimensions starts with this.
pub const PLANAR: &str = "2D ";
/// The hint for a swimmer, at any station.
pub const SWIMMING: &str =
    "You are swimming. Crouch (C) to dive. To get out, swim to the side and jump (Space).";

/// A station's name, and what to try there.
type Hint = (&'static str, &'static str);

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Hint]); 9] = [
    ("Riding", &[
        ("ship", "Stand still, and your feet stay on one spot of the rocking deck. Then walk and jump."),
        ("shuttle", "Jump as the deck passes the middle of its run. You keep its speed, and land on it."),
        ("lift", "The lift turns back at full speed, and your feet never leave it."),
        ("disc", "You and the camera turn with the disc. Jump, and you fly off along the tangent."),
        ("conveyor", "Step onto the green belt. It stands still, but its surface carries you up."),
        ("growing deck", "The deck grows and shrinks, and you keep your place on it."),
        ("teleporter", "The deck jumps to another place every two seconds, and takes you along."),
        ("launcher", "In “Tuning”, switch on “Lifts throw you” under “Moving platforms”. Then wait on the deck."),
        ("thrusting ship", "Jump while the ship speeds up or brakes, and you land where you took off."),
        ("pixels", "These coarse pixels would show any jitter between you and the shuttle. Stand, walk and jump on it."),
        ("perch", "Watch the birds land on the rocking ship's yard, which has room for three."),
    ]),
    ("Pushing", &[
        ("see-saw", "Jump onto the plank and walk along it. Your weight tips it."),
        ("raft", "Walk to a corner, and jump. Then change your mass in “Tuning”, under “Weight”."),
        ("ball", "Jump onto the ball, and try to stay there. Your steps roll it backwards."),
        ("crates", "You can push the small crate, of 20 kg, but not the large one, of 5 tonnes."),
        ("pusher", "The wall slides to and fro. Step into its way, and it pushes you along."),
        ("crusher", "Stay under the block. You turn red while crushed, and never sink into the floor."),
    ]),
    ("Walking", &[
        ("stairs", "Walk or run over the stairs, and you lose no speed."),
        ("ramp", "You can walk up the 30° ramp, but not the 55° one."),
        ("tunnel", "Crouch (C) to get under the roof. You stand up again only where there is room."),
        ("jumps", "Run at the gap, jump, and jump again in the air."),
        ("side-on", "Walk into the slanted wall. It no longer turns you aside once “Side-on” is on in “Tuning”, under “Walking”."),
    ]),
    ("Moves", &[
        ("dash", "Stand where you are, and dash (X) across the gap."),
        ("ladder", "Hold grab (E), and walk forward into the green ladder."),
        ("ledge", "Jump at the block while you hold grab (E). Move along the ledge, or jump to climb up."),
        ("walls", "Steer into a wall while falling to slide down it, and jump from wall to wall."),
        ("one-way", "These decks are solid only from above. Jump up through them, and drop (Q) again."),
        ("helm", "Take the helm (H), and you lean with the ship until you leave it."),
    ]),
    ("Crowds", &[
        ("doorway", "A crowd of 24 keeps passing through a door 1 m wide, with no steering. Join it."),
        ("characters", "Walk into the other character. “Tuning” has “Stand on heads” under “Other characters”."),
    ]),
    ("Elsewhere", &[
        ("planet", "Walk right round the planet, and jump anywhere. Fly (F) to leave it."),
        ("pool", "Walk into the water, and you swim."),
        ("flight", "Start to fly (F), and cross the wall. You fly where you look, and jump lifts you."),
    ]),
    ("Action", &[
        ("mantle", "Hold grab (E), and walk or jump at the crate. The second one is too high: “Rewind” says so."),
        ("vault", "Hold grab (E), and walk at the thin walls."),
        ("finisher", "Dash (X), and you are beside the pacing enemy in 0.4 s, wherever it has got to."),
        ("horse", "In “Tuning”, under “Walking”, choose “Horse” and lower the turning speed. Then ride round the post."),
        ("slide", "Run at the slope, and crouch (C). You gather speed on the way down."),
        ("wall run", "Run along the wall, steer a little into it, and jump the gap."),
        ("rope swing", "Press dash (X) to take the rope, and walk off the edge. Press it again to let go."),
        ("roll", "Press dash (X) to roll under the beam."),
        ("glider", "Jump off the tower, and keep holding jump."),
    ]),
    ("Two dimensions, from the side", &[
        ("2D tiles", "Walk and run to the right. Your box never catches on a seam between the tiles."),
        ("2D slopes", "Run over the hill, and your feet stay on it."),
        ("2D gap", "Jump, and steer into the gap in the block. It is one tile high, and you just fit."),
        ("2D one-way", "Jump up through the green platforms, and drop (Q) again."),
        ("2D ladder", "Step to the ladder, hold grab (E), and climb."),
        ("2D shuttle", "Stand still, and your feet stay on one spot. Then jump."),
        ("2D lift", "The lift turns back, and your feet never leave it."),
        ("2D crate", "Walk into the crate to push it."),
        ("2D see-saw", "Walk along the plank, and your weight tips it."),
    ]),
    ("Two dimensions, from above", &[
        ("2D doorway", "Walk through the door on the right. If you clip its corner, you are moved past that."),
        ("2D raft", "The raft carries you to and fro. Step off it, and on again."),
        ("2D barrel", "Push the barrels about."),
    ]),
];

fn all() -> impl Iterator<Item = Hint> {
    GROUPS.iter().flat_map(|(_, stations)| stations.iter().copied())
}

pub fn hint(station: &str) -> Option<&'static str> {
    all().find(|(name, _)| *name == station).map(|(_, hint)| hint)
}

/// Returns the station that a user means, in any case and spacing, or by the start of its name.
pub fn find(given: &str) -> Result<&'static str> {
    let letters = |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let names =
        all().map(|(name, _)| name).filter(|name| letters(name).starts_with(&letters(given)));
    let found = names.min_by_key(|name| letters(name) != letters(given));
    found.with_context(|| format!("there is no station “{given}”. “Stations” lists them all."))
}

/// Returns where the feet start, and the way to face. The tour starts in the thick of each station, but
/// some are over too soon for a player that way. The way through a station runs along +X.
pub fn start(station: &Station) -> (Vector, Vector) {
    let on_floor = |x, z| station.middle + Vector::new(x, 0.0, z);
    let (feet, [x, z]) = match station.name {
        "ship" => (station.start, [-1.0, -0.6]),
        "disc" | "growing deck" => (station.start, [-1.0, 0.0]),
        "perch" | "doorway" => (station.start, [1.0, -0.25]),
        "walls" => (station.start, [0.0, -1.0]),
        "horse" => (station.start, [0.4, 1.0]),
        "glider" => (station.start, [1.0, 0.75]),
        "ball" => (on_floor(-4.0, 0.0), [1.0, 0.0]),
        "crates" | "conveyor" => (on_floor(-7.0, 0.0), [1.0, 0.0]),
        "see-saw" => (on_floor(-1.0, 3.0), [0.0, -1.0]),
        "pusher" => (on_floor(5.5, 0.0), [-1.0, 0.0]),
        _ => (station.start, [1.0, 0.0]),
    };
    (feet, Vector::new(x, 0.0, z))
}

/// Returns the station that is listed after this one. The first follows the last.
pub fn after(station: &str) -> &'static str {
    all().skip_while(|(name, _)| *name != station).nth(1).map_or(FIRST, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use sealegs::{Locomotion, MovementInput};

    use super::*;
    use crate::controls::Command;
    use crate::game::Game;
    use testbed::course::{PLANS, PLOT};
    use testbed::plane::course::{SIDE_ON_STATIONS, TOP_DOWN_STATIONS};

    fn idle() -> (MovementInput, Vector) {
        (MovementInput::default(), Vector::X)
    }

    fn walk(direction: Vector) -> (MovementInput, Vector) {
        (MovementInput::default().with_forward(true), direction)
    }

    #[test]
    fn going_to_the_next_station_visits_each_one_once() {
        let visits =
            std::iter::successors(Some(after(FIRST)), |name| (*name != FIRST).then(|| after(name)));
        let mut visited: Vec<_> = visits.take(3 * PLANS.len()).collect();
        let planar =
            SIDE_ON_STATIONS.iter().chain(&TOP_DOWN_STATIONS).map(|name| [PLANAR, name].concat());
        let mut built: Vec<_> =
            PLANS.iter().map(|plan| plan.name.to_owned()).chain(planar).collect();
        visited.sort_unstable();
        built.sort_unstable();
        assert_eq!(visited, built);
    }

    #[test]
    fn a_station_is_found_however_its_name_is_typed() {
        for (name, _) in all() {
            for typed in [name.to_uppercase(), name.replace(' ', "-"), name.replace('-', "_")] {
                assert_eq!(find(&typed).unwrap(), name);
            }
        }
        assert_eq!([find("2d").unwrap(), find("Seesaw").unwrap()], ["2D tiles", "see-saw"]);
        assert!(find("moon").is_err());
    }

    #[test]
    fn every_station_waits_for_a_player_who_reads_its_hint() {
        for name in PLANS.map(|plan| plan.name).into_iter().filter(|name| *name != "doorway") {
            let mut game = Game::alone_at(name);
            game.play(idle(), 0.25, |_| false);
            let first = game.player.snapshot();
            assert!(first.is_on_ground, "{name}");
            let is_over = game.play(idle(), 7.0, |game| {
                let now = game.player.snapshot();
                let has_moved = !now.is_on_platform && now.position.distance(first.position) > 0.05;
                has_moved || now.stand_collider != first.stand_collider
            });
            assert!(!is_over, "{name} at {}", game.course.time);
        }
    }

    #[test]
    fn a_jump_from_any_side_of_the_planet_lands_on_it_and_flight_leaves_it() {
        let mut game = Game::alone_at("planet");
        let (planet, jump) = (game.player.snapshot().stand_collider, idle().0.with_jump(true));
        for _ in 0..8 {
            game.play(walk(game.player.facing()), 1.5, |_| false);
            for input in [jump, idle().0, jump] {
                game.play((input, game.player.facing()), 0.25, |_| false);
            }
            assert!(!game.player.snapshot().is_on_ground);
            assert!(game.play(idle(), 3.0, |game| game.player.snapshot().is_on_ground));
            assert!(planet.is_some() && game.player.snapshot().stand_collider == planet);
        }
        game.obey(Command::Fly).unwrap();
        assert!(game.play((jump, Vector::X), 3.0, |game| game.player.gravity().is_none()));
    }

    #[test]
    fn a_swimmer_floats_beside_each_boat_and_gets_out_as_the_hint_says() {
        for (name, side) in ["ship", "helm", "raft"].map(|it| [(it, 1.0), (it, -1.0)]).concat() {
            let (mut game, away) = (Game::alone_at(name), Vector::Z * side);
            let swims = |game: &Game| game.player.locomotion() == Locomotion::Swim;
            assert!(game.play(walk(away), 4.0, swims), "{name}");
            game.play(idle(), 4.0, |_| false);
            // The water is 0.3 m below the quay.
            assert!(swims(&game) && game.player.snapshot().foot_position.y + 1.8 > -0.2, "{name}");
            game.play(walk(away), 2.0, |_| false);
            let is_out = game.play((walk(away).0.with_jump(true), away), 3.0, |game| {
                let now = game.player.snapshot();
                now.is_on_ground && (4.0..0.5 * PLOT).contains(&now.position.z.abs())
            });
            assert!(is_out, "{name}");
        }
    }
}
