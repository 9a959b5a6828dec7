// The two players. Each has its default settings, and both have the same controls and camera.

import { type RapierRigidBody, useAfterPhysicsStep } from "@react-three/rapier";
import { Ecctrl, type EcctrlHandle } from "ecctrl";
import { useRef } from "react";
import type { MovementInput } from "sealegs";
import { Character, type CharacterRef } from "sealegs/react";
import { Vector3 } from "three";

/** What a player tells the page in each tick. */
export interface Reading {
  feet: Vector3;
  ground: RapierRigidBody | null;
  isOnGround: boolean;
  input: MovementInput;
  dt: number;
}

export interface PlayerProps {
  feet: readonly [number, number, number];
  onReading(reading: Reading): void;
}

function Sailor({ color, height, ahead }: { color: string; height: number; ahead: number }) {
  return (
    <>
      <mesh castShadow>
        <capsuleGeometry args={[0.3, height - 0.6, 8, 20]} />
        <meshLambertMaterial color={color} />
      </mesh>
      <mesh position={[0, height / 2 - 0.35, 0.22 * ahead]}>
        <boxGeometry args={[0.34, 0.14, 0.2]} />
        <meshLambertMaterial color="#10222f" />
      </mesh>
    </>
  );
}

export function SealegsPlayer({ feet: [x, y, z], onReading }: PlayerProps) {
  const character = useRef<CharacterRef>(null);
  useAfterPhysicsStep(({ timestep: dt }) => {
    if (!character.current) return;
    const { position, standBody: ground, isOnGround } = character.current.snapshot();
    // A round foot rolls as a deck tilts, so it is its centre that stays put.
    const feet = new Vector3(0, -0.6, 0).add(position);
    onReading({ feet, ground, isOnGround, input: character.current.movement(), dt });
  });
  return (
    <Character ref={character} position={[x, y + 0.92, z]}>
      <Sailor color="#ffd166" height={1.8} ahead={-1} />
    </Character>
  );
}

/** A tiny `Character` stays inside Ecctrl's capsule. It only passes on the player's input, and carries the camera. */
export function EcctrlPlayer({ feet: [x, y, z], onReading }: PlayerProps) {
  const ecctrl = useRef<EcctrlHandle>(null);
  const follow = (carrier: CharacterRef, dt: number) => {
    if (!ecctrl.current) return;
    const { body, standCollider: ground, isOnGround, setMovement } = ecctrl.current;
    const [input, center] = [carrier.movement(), new Vector3().copy(body.translation())];
    setMovement(input);
    carrier.setFilter({ ignoredBody: body });
    carrier.setLocomotion("manual");
    carrier.setMovement({ velocity: center.clone().sub(carrier.position()).divideScalar(dt) });
    onReading({ feet: center.setY(center.y - 0.8), ground, isOnGround, input, dt });
  };
  return (
    <>
      <Ecctrl ref={ecctrl} position={[x, y + 0.8, z]} rotation={[0, Math.PI, 0]} enableToggleRun={false}>
        <Sailor color="#ef6f8f" height={1.2} ahead={1} />
      </Ecctrl>
      <Character
        position={[x, y + 0.8, z]}
        config={{ capsuleRadius: 0.1, capsuleHalfHeight: 0, snapDistance: 0 }}
        body={false}
        onStep={follow}
      >
        <group />
      </Character>
    </>
  );
}
