// Turning a character's impulses into forces for one step, on the two kinds of body that need it.
//
// rapier.js drops any change in the velocity of a multibody's link. And version 0.19 judges sleep by a body's velocity
// as a step starts, which is just after the weight's impulse, so a crate or a plank at rest would stay awake and creep.

import { isLink } from "./contacts.js";
import type { Vector } from "./math.js";
import type { GameBody, GameWorld } from "./rapier.js";
import { isOld } from "./vectors.js";

/** The speeds under which Rapier takes a body to be at rest, in metres and in radians a second. */
const REST = { linear: 0.4, angular: 0.5 };

interface Twist {
  linear: Vector;
  angular: Vector;
}

const twistOf = (body: GameBody): Twist => ({ linear: body.linvel(), angular: body.angvel() });
const lengthOf = ({ x, y, z }: Vector) => Math.hypot(x, y, z);
const change = (from: Vector, to: Vector, scale = 1): Vector => {
  return { x: (to.x - from.x) * scale, y: (to.y - from.y) * scale, z: (to.z - from.z) * scale };
};

export class Spread {
  /** The velocity of each body before the characters' impulses, and after them. */
  private readonly pressed = new Map<GameBody, [before: Twist, after: Twist]>();
  /** The game's own force and torque on each body, while a step runs. */
  private readonly forced = new Map<GameBody, Twist>();

  constructor(private readonly world: GameWorld) {}

  /** Says whether any body of the world may need its impulses to be spread. */
  get isNeeded(): boolean {
    return isOld(this.world) || this.world.multibodyJoints.len() > 0;
  }

  /** Notes the change that `press` makes in a body's velocity. */
  around(body: GameBody, press: () => void): void {
    const before = this.pressed.get(body)?.[0] ?? twistOf(body);
    press();
    this.pressed.set(body, [before, twistOf(body)]);
  }

  private needsForce(body: GameBody, { linear, angular }: Twist): boolean {
    const { lengthUnit } = this.world.integrationParameters;
    const isAtRest = lengthOf(linear) < REST.linear * lengthUnit && lengthOf(angular) < REST.angular;
    return (isAtRest && isOld(this.world)) || isLink(this.world, body.handle);
  }

  beforeStep(): void {
    if (this.pressed.size === 0) return;
    const { dt } = this.world.integrationParameters;
    for (const [body, [before, after]] of this.pressed) {
      if (dt <= 0 || !body.isValid() || !this.needsForce(body, before)) continue;
      const now = twistOf(body);
      // The game may have set a velocity of its own since.
      if (lengthOf(change(after.linear, now.linear)) + lengthOf(change(after.angular, now.angular)) > 0) continue;
      this.forced.set(body, { linear: body.userForce(), angular: body.userTorque() });
      const [{ x, y, z }, inertia] = [change(before.angular, after.angular, 1 / dt), body.effectiveAngularInertia()];
      const [xx, xy, xz, yy, yz, zz] = inertia.elements;
      body.setLinvel(before.linear, false);
      body.setAngvel(before.angular, false);
      body.addForce(change(before.linear, after.linear, body.mass() / dt), false);
      body.addTorque({ x: xx * x + xy * y + xz * z, y: xy * x + yy * y + yz * z, z: xz * x + yz * y + zz * z }, false);
    }
    this.pressed.clear();
  }

  afterStep(): void {
    if (this.forced.size === 0) return;
    for (const [body, own] of this.forced) {
      body.resetForces(false);
      body.resetTorques(false);
      body.addForce(own.linear, false);
      body.addTorque(own.angular, false);
    }
    this.forced.clear();
  }
}
