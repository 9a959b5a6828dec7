//! The last seconds of a character's ticks, in a bounded amount of memory.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::backend::recorded::Sighting;
use crate::backend::{Rules, Witness, WorldView};
use crate::math::Vector;
use crate::prefetch::prefetch;
use crate::record::{Value, record};
use crate::snapshot::Mode;
use crate::state::{Modifiers, Posture, State, Velocity};
use crate::tick::Tuning;

/// The most that is kept, in bytes. It is a little under the 16 MiB that the manual promises, which leaves
/// room for the list of the ticks.
const MAX_SIZE: usize = 15 << 20;
/// The shapes are swept after this many ticks, or once they have grown by this many bytes. One that the game
/// has dropped goes uncounted until then.
const SWEEP_TICKS: u64 = 64;
const SWEEP_GROWTH: usize = 1 << 20;
/// What a repeated tick counts for, in bytes. It takes no memory, but a file has it each time.
const REPEAT_SIZE: usize = size_of::<KeptTick>();

record! {
    /// All that one tick was given, and enough of its result to tell a true replay by.
    #[derive(Clone, Debug)]
    pub(crate) struct Tick {
        pub dt @0: f32,
        pub state @1: State,
        /// The modifiers, unless they were idle.
        pub modifiers @2: Option<Box<Modifiers>>,
        /// A shift of the origin that the state does not know of.
        pub shift @3: Option<Vector>,
        pub sighting @4: Sighting,
        pub end @5: TickEnd,
    }
}

impl Tick {
    /// Says whether the game has given both ticks the same controls, and no modifier or shift.
    #[inline]
    fn has_input_of(&self, other: &Self) -> bool {
        let is_plain = |tick: &Self| tick.modifiers.is_none() && tick.shift.is_none();
        is_plain(self) && is_plain(other) && self.state.controls == other.state.controls
    }
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct TickEnd {
        posture @0: Posture,
        velocity @1: Velocity,
        mode @2: Mode,
    }
}

impl TickEnd {
    #[inline]
    pub fn of(state: &State) -> Self {
        Self { posture: state.posture, velocity: state.velocity, mode: state.mode.kind() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct KeptTick {
    pub tick: Tick,
    pub tuning: Arc<Tuning>,
    /// How many times over the tick has run, which is more than once while the character sleeps.
    pub times: usize,
    /// The bytes that it counts for the first time.
    size: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// The time that is to be kept, and the time that the ticks last.
    pub seconds: f32,
    duration: f64,
    pub(super) ticks: VecDeque<Box<KeptTick>>,
    /// The tick that was dropped last, whose memory is used again.
    spare: Option<Box<KeptTick>>,
    /// The number of different ticks so far, and the bytes of those that are kept.
    count: u64,
    size: usize,
    /// The config in use, once a tick has been recorded with it.
    tuning: Option<Arc<Tuning>>,
    pub(super) witness: Witness,
    /// The number of ticks since the witness's last sweep, and its size after that.
    unswept: u64,
    swept_size: usize,
}

impl Recorder {
    pub fn forget_tuning(&mut self) {
        self.tuning = None;
    }

    /// Takes down how a tick starts. Give the result to [`finish`](Self::finish).
    #[inline]
    pub fn begin(
        &mut self,
        tuning: &Tuning,
        state: &State,
        modifiers: Option<&Modifiers>,
        shift: Option<Vector>,
    ) -> OpenTick {
        let size = if self.tuning.is_some() { 0 } else { size_of::<Tuning>() + tuning.heap_size() };
        let tuning = self.tuning.get_or_insert_with(|| Arc::new(tuning.clone()));
        let blank =
            || Box::new(KeptTick { tick: Tick::blank(), tuning: tuning.clone(), times: 1, size });
        let mut kept = self.spare.take().unwrap_or_else(blank);
        if !Arc::ptr_eq(&kept.tuning, tuning) {
            kept.tuning = tuning.clone();
        }
        (kept.size, kept.tick.state, kept.tick.shift) = (size, *state, shift);
        match (&mut kept.tick.modifiers, modifiers) {
            (Some(old), Some(new)) => Modifiers::clone_from(old, new),
            (old, new) => *old = new.cloned().map(Box::new),
        }
        OpenTick(kept)
    }

    /// Keeps a tick of `dt` that has read `world` and ended in `state`, and drops those that are too old.
    pub fn finish(
        &mut self,
        OpenTick(mut kept): OpenTick,
        (world, rules): (&WorldView, Option<&dyn Rules>),
        (state, is_skipped): (&State, bool),
        dt: f32,
    ) {
        let tick = &mut kept.tick;
        if let Some(last) =
            self.ticks.back_mut().filter(|last| is_skipped && tick.has_input_of(&last.tick))
        {
            (last.times, self.size, self.spare) =
                (last.times + 1, self.size + REPEAT_SIZE, Some(kept));
        } else {
            (tick.dt, tick.end) = (dt, TickEnd::of(state));
            self.witness.testify(world, rules, self.count, &mut tick.sighting);
            let modifiers = if tick.modifiers.is_some() { size_of::<Modifiers>() } else { 0 };
            kept.size += size_of::<KeptTick>() + tick.sighting.heap_size() + modifiers;
            (self.count, self.size) = (self.count + 1, self.size + kept.size);
            self.ticks.push_back(kept);
        }
        (self.duration, self.unswept) = (self.duration + f64::from(dt), self.unswept + 1);

        let is_old = |all: &Self| {
            let oldest = all.ticks.front().map_or(0.0, |oldest| f64::from(oldest.tick.dt));
            all.duration - 0.999 * oldest >= f64::from(all.seconds)
        };
        while is_old(self) && self.drop_oldest() {}
        if self.unswept >= SWEEP_TICKS || self.witness.size() > self.swept_size + SWEEP_GROWTH {
            self.sweep(world);
        }
        while self.size + self.witness.size() > MAX_SIZE && self.drop_oldest() {
            // Only a sweep gives back the shapes.
            if self.witness.size() > SWEEP_GROWTH.max(self.size) {
                self.sweep(world);
            }
        }
    }

    fn sweep(&mut self, world: &WorldView) {
        self.witness.sweep(world, self.count - self.ticks.len() as u64);
        (self.unswept, self.swept_size) = (0, self.witness.size());
    }

    /// Says whether it has dropped a tick. The newest is always kept.
    #[inline]
    fn drop_oldest(&mut self) -> bool {
        let has_newer = self.ticks.len() > 1;
        let Some(oldest) = self.ticks.front_mut().filter(|it| has_newer || it.times > 1) else {
            return false;
        };
        self.duration -= f64::from(oldest.tick.dt);
        if oldest.times > 1 {
            (oldest.times, self.size) = (oldest.times - 1, self.size - REPEAT_SIZE);
            return true;
        }
        self.size -= oldest.size;
        // Old ticks have left the cache, and waiting for them would cost three times the rest.
        oldest.tick.sighting.prefetch();
        self.spare = self.ticks.pop_front();
        self.ticks.get(1).into_iter().for_each(|next| prefetch(&raw const **next, 1));
        true
    }
}

/// A tick whose start has been taken down.
pub(crate) struct OpenTick(Box<KeptTick>);
