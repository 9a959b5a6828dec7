//! Jolt's `CharacterVirtual`, driven as its documentation advises: take the ground's velocity, add
//! the input and gravity, and call `ExtendedUpdate` for stairs and sticking to the floor.

use std::mem::zeroed;
use std::ptr::null;

use oxijolt_sys::*;
use sealegs::rapier3d::prelude::{Pose, Vector};

use testbed::speed::race::{Contestant, Entry};
use testbed::speed::scenes::{
    CRATE_DENSITY, CRATE_HALF, DT, GRAVITY, HALF_HEIGHT, Part, RADIUS, Scene,
};

pub const JOLT: Entry = ("Jolt", |scene| Box::new(Jolt::new(scene)));

const FIXED: JPH_ObjectLayer = 0;
const MOVING: JPH_ObjectLayer = 1;

struct Jolt {
    system: *mut JPH_PhysicsSystem,
    jobs: *mut JPH_JobSystem,
    characters: Vec<*mut JPH_CharacterVirtual>,
}

fn to_jolt(v: Vector) -> JPH_Vec3 {
    JPH_Vec3 { x: v.x, y: v.y, z: v.z }
}

/// Calls a getter that fills in a vector.
fn read(getter: impl FnOnce(*mut JPH_Vec3)) -> Vector {
    let mut out = to_jolt(Vector::ZERO);
    getter(&mut out);
    Vector::new(out.x, out.y, out.z)
}

impl Jolt {
    fn new(scene: &Scene) -> Self {
        // SAFETY: every pointer comes from Jolt's own constructors, and none is ever freed.
        unsafe {
            assert!(JPH_Init());
            let layers = JPH_BroadPhaseLayerInterfaceTable_Create(2, 2);
            let pairs = JPH_ObjectLayerPairFilterTable_Create(2);
            for layer in [FIXED, MOVING] {
                JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(
                    layers, layer, layer as _,
                );
                JPH_ObjectLayerPairFilterTable_EnableCollision(pairs, layer, MOVING);
            }
            let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
                broadPhaseLayerInterface: layers,
                objectLayerPairFilter: pairs,
                objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                    layers, 2, pairs, 2,
                ),
                ..zeroed()
            });
            scene.parts.iter().for_each(|part| add_part(system, part));
            JPH_PhysicsSystem_OptimizeBroadPhase(system);
            let characters = scene
                .starts
                .iter()
                .map(|start| add_character(system, *start, scene.has_bodies))
                .collect();
            let jobs = JPH_JobSystemThreadPool_Create(&JobSystemThreadPoolConfig {
                numThreads: 1,
                ..zeroed()
            });
            let mut jolt = Self { system, jobs, characters };
            jolt.step_world();
            jolt
        }
    }
}

unsafe fn add_part(system: *mut JPH_PhysicsSystem, part: &Part) {
    // SAFETY: Jolt copies the vertices and settings before these calls return.
    unsafe {
        let bodies = JPH_PhysicsSystem_GetBodyInterface(system);
        let cuboid = |half: &Vector| {
            JPH_BoxShape_Create(&to_jolt(*half), half.min_element().min(0.05)).cast::<JPH_Shape>()
        };
        let add = |shape, pose: Pose, motion, layer| {
            let [x, y, z, w] = pose.rotation.to_array();
            let settings = JPH_BodyCreationSettings_Create3(
                shape,
                &to_jolt(pose.translation),
                &JPH_Quat { x, y, z, w },
                motion,
                layer,
            );
            JPH_BodyInterface_CreateAndAddBody(bodies, settings, JPH_Activation_Activate)
        };
        match part {
            Part::Cuboid { pose, half } => {
                _ = add(cuboid(half), *pose, JPH_MotionType_Static, FIXED)
            }
            Part::Mesh { points, triangles } => {
                let triangle = |corners: &[u32; 3]| {
                    let [v1, v2, v3] = corners.map(|index| to_jolt(points[index as usize]));
                    JPH_Triangle { v1, v2, v3, materialIndex: 0 }
                };
                let triangles: Vec<_> = triangles.iter().map(triangle).collect();
                let settings =
                    JPH_MeshShapeSettings_Create(triangles.as_ptr(), triangles.len() as u32);
                add(
                    JPH_MeshShapeSettings_CreateShape(settings).cast(),
                    Pose::IDENTITY,
                    JPH_MotionType_Static,
                    FIXED,
                );
            }
            Part::Crate(center) => {
                let shape = cuboid(&CRATE_HALF);
                JPH_ConvexShape_SetDensity(shape.cast(), CRATE_DENSITY);
                add(shape, Pose::from_translation(*center), JPH_MotionType_Dynamic, MOVING);
            }
            Part::Deck { center, half, linear, angular } => {
                let body = add(
                    cuboid(half),
                    Pose::from_translation(*center),
                    JPH_MotionType_Kinematic,
                    MOVING,
                );
                JPH_BodyInterface_SetLinearAndAngularVelocity(
                    bodies,
                    body,
                    &mut to_jolt(*linear),
                    &mut to_jolt(*angular),
                );
            }
        }
    }
}

unsafe fn add_character(
    system: *mut JPH_PhysicsSystem,
    start: Vector,
    has_body: bool,
) -> *mut JPH_CharacterVirtual {
    // SAFETY: the settings are plain data, which Jolt initialises and then copies.
    unsafe {
        let mut settings: JPH_CharacterVirtualSettings = zeroed();
        JPH_CharacterVirtualSettings_Init(&mut settings);
        settings.base.shape = JPH_CapsuleShape_Create(HALF_HEIGHT, RADIUS).cast();
        settings.base.maxSlopeAngle = 45_f32.to_radians();
        settings.base.supportingVolume =
            JPH_Plane { normal: to_jolt(Vector::Y), distance: HALF_HEIGHT };
        if has_body {
            (settings.innerBodyShape, settings.innerBodyLayer) = (settings.base.shape, MOVING);
        }
        JPH_CharacterVirtual_Create(&settings, &to_jolt(start), null(), 0, system)
    }
}

impl Contestant for Jolt {
    fn step_characters(&mut self, first: usize, wishes: &[Vector]) {
        let settings = JPH_ExtendedUpdateSettings {
            stickToFloorStepDown: to_jolt(Vector::Y * -0.3),
            walkStairsStepUp: to_jolt(Vector::Y * 0.3),
            walkStairsMinStepForward: 0.02,
            walkStairsStepForwardTest: 0.15,
            walkStairsCosAngleForwardContact: 75_f32.to_radians().cos(),
            walkStairsStepDownExtra: to_jolt(Vector::ZERO),
        };
        for (&character, wish) in self.characters[first..].iter().zip(wishes) {
            // SAFETY: see `new`.
            unsafe {
                JPH_CharacterVirtual_UpdateGroundVelocity(character);
                let carried = match JPH_CharacterBase_GetGroundState(character.cast())
                    == JPH_GroundState_OnGround
                {
                    true => read(|out| JPH_CharacterBase_GetGroundVelocity(character.cast(), out)),
                    false => {
                        Vector::Y
                            * read(|out| JPH_CharacterVirtual_GetLinearVelocity(character, out))
                    }
                };
                JPH_CharacterVirtual_SetLinearVelocity(
                    character,
                    &to_jolt(carried + *wish - Vector::Y * GRAVITY * DT),
                );
                JPH_CharacterVirtual_ExtendedUpdate(
                    character,
                    DT,
                    &settings,
                    MOVING,
                    self.system,
                    null(),
                    null(),
                );
            }
        }
    }

    fn step_world(&mut self) {
        // SAFETY: see `new`.
        unsafe { JPH_PhysicsSystem_Update(self.system, DT, 1, self.jobs) };
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        let character = self.characters[index];
        // SAFETY: see `new`.
        unsafe {
            let is_grounded =
                JPH_CharacterBase_GetGroundState(character.cast()) == JPH_GroundState_OnGround;
            (read(|out| JPH_CharacterVirtual_GetPosition(character, out)), is_grounded)
        }
    }
}
