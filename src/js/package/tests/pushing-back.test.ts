// The rows of pushing back, with the numbers that the crate's own tests hold.

import type { RigidBody } from "rapier-21";
import { describe, expect, test } from "vitest";

import { CharacterController } from "../src/index.js";
import { eachOrder, flat, G, near, nearPoint, REACH, Rig, rotationOf, STANDING, v, vec } from "./rig.js";

const constant = (y: number) => ({ points: [{ x: 0, y }] });
const FULL = { massRatioFallOffCurveData: constant(1) };

/** A weightless raft with its top at a height of 0, which stays level. */
function raftOf(rig: Rig, mass: number, rises = true): RigidBody {
  const body = rig.rapier.RigidBodyDesc.dynamic()
    .setGravityScale(0)
    .lockRotations()
    .enabledTranslations(true, rises, true);
  return rig.body(body, rig.plate(6).setMass(mass));
}

/** Runs with springs of 4,000 N/m under the raft, as the game's own force, and returns how far it has sunk. */
function float(rig: Rig, raft: RigidBody, seconds: number): number {
  let last = raft.translation().y;
  for (let left = seconds / rig.dt; left > 0; left--) {
    const height = raft.translation().y;
    const force = Math.fround(-4000 * height - (600 * (height - last)) / rig.dt);
    last = height;
    raft.resetForces(false);
    raft.addForce(v(0, force, 0), false);
    rig.tick();
    near(raft.userForce().y, force, 0);
  }
  return -raft.translation().y;
}

/** A plank 4 m long, hinged at its middle 0.5 m above a floor, with a weight of some mass at each `x`. */
function seeSaw(rig: Rig, mass: number, weights: [x: number, mass: number][], isMultibody: boolean): RigidBody {
  const { ColliderDesc, JointData, RigidBodyDesc } = rig.rapier;
  rig.fixed(rig.slab([-9, -1.5, -9], [9, -0.55, 9]));
  const pivot = rig.body(RigidBodyDesc.fixed().setTranslation(0, -0.05, 0));
  const extra = weights.map(([x, mass]) =>
    ColliderDesc.ball(0.02).setTranslation(x, 0.05, 0).setMass(mass).setSensor(true),
  );
  const plank = rig.body(
    RigidBodyDesc.dynamic().setTranslation(0, -0.05, 0),
    ColliderDesc.cuboid(2, 0.05, 0.5).setMass(mass),
    ...extra,
  );
  const hinge = JointData.revolute(v(), v(), v(0, 0, 1));
  rig.world[isMultibody ? "createMultibodyJoint" : "createImpulseJoint"](hinge, pivot, plank, true);
  return plank;
}

const tilt = (plank: RigidBody) => -2 * Math.asin(plank.rotation().z);

function timeToTip(rig: Rig, plank: RigidBody): number {
  rig.until(5, () => tilt(plank) > 0.2);
  return rig.time;
}

/** Runs, jumps and stops over whatever is in the rig. */
function expectNothingFlung(rig: Rig): void {
  for (let round = 0; round < 12; round++) {
    rig.go(v(-rig.feet.x, 0, 0.3 * Math.sin(round) - rig.feet.z), round % 3 === 2 ? 0 : 5);
    if (round % 4 === 1) rig.jump();
    rig.run(0.7, (now, before) => {
      nearPoint(now.linearVelocity, v(), 10);
      nearPoint(flat(now.position), flat(before.position), 10 * rig.dt);
      rig.world.forEachRigidBody((body) => nearPoint(body.linvel(), v(), 10));
    });
  }
}

eachOrder((way) => {
  const { ColliderDesc, JointData, RigidBodyDesc } = way.rapier;
  const isOld = way.rapier.version().startsWith("0.19");

  test("the fall-off is a Hermite curve, and a new one acts on the next tick", () => {
    for (const [ratio, scale] of [
      [0.25, 0],
      [0.75, 0.5],
      [1, 1],
      [7, 1],
    ]) {
      const rig = new Rig(way);
      raftOf(rig, 70 * ratio);
      near(rig.run(0.1).counterScale, scale, 1e-3);
    }
    const rig = new Rig(way);
    raftOf(rig, 35);
    rig.settle().character.refreshMassRatioFallOffCurve({
      points: [
        { x: 1, y: 1, wIn: 0 },
        { x: 0, y: 0, rOut: 1, wOut: 0.5 },
      ],
      samples: 3,
    });
    // Halfway along, a cubic is off its chord by an eighth of the difference between its end slopes.
    near(rig.tick().counterScale, 0.5 + (0.5 * (Math.tan(1) - 1)) / 8, 1e-4);
  });

  test("a raft on springs sinks by the scaled weight, and rises when it is left", () => {
    for (const [mass, applyCounterMass, share] of [
      [140, true, 1],
      [140, false, 0],
      [52.5, true, 0.5],
    ] as const) {
      const rig = new Rig(way, v(), { applyCounterMass });
      const [raft, sag] = [raftOf(rig, mass), (70 * G) / 4000];
      near(float(rig, raft, 8), share * sag, 0.05 * sag);
      rig.character.teleport([50, 0, 0]);
      raft.wakeUp();
      near(float(rig, raft, 4), 0, 0.05 * sag);
    }
  });

  test("a raft on Rapier's own springs sinks as far", () => {
    const rig = new Rig(way);
    const [raft, quay] = [raftOf(rig, 140), rig.body(RigidBodyDesc.fixed().setTranslation(0, -2, 0))];
    for (const x of [-3, 3]) rig.world.createImpulseJoint(JointData.spring(2, 2000, 300, v(x), v(x)), quay, raft, true);
    rig.settle().runGrounded(8);
    near(-raft.translation().y, (70 * G) / 4000, (0.05 * 70 * G) / 4000);
  });

  test("a light lift on a prismatic joint falls freely under the weight, down to its limit", () => {
    const rig = new Rig(way, v(1));
    const lift = rig.body(RigidBodyDesc.dynamic().setGravityScale(0), rig.plate(2).setMass(10));
    const rail = Object.assign(JointData.prismatic(v(), v(), v(0, 1, 0)), { limitsEnabled: true, limits: [-2, 1] });
    rig.world.createImpulseJoint(rail, rig.body(RigidBodyDesc.fixed()), lift, true);
    rig.until(2, () => lift.translation().y < -1.5);
    const expected = Math.sqrt((2 * 1.5) / ((G * 70) / 80));
    near(rig.time, expected, 0.1 * expected);
    nearPoint(rig.runGrounded(3).footPosition, v(1, -2, 0), 0.01);
  });

  test("joints and locks count towards the mass ratio", () => {
    const rig = new Rig(way);
    const deck = raftOf(rig, 20, false);
    expect(rig.run(0.2).counterScale).toBe(1);
    deck.setEnabledTranslations(false, true, false, true);
    expect(rig.run(0.2).counterScale).toBe(0);
    const weld = (one: RigidBody, two: RigidBody) => {
      rig.world.createImpulseJoint(JointData.fixed(v(), rotationOf(one), v(), rotationOf(two)), one, two, true);
    };
    const hull = rig.body(RigidBodyDesc.dynamic(), ColliderDesc.ball(0.1).setMass(32.5).setSensor(true));
    weld(deck, hull);
    near(rig.run(0.2).counterScale, 0.5, 1e-3);
    weld(hull, rig.body(RigidBodyDesc.fixed()));
    expect(rig.tick().counterScale).toBe(1);
  });

  test("walking along a free raft moves it back", () => {
    for (const [applyCounterMoveImp, counterMoveImpFactor] of [
      [true, 1],
      [true, 0.5],
      [false, 1],
    ] as const) {
      const rig = new Rig(way, v(-2), { applyCounterMoveImp, counterMoveImpFactor });
      const raft = raftOf(rig, 140, false);
      rig.settle().go(v(1), 2);
      rig.until(5, () => rig.on(raft).x >= 2);
      rig.go(v(1), 0);
      rig.runGrounded(2);
      const mass = applyCounterMoveImp ? 70 * counterMoveImpFactor : 0;
      near(raft.translation().x, (-4 * mass) / (mass + 140), 0.03);
      near(raft.linvel().x, 0, 1e-3);
    }
  });

  test("a jump kicks the raft by the momentum that it takes", () => {
    const cases = [
      [700, true, 1, 0.5],
      [700, true, 2, 1],
      [700, false, 1, 0],
      [5, true, 0.5, 2.5],
    ] as const;
    for (const [mass, applyCounterJumpImp, counterJumpImpFactor, expected] of cases) {
      const rig = new Rig(way, v(), { ...FULL, applyCounterJumpImp, counterJumpImpFactor, applyCounterMass: false });
      const raft = raftOf(rig, mass);
      rig.settle().jump();
      rig.run(0.1);
      nearPoint(raft.linvel(), v(0, -expected, 0), 1e-3);
    }
  });

  test("a landing passes its momentum to the raft", () => {
    const rig = new Rig(way, v(0, 2, 0));
    const raft = raftOf(rig, 140);
    rig.until(2, (now) => now.isOnGround);
    const together = (Math.sqrt(2 * G * 2) * 70) / 210;
    near(-raft.linvel().y, together, 0.03 * together);
    rig.runGrounded(0.5);
  });

  test.each([
    [1, 35],
    [1, 70],
    [3, 35],
    [3, 200],
  ])("%d crates of %d kg barely creep, and sleep until it walks", (count, mass) => {
    const rig = new Rig(way, v(0.3, count, 0.2), FULL);
    rig.fixed(rig.plate(9));
    const crate = (level: number) =>
      rig.body(
        RigidBodyDesc.dynamic().setTranslation(0, level + 0.5, 0),
        ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(mass),
      );
    const top = Array.from({ length: count }, (_, level) => crate(level))[count - 1];
    rig.settle().runGrounded(20);
    nearPoint(flat(top.translation()), v(), 0.015);
    expect(top.isSleeping()).toBe(true);
    rig.go(v(-1), 1);
    rig.tick();
    expect(top.isSleeping()).toBe(false);
  });

  test("a light crate that may not sleep stays awake, and keeps the game's own forces", () => {
    const rig = new Rig(way, v(0.3, 0, 0.2), FULL);
    const crate = rig.body(RigidBodyDesc.dynamic().setCanSleep(false), rig.plate(0.5).setMass(20));
    crate.addForce(v(1, 2, 3), false);
    crate.addTorque(v(3, 2, 1), false);
    rig.fixed(rig.slab([-9, -1, -9], [9, -0.4, 9]));
    rig.settle().runGrounded(6, () => {
      expect([crate.isSleeping(), ...vec(crate.userForce()), ...vec(crate.userTorque())]).toEqual([
        false,
        1,
        2,
        3,
        3,
        2,
        1,
      ]);
    });
  });

  test.each([
    [0.1, false],
    [3, false],
    [0.1, true],
    [3, true],
    [30, true],
  ])("debris of %d kg is not flung (full: %s)", (mass, isFull) => {
    const rig = new Rig(way, v(-3), isFull ? FULL : {});
    rig.fixed(rig.plate(90));
    for (let n = 0; n < 49; n++) {
      const piece = RigidBodyDesc.dynamic().setTranslation(((n % 7) - 3) * 0.45, 0.08, (Math.floor(n / 7) - 3) * 0.45);
      rig.body(piece, (n % 3 === 0 ? ColliderDesc.ball(0.08) : ColliderDesc.cuboid(0.15, 0.08, 0.1)).setMass(mass));
    }
    expectNothingFlung(rig);
  });

  test.each([0.1, 1, 10, 100, 1e3, 1e5])("ground of %d kg is stable under the full reaction", (mass) => {
    const rig = new Rig(way, v(-1, 0.4, 0.5), FULL);
    rig.fixed(rig.plate(90));
    rig.body(RigidBodyDesc.dynamic().setTranslation(0, 0.4, 0), rig.plate(2).setMass(mass));
    expectNothingFlung(rig);
  });

  test("rides a tossing boat, and no drift builds up", () => {
    const rig = new Rig(way, v(1.5, 0, 1));
    const boat = rig.body(
      RigidBodyDesc.dynamic().setGravityScale(0).setLinearDamping(1).setAngularDamping(1),
      rig.plate(3).setMass(800),
    );
    rig.until(1, (now) => now.isOnGround);
    const drawn = () => rig.on(boat, rig.character.renderPose(1).translation);
    const start = drawn();
    let steepest = 0;
    rig.runGrounded(60, (now) => {
      steepest = Math.max(steepest, now.slopeAngle);
      nearPoint(drawn(), start, 1e-3);
      nearPoint(rig.on(boat), start, way.order === "afterWorld" ? 1e-3 : 0.01);
      boat.resetForces(true);
      boat.resetTorques(true);
      for (const corner of [v(3, 0, 3), v(-3, 0, 3), v(3, 0, -3), v(-3, 0, -3)]) {
        const point = corner.applyQuaternion(rotationOf(boat)).add(vec(boat.translation()));
        const wave = 0.5 * Math.sin(1.7 * rig.time + 0.4 * point.x) + 0.3 * Math.sin(2.3 * rig.time + 0.5 * point.z);
        boat.addForceAtPoint(v(100 * Math.cos(rig.time), 3000 * (wave - point.y), 0), point, true);
      }
    });
    expect(steepest).toBeGreaterThan(0.15);
  });

  test.each([60, 80])("a loose counterweight of %d kg stays where it has settled", (mass) => {
    const rig = new Rig(way, v(1.5));
    const { ColliderDesc, RigidBodyDesc } = rig.rapier;
    seeSaw(rig, 5, [], false);
    const load = rig.body(
      RigidBodyDesc.dynamic().setTranslation(-1.5, 0.25, 0),
      ColliderDesc.cuboid(0.25, 0.25, 0.25).setMass(mass),
    );
    rig.run(10);
    const settled = load.translation();
    rig.run(20);
    nearPoint(load.translation(), settled, 1e-3);
  });

  test.each([true, false])("a laden see-saw stays on its hinge, with a turned body or else a rope: %s", (isTurned) => {
    const rig = new Rig(way, v(1.5));
    const { ColliderDesc, JointData, RigidBodyDesc } = rig.rapier;
    const plank = seeSaw(rig, 20, [], false);
    const load = rig.body(
      RigidBodyDesc.dynamic().setTranslation(-1, 0.25, 0),
      ColliderDesc.cuboid(0.25, 0.25, 0.25).setMass(25),
    );
    const restless = rig.body(
      RigidBodyDesc.dynamic().setTranslation(0, 5, 0).setCanSleep(false).setGravityScale(0),
      ColliderDesc.ball(0.1).setMass(100),
    );
    // Either would keep the see-saw's island awake.
    if (isTurned) {
      rig.character.attachBody(rig.rapier);
      rig.character.setFacing(v(0.6, 0, 0.8));
    } else {
      rig.world.createImpulseJoint(JointData.rope(20, v(), v()), load, restless, true);
    }
    rig.run(8, () => nearPoint(plank.translation(), v(0, -0.05, 0), 0.01));
  });

  describe.each([false, true])("with a multibody for a hinge: %s", (isMultibody) => {
    test.each([1, 10, 70, 700])("a see-saw of %d kg tips as fast as under a real mass, and comes to rest", (mass) => {
      const real = new Rig(way, v(50));
      const expected = timeToTip(real, seeSaw(real, mass, [[1.5, 70]], isMultibody));
      const rig = new Rig(way, v(1.5));
      const plank = seeSaw(rig, mass, [], isMultibody);
      near(timeToTip(rig, plank), expected, 0.2 * expected);
      rig.runGrounded(3);
      expect(rig.count("leftGround")).toBe(0);
      rig.run(5, () => nearPoint(rig.on(plank), v(1.5, 0.05 + REACH, 0), 1e-3));
    });

    // rapier.js does not tell a link's joints, so one of a kilogram or two takes less weight, as the manual says.
    test.each([isMultibody ? 10 : 1, 70, 700])(
      "on a see-saw of %d kg a heavier counterweight wins, and a lighter one loses",
      (mass) => {
        for (const [counterweight, side] of [
          [80, -1],
          [60, 1],
        ]) {
          const rig = new Rig(way, v(1.5));
          const plank = seeSaw(rig, mass, [[-1.5, counterweight]], isMultibody);
          rig.until(6, () => Math.abs(tilt(plank)) > 0.2);
          expect(Math.sign(tilt(plank))).toBe(side);
        }
      },
    );

    test("three riders load one light plank without judder", () => {
      const places = [1.6, 0.9, -1.2];
      const real = new Rig(way, v(50));
      const expected = timeToTip(
        real,
        seeSaw(
          real,
          10,
          places.map((x) => [x, 70]),
          isMultibody,
        ),
      );
      const rig = new Rig(way, v(50));
      const plank = seeSaw(rig, 10, [], isMultibody);
      const riders = places.map((x) => new CharacterController(rig.world, {}, [x, STANDING, 0]));
      for (const rider of riders) rider.setStepOrder(way.order ?? "beforeWorld");
      rig.character.step = (dt) => riders.forEach((rider) => rider.step(dt));
      let [last, tippedAt] = [0, NaN];
      for (let tick = 0; tick < 300; tick++) {
        rig.tick();
        // The loads take a few ticks to build up. In version 0.19 real masses too sink 4 cm into the floor, and bounce.
        if (tick >= (isOld ? 60 : 6)) expect(tilt(plank)).toBeGreaterThan(last - 3e-3);
        if (tick >= 2) expect(riders.every((rider) => rider.snapshot().isOnPlatform)).toBe(true);
        last = tilt(plank);
        if (last > 0.2) tippedAt ||= rig.time;
      }
      near(tippedAt, expected, 0.2 * expected);
      for (const rider of riders) rider.free();
    });
  });
});
