//! Packing a character's state for the wire.

use arrayvec::ArrayVec;

use crate::backend::WorldView;
use crate::controller::character::CharacterController;
use crate::error::{Error, Named, invalid};
use crate::handle::RigidBodyHandle;
use crate::input::Locomotion;
use crate::layered_move::LayeredMove;
use crate::math::{Pose, Rotation, Vector, look_rotation, to_f64};
use crate::saved::wire::{self, Detail, Direction, Fixed, Flag, Footing, Precision, Timer};
use crate::state::{FittedSize, Modifiers, Posture, State};

/// A character's own gravity is along the world's if the cosine between them is above this. It is
/// then not turned with a client's deck, which may be at another point of its roll.
const PARALLEL_COS: f32 = 1.0 - 4.0 * f32::EPSILON;

/// The frame and the own axes in which a state's vectors are packed.
struct Packer {
    precision: Precision,
    to_frame: Rotation,
    to_own_axes: Rotation,
}

impl Packer {
    fn direction(&self, unit: Vector) -> Direction {
        Direction::pack(self.to_frame * unit)
    }

    fn rate(&self, rate: Vector) -> Fixed {
        self.precision.pack_rate(self.to_own_axes * rate)
    }

    fn nonzero(&self, rate: Vector) -> Option<Fixed> {
        (rate != Vector::ZERO).then(|| self.rate(rate))
    }
}

impl CharacterController {
    /// Packs the state in `frame`, once both the character and the world have stepped. The caller
    /// fills in the tick and the acknowledgement.
    pub(crate) fn pack(
        &self,
        world: &WorldView,
        frame: Option<(RigidBodyHandle, u64)>,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Result<wire::State, Error> {
        let (state, snapshot) = (&self.state, self.snapshot());
        let (Posture { base, up, facing, .. }, body) = (state.posture, frame.map(|(body, _)| body));
        let pose = body.and_then(|body| self.frame_pose(world, body)).unwrap_or(Pose::IDENTITY);
        let precision = Precision::for_radius(self.config().capsule_radius);
        let to_own_axes = look_rotation(facing, up).inverse();
        let packer = &Packer { precision, to_frame: pose.rotation.inverse(), to_own_axes };
        let support = state.mode.support().filter(|_| self.seat().is_none());

        let [own_down, world_down] =
            [state.gravity(world), world.gravity].map(Vector::normalize_or_zero);
        let follows_world = own_down.dot(world_down).abs() > PARALLEL_COS;
        let up = match follows_world && self.seat().is_none() {
            true => (up != Vector::Y).then(|| Detail::WorldUp(Direction::pack(up))),
            false => Some(Detail::FrameUp(packer.direction(up))),
        };
        let water_level = self.water_level().map(Detail::WaterLevel);
        let mut details: ArrayVec<_, _> = [up, water_level].into_iter().flatten().collect();
        details.extend(state_details(state, packer).chain(moves(self.modifiers.get(), packer)));
        details.extend(self.body_details(packer, body, id_of)?.into_iter().flatten());
        Ok(wire::State {
            tick: 0,
            acknowledged: 0,
            precision,
            frame: frame.map(|(_, id)| id),
            base: precision.pack_place(to_f64(&pose).inverse_transform_point(base)),
            facing: packer.direction(facing),
            own_velocity: packer.rate(state.velocity.own),
            frame_velocity: packer.rate(state.velocity.frame),
            mode: snapshot.mode,
            animation: snapshot.animation(),
            flags: flags(state, body.is_some() && support.is_some_and(|on| on.body == body)),
            footing: support.map(|on| Footing {
                offset: precision.pack_place((packer.to_frame * on.offset).as_dvec3()),
                normal: packer.direction(on.normal),
            }),
            details,
        })
    }

    /// Returns the pose of `body` that goes with the character's position. On dynamic ground that
    /// is the predicted one, so the feet are on the deck in its frame.
    fn frame_pose(&self, world: &WorldView, body: RigidBodyHandle) -> Option<Pose> {
        let attached = self.body_memory().of(body).map(|attachment| attachment.pose);
        attached.or_else(|| Some(*world.body(body)?.pose()))
    }

    /// Packs the seat and the reference body, which must have ids.
    fn body_details(
        &self,
        packer: &Packer,
        frame: Option<RigidBodyHandle>,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Result<[Option<Detail>; 2], Error> {
        let unnamed = |body| invalid(&body, &"a body in the world that has an id in `BodyIds`");
        let seat = self.seat().map(|(body, pose)| match frame == Some(body) {
            true => Ok(Detail::Seat(pose)),
            false => Err(unnamed(body)).named("mount.body"),
        });
        let reference = self.reference_body().map(|body| {
            let id = id_of(body).ok_or_else(|| unnamed(body)).named("reference_body")?;
            let modifiers = self.modifiers.get();
            let tracked = modifiers
                .reference
                .filter(|on| {
                    on.frame.attachment.is_some() && modifiers.requested_reference.is_none()
                })
                .map(|on| (packer.rate(on.velocity), on.height));
            Ok(Detail::Reference { other_body: (frame != Some(body)).then_some(id), tracked })
        });
        Ok([seat.transpose()?, reference.transpose()?])
    }
}

fn flags(state: &State, is_on_frame: bool) -> u8 {
    let flags = [
        (Flag::Crouching, state.posture.is_crouching),
        (Flag::Running, state.controls.is_running),
        (Flag::Knocked, state.velocity.is_knocked),
        (Flag::Crushed, state.is_crushed),
        (Flag::Started, state.has_started),
        (Flag::Jumping, state.jump.is_active),
        (Flag::JumpCut, state.jump.is_cut),
        (Flag::OnFrame, is_on_frame),
    ];
    flags.into_iter().map(|(flag, is_set)| u8::from(is_set) << flag as u8).sum()
}

fn state_details(state: &State, packer: &Packer) -> impl Iterator<Item = Detail> {
    let State { setup, jump, .. } = state;
    let timer = |timer, left: f32| (left > 0.0).then_some(Detail::Timer(timer, left));
    let details = [
        timer(Timer::Coyote, jump.coyote_timer),
        timer(Timer::Buffer, jump.buffer_timer),
        timer(Timer::Jumped, jump.jumped_timer),
        timer(Timer::Landed, jump.landed_timer),
        (jump.air_jumps_used > 0).then_some(Detail::AirJumpsUsed(jump.air_jumps_used)),
        state.steep_slope.map(|normal| Detail::SteepSlope(packer.direction(normal))),
        state.near_wall.map(|wall| Detail::NearWall {
            normal: packer.direction(wall.normal),
            velocity: packer.rate(wall.velocity),
        }),
        state.fitted_size.map(|FittedSize { padded_radius, half_height }| Detail::FittedSize {
            padded_radius,
            half_height,
        }),
        setup.gravity.map(|gravity| Detail::Gravity(packer.rate(gravity))),
        (setup.locomotion != Locomotion::Walk).then_some(Detail::Locomotion(setup.locomotion)),
        packer.nonzero(setup.water_velocity).map(Detail::WaterVelocity),
        packer.nonzero(state.velocity.added).map(Detail::AddedVelocity),
    ];
    details.into_iter().flatten()
}

/// Packs the wind and the layered moves.
fn moves(modifiers: &Modifiers, packer: &Packer) -> impl Iterator<Item = Detail> {
    let Modifiers { layers, external_acceleration, drift, .. } = modifiers;
    let [acceleration, drift] = [external_acceleration, drift].map(|&rate| packer.rate(rate));
    let is_windy = [acceleration, drift] != [Fixed::default(); 2];
    let running = layers.running.iter().map(|&(id, layer)| {
        let LayeredMove { velocity, seconds, replaces, gravity_scale, finish_velocity } = layer;
        let (velocity, finish_velocity) =
            (packer.rate(velocity), finish_velocity.map(|velocity| packer.rate(velocity)));
        Detail::Move { id: id.0, velocity, seconds, replaces, gravity_scale, finish_velocity }
    });
    running
        .chain(is_windy.then_some(Detail::Wind { acceleration, drift }))
        .chain((layers.next_id > 0).then_some(Detail::NextMoveId(layers.next_id)))
}
