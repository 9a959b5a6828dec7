// Measuring how far an idle rider slides over what it stands on.

import { Quaternion, Vector3 } from "three";

import type { Reading } from "./players";

/** How long a rider is given to come to a stop, in seconds. */
const SETTLING = 1;

export class DriftMeter {
  private idle = 0;
  private start: Vector3 | undefined;
  private most = 0;

  /** Returns the farthest that the rider has slid since it came to a stop, unless it has not. */
  add({ feet, ground, isOnGround, input, dt }: Reading): number | undefined {
    const { forward, backward, leftward, rightward, joystick } = input;
    const isSteered = forward || backward || leftward || rightward || Object.values(joystick ?? {}).some(Boolean);
    this.idle = isSteered || !isOnGround ? 0 : this.idle + dt;
    if (this.idle < SETTLING || !ground) return void ([this.start, this.most] = [undefined, 0]);
    const place = feet
      .clone()
      .sub(ground.translation())
      .applyQuaternion(new Quaternion().copy(ground.rotation()).invert());
    this.start ??= place;
    return (this.most = Math.max(this.most, Math.hypot(place.x - this.start.x, place.z - this.start.z)));
  }
}
