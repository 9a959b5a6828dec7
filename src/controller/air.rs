//! The air mode: jumping, falling, flying and swimming, up to the landing.

use rapier3d::math::Vector;

use super::tick::{Hold, Outcome, Tick};
use crate::collision::{Barrier, Footing, Guide, Kind, Path, Slide};
use crate::event::Event;
use crate::input::Locomotion;
use crate::locomotion::steer::{self, Steered};
use crate::snapshot::Mode;

/// A surface whose normal has more upward part than this may be, or lead to, ground.
const UPWARD: f32 = 0.01;

impl Tick<'_, '_> {
    #[inline(never)]
    pub(super) fn move_through_air(&mut self) -> Outcome {
        let (steered, guide) = self.steer_in_air();
        let capsule = self.scene.capsule;
        let (frame, own) =
            (capsule.in_plane(self.state.frame_velocity), capsule.in_plane(steered.velocity));
        let drift = frame * self.dt;
        let to = drift + capsule.in_plane(steered.travel);
        self.scene.prepare(drift, to);
        let slide = self.scene.slide(Path { from: None, to, guide });

        // The inherited velocity is stopped too, or it would come back at the end of the wall.
        let carried = self.scene.clip(&slide, frame, Vector::ZERO, frame, guide);
        let velocity = self.scene.clip(&slide, frame + own, Vector::ZERO, carried, guide);
        self.state.frame_velocity = carried;
        self.state.velocity =
            if velocity == frame + own { own + (frame - carried) } else { velocity - carried };
        if steered.travel.dot(capsule.up) > 0.0 && self.state.setup.locomotion == Locomotion::Walk {
            self.stop_at_ceiling(&slide);
        }
        self.state.jump.is_active &= self.state.velocity.dot(self.up) > 0.0;

        let landing = self.find_landing(&slide, frame + own);
        let may_slide =
            landing.is_none() && (self.state.bank.is_some() || self.is_borne_up(&slide));
        self.state.bank =
            may_slide.then(|| self.scene.cradle(slide.position)).flatten().map(|bank| bank.normal);
        Outcome { slide, hold: landing.map_or(Hold::Nothing, |at| Hold::New(Mode::Ground, at)) }
    }

    fn steer_in_air(&mut self) -> (Steered, Guide) {
        let (state, intent, config, up, dt) =
            (&mut *self.state, &self.intent, self.config, self.up, self.dt);
        match state.setup.locomotion {
            Locomotion::Walk => {
                let kept = state.jump.cut(intent.holds_jump, &config.jump);
                let velocity =
                    state.velocity - up * (state.velocity.dot(up).max(0.0) * (1.0 - kept));
                (
                    steer::in_air(velocity, intent, state.bank, self.gravity, up, config, dt),
                    Guide::NoClimbing,
                )
            }
            Locomotion::Fly => (steer::flying(state.velocity, intent, up, config, dt), Guide::Free),
            Locomotion::Swim => {
                state.change_frame(state.setup.water_velocity);
                (steer::swimming(state.velocity, intent, self.gravity, up, config, dt), Guide::Free)
            }
        }
    }

    /// A roof no steeper than walkable ground ends a jump, instead of turning it aside.
    fn stop_at_ceiling(&mut self, slide: &Slide) {
        let (scene, up) = (&self.scene, self.up);
        let is_ceiling = |barrier: &&Barrier| {
            scene.capsule.is_walkable(-barrier.normal())
                && scene.source(barrier.source).kind != Kind::Light
        };
        if let Some(ceiling) = self.scene.barriers(slide).iter().find(is_ceiling) {
            self.state.velocity -= up * self.state.velocity.dot(up).max(0.0);
            self.report.tell(Event::HitCeiling { collider: scene.source(ceiling.source).collider });
        }
    }

    fn is_borne_up(&self, slide: &Slide) -> bool {
        self.scene.barriers(slide).iter().any(|barrier| barrier.normal().dot(self.up) > UPWARD)
    }

    /// The ground that a slide ended on, unless the character at `velocity` is leaving it.
    pub(super) fn find_landing(&mut self, slide: &Slide, velocity: Vector) -> Option<Footing> {
        let (up, slop) = (self.up, self.scene.capsule.slop);
        if self.gravity.dot(up) > 0.0 || !self.is_borne_up(slide) {
            return None;
        }
        let footing = self.scene.find_ground(slide.position, 2.0 * slop, Vector::ZERO)?;
        let leaving =
            (velocity - self.scene.velocity_of(footing.source, footing.point)).dot(footing.normal);
        let soars = self.state.setup.locomotion != Locomotion::Walk && self.intent.rise > 0.0;
        (leaving * self.dt < slop && !soars).then_some(footing)
    }
}
