//! The course's stations as the player sees them: in groups, each with something to try.

use sealegs::rapier3d::prelude::Vector;

/// The station that a visit starts at.
pub const FIRST: &str = "ship";

/// A station's name, and what to try there.
type Hint = (&'static str, &'static str);

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Hint]); 7] = [
    ("Riding", &[
        ("ship", "Stand still, and your feet stay on one spot of the rocking deck. Then walk and jump."),
        ("shuttle", "Jump as the deck passes the middle of its run. You keep its speed, and land on it."),
        ("lift", "The lift turns back at full speed, and your feet never leave it."),
        ("disc", "You and the camera turn with the disc. Jump, and you fly off along the tangent."),
        ("conveyor", "The belt stands still, but its surface carries you up the slope."),
        ("growing deck", "The deck grows and shrinks, and you keep your place on it."),
        ("teleporter", "The deck jumps to another place every two seconds, and takes you along."),
        ("launcher", "Switch on “Lifts throw you” under “Moving platforms”, and wait on the deck."),
        ("thrusting ship", "Jump while the ship speeds up or brakes, and you land where you took off."),
        ("pixels", "The tour runs this shuttle in a world measured in pixels. Here it is in metres."),
        ("perch", "Watch the birds land on the rocking ship's yard, which has room for three."),
    ]),
    ("Pushing", &[
        ("see-saw", "Walk along the plank, and your weight tips it."),
        ("raft", "Walk to a corner, and jump. Then change your mass under “Weight”."),
        ("ball", "Try to stay on the ball. Your steps roll it backwards."),
        ("crates", "You can push the small crate, of 20 kg, but not the large one, of 5 tonnes."),
        ("pusher", "Stand in the wall's way, and it pushes you along."),
        ("crusher", "Stay under the block. You turn red while crushed, and never sink into the floor."),
    ]),
    ("Walking", &[
        ("stairs", "Walk or run over the stairs, and you lose no speed."),
        ("ramp", "You can walk up the 30° ramp, but not the 55° one."),
        ("tunnel", "Crouch (C) to get under the roof. You stand up again only where there is room."),
        ("jumps", "Run at the gap, jump, and jump again in the air."),
        ("side-on", "Switch on “Side-on” under “Walking”, and the slanted wall no longer turns you aside."),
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
        ("characters", "Walk into the other character. “Stand on heads” is under “Other characters”."),
    ]),
    ("Elsewhere", &[
        ("planet", "Walk right round the planet."),
        ("pool", "Jump to rise in the water, and crouch to dive. The steps out are at the far right."),
        ("flight", "Start to fly (F), and cross the wall. You fly where you look, and jump lifts you."),
    ]),
    ("Action", &[
        ("mantle", "Hold grab (E), and walk or jump at the crate. The second one is too high: “Rewind” says so."),
        ("vault", "Hold grab (E), and walk at the thin walls."),
        ("finisher", "Press X, and you are beside the pacing enemy in 0.4 s, wherever it has got to."),
        ("horse", "Under “Walking”, set “Steering” to “Horse” and lower the turning speed. Then ride round the post."),
        ("slide", "Run at the slope, and crouch (C). You gather speed on the way down."),
        ("wall run", "Run along the wall, steer a little into it, and jump the gap."),
        ("rope swing", "Press X to take the rope, and walk off the edge. Press X again to let go."),
        ("roll", "Press X to roll under the beam."),
        ("glider", "Jump off the tower, and keep holding jump."),
    ]),
];

fn all() -> impl Iterator<Item = Hint> {
    GROUPS.iter().flat_map(|(_, stations)| stations.iter().copied())
}

pub fn hint(station: &str) -> Option<&'static str> {
    all().find(|(name, _)| *name == station).map(|(_, hint)| hint)
}

/// Returns the way to face at the start. The way through a station runs along +X, but some are
/// seen better from elsewhere.
pub fn facing(station: &str) -> Vector {
    match station {
        "ship" => Vector::new(-1.0, 0.0, -0.6),
        "perch" => Vector::new(1.0, 0.0, -0.6),
        "pusher" | "walls" => Vector::NEG_Z,
        _ => Vector::X,
    }
}

/// Returns the station that is listed after this one. The first follows the last.
pub fn after(station: &str) -> &'static str {
    all().skip_while(|(name, _)| *name != station).nth(1).map_or(FIRST, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::session::every_move;
    use testbed::course::PLANS;

    #[test]
    fn going_to_the_next_station_visits_each_one_once() {
        let visits =
            std::iter::successors(Some(after(FIRST)), |name| (*name != FIRST).then(|| after(name)));
        let mut visited: Vec<_> = visits.take(2 * PLANS.len()).collect();
        let mut built = PLANS.map(|plan| plan.name);
        visited.sort_unstable();
        built.sort_unstable();
        assert_eq!(visited, built);
    }

    #[test]
    fn a_restart_at_any_time_puts_the_player_on_the_ground() {
        for (name, _) in all() {
            let mut game = Game::on_course(every_move(), name).unwrap();
            for _ in 0..5 {
                game.advance(0.25, drop).unwrap();
            }
            game.restart().unwrap();
            let feet = game.player.snapshot().foot_position;
            assert!(feet.distance(game.station().unwrap().start) < 0.2, "{name}: {feet}");
            game.advance(0.25, drop).unwrap();
            assert!(game.player.snapshot().is_on_ground, "{name}");
        }
    }
}
