//! This module says what the words in a name suggest about collision.

use heck::ToSnakeCase;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Ladder,
    OneWay,
    /// The name or the property says outright that a thing collides.
    Solid,
    /// The name or the property says outright that a thing does not collide.
    NotSolid,
    Wall,
    /// A floor is solid when it is seen from the side, but not when it is seen from above.
    Floor,
    /// The name is that of some other thing that is usually solid.
    Terrain,
    /// The name is that of a thing that a character passes through, such as water or a coin.
    Passable,
    /// The name is that of a picture behind the level.
    Background,
    /// The name is that of some other picture.
    Decoration,
    Player,
    /// The name is that of a start that does not say whose it is.
    Start,
    Unknown,
}

const SOLID: &str = "collision collider collide collidable colision col coll solid blocked \
    blocking blocker obstacle impassable unwalkable barrier physic";

/// The first row that has one of a name's words gives the name's meaning.
const MEANINGS: [(Meaning, &str); 10] = [
    (Meaning::NotSolid, "nocollision nocollide noclip nonsolid sensor trigger"),
    (Meaning::Background, "background bg backdrop back parallax sky behind"),
    (Meaning::Ladder, "ladder climbable climb"),
    (
        Meaning::OneWay,
        "oneway jumpthrough jumpthru passthrough dropthrough fallthrough semisolid onesided",
    ),
    (
        Meaning::Passable,
        "water lava acid liquid spike hazard damage death deadly kill killzone trap pit coin gem \
        pickup item collectible collectable enemy mob npc spawn spawner checkpoint exit goal door \
        portal warp teleport camera air empty void walkable passable",
    ),
    (Meaning::Solid, SOLID),
    (
        Meaning::Decoration,
        "deco decor decoration decal detail shadow shading light lighting overlay fog \
        cloud biome zone region room",
    ),
    (Meaning::Wall, "wall"),
    (Meaning::Floor, "floor ground grass sand path road"),
    (
        Meaning::Terrain,
        "terrain platform block brick dirt stone rock earth land ice slope ramp ceiling cliff \
        bound boundary crate",
    ),
];

/// These are a name's words, in lower case and without digits, and each two neighbours joined.
pub struct Words {
    single: Vec<String>,
    pairs: Vec<String>,
}

impl Words {
    pub fn new(name: &str) -> Self {
        let snake = name.to_snake_case();
        let words = snake.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let single: Vec<_> = words.map(str::to_owned).collect();
        Self { pairs: single.windows(2).map(<[String]>::concat).collect(), single }
    }

    /// Says whether a word, or a pair such as "one way", is in a list.
    pub fn has(&self, list: &str) -> bool {
        self.single.iter().chain(&self.pairs).any(|word| is_in(word, list))
    }

    fn are_all_in(&self, list: &str) -> bool {
        !self.single.is_empty() && self.single.iter().all(|word| is_in(word, list))
    }
}

/// Says whether a word or its singular is in a list.
fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| {
        matches!(word.strip_prefix(known), Some("" | "s"))
            || word.strip_suffix("ies").is_some_and(|stem| known.strip_suffix('y') == Some(stem))
    })
}

pub fn of_name(name: &str) -> Meaning {
    let words = Words::new(name);
    let start = "player hero playerstart playerspawn start starting spawn spawnpoint startpoint \
        spawner point position pos location main entity character";
    if words.are_all_in(start) {
        if words.has("player hero playerstart playerspawn") {
            return Meaning::Player;
        } else if words.has("start starting spawn spawnpoint startpoint") {
            return Meaning::Start;
        }
    }
    if words.has("no non not") && words.has(SOLID) {
        return Meaning::NotSolid;
    }
    MEANINGS.iter().find(|(_, list)| words.has(list)).map_or(Meaning::Unknown, |row| row.0)
}

/// A layer of "platforms" is usually the whole level, but a class of them is usually one-way.
pub fn of_class(name: &str) -> Meaning {
    let words = Words::new(name);
    if words.are_all_in("platform") {
        Meaning::OneWay
    } else if words.are_all_in("vine rope") {
        Meaning::Ladder
    } else {
        of_name(name)
    }
}

pub fn of_property(name: &str, value: &str) -> Meaning {
    use Meaning::*;
    let words = Words::new(name);
    let is_true = value.eq_ignore_ascii_case("true");
    if words.are_all_in("is walkable passable") && is_false(value) && !value.is_empty() {
        return Solid;
    }
    if words.are_all_in("type kind class tag") {
        return of_class(value);
    }
    let is_body = words.has("body bodytype") && words.are_all_in("body type bodytype rigid");
    match if is_body { Solid } else { of_class(name) } {
        _ if value.is_empty() => Unknown,
        Solid if is_false(value) => NotSolid,
        _ if is_false(value) => Unknown,
        Solid => match of_class(value) {
            meaning @ (Ladder | OneWay | NotSolid | Passable) => meaning,
            _ => Solid,
        },
        meaning if is_true || value == "1" && matches!(meaning, Ladder | OneWay) => meaning,
        _ => Unknown,
    }
}

pub fn is_false(value: &str) -> bool {
    ["false", "0", "no", "none", ""].iter().any(|word| value.eq_ignore_ascii_case(word))
}
