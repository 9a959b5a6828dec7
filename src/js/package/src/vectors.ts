// Getting vectors into and out of rapier.js's own memory, without the objects that its classes make for each.

import type { Writer } from "./bytes.js";
import type { GameWorld, RawVector } from "./rapier.js";

/** Give this to a getter, and its result to `take` or `pass`. */
export const buffer = new Float32Array(4);

/** Returns what a getter has read. It lasts until the next one. */
export function take(result: RawVector | boolean | undefined): Float32Array {
  if (typeof result === "object") {
    buffer[0] = result.x;
    buffer[1] = result.y;
    buffer[2] = result.z;
    buffer[3] = result.w ?? 0;
    result.free();
  }
  return buffer;
}

/** Writes the vector that a getter has read, or with a `size` of 4 the rotation. */
export function pass(to: Writer, result: RawVector | boolean | undefined, size = 3): void {
  to.floats(take(result), size);
}

/** Says whether a world is from version 0.19, whose getters take no buffer. */
export function isOld(world: GameWorld): boolean {
  return world.bodies.raw.rbTranslation.length < 2;
}

/** Makes a vector that the raw sets accept. Its class is not exported, so it is found by what a query passes on. */
export function newRawVector(world: GameWorld): RawVector {
  let made: unknown;
  const collidersWithAabbIntersectingAabb = (...parts: object[]) => {
    made = Reflect.construct(parts[3].constructor, [0, 0, 0]);
  };
  const zero = { x: 0, y: 0, z: 0 };
  const standIn = { raw: { collidersWithAabbIntersectingAabb } };
  world.broadPhase.collidersWithAabbIntersectingAabb.call(standIn, {}, {}, {}, zero, zero);
  return made as RawVector;
}
