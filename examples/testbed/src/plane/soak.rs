//! Playing a scene with seeded random input, under the judges.

use anyhow::{Context, Result};
use fastrand::Rng;
use sealegs::dim2::{
    CharacterConfig, CharacterController, LayeredMove, MovementInput, Snapshot, WithSurfaces,
};
use sealegs::rapier2d::prelude::Vector;

use super::judge::{Judge, Terrain, Tick};
use super::scene::{Body, Scene, Stage};

pub const EPISODE_TICKS: usize = 1000;
/// The most places that are tried for a start.
const MAX_PLACES: usize = 20_000;
/// A twin walks this far, and must end within this distance of the first walk, in tiles.
const TWIN_WALK: f32 = 1.5;
const TWIN_MARGIN: f32 = 0.02;

/// What has come of one episode.
#[derive(Default)]
pub struct Episode {
    pub trail: Vec<Snapshot>,
    /// The place and the description of the failure that has ended it, if one has.
    pub fault: Option<(Vector, String)>,
    /// The character as that failure has left it.
    pub witness: Option<CharacterController>,
    /// The number of ticks whose progress was judged, and of the walks that had twins.
    pub judged: usize,
    pub twins: usize,
}

pub struct Soak<'a> {
    scene: &'a Scene,
    terrain: Terrain,
    bounds: [Vector; 2],
    /// The map alone, and its image in a mirror.
    pub still: [Stage; 2],
    /// The config to use, if it is not the scene's own.
    pub config: Option<CharacterConfig>,
    /// Is given each episode's character as that starts.
    pub prepare: fn(&mut CharacterController),
}

impl<'a> Soak<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let still = [1.0, -1.0].map(|side| scene.scaled(Vector::new(side, 1.0)).build(60.0));
        Self {
            scene,
            terrain: Terrain::new(&scene.map),
            bounds: scene.bounds(),
            still,
            config: None,
            prepare: |_| {},
        }
    }

    /// Returns a place that has room and, from the side, something below. It tries `first` first.
    pub fn find_place(
        &self,
        character: &CharacterController,
        first: Option<Vector>,
        rng: &mut Rng,
    ) -> Result<Vector> {
        let (Stage { world, surfaces, .. }, [low, high]) = (&self.still[0], self.bounds);
        let (world, tile) = (&WithSurfaces::new(world, surfaces), self.scene.map.tile_size);
        let random = (0..MAX_PLACES)
            .map(|_| low - Vector::Y * tile + (high - low) * Vector::new(rng.f32(), rng.f32()));
        let has_floor =
            |at| matches!(character.cast(world, at, Vector::Y * 12.0 * tile), Ok(Some(_)));
        let is_good = |&at: &Vector| {
            character.can_fit(world, at)
                && !self.terrain.is_inside(at.as_dvec2())
                && (self.scene.map.is_top_down || has_floor(at))
        };
        first.into_iter().chain(random).find(is_good).context(
            "the character has no room anywhere in the map, where a tile counts as a metre",
        )
    }

    /// Plays the episode with this `seed`, which chooses the body, the rate, the start and the input.
    pub fn play(&mut self, seed: u64) -> Result<Episode> {
        let (mut rng, tile) = (Rng::with_seed(seed), self.scene.map.tile_size);
        let body = if seed.is_multiple_of(2) { Body::Box } else { Body::Capsule };
        let config = self.config.clone().unwrap_or_else(|| self.scene.config(body));
        let body = config.box_size.map_or(Body::Capsule, |_| Body::Box);
        let (dt, mut judge, mut episode) =
            (1.0 / [30.0, 60.0, 144.0][rng.usize(..3)], Judge::default(), Episode::default());
        let mut own_stage = (!self.scene.props.is_empty()).then(|| self.scene.build(1.0 / dt));
        let mut character = CharacterController::new(config.clone(), Vector::ZERO)?;
        (self.prepare)(&mut character);
        let start = self.scene.map.start.filter(|_| seed < 2).map(Vector::from);
        character.teleport(self.find_place(&character, start, &mut rng)?)?;
        let (mut input, mut left, mut calm) = (MovementInput::default(), 0.0, 0);
        for index in 0..EPISODE_TICKS {
            if left <= 0.0 {
                (input, left) = (self.choose(&mut character, &mut rng)?, 0.1 + 1.2 * rng.f32());
            }
            let (before, stage) =
                (character.snapshot(), own_stage.as_mut().unwrap_or(&mut self.still[0]));
            let is_free = character.moves().next().is_none();
            stage.world.integration_parameters.dt = dt;
            character.set_movement(input);
            // The judges know the map alone.
            let touches_prop = stage.has_prop_near(before.position, before.half_size + 0.5 * tile);
            stage.tick(&mut character)?;
            // A blow or a dash takes a moment on the ground to be steered out of.
            calm = if is_free && !touches_prop { calm + u32::from(before.is_on_ground) } else { 0 };
            let (after, is_calm) = (character.snapshot(), calm as f32 * dt > 0.5);
            let is_steady = is_calm && !input.jump && !input.grab && !input.drop_through;
            let tick = Tick { before, after, input, dt, is_steady };
            let mut verdict = judge.inspect(&self.terrain, &config, &tick);
            let stands = after.is_on_ground && after.stand_body.is_none() && !after.is_crouching;
            if verdict.is_ok() && index % 100 == 99 && stands {
                episode.twins += 1;
                verdict = self.compare_twins(&config, after.position, self.direction(&mut rng))?;
            }
            episode.trail.push(after);
            if let Err(why) = verdict {
                episode.fault =
                    Some((after.position, format!("seed {seed}, tick {index}, {body:?}: {why}")));
                break;
            }
            let [low, high] = self.bounds.map(|corner| after.position - corner);
            if low.x.min(-high.x).min(-high.y) < -2.0 * tile || low.y < -9.0 * tile {
                character.teleport(self.find_place(&character, None, &mut rng)?)?;
            }
            left -= dt;
        }
        Ok(Episode {
            judged: judge.judged,
            witness: episode.fault.is_some().then_some(character),
            ..episode
        })
    }

    /// Returns one of the directions in which the scene's character can walk.
    fn direction(&self, rng: &mut Rng) -> Vector {
        let turn = if self.scene.map.is_top_down { rng.u8(..8) } else { 4 * rng.u8(..2) };
        Vector::from_angle(f32::from(turn) * std::f32::consts::FRAC_PI_4).round().normalize()
    }

    /// Chooses the next input, and may start a dash.
    fn choose(&self, character: &mut CharacterController, rng: &mut Rng) -> Result<MovementInput> {
        let (way, tile, input) =
            (self.direction(rng), self.scene.map.tile_size, MovementInput::default());
        if rng.u8(..12) == 0 {
            let dash = Vector::from_angle(f32::from(rng.u8(..8)) * std::f32::consts::FRAC_PI_4);
            character
                .add_move(LayeredMove::replace(dash * 15.0 * tile, 0.15).with_gravity_scale(0.0))?;
        }
        Ok(match rng.u8(..10) {
            0 => input,
            1..5 => input.with_velocity(way * (tile * (0.3 + 9.0 * rng.f32() * rng.f32()))),
            5 => input
                .with_grab(true)
                .with_joystick(way.x * f32::from(rng.bool()), rng.f32() * 2.0 - 0.8),
            _ => {
                (input.with_joystick(way.x, way.y).with_run(rng.bool()).with_jump(rng.u8(..3) > 0))
                    .with_crouch(rng.u8(..8) == 0)
                    .with_grab(rng.u8(..4) == 0)
                    .with_drop_through(rng.u8(..6) == 0)
            }
        })
    }

    /// Walks from `start` in the map and in its mirror, and at another pace. The walks must end in one
    /// place, unless a start that is a hair away ends somewhere else too.
    pub fn compare_twins(
        &mut self,
        config: &CharacterConfig,
        start: Vector,
        way: Vector,
    ) -> Result<Result<(), String>> {
        let tile = self.scene.map.tile_size;
        let mut walk = |side: usize, speed: f32, offset: Vector| {
            let (flip, stage) = (Vector::new([1.0, -1.0][side], 1.0), &mut self.still[side]);
            let mut twin = CharacterController::new(config.clone(), (start + offset) * flip)?;
            stage.world.integration_parameters.dt = 1.0 / 60.0;
            for tick in -3..(60.0 * TWIN_WALK / speed).round() as i32 {
                let velocity = if tick < 0 { Vector::ZERO } else { way * flip * (speed * tile) };
                twin.set_movement(MovementInput::default().with_velocity(velocity));
                stage.tick(&mut twin)?;
                // Where a fall ends depends on its speed.
                if tick >= 0 && !twin.snapshot().is_on_ground {
                    return anyhow::Ok(None);
                }
            }
            Ok(Some(twin.position() * flip))
        };
        let first = walk(0, 2.0, Vector::ZERO)?;
        let differs = |other: Option<Vector>, margin: f32| {
            first.zip(other).is_some_and(|(one, two)| one.distance(two) > margin * tile)
        };
        let [mirrored, faster] = [walk(1, 2.0, Vector::ZERO)?, walk(0, 6.0, Vector::ZERO)?];
        let is_wrong = differs(mirrored, TWIN_MARGIN) || differs(faster, TWIN_MARGIN + 0.1);
        for hair in [Vector::ONE, Vector::NEG_ONE].into_iter().filter(|_| is_wrong) {
            if differs(walk(0, 2.0, hair * (0.1 * TWIN_MARGIN * tile))?, TWIN_MARGIN) {
                return Ok(Ok(()));
            }
        }
        let ends = format!("{first:.2?}, {mirrored:.2?} in a mirror and {faster:.2?} at a run");
        Ok(if is_wrong { Err(format!("Twins: a walk along {way} ends at {ends}")) } else { Ok(()) })
    }
}
