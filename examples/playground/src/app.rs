//! One frame: read the controls, run the ticks that are due, and draw.

use eframe::egui::{self, Rect, Sense, Ui};
use eframe::wgpu::Backend;
use glamx::Vec2;

use crate::camera::Camera;
use crate::controls::{Command, Controls, Order};
use crate::pace::Pace;
use crate::panels::{self, Tab};
use crate::platform::{self, Files};
use crate::render::{PanelCache, Quality, Renderer};
use crate::scenery::Scenery;
use crate::session::{Job, Session};
use crate::{plane, replay};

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
    pub scenery: Scenery,
    pub controls: Controls,
    /// The name of the graphics API in use.
    pub backend: &'static str,
    /// The panel that is open.
    pub tab: Option<Tab>,
    pub shows_buttons: bool,
    renderer: Renderer,
    /// One cache is for the open panel, and the other for the text over the scene.
    caches: [PanelCache; 2],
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
                scenery: Scenery::default(),
                controls: Controls::new(platform::has_touch_screen()),
                backend: name_of(gpu.adapter.get_info().backend),
                tab: None,
                shows_buttons: true,
                caches: [(); 2].map(|()| PanelCache::new(gpu.clone())),
                renderer: Renderer::new(gpu),
                session,
            }))
        })
    }

    fn play(&mut self, context: &egui::Context, elapsed: f32) {
        let Self { session, camera, controls, .. } = self;
        session.attempt(Session::work);
        if let Some(files) = Files::arrived(context) {
            // A number that is half typed must not land on top of a config.
            context.memory_mut(egui::Memory::stop_text_input);
            session.queue(Job::Open(files));
        }
        for order in controls.read(context) {
            match order {
                Order::Move(input) => session.steer(input),
                Order::Do(Command::HideButtons) => {
                    (self.shows_buttons, self.tab) = (!self.shows_buttons, None);
                    session.say("P hides the buttons, and shows them again.");
                }
                Order::Do(_) if session.viewer.is_some() => {}
                Order::Do(command) => session.attempt(|session| session.obey(command)),
            }
        }
        session.attempt(|session| replay::panel::read_keys(context, session));
        camera.look(controls.look() * STICK_TURN * elapsed);
        session.game.player.set_forward_direction(camera.direction());
        session.attempt(|session| session.advance(elapsed, |turn| camera.turn_with(turn)));
    }

    /// Takes all the room that a panel has left, and lets the mouse or fingers look round in it.
    fn look_round(&mut self, ui: &mut Ui) -> Rect {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        let (mut drag, mut zoom) = self.controls.touch.take_gesture();
        // Egui also reports a finger as the mouse.
        if response.hovered() && !ui.input(|input| input.any_touches()) {
            let (scroll, pinch) = ui.input(|it| (it.smooth_scroll_delta.y, it.zoom_delta()));
            (drag, zoom) = (response.drag_delta(), (scroll / SCROLL_TO_DOUBLE).exp2() * pinch);
        }
        self.camera.look(Vec2::new(drag.x, -drag.y) * DRAG_TURN);
        self.camera.zoom(zoom);
        area
    }

    fn draw_world(&mut self, painter: &egui::Painter, elapsed: f32) {
        let Self { session, camera, renderer, scenery, .. } = self;
        let quality = if self.pace.is_plain { Quality::Plain } else { Quality::Full };
        if let Some(viewer) = &mut session.viewer {
            return replay::view::draw(painter, viewer, camera, renderer, quality);
        }
        if let Some(plane) = &session.plane {
            return plane::view::draw(painter, plane, camera.distance, scenery.shows_vectors);
        }
        let game = &mut session.game;
        if std::mem::take(&mut game.has_restarted) {
            *camera = Camera::new(game.player.facing());
            self.controls.unlatch();
        }
        if std::mem::take(&mut game.is_new) {
            renderer.set_level(game.level_mesh());
        }
        camera.follow(game, elapsed);
        let quality = if session.station == Some("pixels") { Quality::Coarse } else { quality };
        renderer.draw(painter, &scenery.of(game, quality, elapsed), camera, quality);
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
        let elapsed = self.pace.start_frame();
        self.play(ui.ctx(), elapsed);
        let mark = PanelCache::mark(ui);
        panels::show(ui, self);
        self.caches[0].stand_in(ui, mark, self.pace.is_plain);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let area = self.look_round(ui);
            self.draw_world(&ui.painter_at(area), elapsed);
            let mark = PanelCache::mark(ui);
            let covered = panels::overlay::show(ui, area, self);
            self.caches[1].stand_in(ui, mark, self.pace.is_plain);
            self.controls.show(&ui.painter_at(area), covered, self.session.viewer.is_none());
        });
        ui.request_repaint();
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let hidden = self.caches.iter().flat_map(PanelCache::hidden_shapes);
        platform::report(self, hidden.chain(&output.shapes));
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        panels::BACKGROUND.to_normalized_gamma_f32()
    }
}
