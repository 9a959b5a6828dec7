//! One frame: read the controls, run the ticks that are due, and draw.

use anyhow::Result;
use eframe::egui::{self, Sense, Ui};
use eframe::wgpu::Backend;
use glamx::Vec2;

use crate::camera::Camera;
use crate::controls::{Command, Controls, Order};
use crate::pace::Pace;
use crate::platform::{self, Files};
use crate::render::{PanelCache, Renderer};
use crate::session::{Job, Session};
use crate::{panels, plane, replay, scenery, stations};

/// How far a drag turns the camera, in radians for each point.
const DRAG_TURN: f32 = 0.006;
/// How fast a stick at full tilt turns the camera, in rad/s.
const STICK_TURN: f32 = 2.5;
/// The points of scrolling that halve or double the camera's distance.
const SCROLL_TO_DOUBLE: f32 = 400.0;

pub struct App {
    pub session: Session,
    pub camera: Camera,
    pub pace: Pace,
    /// The name of the graphics API in use.
    pub backend: &'static str,
    pub shows_vectors: bool,
    pub shows_panels: bool,
    controls: Controls,
    renderer: Renderer,
    panel_cache: PanelCache,
}

impl App {
    /// Returns the function that eframe calls once it has a graphics device.
    pub fn creator(session: Session, is_plain: bool) -> eframe::AppCreator<'static> {
        Box::new(move |start| {
            let gpu = start.wgpu_render_state.clone().ok_or("there is no graphics device")?;
            panels::set_style(&start.egui_ctx);
            Ok(Box::new(Self {
                camera: Camera::new(session.game.player.facing()),
                pace: Pace::new(is_plain),
                backend: name_of(gpu.adapter.get_info().backend),
                shows_vectors: false,
                shows_panels: true,
                controls: Controls::new(),
                panel_cache: PanelCache::new(gpu.clone()),
                renderer: Renderer::new(gpu),
                session,
            }))
        })
    }

    fn obey(&mut self, command: Command) {
        self.session.attempt(|session| -> Result<()> {
            let game = &mut session.game;
            match command {
                Command::Panels => self.shows_panels = !self.shows_panels,
                _ if let Some(plane) = &mut session.plane => plane.obey(command)?,
                Command::Dash => game.course.make_move(&mut game.player)?,
                Command::Fly => game.toggle_flight(),
                Command::Helm => game.toggle_seat()?,
                Command::Restart => game.restart()?,
                Command::NextStation => match game.station().map(|station| station.name) {
                    Some(present) => session.visit(stations::after(present))?,
                    None => game.restart()?,
                },
            }
            Ok(())
        });
    }

    fn play(&mut self, context: &egui::Context) {
        let elapsed = self.pace.start_frame();
        self.session.attempt(Session::work);
        if let Some(files) = Files::arrived(context) {
            self.session.queue(Job::Open(files));
        }
        let orders = self.controls.read(context);
        if self.session.viewer.is_some() {
            let step = |viewer: &mut replay::Viewer| {
                replay::panel::read_keys(context, viewer).and(viewer.advance(elapsed))
            };
            return self.session.attempt(|session| session.viewer.iter_mut().try_for_each(step));
        }
        for order in orders {
            match order {
                Order::Move(input) if let Some(plane) = &mut self.session.plane => {
                    plane.steer(input)
                }
                Order::Move(input) => self.session.game.player.set_movement(input),
                Order::Do(command) => self.obey(command),
            }
        }
        if self.session.plane.is_some() {
            return self
                .session
                .attempt(|open| open.plane.iter_mut().try_for_each(|it| it.advance(elapsed)));
        }
        let camera = &mut self.camera;
        if std::mem::take(&mut self.session.game.has_restarted) {
            *camera = Camera::new(self.session.game.player.facing());
        }
        camera.look(self.controls.look() * STICK_TURN * elapsed);
        self.session.game.player.set_forward_direction(camera.direction());
        self.session.attempt(|open| open.game.advance(elapsed, |turn| camera.turn_with(turn)));
    }

    /// Draws the world into all the room that the panels have left, and lets the mouse look round.
    fn show_world(&mut self, ui: &mut Ui) {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        let scroll =
            if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let zoom = (scroll / SCROLL_TO_DOUBLE).exp2();
        if let (Some(open), None) = (&mut self.session.plane, &self.session.viewer) {
            open.zoom = (open.zoom * zoom).clamp(6.0, 200.0);
            plane::view::draw(&ui.painter_at(area), open, self.shows_vectors);
            return panels::overlay::show(ui, area, self);
        }
        let drag = response.drag_delta();
        self.camera.look(Vec2::new(drag.x, -drag.y) * DRAG_TURN);
        self.camera.zoom(zoom);
        if let Some(viewer) = &mut self.session.viewer {
            replay::view::draw(
                &ui.painter_at(area),
                viewer,
                &mut self.camera,
                &mut self.renderer,
                self.pace.is_plain,
            );
            return panels::overlay::show(ui, area, self);
        }
        let game = &mut self.session.game;
        self.camera.follow(game);
        if std::mem::take(&mut game.is_new) {
            self.renderer.set_level(game.level_mesh());
        }
        let scene = scenery::of(game, &self.camera, self.pace.is_plain, self.shows_vectors);
        self.renderer.draw(&ui.painter_at(area), &scene, &self.camera, self.pace.is_plain);
        panels::overlay::show(ui, area, self);
    }
}

fn name_of(backend: Backend) -> &'static str {
    match backend {
        Backend::BrowserWebGpu => "WebGPU",
        Backend::Gl if cfg!(target_arch = "wasm32") => "WebGL2",
        Backend::Gl => "OpenGL",
        Backend::Vulkan => "Vulkan",
        Backend::Metal => "Metal",
        Backend::Dx12 => "DirectX 12",
        Backend::Noop => "no renderer",
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.play(ui.ctx());
        if self.shows_panels {
            panels::show(ui, self);
            if self.pace.is_plain {
                self.panel_cache.stand_in(ui, panels::BACKGROUND);
            }
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.show_world(ui));
        platform::report(self);
        ui.request_repaint();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        panels::BACKGROUND.to_normalized_gamma_f32()
    }
}
