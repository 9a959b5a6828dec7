//! The playground on a web page. The page's side of each call is in `page.js`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{CommandFactory, Parser};
use eframe::egui::{self, Shape, epaint::ClippedShape};
use sealegs::CharacterConfig;
use wasm_bindgen::prelude::*;

use crate::Options;
use crate::app::App;
use crate::replay::Frame;
use crate::session::Session;
use testbed::files::{self, Config, Level, MAX_BYTES};
use testbed::plane::maps::{self, Choices, Map};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn canvas() -> web_sys::HtmlCanvasElement;
    fn query(name: &str) -> Option<String>;
    fn fail(message: &str);
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    #[wasm_bindgen(js_name = showFrame)]
    fn show_frame(status: &str);
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = limitFileSize)]
    fn limit_file_size(bytes: f64);
    #[wasm_bindgen(js_name = pickFiles)]
    fn pick_files(accept: &str);
    #[wasm_bindgen(js_name = takeFiles)]
    fn take_files() -> Option<Vec<Upload>>;

    /// A file that the page has read, or has failed to read.
    type Upload;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Upload) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Upload) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn error(this: &Upload) -> String;
}

pub fn run() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    limit_file_size(MAX_BYTES as f64);
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = play().await {
            fail(&format!("{error:#}"));
        }
    });
}

async fn play() -> Result<()> {
    let options = options_in_address()?;
    let create_app = App::creator(Session::new(&options)?, options.plain);
    let creator: eframe::AppCreator = Box::new(|start| {
        if let Some(gpu) = &start.wgpu_render_state {
            let show = |_, cause| fail(&format!("The graphics device was lost. {cause}"));
            gpu.device.set_device_lost_callback(show);
        }
        create_app(start)
    });
    let page = eframe::WebOptions { dithering: false, ..Default::default() };
    // The runner takes WebGPU if that has an adapter, and WebGL2 otherwise.
    eframe::WebRunner::new().start(canvas(), page, creator).await.map_err(|error| {
        let cause = error.as_string().unwrap_or_else(|| format!("{error:?}"));
        anyhow!("It needs WebGPU or WebGL2, and this browser gives neither.\n\n{cause}")
    })
}

/// Reads `?station=raft&plain` as `--station=raft --plain`. A link may have other keys too.
fn options_in_address() -> Result<Options> {
    let command = Options::command();
    let given = command.get_arguments().filter_map(|option| {
        let name = option.get_long()?;
        let (value, is_flag) = (query(name)?, !option.get_action().takes_values());
        Some(if is_flag { format!("--{name}") } else { format!("--{name}={value}") })
    });
    Options::try_parse_from(["playground".into()].into_iter().chain(given)).map_err(|error| {
        let text = error.to_string();
        let reason = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        anyhow!("The page's address has an {reason}")
    })
}

/// Files that the user picked or dropped together.
pub struct Files {
    pub names: Vec<PathBuf>,
    uploads: Vec<Upload>,
}

impl Files {
    /// A page's address names no files, so these have no contents.
    pub fn named(names: Vec<PathBuf>) -> Self {
        Self { names, uploads: Vec::new() }
    }

    /// Asks the user for files with these extensions. They come later, from [`Self::arrived`].
    pub fn pick(_kind: &str, extensions: &[&str]) -> Option<Self> {
        pick_files(&format!(".{}", extensions.join(",.")));
        None
    }

    /// Returns the files that the page has read since the last frame.
    pub fn arrived(_: &egui::Context) -> Option<Self> {
        let uploads = take_files()?;
        Some(Self { names: uploads.iter().map(|upload| upload.name().into()).collect(), uploads })
    }

    pub fn level(&self, name: &Path) -> Result<Level> {
        Level::parse(name, &self.read_named(name)?, |sibling| self.read(sibling.as_ref()))
    }

    pub fn map(&self, name: &Path) -> Result<Map> {
        maps::read_map(
            name,
            &|path| self.read(path).map_err(std::io::Error::other),
            &Choices::default(),
        )
    }

    pub fn config<C: Config>(&self, name: &Path) -> Result<C> {
        files::parse_config(name, &self.read_named(name)?)
    }

    fn read_named(&self, name: &Path) -> Result<Vec<u8>> {
        self.read(name).with_context(|| format!("cannot read {}", name.display()))
    }

    /// A browser tells a file's name but not its folder, so only the last part of `path` counts.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let Some(index) = self.names.iter().position(|name| name.file_name() == path.file_name())
        else {
            bail!("a page reads only the files that it is given, so pick or drop both together")
        };
        let upload = &self.uploads[index];
        upload.bytes().with_context(|| upload.error())
    }
}

/// Gives the config to the browser as a download, and returns the name to tell the user of.
pub fn save_config(config: &CharacterConfig, name: &Path) -> Result<PathBuf> {
    download(&name.to_string_lossy(), &files::config_text(config, name)?);
    Ok(name.to_owned())
}

/// Tells the page about the frame, which scripts can then read from `window.playground`.
pub fn report<'a>(app: &App, shapes: impl Iterator<Item = &'a ClippedShape>) {
    let game = &app.session.game;
    let now = game.player.snapshot();
    let deck = now.stand_body.map(|body| game.course.world.bodies[body].position());
    let plane = app.session.plane.as_ref().map(|plane| {
        let now = plane.player.snapshot();
        serde_json::json!({
            "footPosition": now.foot_position.to_array(),
            "isOnGround": now.is_on_ground,
            "isOnPlatform": now.is_on_platform,
        })
    });
    let status = serde_json::json!({
        "plane": plane,
        "recording": app.session.viewer.as_ref().map(|viewer| {
            let Frame { reasons, is_exact, .. } = &viewer.frame;
            serde_json::json!({ "tick": viewer.index, "reasons": reasons, "isExact": is_exact })
        }),
        "time": app.session.plane.as_ref().map_or(game.course.time, |plane| plane.stage.time),
        "station": app.session.station,
        "triangles": game.level_mesh().map(|mesh| mesh.indices().len()),
        "position": now.position.to_array(),
        "footPosition": now.foot_position.to_array(),
        "placeOnDeck": deck.map(|deck| deck.inverse_transform_point(now.stand_point).to_array()),
        "speed": now.relative_velocity.length(),
        "isOnGround": now.is_on_ground,
        "isOnPlatform": now.is_on_platform,
        "looksAlong": app.camera.direction().to_array(),
        "cameraDistance": app.camera.eye.distance(app.camera.target),
        "animation": now.animation(),
        "isPlain": app.pace.is_plain,
        "backend": app.backend,
        "notice": app.session.notice.as_ref().map(|notice| &notice.text),
        "texts": shapes.filter_map(visible_text).collect::<Vec<_>>(),
    });
    show_frame(&status.to_string());
}

/// Returns the words of a shape and the place of their middle, if it is text that can be seen.
fn visible_text(ClippedShape { shape, clip_rect, .. }: &ClippedShape) -> Option<(&str, f32, f32)> {
    let Shape::Text(text) = shape else { return None };
    let middle = text.visual_bounding_rect().center();
    clip_rect.contains(middle).then(|| (text.galley.text(), middle.x, middle.y))
}
