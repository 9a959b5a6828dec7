// A camera that follows a character from behind.

import { type Camera, MathUtils, Quaternion, Vector3 } from "three";

import type { Rotation, Vector } from "../math.js";
import type { Controller } from "./hooks.js";

/** Where the camera is, in the world's unit of length. */
export interface CameraOptions {
  /** How far it stays from the point that it looks at, unless something is in the way. The default is 5. */
  distance?: number;
  /** How far that point is above the capsule's centre. The default is 0.6. */
  height?: number;
}

const FIRST_PITCH = 0.35;
const MOST_PITCH = 1.4;
/** The radius of the ball that keeps the camera out of walls, in capsule radii. */
const CLEARANCE = 0.7;
/** The rate at which the camera goes back out once a wall has passed, per second. It comes in at once. */
const RECOVERY = 4;
const IDENTITY = new Quaternion();

export class FollowCamera {
  /** The level direction that the camera looks in, as of the last tick. */
  readonly forward = new Vector3(0, 0, -1);
  private pitch = FIRST_PITCH;
  private arm = Infinity;
  private readonly lastTurn = new Quaternion();
  private readonly turn = new Quaternion();
  private readonly up = new Vector3(0, 1, 0);
  private readonly target = new Vector3();
  private readonly back = new Vector3();

  /** Turns the view to the right and down, by these angles. */
  look(right: number, down: number): void {
    this.forward.applyAxisAngle(this.up, -right);
    this.pitch = MathUtils.clamp(this.pitch + down, -MOST_PITCH, MOST_PITCH);
  }

  /** Turns with a platform after a tick, and stays level if the character's up axis has changed. */
  ride(turn: Rotation, up: Vector): void {
    this.forward.applyQuaternion(this.lastTurn.set(turn.x, turn.y, turn.z, turn.w));
    this.forward.applyQuaternion(this.turn.setFromUnitVectors(this.up, this.back.copy(up)));
    this.forward.projectOnPlane(this.up.copy(up)).normalize();
  }

  place(camera: Camera, options: CameraOptions, character: Controller, frame: Frame): void {
    const { distance = 5, height = 0.6 } = options;
    const { target, back, up } = this;
    target.copy(frame.center).addScaledVector(up, height + character.renderStepOffset(frame.alpha));
    const notYetDrawn = this.turn.copy(this.lastTurn).slerp(IDENTITY, frame.alpha).invert();
    back.copy(this.forward).applyQuaternion(notYetDrawn).multiplyScalar(-Math.cos(this.pitch));
    back.addScaledVector(up, Math.sin(this.pitch));
    const reach = camera.position.copy(back).multiplyScalar(distance);
    const room = character.castBall(target, reach, CLEARANCE * frame.radius)?.distance ?? distance;
    this.arm = Math.min(room, MathUtils.damp(Math.min(this.arm, distance), distance, RECOVERY, frame.seconds));
    camera.up.copy(up);
    camera.position.copy(target).addScaledVector(back, this.arm);
    camera.lookAt(target.sub(back));
  }
}

/** A frame: where the capsule is drawn, its radius, how far that is through the last tick, and how long it lasts. */
export interface Frame {
  center: Vector3;
  radius: number;
  alpha: number;
  seconds: number;
}
