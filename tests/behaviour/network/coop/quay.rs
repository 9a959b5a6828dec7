//! A server and the client of player 0, on level ground and four ticks apart.

use std::collections::VecDeque;

use sealegs::net::{Client, Server, ServerConfig, Turn};

use crate::rig::*;

pub type Moves = fn(&mut CharacterController, &mut u8, Turn) -> Result<(), sealegs::Error>;

pub struct Quay {
    pub server: Server<u8>,
    pub client: Client<u8>,
    /// The server's world, and the client's.
    pub worlds: [PhysicsWorld; 2],
    /// What was sent in each of the last ticks, up and down.
    pub wires: [VecDeque<Option<Vec<u8>>>; 2],
    pub own_moves: Moves,
    pub actions: u32,
}

pub fn hero(x: f32, z: f32) -> CharacterController {
    CharacterController::new(CharacterConfig::default(), [x, 0.92, z]).unwrap()
}

pub fn ground() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert_collider(plate(300.0), None);
    world
}

impl Quay {
    pub fn new() -> Self {
        let mut server = Server::new(ServerConfig::default()).unwrap();
        server.join(0, hero(0.0, 0.0));
        let (client, worlds) = (Client::new(hero(0.0, 0.0)), [ground(), ground()]);
        let wires = [(); 2].map(|()| vec![None; 4].into());
        Self { server, client, worlds, wires, own_moves: |_, _, _| Ok(()), actions: 0 }
    }

    /// Adds a shared body to both worlds.
    pub fn share(
        &mut self,
        id: u64,
        place: Vector,
        shape: ColliderBuilder,
    ) -> [RigidBodyHandle; 2] {
        let body = RigidBodyBuilder::dynamic().translation(place);
        let both = self.worlds.each_mut().map(|world| world.insert(body.clone(), shape.clone()).0);
        self.server.bodies.insert(id, both[0]);
        self.client.bodies.insert(id, both[1]);
        both
    }

    /// The first player, on the server.
    pub fn player(&mut self) -> &mut CharacterController {
        &mut self.server.player_mut(0).unwrap().character
    }

    /// Runs as many ticks, and returns the largest correction. It is infinite if there was none.
    pub fn run(&mut self, ticks: usize) -> f32 {
        let Self { server, client, worlds: [ours, theirs], wires: [up, down], own_moves, actions } =
            self;
        let (rules, mut largest) = (&SurfaceMap::new(), None);
        for _ in 0..ticks {
            up.pop_front().flatten().inspect(|inputs| _ = server.receive(0, inputs));
            server.before_world(ours);
            ours.step();
            let updates = server.after_world(ours, rules, *own_moves);
            down.push_back(updates.into_iter().find(|it| it.0 == 0).map(|it| it.1));
            down.pop_front().flatten().inspect(|update| client.receive(update).unwrap());
            if let Some(made) = client.before_world(theirs, rules, *own_moves).unwrap() {
                largest = Some(made.offset.length().max(largest.unwrap_or(0.0)));
            }
            theirs.step();
            up.push_back(client.after_world(theirs, rules, *actions, *own_moves));
        }
        largest.unwrap_or(f32::INFINITY)
    }

    /// Fails unless the server obeys the client, and does not correct it.
    #[track_caller]
    pub fn assert_plays(&mut self) {
        self.run(40);
        let start = self.player().position();
        self.client.own.character.set_movement(MovementInput::default().with_forward(true));
        near(self.run(45), 0.0, 0.002);
        assert!(self.player().position().distance(start) > 0.5);
        self.client.own.character.set_movement(MovementInput::default());
    }
}
