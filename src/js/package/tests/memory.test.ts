// Memory stays flat while a world changes.

import type { Collider, RigidBody } from "rapier-21";
import { expect, test } from "vitest";

import { CharacterController } from "../src/index.js";
import instantiate from "../src/generated/sealegs.js";
import { eachBuild, Rig, v } from "./rig.js";

/** The module is loaded already, so this only returns its exports. */
const { memory } = await instantiate({ module_or_path: "" });

function heapSize(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

eachBuild((way) => {
  const { ColliderDesc, RigidBodyDesc } = way.rapier;

  test("memory stays flat over 100,000 ticks in which colliders, bodies and characters come and go", async () => {
    const { world, character } = new Rig(way);
    const alive: (Collider | RigidBody)[] = [];
    const sheet = new Float32Array([-3, 0, -3, 0, 0, 4, 3, 0, -3]);
    const sizes = [];
    character.attachBody(way.rapier);
    character.setMovement({ forward: true });
    for (let tick = 1; tick <= 100_000; tick++) {
      const { x, z } = character.position();
      const part =
        tick % 3
          ? ColliderDesc.cuboid(2, 1, 2).setTranslation(x, -1, z)
          : ColliderDesc.trimesh(sheet, new Uint32Array([0, 1, 2])).setTranslation(x, 0, z);
      const body = tick % 2 ? world.createRigidBody(RigidBodyDesc.kinematicPositionBased()) : undefined;
      const collider = world.createCollider(part, body);
      alive.push(body ?? collider);
      for (const old of alive.splice(0, alive.length - 4)) {
        if ("setLinvel" in old) world.removeRigidBody(old);
        else world.removeCollider(old, false);
      }
      if (tick % 10 === 0) new CharacterController(world, {}, v()).free();
      character.setForwardDirection([Math.cos(tick / 99), 0, Math.sin(tick / 99)]);
      character.step(1 / 60);
      world.step();
      if (tick % 20_000 > 0) continue;
      // What rapier.js has freed is let go between tasks.
      globalThis.gc?.();
      await new Promise((resolve) => setTimeout(resolve, 20));
      sizes.push({ module: memory.buffer.byteLength, heap: heapSize() });
    }
    expect(character.snapshot().isOnGround).toBe(true);
    expect(sizes[4].module).toBe(sizes[0].module);
    expect(sizes[4].heap - sizes[0].heap).toBeLessThan(500_000);
  });
});
