// The rows of walking, with the numbers that the crate's own tests hold.

import type { ColliderDesc } from "rapier-21";
import { expect, test } from "vitest";

import { APEX, DEGREE, eachBuild, flat, near, nearPoint, REACH, Rig, STANDING, turn, v, vec } from "./rig.js";
import { shapesOf } from "./shapes.js";

const range = (count: number, from = 0) => Array.from({ length: count }, (_, index) => from + index);

/** Joins boxes into one mesh. */
function meshOf(rig: Rig, boxes: [number[], number[]][]): ColliderDesc {
  const faces = [
    0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
  ];
  const vertices = boxes.flatMap((box) =>
    range(8).flatMap((corner) => range(3).map((axis) => box[(corner >> axis) & 1][axis])),
  );
  const indices = boxes.flatMap((_, box) => faces.map((corner) => 8 * box + corner));
  return rig.rapier.ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
}

eachBuild((way) => {
  const onFloor = (feet = v(), config = {}) => {
    const rig = new Rig(way, feet, config);
    rig.fixed(rig.plate(60));
    return rig;
  };

  test("runs evenly on a box, on tiles and on a mesh", () => {
    const tiles = (rig: Rig) =>
      range(256).map((n) => rig.slab([(n % 16) - 8, -1, (n >> 4) - 8], [(n % 16) - 7, 0, (n >> 4) - 7]));
    for (const floor of [
      ...[8, 500, 5000].map((half) => (rig: Rig) => [rig.plate(half)]),
      tiles,
      (rig: Rig) => [rig.grid(8)],
    ]) {
      const rig = new Rig(way, v(-7, 0, -3));
      floor(rig).forEach((part) => rig.fixed(part));
      rig.go(v(1, 0, 0.37), 5);
      rig.run(0.4);
      rig.runGrounded(2.4, (now, before) => {
        near(vec(now.position).distanceTo(before.position) / rig.dt, 5, 0.05);
        near(now.position.y, STANDING, 1e-3);
      });
    }
  });

  test("an idle character stays put on a box and on a slope", () => {
    for (const angle of [0, 30 * DEGREE]) {
      const rig = new Rig(way, v(0, 0.06, 0));
      rig.fixed(rig.ramp(angle));
      const start = rig.run(0.5).position;
      rig.runGrounded(60, (now) => nearPoint(now.position, start, 1e-4));
    }
  });

  test("climbs 44° and 45° at the set speed", () => {
    for (const angle of [44, 45]) {
      const rig = onFloor(v(-1, 0, 0));
      rig.fixed(rig.ramp(angle * DEGREE));
      rig.go(v(1), 2);
      rig.run(1);
      const end = rig.runGrounded(2, (now, before) =>
        near(vec(now.position).distanceTo(before.position) / rig.dt, 2, 0.02),
      );
      expect(end.footPosition.y).toBeGreaterThan(2.8);
    }
  });

  test("never climbs 46° or 60°, and slides down them", () => {
    for (const angle of [46, 60]) {
      const rig = onFloor(v(-1, 0, 0));
      rig.fixed(rig.ramp(angle * DEGREE));
      rig.go(v(1), 5);
      rig.run(8, (now) => (rig.jump(), expect(now.footPosition.y).toBeLessThan(APEX + 0.3)));
      rig.go(v(1), 0);
      rig.run(2);
      rig.character.teleport([4, 4 * Math.tan(angle * DEGREE) + 1.5, 0]);
      expect(rig.until(4, (now) => now.isOnGround).footPosition.y).toBeLessThan(0.01);
    }
  });

  test("stays grounded down a slope, over a crest, and up and down stairs", () => {
    const crest = new Rig(way, v(-3, -2.85, 0));
    crest.fixed(
      crest.rapier.ColliderDesc.cuboid(10, 10, 5)
        .setRotation(turn(v(0, 0, Math.PI / 4)))
        .setTranslation(0, -Math.sqrt(200), 0),
    );
    crest.settle().go(v(1), 5);
    expect(crest.runGrounded(2.5).position.x).toBeGreaterThan(4);
    for (const isMesh of [false, true]) {
      const rig = onFloor();
      const steps = rig.stairs(1, 8, 0.2, 0.3);
      for (const part of isMesh ? [meshOf(rig, steps)] : steps.map((step) => rig.slab(...step))) rig.fixed(part);
      rig.settle().go(v(1), 5);
      rig.until(2, (now) => (expect(now.isOnGround).toBe(true), now.footPosition.y > 1.599));
      rig.go(v(-1), 5);
      near(rig.runGrounded(2).footPosition.y, 0, 1e-3);
    }
  });

  test("always climbs a step of 0.29, and never one of 0.32", () => {
    for (const height of [0.29, 0.32]) {
      for (const [speed, angle, hertz] of [0.5, 5].flatMap((s) =>
        [0, 60].flatMap((a) => [30, 60, 240].map((h) => [s, a, h])),
      )) {
        const rig = onFloor();
        rig.dt = 1 / hertz;
        rig.fixed(rig.slab([0.6, 0, -50], [50, height, 50]));
        rig.settle().go(v(Math.cos(angle * DEGREE), 0, Math.sin(angle * DEGREE)), speed);
        const end = rig.run(4, (now, before) => {
          expect(flat(now.position).distanceTo(flat(before.position)) / rig.dt).toBeLessThan(1.01 * speed);
        });
        near(end.footPosition.y, height < 0.3 ? height : 0, 1e-3);
      }
    }
  });

  test("slides evenly along a wall of boxes, and along one that is slightly tilted", () => {
    const tilted = (by: number) => (rig: Rig) => [rig.slab([-1, -1, 1], [19, 3, 2]).setRotation(turn(v(by * DEGREE)))];
    for (const wall of [
      (rig: Rig) => range(20).map((x) => rig.slab([x - 1, 0, 1], [x, 3, 2])),
      tilted(0.01),
      tilted(-0.01),
    ]) {
      const rig = onFloor();
      wall(rig).forEach((part) => rig.fixed(part));
      rig.go(v(1, 0, 1), 5);
      rig.run(1);
      rig.runGrounded(3, (now, before) =>
        expect((now.position.x - before.position.x) / rig.dt).toBeGreaterThan(0.98 * 5 * Math.SQRT1_2),
      );
    }
  });

  test("comes to rest in a corner, where it jumps to full height, and under a roof", () => {
    for (const isCorner of [true, false]) {
      const rig = onFloor(v(-4, 0, 0));
      const lean = (by: ReturnType<typeof v>, out: ReturnType<typeof v>, y: number) => {
        const place = out.applyQuaternion(turn(by));
        rig.fixed(
          rig.rapier.ColliderDesc.cuboid(20, isCorner ? 5 : 1, isCorner ? 1 : 5)
            .setRotation(turn(by))
            .setTranslation(place.x, place.y + y, place.z),
        );
      };
      if (isCorner) [1, -1].forEach((side) => lean(v(0, side * 15 * DEGREE, 0), v(0, 0, side), 0));
      else lean(v(0, 0, -15 * DEGREE), v(0, 1, 0), 1.5);
      rig.settle().go(v(1), 5);
      rig.runGrounded(2);
      rig.runGrounded(
        1,
        (now, before) => (nearPoint(now.position, before.position, 1e-4), near(now.position.y, STANDING, 1e-3)),
      );
      if (isCorner) near(rig.apex(), APEX, 0.01 * APEX);
    }
  });

  test("jumps to the right height at any rate, once for each press, and stops at a ceiling", () => {
    for (const [hertz, leans] of [30, 60, 240].flatMap((hertz) => [
      [hertz, 0],
      [hertz, 1],
    ])) {
      const rig = onFloor();
      rig.dt = 1 / hertz;
      rig.fixed(rig.slab([0.5, 0, -5], [1, 5, 5]));
      rig.go(v(1), 2 * leans);
      rig.run(0.5);
      near(rig.apex(), APEX, 0.01 * APEX);
      rig.fixed(rig.slab([-5, 2.3, -5], [5, 3, 5]));
      rig.settle().character.setMovement({ jump: true });
      rig.run(3, (now) => rig.count("hitCeiling") > 0 && expect(now.verticalSpeed).toBeLessThanOrEqual(0));
      expect([rig.count("jumped"), rig.count("hitCeiling")]).toEqual([1, 1]);
    }
  });

  test("passes through nothing at 300 m/s", () => {
    const triangle = way.rapier.ColliderDesc.triangle(v(0, -50, -50), v(0, 50, -50), v(0, 0, 50));
    for (const [isTriangle, side] of [
      [0, 1],
      [0, -1],
      [1, 1],
      [1, -1],
    ]) {
      const rig = new Rig(way, v(7 * side, 0, 0));
      rig.fixed(isTriangle ? triangle : rig.slab([-0.005, -50, -50], [0.005, 50, 50]));
      rig.character.setVelocity(v(-300 * side));
      rig.run(0.2, (now) => expect(side * now.position.x).toBeGreaterThan(0.3));
    }
    const rig = new Rig(way);
    rig.fixed(rig.slab([-500, -0.01, -500], [500, 0, 500]));
    for (const direction of range(11, -5).flatMap((i) =>
      range(5, -5).flatMap((j) => range(11, -5).map((k) => v(i, j, k))),
    )) {
      rig.character.teleport([0, 3, 0]);
      rig.character.setVelocity(direction.setLength(300));
      rig.run(0.1, (now) => expect(now.footPosition.y).toBeGreaterThan(-1e-3));
    }
  });

  test.each(shapesOf(way.rapier))("stands on and walks into a %s, offset and turned in its body", (_, shape, top) => {
    const place = (rig: Rig, rotation: ReturnType<typeof turn>, [x, y]: number[]) => {
      const body = rig.rapier.RigidBodyDesc.fixed()
        .setTranslation(x, y - 3, 0)
        .setRotation(turn(v(0, 1, 0)));
      return rig.body(
        body,
        shape()
          .setTranslation(0, 3, 0)
          .setRotation(turn(v(0, -1, 0)).multiply(rotation)),
      );
    };
    const rig = new Rig(way, v(0, 0.5, 0));
    const body = place(rig, turn(v()), [0, -top]);
    expect(rig.run(1).standBody).toBe(body);
    nearPoint(rig.feet, v(), 1e-3);
    const walker = onFloor(v(-2, 0, 0));
    place(walker, turn(v(0, 0, Math.PI / 2)), [top, STANDING]);
    walker.go(v(1), 2);
    walker.until(2, () => walker.character.contacts().length > 1);
    near(walker.character.position().x, -REACH, 2e-3);
  });

  test("sensors, disabled colliders and excluded groups neither block nor support", () => {
    const rig = onFloor(v(0, 1, 0));
    rig.character.setFilter({ groups: 0x0001_0001 });
    const ghosts = (from: number[], to: number[]) => [
      rig.slab(from, to).setSensor(true),
      rig.slab(from, to).setEnabled(false),
      rig.slab(from, to).setCollisionGroups(0x8000_ffff),
    ];
    [...ghosts([-1, 0, -1], [1, 1, 1]), ...ghosts([2, 0, -1], [3, 3, 1])].forEach((part) => rig.fixed(part));
    near(rig.run(1).footPosition.y, 0, 1e-3);
    rig.go(v(1), 5);
    expect(rig.runGrounded(1).position.x).toBeGreaterThan(4);
  });

  test("leaves a box that it starts in by the nearest side, and gains no velocity", () => {
    for (const depth of [0.2, 0.5]) {
      const rig = onFloor(v(depth - 0.3, 0, 0));
      rig.fixed(rig.slab([0, 0, -5], [5, 5, 5]));
      const end = rig.run(10 / 60, (now) => nearPoint(flat(now.linearVelocity), v(), 1e-6));
      nearPoint(end.footPosition, v(-REACH), 3e-3);
    }
  });

  test("turns at the set rate, whatever the rate of ticks", () => {
    for (const hertz of [30, 240]) {
      const rig = onFloor();
      rig.dt = 1 / hertz;
      rig.settle().go(v(1), 2);
      rig.run(0.1);
      near(vec(rig.character.facing()).angleTo(v(0, 0, -1)), 12 * 0.1, 1e-3);
    }
  });

  test("slides to a stop by its grip and the ground's friction, at any rate", () => {
    for (const [slideGripFactor, friction, hertz] of [
      [0.5, 0.5, 30],
      [0.5, 0.5, 240],
      [0.1, 0.5, 60],
      [0.5, 0.05, 60],
    ]) {
      const rig = new Rig(way, v(), { slideGripFactor });
      rig.dt = 1 / hertz;
      rig.fixed(rig.plate(60).setFriction(friction));
      rig.go(v(1), 5);
      const start = rig.run(1).position.x;
      rig.go(v(1), 0);
      const expected = 5 / (60 * slideGripFactor * friction);
      near(rig.run(6).position.x - start, expected, 0.025 * expected);
    }
  });
});
