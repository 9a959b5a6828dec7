//! Packing a character's state for the wire.

use super::moment::Moment;
use crate::backend::WorldView;
use crate::controller::character::CharacterController;
use crate::error::{Error, Named, invalid};
use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vec3A, look_rotation, to_f64};
use crate::state::Posture;
use crate::wire::{self, Axes, Direction, Footing, Precision};

/// A character's own gravity is along the world's if the cosine between them is above this. It is
/// then not turned with a client's deck, which may be at another point of its roll.
const PARALLEL_COS: f32 = 1.0 - 4.0 * f32::EPSILON;

impl CharacterController {
    /// Packs the state in `frame`, once both the character and the world have stepped. The caller
    /// fills in the tick and the acknowledgement.
    pub(crate) fn pack(
        &self,
        world: &WorldView,
        frame: Option<(RigidBodyHandle, u64)>,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Result<wire::State, Error> {
        let pose = frame.and_then(|(body, _)| self.frame_pose(world, body));
        self.pack_at(world, (frame, pose.unwrap_or(Pose::IDENTITY)), id_of)
    }

    /// Says whether the state, as of `moment`, rounds to the `packed` one, whose frame is that `body`.
    pub(crate) fn packs_as(
        &self,
        packed: &wire::State,
        moment: &Moment,
        body: Option<RigidBodyHandle>,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> bool {
        let query = &self.tuning.query_context(&self.state, &moment.world, moment.surfaces);
        let pose =
            body.and_then(|body| moment.track(query, body)).map_or(Pose::IDENTITY, |on| on.pose);
        let &wire::State { tick, acknowledged, frame, .. } = packed;
        let own = self.pack_at(&moment.world, (body.zip(frame), pose), id_of);
        own.is_ok_and(|own| wire::State { tick, acknowledged, ..own } == *packed)
    }

    /// Packs the state in `frame`, whose body is at `pose`.
    fn pack_at(
        &self,
        world: &WorldView,
        (frame, pose): (Option<(RigidBodyHandle, u64)>, Pose),
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Result<wire::State, Error> {
        let (state, snapshot) = (&self.state, self.snapshot());
        let (Posture { base, up, facing, .. }, body) = (state.posture, frame.map(|(body, _)| body));
        let precision = Precision::for_radius(self.config().capsule_radius);
        let axes = &Axes { precision, frame: pose.rotation, own: look_rotation(facing, up) };
        let support = state.mode.support().filter(|_| self.seat().is_none());

        let [own_down, world_down] =
            [state.gravity(world), world.gravity].map(Vec3A::normalize_or_zero);
        let follows_world = own_down.dot(world_down).abs() > PARALLEL_COS && self.seat().is_none();
        let seat = self.seat().map(|(on, pose)| match body == Some(on) {
            true => Ok(pose.into()),
            false => Err(unnamed(on)).named("mount.body"),
        });
        let mut packed = wire::State::packed(state, self.modifiers.get(), axes);
        for (sent, (_, layer)) in packed.moves.iter_mut().zip(self.moves()) {
            let id = layer.target_body.map(|body| id_of(body).ok_or_else(|| unnamed(body)));
            sent.target_body = id.transpose().named("move.target_body")?;
        }
        Ok(wire::State {
            precision,
            frame: frame.map(|(_, id)| id),
            base: precision.pack_place(to_f64(&pose).inverse_transform_point(base)),
            facing: axes.pack(&facing),
            mode: snapshot.mode,
            animation: snapshot.animation(),
            climb_progress: (snapshot.climb_progress * f32::from(u8::MAX)).round() as u8,
            footing: support.map(|on| Footing {
                offset: precision.pack_place((pose.rotation.inverse() * on.offset).as_dvec3()),
                normal: axes.pack(&on.normal),
            }),
            is_on_frame: body.is_some() && support.is_some_and(|on| on.body == body),
            world_up: (follows_world && up != Vec3A::Y).then(|| Direction::pack(up)),
            frame_up: (!follows_world).then(|| axes.pack(&up)),
            seat: seat.transpose()?,
            reference: self.pack_reference(axes, body, id_of)?,
            water_level: self.water_level(),
            is_mirrored: self.tuning.silhouette().is_some() && state.controls.forward.z > 0.0,
            is_at_rest: !state.mode.is_ground() && state.is_at_rest(),
            ..packed
        })
    }

    /// Returns the pose of `body` that goes with the character's position. On dynamic ground that
    /// is the predicted one, so the feet are on the deck in its frame.
    fn frame_pose(&self, world: &WorldView, body: RigidBodyHandle) -> Option<Pose> {
        let attached = self.body_memory().of(body).map(|attachment| attachment.pose);
        attached.or_else(|| Some(world.body(body)?.pose()))
    }

    /// Packs the reference body, which must have an id.
    fn pack_reference(
        &self,
        axes: &Axes,
        frame: Option<RigidBodyHandle>,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Result<Option<wire::Reference>, Error> {
        let Some(body) = self.reference_body() else { return Ok(None) };
        let id = id_of(body).ok_or_else(|| unnamed(body)).named("reference_body")?;
        let modifiers = self.modifiers.get();
        let tracked = modifiers
            .reference
            .filter(|on| on.frame.attachment.is_some() && modifiers.requested_reference.is_none())
            .map(|on| (axes.pack(&on.velocity), on.height));
        Ok(Some(wire::Reference { other_body: (frame != Some(body)).then_some(id), tracked }))
    }
}

fn unnamed(body: RigidBodyHandle) -> Error {
    invalid(&body, &"a body in the world that has an id in `BodyIds`")
}
