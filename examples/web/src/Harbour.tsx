// The scene: a quay with a see-saw and stairs, a ship that sails, and a raft that floats.

import { type RapierRigidBody, RigidBody, useBeforePhysicsStep, useRevoluteJoint } from "@react-three/rapier";
import { type RefObject, useRef } from "react";
import { Euler, Quaternion, Vector3 } from "three";

import { SEA_LEVEL } from "./places";

type Triple = [number, number, number];

function Box({ size, at, color }: { size: Triple; at?: Triple; color: string }) {
  return (
    <mesh position={at} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshLambertMaterial color={color} />
    </mesh>
  );
}

function Quay() {
  const steps = Array.from({ length: 8 }, (_, step) => step + 1);
  return (
    <RigidBody type="fixed">
      <Box size={[16, 3, 18]} at={[0, -1.5, 2]} color="#b9b2a3" />
      {steps.map((step) => (
        <Box
          key={step}
          size={[3, 0.22 * step, 0.35]}
          at={[4, 0.11 * step, 2 - 0.35 * step]}
          color={step % 2 ? "#d9825b" : "#e59b76"}
        />
      ))}
      <Box size={[3, 1.76, 3]} at={[4, 0.88, -2.475]} color="#e59b76" />
    </RigidBody>
  );
}

function Ship() {
  const ship = useRef<RapierRigidBody>(null);
  const time = useRef(0);
  useBeforePhysicsStep(({ timestep }) => {
    const t = (time.current += timestep);
    const attitude = new Euler(0.07 * Math.sin(1.1 * t), 0.6 * Math.sin(0.3 * t), 0.2 * Math.sin(0.9 * t), "YXZ");
    ship.current?.setNextKinematicTranslation({ x: 4.5 * (1 - Math.cos(0.5 * t)), y: 0.3 * Math.sin(1.3 * t), z: -17 });
    ship.current?.setNextKinematicRotation(new Quaternion().setFromEuler(attitude));
  });
  return (
    <RigidBody ref={ship} type="kinematicPosition" position={[0, 0, -17]}>
      <Box size={[6, 3, 14]} at={[0, -0.9, 0]} color="#a9743f" />
      <Box size={[0.9, 0.002, 0.9]} at={[1.5, 0.6, 0]} color="#f1ead8" />
      {[-2.9, 2.9].map((x) => (
        <Box key={x} size={[0.2, 0.5, 14]} at={[x, 0.85, 0]} color="#6b4423" />
      ))}
      <Box size={[3, 2.2, 3]} at={[0, 1.7, -4.5]} color="#f1ead8" />
      <Box size={[0.3, 7, 0.3]} at={[0, 4.1, -1.5]} color="#6b4423" />
      <Box size={[4.5, 3.4, 0.05]} at={[0, 5.6, -1.7]} color="#fffdf5" />
    </RigidBody>
  );
}

/** The water is a spring under each corner, and a slack mooring draws the raft back. */
function Raft({ mass }: { mass: number }) {
  const raft = useRef<RapierRigidBody>(null);
  const home = new Vector3(-11, SEA_LEVEL + 0.45, 0);
  useBeforePhysicsStep(() => {
    const body = raft.current;
    if (!body) return;
    const [center, rotation] = [body.translation(), new Quaternion().copy(body.rotation())];
    body.resetForces(true);
    body.resetTorques(true);
    body.addForce(
      home
        .clone()
        .sub(center)
        .setY(0)
        .multiplyScalar(0.3 * mass),
      true,
    );
    for (const [x, z] of [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ]) {
      const corner = new Vector3(1.6 * x, 0, 1.6 * z).applyQuaternion(rotation).add(center);
      body.addForceAtPoint({ x: 0, y: (mass / 4) * Math.max(0, 9.81 + 16 * (home.y - corner.y)), z: 0 }, corner, true);
    }
  });
  return (
    <RigidBody
      ref={raft}
      position={home.toArray()}
      density={mass / (4 * 0.6 * 4)}
      linearDamping={1.5}
      angularDamping={2}
    >
      <Box size={[4, 0.6, 4]} color="#c8a24a" />
    </RigidBody>
  );
}

function SeeSaw({ mass }: { mass: number }) {
  const [trestle, plank] = [useRef<RapierRigidBody>(null), useRef<RapierRigidBody>(null)];
  useRevoluteJoint(trestle as RefObject<RapierRigidBody>, plank as RefObject<RapierRigidBody>, [
    [0, 0.45, 0],
    [0, 0, 0],
    [1, 0, 0],
  ]);
  return (
    <>
      <RigidBody ref={trestle} type="fixed" position={[-3, 0.25, 0]}>
        <Box size={[1.2, 0.5, 0.3]} color="#555f69" />
      </RigidBody>
      <RigidBody ref={plank} position={[-3, 0.7, 0]} rotation={[0.2, 0, 0]} density={mass / (1.6 * 0.12 * 6)}>
        <Box size={[1.6, 0.12, 6]} color="#3f9d6c" />
      </RigidBody>
    </>
  );
}

/** What floats or tips has a mass in proportion to the `rider`'s, so that each controller keeps its own defaults. */
export function Harbour({ rider }: { rider: number }) {
  return (
    <>
      <Quay />
      <Ship />
      <Raft mass={4 * rider} />
      <SeeSaw mass={rider / 2} />
      <mesh position-y={SEA_LEVEL} rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[400, 400]} />
        <meshLambertMaterial color="#2f86b3" />
      </mesh>
    </>
  );
}
