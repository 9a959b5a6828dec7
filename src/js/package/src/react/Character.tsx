// A character for `@react-three/rapier`.

import { useFrame, useThree } from "@react-three/fiber";
import { useAfterPhysicsStep } from "@react-three/rapier";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef, useState } from "react";
import { type Group, type Object3D, Quaternion, Vector3 } from "three";

import type { Event, Snapshot } from "../generated/types.js";
import type { VectorLike } from "../math.js";
import type { CharacterConfig } from "../presets.js";
import type { SurfaceMap } from "../surfaces.js";
import { useBlend } from "./blend.js";
import { type CameraOptions, FollowCamera } from "./camera.js";
import { Controls } from "./controls.js";
import { type Controller, type FiberWorld, useController } from "./hooks.js";

/** What a `Character`'s ref holds: its controller. */
export type CharacterRef = Controller;

export interface CharacterProps {
  /** Gets the controller. It is null until the character has been put in the world, just after it mounts. */
  ref?: Ref<CharacterRef | null>;
  /** Where the capsule's centre starts, in the parent's frame. A later change does nothing; call `teleport`. */
  position?: VectorLike;
  /** The settings that differ from their defaults. A change acts at once. */
  config?: CharacterConfig;
  /** Whether the keyboard, gamepads and touch play this character. Without them, call `setMovement`. */
  controls?: boolean;
  /** Whether the default camera follows this character, and from where. */
  camera?: boolean | CameraOptions;
  /** Whether the character has a body, so that it trips sensors and blocks other characters. */
  body?: boolean;
  /** Rules for single colliders, from `useSurfaceMap`. */
  surfaces?: SurfaceMap<FiberWorld>;
  /** Is called just before each tick, once the player's input has been given. Steer or add moves here. */
  onStep?: (character: CharacterRef, dt: number) => void;
  /** Is called with each event of a tick, such as a landing. */
  onEvent?: (event: Event<FiberWorld>, character: CharacterRef) => void;
  /** What is drawn, about the capsule's centre and facing -Z. With none, the capsule is. */
  children?: ReactNode;
}

const DEFAULT_CAMERA: CameraOptions = {};

/** What a character keeps from frame to frame. */
class Stage {
  readonly camera = new FollowCamera();
  readonly pose = { translation: new Vector3(), rotation: new Quaternion() };
  readonly frame = { center: this.pose.translation, radius: 0, alpha: 1, seconds: 0 };
  readonly events: Event<FiberWorld>[] = [];
  readonly spare = { direction: new Vector3(), rotation: new Quaternion() };
  snapshot: Snapshot<FiberWorld> | undefined;
  controls: Controls | undefined;

  /** Puts `object` at the pose, whatever its parents are. */
  draw(object: Object3D): void {
    const parent = object.parent as Object3D;
    parent.worldToLocal(object.position.copy(this.pose.translation));
    object.quaternion.copy(parent.getWorldQuaternion(this.spare.rotation).invert()).multiply(this.pose.rotation);
  }
}

/**
 * A capsule that walks, rides platforms and pushes back. Put it inside `Physics`, which steps it.
 *
 * By default the player plays it and the camera follows it. Turn off `controls` and `camera` for any other character.
 */
export function Character(props: CharacterProps): ReactNode {
  const { ref, position = [0, 1, 0], config = {}, controls = true, camera = true, body = true, surfaces } = props;
  const group = useRef<Group>(null);
  const [stage] = useState(() => new Stage());
  const [start] = useState(() => ("x" in position ? new Vector3().copy(position) : new Vector3(...position)));
  const where = () => stage.snapshot?.position ?? group.current?.getWorldPosition(new Vector3()) ?? start;
  const [mounted, remount] = useController(config, where, body);
  const [gauge, alpha] = useBlend();
  const canvas = useThree((state) => state.gl.domElement);
  const view = useThree((state) => state.camera);
  useImperativeHandle<CharacterRef | null, CharacterRef | null>(ref, () => mounted?.controller ?? null, [mounted]);

  useEffect(() => {
    const own = controls ? new Controls(canvas, (right, down) => stage.camera.look(right, down)) : undefined;
    stage.controls = own;
    return () => {
      own?.stop();
      if (own && mounted?.isCurrent()) mounted.controller.setMovement({});
    };
  }, [controls, canvas, stage, mounted]);

  useAfterPhysicsStep(({ timestep: dt }) => {
    if (!mounted?.isCurrent()) return mounted && remount();
    const character = mounted.controller;
    if (stage.controls) {
      character.setForwardDirection(camera ? stage.camera.forward : view.getWorldDirection(stage.spare.direction));
      character.setMovement(stage.controls.read());
    }
    props.onStep?.(character, dt);
    if (surfaces) character.stepWith(surfaces, dt);
    else character.step(dt);
    const now = (stage.snapshot = character.snapshot(stage.snapshot));
    stage.camera.ride(now.turnOnYQuat, now.upAxis);
    if (props.onEvent) for (const event of character.events(stage.events)) props.onEvent(event, character);
  });

  const { capsuleRadius: radius = 0.3, capsuleHalfHeight: halfHeight = 0.6 } = config;
  useFrame((state, seconds) => {
    if (!mounted?.isCurrent() || !group.current) return;
    const { frame } = stage;
    frame.alpha = alpha();
    frame.seconds = seconds;
    frame.radius = radius;
    mounted.controller.renderPose(frame.alpha, stage.pose);
    stage.draw(group.current);
    if (!camera) return;
    stage.controls?.turnView(seconds);
    stage.camera.place(state.camera, camera === true ? DEFAULT_CAMERA : camera, mounted.controller, frame);
  });

  return (
    <>
      {gauge}
      <group ref={group} position={start}>
        {props.children ?? (
          <mesh castShadow>
            <capsuleGeometry args={[radius, 2 * halfHeight]} />
            <meshNormalMaterial />
          </mesh>
        )}
      </group>
    </>
  );
}
