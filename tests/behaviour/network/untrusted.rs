//! Damaged, forged, stale and misplaced messages.

use proptest::collection::vec;
use proptest::prelude::*;

use super::pair::*;
use crate::rig::*;

/// Ends `bytes` with the checksum that a message called `name` would have.
pub fn sealed(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    let sum =
        crc::Crc::<u32>::new(&crc::CRC_32_ISCSI).checksum(&[name.as_bytes(), &bytes].concat());
    [bytes, sum.to_le_bytes().into()].concat()
}

/// Changes some bytes of a `message`, and gives it a checksum that fits.
pub fn forged(name: &str, mut message: Vec<u8>, edits: &[(usize, u8)]) -> Vec<u8> {
    message.truncate(message.len() - 4);
    let length = message.len() - 1;
    edits.iter().for_each(|&(place, byte)| message[1 + place % length] = byte);
    sealed(name, message)
}

/// A pair whose character runs and jumps with many of the details that a state can have.
fn busy_pair(ticks: usize) -> Pair {
    let mut pair = Pair::new(turning_deck);
    pair.script = |character, ids, command| {
        if command.number == 16 {
            character.set_reference_body(ids.body(1));
            character.set_gravity([0.0, -9.0, 0.0]).unwrap();
            character.set_water_level(Some(-3.0)).unwrap();
            character.add_move(LayeredMove::add(Vector::X, 2.0)).unwrap();
        }
    };
    pair.client.rig.go(Vector::Z, 4.0);
    pair.run(20);
    pair.client.rig.jump();
    pair.run(ticks);
    pair
}

/// Returns all that a message could change on the client.
fn client_of(pair: &Pair) -> (SyncState, String) {
    (pair.client.rig.sync_state(), format!("{:?}", pair.prediction))
}

#[test]
fn every_flipped_bit_and_every_cut_is_an_error() {
    let pair = busy_pair(14);
    let state_opens: fn(&[u8]) -> bool = |bytes| State::from_bytes(bytes).is_ok();
    let inputs_open: fn(&[u8]) -> bool = |bytes| Inputs::from_bytes(bytes).is_ok();
    let (state, inputs) = (pair.states[0].to_bytes(), pair.prediction.inputs().to_bytes());
    assert!(!state_opens(&inputs) && !inputs_open(&state));
    for (bytes, opens) in [(state, state_opens), (inputs, inputs_open)] {
        assert!(opens(&bytes) && !opens(&[&bytes[..], &[0]].concat()));
        assert!((0..bytes.len()).all(|length| !opens(&bytes[..length])));
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(!opens(&damaged), "bit {bit}");
        }
    }
}

#[test]
fn an_error_names_its_cause() {
    let state = busy_pair(0).states[0].clone();
    let bytes = state.to_bytes();
    let covered = &bytes[..bytes.len() - 4];
    let other_version = sealed("state", [&[3], &covered[1..]].concat());
    let newer_field = postcard::to_allocvec(&(2_u8, 1_u128 << 127)).unwrap();
    for (message, cause) in [
        (vec![], "`state.length` is 0"),
        (vec![1; 1 << 20], "`state.length` is 1048576"),
        (other_version, "`state.format_version` is 3, but must be from 1 to 2"),
        (sealed("state", newer_field), "`state.payload` is a message with an unknown field"),
        ([covered, &[0; 4]].concat(), "`state.checksum`"),
        (sealed("state", [covered, &[0]].concat()), "`state.spare_bytes` is 1"),
        (sealed("state", covered[..20].into()), "`state.payload`"),
    ] {
        let error = State::from_bytes(&message).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    let new_button =
        postcard::to_allocvec(&(2_u8, 0b11_u8, 1_u8, vec![(1_u8, 1_u64 << 40)])).unwrap();
    let error = Inputs::from_bytes(&sealed("inputs", new_button)).unwrap_err().to_string();
    assert!(error.starts_with("`inputs.buttons`"), "{error}");
    let json = serde_json::to_string(&state).unwrap();
    assert_eq!(serde_json::from_str::<State>(&json).unwrap(), state);
    assert!(serde_json::from_str::<State>(&json.replacen('2', "3", 1)).is_err());
}

#[test]
fn a_state_that_does_not_fit_this_client_is_an_error_and_changes_nothing() {
    type Spoil = fn(&mut Pair);
    let cases: [(&str, Spoil); 3] = [
        ("`state.frame` is 1", |pair| _ = pair.client.ids.remove(1)),
        ("`state.frame`", |pair| pair.client.ids.insert(1, RigidBodyHandle::invalid())),
        ("`state.acknowledged`", |pair| pair.prediction = Prediction::default()),
    ];
    for (cause, spoil) in cases {
        let mut pair = busy_pair(0);
        spoil(&mut pair);
        let (before, state) = (client_of(&pair), pair.states[0].clone());
        let error = pair.reconcile(&state).unwrap_err().to_string();
        assert!(error.starts_with(cause) && client_of(&pair) == before, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn noise_is_an_error(bytes in vec(any::<u8>(), 0..1500)) {
        for version in [1, 2] {
            let bytes = [&[version], &bytes[..]].concat();
            prop_assert!(State::from_bytes(&bytes).is_err() && Inputs::from_bytes(&bytes).is_err());
        }
    }

    #[test]
    fn of_shuffled_and_repeated_states_only_the_newer_count(order in vec(0..12_usize, 1..20)) {
        let mut pair = busy_pair(5);
        let (states, mut newest) = (pair.states.clone(), None);
        for index in order {
            let before = pair.client.rig.sync_state();
            let correction = pair.reconcile(&states[index]).unwrap();
            prop_assert_eq!(correction.is_some(), Some(index) > newest);
            prop_assert!(correction.is_some() || pair.client.rig.sync_state() == before);
            newest = newest.max(Some(index));
        }
        prop_assert!(pair.gap() < 1e-3);
    }

    #[test]
    fn a_forged_state_changes_nothing_or_leaves_a_sound_character(
        ticks in 0..20_usize,
        forgeries in vec(vec(any::<(usize, u8)>(), 1..4), 12),
    ) {
        let mut pair = busy_pair(ticks);
        let mut other = Interpolation::new(CharacterConfig::default(), 1.0 / 60.0, 0.0).unwrap();
        for (state, edits) in pair.states.clone().iter().zip(forgeries) {
            let Ok(state) = State::from_bytes(&forged("state", state.to_bytes(), &edits)) else { continue };
            let before = pair.client.rig.sync_state();
            if !matches!(pair.reconcile(&state), Ok(Some(_))) {
                prop_assert!(pair.client.rig.sync_state() == before);
            }
            let now = pair.client.rig.snapshot();
            prop_assert!((now.position + now.linear_velocity).is_finite() && now.rotation.is_normalized());
            other.receive(&state);
            other.advance(0.01).unwrap();
            let drawn = other.sample(|_| Some(Pose::IDENTITY)).unwrap();
            prop_assert!((drawn.position + drawn.relative_velocity).is_finite() && drawn.rotation.is_normalized());
        }
        prop_assert!(pair.client.rig.tick().position.is_finite());
    }

    #[test]
    fn no_input_makes_a_character_faster_than_its_config(
        ticks in vec(any::<([u16; 2], [i8; 2], Option<bool>, [i16; 3], i16, u8)>(), 60),
        locomotion in prop_oneof![Just(Locomotion::Walk), Just(Locomotion::Fly)],
    ) {
        let Machine { mut rig, ids } = Machine::new(0, |rig| vec![rig.deck([plate(90.0)], |_| Pose::IDENTITY)]);
        let (mut authority, config, mut first) = (Authority::new(0).unwrap(), rig.config().clone(), 1_u32);
        rig.set_locomotion(locomotion);
        let top_speed = if locomotion == Locomotion::Fly { config.flight.fly_speed } else { config.max_run_vel };
        for (buttons, stick, frame, heading, pitch, jump) in ticks {
            // A command with no frame leaves that field's bit clear, and sends nothing for it.
            let controls = (0b111_0111 | u8::from(frame.is_some()) << 3, buttons[0] % 512, buttons[1] % 32, stick);
            let mut command = postcard::to_allocvec(&controls).unwrap();
            command.extend(frame.map(u8::from));
            let command = postcard::to_extend(&(heading, pitch, 0_u32), command).unwrap();
            let head = postcard::to_allocvec(&(2_u8, 0b11_u8, first, jump % 17)).unwrap();
            let payload = [head, command.repeat(usize::from(jump % 17))].concat();
            authority.receive(&Inputs::from_bytes(&sealed("inputs", payload)).unwrap());
            first += u32::from(jump % 19);
            authority.apply(&mut rig.character, &rig.world, &ids);
            let (before, now) = (rig.feet(), rig.tick());
            prop_assert!(flat(now.foot_position - before).length() <= top_speed * rig.dt * 1.001);
            prop_assert!(now.vertical_speed <= config.jump_vel.max(top_speed) * 1.001);
            prop_assert!(authority.queued() <= 128);
        }
    }
}
