//! Play the course, or a level of your own, and tune the character while it moves.

mod birds;
mod camera;
#[path = "../../common/course/mod.rs"]
mod course;
#[path = "../../common/files/mod.rs"]
mod files;
mod game;
mod overlay;
mod scenery;
#[path = "../../common/spawn.rs"]
mod spawn;
mod tuning;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use kiss3d::prelude::*;
use sealegs::{CharacterConfig, MovementInput};

use camera::Follower;
use game::Game;
use scenery::Scenery;
use tuning::Tuning;

/// Opens a window on the sealegs course.
#[derive(Parser)]
struct Options {
    /// An OBJ, glTF or GLB level to play instead, in metres with +Y up.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// A JSON or TOML config to start from, and to save to.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The station to start at.
    #[arg(long, value_name = "NAME", conflicts_with = "level")]
    station: Option<String>,
    /// Draws without shadows or antialiasing, for a slow or software renderer.
    #[arg(long)]
    plain: bool,
}

#[kiss3d::main]
async fn main() {
    if let Err(error) = play(Options::parse()).await {
        eprintln!("error: {error:#}");
        std::process::exit(2);
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

async fn play(options: Options) -> Result<()> {
    let config = options.config.as_deref().map(files::load_config).transpose()?;
    let level = options.level.as_deref().map(files::Level::load).transpose()?;
    let mut game = Game::new(config.unwrap_or_else(every_move), level)?;
    if let Some(name) = &options.station {
        game.go_to(name)?;
    }
    ensure!(
        has_display(),
        "there is no display to open a window on. The tour needs none: run `cargo run --release --example tour` in the crate's root"
    );

    let mut window = Window::new_with_size("sealegs playground", 1280, 720).await;
    if options.plain {
        window.set_shadows_enabled(false);
        window.set_samples(NumSamples::One);
    }
    let mut scenery = Scenery::new(&mut window, &game);
    let mut follower = Follower::new();
    let mut tuning = Tuning::new(options.config.unwrap_or("character.toml".into()));
    let mut last_frame = Instant::now();
    loop {
        game.character.set_forward_direction(follower.direction());
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        game.advance(elapsed.as_secs_f32(), |turn| follower.turn_with(turn))?;
        follower.follow(&game);
        scenery.show(&game);
        overlay::draw_vectors(&mut window, &game);
        window.draw_ui(|context| {
            overlay::show(context, &mut game);
            tuning.show(context, &mut game.character);
        });
        if !window.render_3d(&mut scenery.root, &mut follower.camera).await {
            return Ok(());
        }
        read_events(&window, &mut game, &mut follower)?;
    }
}

/// The default character, with wall moves, ledges, ladders and an air jump switched on.
fn every_move() -> CharacterConfig {
    let mut config = CharacterConfig::default();
    (config.wall.slide, config.wall.jump, config.climb.ledges, config.climb.ladders) =
        (true, true, true, true);
    (config.jump.air_jumps, config.climb.shimmy_speed) = (1, 1.0);
    config
}

/// Each key event goes to the controller at once, so that a tap within one frame still counts.
fn read_events(window: &Window, game: &mut Game, follower: &mut Follower) -> Result<()> {
    for event in window.events().iter() {
        match event.value {
            WindowEvent::Key(_, Action::Press, _) if window.is_egui_capturing_keyboard() => {}
            WindowEvent::Key(Key::F, Action::Press, _) => game.toggle_flight(),
            WindowEvent::Key(Key::X, Action::Press, _) => game.dash()?,
            WindowEvent::Key(Key::H, Action::Press, _) => game.toggle_seat()?,
            WindowEvent::Key(Key::R, Action::Press, _) => game.respawn()?,
            WindowEvent::Key(Key::N, Action::Press, _) => game.next_station()?,
            WindowEvent::Key(key, action, _) => {
                if let Some(button) = button_for(key, &mut game.input) {
                    *button = action == Action::Press;
                }
            }
            WindowEvent::Focus(false) => game.input = MovementInput::default(),
            other => follower.handle(other, window.is_egui_capturing_mouse()),
        }
        game.character.set_movement(game.input);
    }
    Ok(())
}

fn button_for(key: Key, input: &mut MovementInput) -> Option<&mut bool> {
    Some(match key {
        Key::W | Key::Up => &mut input.forward,
        Key::S | Key::Down => &mut input.backward,
        Key::A | Key::Left => &mut input.leftward,
        Key::D | Key::Right => &mut input.rightward,
        Key::LShift | Key::RShift => &mut input.run,
        Key::Space => &mut input.jump,
        Key::C => &mut input.crouch,
        Key::Q => &mut input.drop_through,
        Key::E => &mut input.grab,
        _ => return None,
    })
}
