//! The server's queue of inputs.

use super::pair::*;
use crate::rig::*;

/// A client that only records, and a server that plays what it is given.
struct Desk {
    pair: Pair,
}

impl Desk {
    fn new(delay: u32) -> Self {
        let mut pair = Pair::new(|rig| {
            rig.fixed(plate(500.0));
            vec![]
        });
        pair.authority = Authority::new(delay).unwrap();
        Self { pair }
    }

    fn record(&mut self, input: MovementInput, actions: u32) -> Inputs {
        let Pair { client: Machine { rig, ids }, prediction, .. } = &mut self.pair;
        rig.set_movement(input);
        prediction.record(&mut rig.character, &rig.world, ids, actions, rig.dt).unwrap();
        rig.tick();
        prediction.inputs()
    }

    fn send(&mut self, input: MovementInput, actions: u32) {
        let inputs = self.record(input, actions);
        self.pair.authority.receive(&inputs);
    }

    fn play(&mut self) -> (Command, Snapshot) {
        let Machine { rig, ids } = &mut self.pair.server;
        (self.pair.authority.apply(&mut rig.character, &rig.world, ids), rig.tick())
    }
}

fn running() -> MovementInput {
    MovementInput::default().with_forward(true).with_run(true)
}

#[test]
fn inputs_are_played_once_and_in_order_however_they_arrive() {
    let mut desk = Desk::new(3);
    let mut messages: Vec<_> = (1..=8).map(|actions| desk.record(running(), actions)).collect();
    desk.pair.authority.receive(&messages[2]);
    assert_eq!(desk.play().0.number, 0, "three inputs do not yet cover a delay of three");
    messages.reverse();
    for expected in 1..=8 {
        messages.iter().for_each(|inputs| desk.pair.authority.receive(inputs));
        let (command, _) = desk.play();
        assert_eq!((command.number, command.actions), (expected, expected));
    }
    assert_eq!(desk.pair.authority.queued(), 0);
}

#[test]
fn a_silent_client_holds_its_controls_for_15_ticks_and_repeats_no_press() {
    let mut desk = Desk::new(0);
    desk.send(running().with_jump(true), 1);
    desk.play();
    for tick in 1..120 {
        let (command, now) = desk.play();
        assert_eq!((command.number, command.actions, now.is_moving), (1, 0, tick <= 15));
    }
    assert_eq!(desk.pair.server.rig.count(|event| *event == Event::Jumped), 1);
}

#[test]
fn a_client_with_a_fast_clock_or_a_given_velocity_is_no_faster() {
    let mut desk = Desk::new(2);
    let top_speed = desk.pair.server.rig.config().max_run_vel;
    for _ in 0..240 {
        (0..10)
            .for_each(|_| desk.send(running().with_joystick(9.0, 9.0).with_velocity([99.0; 3]), 0));
        assert!(desk.pair.authority.queued() <= 128);
        assert!(desk.play().1.move_speed <= top_speed * 1.0001);
    }
    assert!((0.9..=1.0).contains(&(desk.pair.server.rig.feet().length() / (4.0 * top_speed))));
}

#[test]
fn a_backlog_is_cut_after_a_second_and_loses_no_press() {
    let mut desk = Desk::new(2);
    let mut actions = 0;
    for number in 1..=200 {
        // The 70th input is one of those that are skipped.
        desk.send(running().with_jump(number == 70), u32::from(number == 70));
        if number > 20 {
            let (command, _) = desk.play();
            assert_ne!(command.number, 70);
            actions += command.actions;
        }
    }
    assert_eq!((desk.pair.authority.queued(), actions), (2, 1));
    assert_eq!(desk.pair.server.rig.count(|event| *event == Event::Jumped), 1);
}

#[test]
fn a_bad_delay_or_time_step_is_an_error() {
    assert!(Authority::new(61).unwrap_err().to_string().starts_with("`delay` is 61"));
    let Pair { client: Machine { mut rig, ids }, mut prediction, .. } = Desk::new(60).pair;
    for dt in [0.0, -1.0, f32::NAN, 16.7] {
        let error = prediction.record(&mut rig.character, &rig.world, &ids, 0, dt).unwrap_err();
        assert!(error.to_string().starts_with("`dt`"), "{error}");
    }
    assert_eq!(prediction.inputs(), Prediction::default().inputs());
}
