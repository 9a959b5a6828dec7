//! Counting what the soak has covered.

use std::fmt;

use sealegs::{CharacterController, Event, Mode, Snapshot};

#[derive(Default)]
pub struct Tally {
    ticks: u64,
    grounded: u64,
    riding: u64,
    crushed: u64,
    limits: u64,
    holding: u64,
    pub judged: u64,
    /// The walks that were compared with a twin, and those of them that a hair decides.
    pub twins: u64,
    pub ties: u64,
    pub stops: u64,
    pub other_ways: u64,
    distance: f64,
    pub deepest: f64,
    crowd_ticks: u64,
    /// The steps of all the characters in crowds, and those that ended against another one or on it.
    crowd_steps: u64,
    meetings: u64,
    stacked: u64,
    /// The steps in crowds that nothing had pushed, which are judged for overlaps and shoves.
    pub judged_steps: u64,
    pub idle_ticks: u64,
    /// The most energy that was made, as the height by which it would lift the character.
    pub highest_lift: f64,
}

impl Tally {
    pub fn add(&mut self, character: &CharacterController, before: &Snapshot, now: &Snapshot) {
        self.ticks += 1;
        self.grounded += u64::from(now.is_on_ground);
        self.riding += u64::from(now.is_on_platform);
        self.holding += u64::from(!matches!(now.mode, Mode::Air | Mode::Ground | Mode::Mounted));
        self.crushed += u64::from(now.is_crushed);
        self.limits += u64::from(character.events().contains(&Event::ContactLimitReached));
        self.distance += f64::from(before.position.distance(now.position));
    }

    pub fn add_crowd(&mut self, crowd: &[CharacterController]) {
        let is_character = |body| crowd.iter().any(|other| other.body() == body);
        self.crowd_ticks += 1;
        for character in crowd {
            self.crowd_steps += 1;
            self.meetings += u64::from(character.contacts().iter().any(|at| is_character(at.body)));
            self.stacked += u64::from(is_character(character.snapshot().stand_body));
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |count: u64| 100.0 * count as f64 / self.ticks.max(1) as f64;
        write!(
            f,
            "{} ticks, {:.0} km: {:.1}% grounded, {:.1}% riding, {:.1}% holding, {:.2}% crushed, {} at the contact limit; deepest overlap {:.3} mm\n\
             {:.1}% of the grounded ticks judged for progress; {} walks compared with a twin, of which {} were ties\n\
             {} stops tested for a way back, of which {} needed a jump or another way out",
            self.ticks,
            self.distance / 1e3,
            share(self.grounded),
            share(self.riding),
            share(self.holding),
            share(self.crushed),
            self.limits,
            self.deepest * 1e3,
            100.0 * self.judged as f64 / self.grounded.max(1) as f64,
            self.twins,
            self.ties,
            self.stops,
            self.other_ways
        )?;
        write!(
            f,
            "\n{} more ticks of crowds: of their {} steps, {} ended against another character and {} on one, and {} were judged\n\
             {} more ticks idle on loose bodies: the most energy made would lift the character by {:.0} mm",
            self.crowd_ticks,
            self.crowd_steps,
            self.meetings,
            self.stacked,
            self.judged_steps,
            self.idle_ticks,
            self.highest_lift * 1e3
        )
    }
}
