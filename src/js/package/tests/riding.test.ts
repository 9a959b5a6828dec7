// The rows of riding, with the numbers that the crate's own tests hold.

import type { ColliderDesc } from "rapier-21";
import { Quaternion } from "three";
import { expect, test } from "vitest";

import type { CharacterConfig } from "../src/index.js";
import { APEX, DEGREE, eachWay, flat, near, nearPoint, type Path, Rig, rotationOf, turn, v, vec } from "./rig.js";

const shuttle: Path = (t) => [v(6 * Math.sin(t))];
const steady =
  (x: number, y = 0, z = 0): Path =>
  (t) => [v(x * t, y * t, z * t)];
const disc =
  (rate: number): Path =>
  (t) => [v(), turn(v(0, rate * t, 0))];
const ship: Path = (t) => [
  v(0, 0.5 * Math.sin(0.9 * t), 0),
  turn(v(Math.sin(t), 0, Math.sin(1.3 * t)).multiplyScalar(15 * DEGREE)),
];
const lift: Path = (t) => [v(0, 10 - 10 * Math.abs((t % 2) - 1), 0)];
const round = (rig: Rig) => rig.rapier.ColliderDesc.cylinder(0.2, 4).setTranslation(0, -0.2, 0);

eachWay((way) => {
  /** Stands a character 3 m from the middle of a deck. */
  function aboard(path: Path, config: CharacterConfig = {}, part = (rig: Rig): ColliderDesc => rig.plate(20)) {
    const rig = new Rig(way, v(3), config);
    const deck = rig.deck(path, part(rig));
    return [rig.settle(), deck] as const;
  }

  test.each<[string, Path, number[], ((rig: Rig) => ColliderDesc)?]>([
    ["a shuttle", shuttle, [60]],
    ["a lift that reverses", lift, [60]],
    ["a diagonal descent", steady(2, -3, 1), [60]],
    ["a slow disc", disc(Math.PI / 2), [60]],
    ["a fast disc", disc(2 * Math.PI), [60], round],
    ["a ship", ship, [60]],
    ["a mesh", (t) => [shuttle(t)[0], ship(t)[1]], [60], (rig) => rig.grid(4).setMass(1)],
    ["a deck at uneven rates", (t) => [shuttle(t)[0], disc(1)(t)[1]], [30, 144, 60]],
  ])("rides %s for a minute without drift", (_, path, rates, part) => {
    const [rig, deck] = aboard(path, {}, part);
    const start = rig.on(deck);
    for (let tick = 0; rig.time < 60; tick++) {
      rig.dt = 1 / rates[tick % rates.length];
      const now = rig.tick();
      nearPoint(rig.on(deck), start, 1e-4);
      near(now.isOnGround && now.isOnPlatform ? now.moveSpeed : NaN, 0, 1e-3);
    }
    expect(rig.log).toEqual([]);
  });

  test("turns with a disc unless told not to", () => {
    for (const turnWithPlatform of [true, false]) {
      const [rig, deck] = aboard(disc(Math.PI / 2), { platform: { turnWithPlatform } });
      rig.run(20, (now, before) => {
        const back = v(0, 0, 1).applyQuaternion(now.rotation);
        nearPoint(back, v(0, 0, 1).applyQuaternion(turnWithPlatform ? rotationOf(deck) : new Quaternion()), 1e-3);
        nearPoint(v(0, 0, 1).applyQuaternion(before.rotation).applyQuaternion(now.turnOnYQuat), back, 1e-5);
      });
    }
  });

  test("stays upright on a ship, and gains no yaw", () => {
    const size = (t: number) => 0.26 * Math.max(0, Math.min(t, 60 - t, 1));
    const [rig] = aboard((t) => [v(), turn(v(Math.sin(t), 0, Math.cos(t)).multiplyScalar(size(t)))]);
    rig.run(60.5, (now) => nearPoint(v(0, 1, 0).applyQuaternion(now.rotation), v(0, 1, 0), 1e-6));
    nearPoint(rig.character.facing(), v(0, 0, -1), 1e-3);
  });

  test("walks at the set speed relative to the deck", () => {
    for (const path of [steady(0), shuttle, disc(0.5), ship]) {
      const [rig, deck] = aboard(path);
      rig.go(v(0, 0, 1), 2);
      rig.run(0.5);
      let last = rig.on(deck);
      rig.run(3, () => near(last.distanceTo((last = rig.on(deck))) / rig.dt, 2, 0.02));
    }
  });

  test("a moving cabin is the same as one at rest", () => {
    const walk = (path: Path) => {
      const rig = new Rig(way);
      const walls = [
        ...[-3, 4].map((x) => [
          [x, 0, -5],
          [x + 0.1, 4, 5],
        ]),
        ...[-2, 2].map((z) => [
          [-5, 0, z],
          [5, 4, z + 0.1],
        ]),
      ];
      const boxes = [
        ...rig.stairs(1, 5, 0.2, 0.3),
        ...walls,
        [
          [-5, 3.5, -5],
          [5, 4, 5],
        ],
      ];
      const cabin = rig.deck(path, rig.plate(5), ...boxes.map(([from, to]) => rig.slab(from, to)));
      rig.settle().run(0.2);
      const places: ReturnType<typeof v>[] = [];
      [v(1, 0, 0.1), v(1, 0, 1), v(-1, 0, -0.3), v(-1, 0, -1), v(1)].forEach((direction, leg) => {
        rig.go(direction, 5);
        if (leg % 2 === 1 || leg === 4) rig.jump();
        rig.run(1, () => places.push(rig.on(cabin)));
      });
      return places;
    };
    const atRest = walk(steady(0));
    expect(Math.max(...atRest.map(({ y }) => y))).toBeGreaterThan(1.9);
    for (const path of [steady(100), steady(0, 20), steady(0, -20)])
      walk(path).forEach((place, at) => nearPoint(place, atRest[at], 0.01));
  });

  test("a jump on a train or a lift lands where it began", () => {
    for (const path of [steady(10), steady(100), steady(0, -5)]) {
      const [rig, deck] = aboard(path);
      rig.run(1);
      const start = rig.on(deck);
      near(
        rig.apex(() => rig.on(deck).y),
        APEX,
        0.005,
      );
      nearPoint(rig.on(deck), start, 0.01);
    }
  });

  test("leaves a disc with its own velocity and the rim's", () => {
    for (const [rate, jumps] of [Math.PI / 2, 2 * Math.PI].flatMap((rate) => [
      [rate, 1],
      [rate, 0],
    ])) {
      const [rig, deck] = aboard((t) => [v(t), disc(rate)(t)[1]], { air: { acceleration: 0 } }, round);
      const arm = () => flat(rig.character.position()).sub(flat(deck.translation()));
      const rim = () => v(0, rate, 0).cross(arm()).add(v(1));
      let last = rig.run(0.3);
      let expected = rim();
      if (jumps) [, last] = [rig.jump(), rig.tick()];
      while (last.isOnGround && rig.time < 3) {
        rig.go(arm(), 2);
        last = rig.tick();
        expected = rim().add(flat(last.relativeVelocity));
      }
      near(last.moveSpeed, jumps ? 0 : 2, 0.02);
      rig.run(0.3, (now, before) => {
        nearPoint(
          flat(now.position).sub(flat(before.position)).divideScalar(rig.dt),
          expected,
          0.01 * expected.length(),
        );
      });
    }
  });

  test("steps between decks and the floor without a hitch", () => {
    for (const speeds of [
      [3, -3],
      [3, 3],
      [0, 4],
    ]) {
      const rig = new Rig(way, v(-1));
      for (const x of [-5, 4]) rig.fixed(rig.slab([x, -1, -50], [x + 5, 0, 50]));
      speeds.forEach((speed, at) => rig.deck(steady(0, 0, speed), rig.slab([2 * at, -1, -30], [2 * at + 2, 0, 30])));
      rig.go(v(1), 2);
      const end = rig.settle().runGrounded(3, (now, before) => {
        const step = vec(now.position).sub(before.position).divideScalar(rig.dt);
        near(step.x, 2, 0.02);
        near(Math.min(...[0, ...speeds].map((z) => Math.abs(step.z - z))), 0, 0.01);
      });
      nearPoint(end.linearVelocity, v(2), 1e-3);
      expect(rig.count("platformChanged")).toBe(3);
    }
  });

  test("slip shrinks by the platform grip at any rate", () => {
    for (const [platformGripFactor, hertz] of [
      [1, 60],
      [0, 60],
      [0.1, 30],
      [0.1, 240],
      [0.5, 60],
    ]) {
      const [rig] = aboard(steady(3), { platformGripFactor });
      rig.dt = 1 / hertz;
      rig.run(0.5, (now) => near(now.relativeVelocity.x, -3 * (1 - platformGripFactor) ** (60 * rig.time), 2e-3));
    }
  });

  test("a rolling log carries the rider off, and sooner with more grip", () => {
    const timeOnLog = (platformGripFactor: number) => {
      const rig = new Rig(way, v(), { platformGripFactor });
      rig.deck(
        (t) => [v(0, -1, 0), turn(v(0, 0, -t))],
        rig.rapier.ColliderDesc.cylinder(3, 1).setRotation(turn(v(Math.PI / 2))),
      );
      expect(rig.settle().until(5, (now) => !now.isOnGround).position.x).toBeGreaterThan(0.8);
      return rig.time;
    };
    near(timeOnLog(1), 45 * DEGREE, 0.03);
    expect(timeOnLog(0.05)).toBeGreaterThan(timeOnLog(1) + 0.15);
  });

  test("a deck that is not followed slides from under it, and still lifts it", () => {
    const [rig] = aboard((t) => [v(2 * t, 3 * Math.sin(2 * t), 0)], { followPlatform: false });
    rig.runGrounded(5, (now) => {
      nearPoint(now.footPosition, v(3, 3 * Math.sin(2 * rig.time), 0), 1e-3);
      expect(now.isOnPlatform).toBe(false);
    });
  });

  test("any kinematic or dynamic body is a platform, and goes on supporting as its type changes", () => {
    const rig = new Rig(way);
    const { RigidBodyDesc, RigidBodyType: Type } = rig.rapier;
    const ground = rig.body(RigidBodyDesc.fixed().lockTranslations().lockRotations(), rig.plate(5));
    rig.settle();
    for (const type of [
      Type.Fixed,
      Type.KinematicPositionBased,
      Type.Dynamic,
      Type.KinematicVelocityBased,
      Type.Fixed,
    ]) {
      ground.setBodyType(type, true);
      rig.runGrounded(
        0.2,
        (now) => (nearPoint(now.footPosition, v(), 1e-4), expect(now.isOnPlatform).toBe(type !== Type.Fixed)),
      );
    }
  });

  test("falls with the velocity that it had when its ground is removed or disabled", () => {
    for (const isRemoved of [true, false]) {
      const [rig, deck] = aboard(steady(3), { air: { acceleration: 0 } });
      rig.run(0.5);
      if (isRemoved) rig.world.removeRigidBody(deck);
      else deck.setEnabled(false);
      rig.body(rig.rapier.RigidBodyDesc.fixed().setTranslation(50, 50, 50), rig.plate(1));
      rig.run(0.3, (now, before) => near((now.position.x - before.position.x) / rig.dt, 3, 0.01));
      near(rig.character.velocity().y, -9.81 * 0.3, 0.17);
    }
  });

  test("does not drift if its time step is not the world's, and says so", () => {
    const [rig, deck] = aboard(shuttle);
    const [start, step] = [rig.on(deck), rig.character.step.bind(rig.character)];
    rig.character.step = () => step(1 / 50);
    rig.run(10, () => nearPoint(rig.on(deck), start, 1e-4));
    expect(rig.count("timestepMismatch")).toBeGreaterThan(0);
  });
});
