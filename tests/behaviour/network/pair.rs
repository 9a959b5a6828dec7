//! A server and a client that are built from the same rig, with a fixed delay between them.

use std::collections::VecDeque;

pub use sealegs::net::*;

use crate::rig::*;

/// One machine: a rig, and the ids of its bodies.
pub struct Machine {
    pub rig: Rig,
    pub ids: BodyIds,
}

impl Machine {
    /// Builds a world in which `decoys` far bodies come first. `build` returns the bodies to name.
    pub fn new(decoys: u8, build: impl Fn(&mut Rig) -> Vec<RigidBodyHandle>) -> Self {
        let mut rig = Rig::new([0.0; 3]);
        rig.surfaces.get_or_insert_default();
        for decoy in 0..decoys {
            let place = v(500.0 + 5.0 * f32::from(decoy), 0.0, 0.0);
            rig.body(RigidBodyBuilder::kinematic_velocity_based().translation(place), [plate(1.0)]);
        }
        let ids = (1..).zip(build(&mut rig)).collect();
        rig.settle();
        Self { rig, ids }
    }

    pub fn body(&self, id: u64) -> RigidBodyHandle {
        self.ids.body(id).unwrap()
    }
}

/// The game's own moves for one tick.
pub type Script = fn(&mut CharacterController, &BodyIds, Command);

pub struct Pair {
    pub server: Machine,
    pub client: Machine,
    pub authority: Authority,
    pub prediction: Prediction,
    pub script: Script,
    /// The number of ticks that a state takes to arrive.
    pub delay: usize,
    pub states: VecDeque<State>,
    pub tick: u64,
}

impl Pair {
    pub fn new(build: impl Fn(&mut Rig) -> Vec<RigidBodyHandle>) -> Self {
        Self {
            server: Machine::new(0, &build),
            client: Machine::new(3, &build),
            authority: Authority::new(0).unwrap(),
            prediction: Prediction::default(),
            script: |_, _, _| {},
            delay: 12,
            states: VecDeque::new(),
            tick: 0,
        }
    }

    /// Plays one input on both machines, and puts the server's state on its way.
    pub fn play(&mut self) {
        let Machine { rig, ids } = &mut self.client;
        rig.tick_after(|Rig { character, world, dt, .. }| {
            let command = self.prediction.record(character, world, ids, 0, *dt).unwrap();
            (self.script)(character, ids, command);
        });

        let Machine { rig, ids } = &mut self.server;
        self.authority.receive(&Inputs::from_bytes(&self.prediction.inputs().to_bytes()).unwrap());
        rig.tick_after(|Rig { character, world, .. }| {
            let command = self.authority.apply(character, world, ids);
            (self.script)(character, ids, command);
        });
        self.tick += 1;
        let state = self.authority.state(rig, &rig.world, ids, self.tick).unwrap();
        self.states.push_back(State::from_bytes(&state.to_bytes()).unwrap());
    }

    pub fn reconcile(&mut self, state: &State) -> Result<Option<Correction>, Error> {
        let Machine { rig: Rig { character, world, surfaces, .. }, ids } = &mut self.client;
        let world = &WithSurfaces::new(world, surfaces.as_ref().unwrap());
        self.prediction.reconcile(character, world, ids, state, |character, command| {
            (self.script)(character, ids, command);
            Ok(())
        })
    }

    /// Plays one input, and reconciles with the state that arrives, if one does.
    pub fn step(&mut self) -> Option<Correction> {
        self.play();
        let state = (self.states.len() > self.delay).then(|| self.states.pop_front())??;
        self.reconcile(&state).unwrap()
    }

    /// Steps for a number of `ticks`, and returns the largest correction.
    pub fn run(&mut self, ticks: usize) -> f32 {
        (0..ticks).filter_map(|_| self.step()).map(|one| one.offset.length()).fold(0.0, f32::max)
    }

    /// Returns the distance between the two characters.
    pub fn gap(&self) -> f32 {
        self.client.rig.feet().distance(self.server.rig.feet())
    }
}

/// Builds a wide deck that travels and turns.
pub fn turning_deck(rig: &mut Rig) -> Vec<RigidBodyHandle> {
    vec![rig.deck([plate(40.0)], |t| steady(Vector::X * 3.0)(t) * disc(0.2)(t))]
}
