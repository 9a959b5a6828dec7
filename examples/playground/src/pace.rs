//! Times the frames, and turns to plain drawing when they are slow.

use web_time::Instant;

/// The frame rate is judged over at least this many seconds.
const SPAN: f32 = 1.5;
/// The frame rate is also judged over at least this many frames.
const FEWEST_FRAMES: u32 = 4;
/// Full drawing is given up below this many frames a second.
const SLOW: f32 = 20.0;
/// A slower frame than this, in seconds, slows the game instead of piling up ticks.
const LONGEST_FRAME: f32 = 0.25;

pub struct Pace {
    pub is_plain: bool,
    /// Whether the user has chosen a way of drawing, which then stays.
    pub is_chosen: bool,
    /// The frames a second in the last span.
    pub rate: Option<f32>,
    last_frame: Instant,
    span: Span,
}

#[derive(Default)]
struct Span {
    frames: u32,
    seconds: f32,
    longest: f32,
}

impl Pace {
    pub fn new(is_plain: bool) -> Self {
        let (last_frame, span) = (Instant::now(), Span::default());
        Self { is_plain, is_chosen: false, rate: None, last_frame, span }
    }

    /// Starts a frame, and returns the seconds that the game is to advance by.
    pub fn start_frame(&mut self) -> f32 {
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        self.count(elapsed);
        elapsed.min(LONGEST_FRAME)
    }

    fn count(&mut self, elapsed: f32) {
        let span = &mut self.span;
        span.frames += 1;
        span.seconds += elapsed;
        span.longest = span.longest.max(elapsed);
        // One long frame is a level being opened or a hidden tab, and says nothing of the renderer.
        let seconds = span.seconds - span.longest;
        if seconds >= SPAN && span.frames >= FEWEST_FRAMES {
            let rate = (span.frames - 1) as f32 / seconds;
            self.is_plain |= rate < SLOW && !self.is_chosen;
            (self.rate, self.span) = (Some(rate), Span::default());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mut pace: Pace, frames: &[&[f32]]) -> Pace {
        frames.concat().into_iter().for_each(|elapsed| pace.count(elapsed));
        pace
    }

    #[test]
    fn slow_frames_turn_the_drawing_plain_and_it_stays_so() {
        assert!(after(Pace::new(false), &[&[0.1; 20], &[0.01; 400]]).is_plain);
        assert!(after(Pace::new(false), &[&[4.0; 4]]).is_plain);
    }

    #[test]
    fn one_long_pause_among_quick_frames_does_not() {
        let pace = after(Pace::new(false), &[&[0.02; 3], &[60.0], &[0.02; 80]]);
        assert!(!pace.is_plain);
        assert!((pace.rate.unwrap() - 50.0).abs() < 0.1);
    }

    #[test]
    fn the_users_choice_outlasts_slow_frames() {
        assert!(!after(Pace { is_chosen: true, ..Pace::new(false) }, &[&[0.1; 60]]).is_plain);
    }
}
