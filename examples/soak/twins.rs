//! The judges that need no reference. A walk must end in the same place when it is made at another
//! pace, in a mirror, or in the same level cut into other pieces.

use std::fmt;

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput};

use crate::arena::Arena;
use crate::cast::random_pace;
use crate::player::random_speed;
use testbed::judge::facets::{facets_of, pose_of};

/// The length of each walk, in capsule radii. It takes the whole capsule past whatever is ahead.
const LENGTH: f32 = 2.5;
/// How far apart two walks may end, in metres. At different paces they may be a tick's move more
/// apart, since a tick keeps the direction that it sets out in.
const TOLERANCE: f32 = 0.02;
/// The change to a start, as a fraction of the tolerance, and to a limit, as a fraction of that
/// limit, that counts as a hair.
const HAIRS: [f32; 2] = [0.1, 0.01];
/// How long a walk waits for the capsule to land, in seconds.
const LANDING_TIME: f32 = 1.0;
const MIRROR: Vector = Vector::new(-1.0, 1.0, 1.0);

/// How a walk differs from the first one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twin {
    Paced,
    Mirrored,
    Recut,
}

/// How two walks compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    Same,
    /// They end apart, but so does one of them and its own copy that is changed by a hair.
    Tie,
    /// They end this many metres apart.
    Apart(f32),
}

/// A straight walk from a standstill.
#[derive(Clone)]
pub struct Walk {
    pub config: CharacterConfig,
    /// Where the capsule's centre starts, from the level's origin.
    pub start: Vector,
    pub velocity: Vector,
    pub dt: f32,
}

impl Walk {
    pub fn at_random_pace(&self, rng: &mut Rng) -> Self {
        let velocity = self.velocity.normalize() * random_speed(rng);
        Self { velocity, dt: random_pace(rng).0, ..self.clone() }
    }

    /// Puts a character at the start in a `world` that is scaled by `flip` about `origin`, and lets it
    /// land. A capsule that is smaller by a hair starts a hair above the ground.
    fn stand(
        &self,
        world: &mut PhysicsWorld,
        origin: Vector,
        flip: Vector,
    ) -> Result<CharacterController> {
        let mut config = self.config.clone();
        config.movement.locked_axis = config.movement.locked_axis.map(|axis| axis * flip);
        let mut character = CharacterController::new(config, origin + self.start * flip)?;
        for _ in 0..(LANDING_TIME / self.dt) as u32 {
            character.step(world, self.dt)?;
            if character.snapshot().is_on_ground {
                break;
            }
        }
        Ok(character)
    }

    /// Returns the copies whose start, or one of whose limits, is changed by a hair.
    fn by_a_hair(&self, tolerance: f32) -> impl Iterator<Item = Self> {
        let changes: [fn(&mut Self, Vector, f32); 8] = [
            |walk, shift, _| walk.start += shift,
            |walk, shift, _| walk.start += shift.cross(Vector::Y),
            |walk, _, factor| walk.config.capsule_radius *= factor,
            |walk, _, factor| walk.config.capsule_half_height *= factor,
            |walk, _, factor| walk.config.step_height *= factor,
            |walk, _, factor| walk.config.snap_distance *= factor,
            |walk, _, factor| walk.config.slope_max_angle *= factor,
            |walk, _, factor| walk.config.movement.min_tread_depth *= factor,
        ];
        let shift = self.velocity.normalize() * tolerance * HAIRS[0];
        changes.into_iter().flat_map(move |change| {
            [-1.0, 1.0].map(|sign| {
                let mut walk = self.clone();
                change(&mut walk, shift * sign, 1.0 + HAIRS[1] * sign);
                walk
            })
        })
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from {} at {} and {:.0} Hz", self.start, self.velocity, 1.0 / self.dt)
    }
}

/// The fixed, solid part of a level in three forms.
pub struct Twins {
    pub plain: PhysicsWorld,
    pub mirrored: PhysicsWorld,
    pub recut: PhysicsWorld,
    origin: Vector,
}

impl Twins {
    pub fn of(arena: &Arena, origin: Vector) -> Result<Self> {
        let [mut plain, mut mirrored, mut recut] = [0; 3].map(|_| PhysicsWorld::new());
        for (handle, collider) in arena.world.colliders.iter() {
            if collider.parent().is_none() && arena.is_solid(handle) {
                let copy = ColliderBuilder::new(collider.shared_shape().clone());
                plain.colliders.insert(copy.position(*collider.position()));
                mirrored.colliders.insert(in_mirror(collider, origin)?);
                recut.colliders.insert(in_other_pieces(collider, origin)?);
            }
        }
        [&mut plain, &mut mirrored, &mut recut].into_iter().for_each(PhysicsWorld::step);
        Ok(Self { plain, mirrored, recut, origin })
    }

    /// Compares the `first` walk with the `second`, which is made as this kind of `twin`.
    pub fn compare(&mut self, first: &Walk, second: &Walk, twin: Twin) -> Result<Likeness> {
        let longer_move = [first, second]
            .map(|walk| walk.velocity.length() * walk.dt)
            .into_iter()
            .fold(0.0, f32::max);
        let tolerance = TOLERANCE + if twin == Twin::Paced { longer_move } else { 0.0 };
        let ends = [self.end_of(first, Twin::Paced)?, self.end_of(second, twin)?];
        let apart = ends[0].distance(ends[1]);
        if apart <= tolerance {
            return Ok(Likeness::Same);
        }
        for (walk, twin, end) in [(first, Twin::Paced, ends[0]), (second, twin, ends[1])] {
            for changed in walk.by_a_hair(tolerance) {
                if self.end_of(&changed, twin)?.distance(end) > 0.5 * tolerance {
                    return Ok(Likeness::Tie);
                }
            }
        }
        Ok(Likeness::Apart(apart))
    }

    /// Returns `walk` from where its capsule comes to stand. A steep slope holds one only while it moves.
    pub fn settle(&mut self, walk: Walk) -> Result<Walk> {
        let standing = walk.stand(&mut self.plain, self.origin, Vector::ONE)?;
        Ok(Walk { start: standing.position() - self.origin, ..walk })
    }

    /// Returns where a walk ends or leaves the ground, as seen from above in the plain level.
    fn end_of(&mut self, walk: &Walk, twin: Twin) -> Result<Vector> {
        let (world, flip) = match twin {
            Twin::Paced => (&mut self.plain, Vector::ONE),
            Twin::Mirrored => (&mut self.mirrored, MIRROR),
            Twin::Recut => (&mut self.recut, Vector::ONE),
        };
        let mut character = walk.stand(world, self.origin, flip)?;
        let length = LENGTH * walk.config.capsule_radius;
        let ticks = (length / (walk.velocity.length() * walk.dt)).ceil();
        let velocity = walk.velocity.normalize() * flip * (length / (ticks * walk.dt));
        character.set_velocity(velocity)?;
        character.set_movement(MovementInput::default().with_velocity(velocity));
        for _ in 0..ticks as u32 {
            if character.snapshot().is_on_ground {
                character.step(world, walk.dt)?;
            }
        }
        Ok(((character.snapshot().position - self.origin) * flip).with_y(0.0))
    }
}

/// Returns a collider as it is seen in a mirror that stands across X at `origin`.
fn in_mirror(collider: &Collider, origin: Vector) -> Result<ColliderBuilder> {
    let shape = match collider.shape().as_heightfield().map(HeightField::to_trimesh) {
        Some((points, indices)) => SharedShape::trimesh(points, indices)?,
        None => collider.shared_shape().clone(),
    };
    // Rapier has no bounds for a cuboid that has been scaled by a negative number.
    let scale = if shape.as_cuboid().is_some() { Vector::ONE } else { MIRROR };
    let shape = shape.scale_dyn(scale, 0).ok_or(anyhow::anyhow!("a shape has no mirror image"))?;
    let [x, y, z, w] = collider.rotation().to_array();
    let place = origin + (collider.translation() - origin) * MIRROR;
    let pose = Pose::from_parts(place, Rotation::from_xyzw(x, -y, -z, w));
    Ok(ColliderBuilder::new(SharedShape(shape.into())).position(pose))
}

/// Returns a collider as a mesh in which each of its triangles is cut into three.
fn in_other_pieces(collider: &Collider, origin: Vector) -> Result<ColliderBuilder> {
    let pose = pose_of(collider);
    let thirds = facets_of(collider).into_iter().flat_map(|[a, b, c]| {
        let inside = 0.5 * a + 0.3 * b + 0.2 * c;
        [a, b, inside, b, c, inside, c, a, inside]
    });
    let points: Vec<_> =
        thirds.map(|point| (pose.transform_point(point) - origin.as_dvec3()).as_vec3()).collect();
    let indices = (0..points.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
    Ok(ColliderBuilder::trimesh(points, indices)?.translation(origin))
}
