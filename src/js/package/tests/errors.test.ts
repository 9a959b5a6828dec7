// A bad value throws an error that names it, and changes nothing.

import { expect, test, vi } from "vitest";

import { CharacterConfig, CharacterController, SurfaceMap } from "../src/index.js";
import { BUILDS, eachBuild, near, Rig, v } from "./rig.js";

/** Gives a value to a call whose type forbids it. */
const bad = (value: unknown) => value as never;

eachBuild((way) => {
  const standing = () => {
    const rig = new Rig(way);
    rig.fixed(rig.plate(9));
    return rig.settle();
  };

  test.each<[string, (it: Rig["character"], rig: Rig) => unknown]>([
    ["`dt` is NaN, but must be from 0 to 10", (it) => it.step(NaN)],
    ["`dt` is 16.7", (it) => it.step(16.7)],
    ["`dt` is undefined, but must be a number", (it) => it.step(bad(undefined))],
    ['`dt` is "1", but must be a number', (it) => it.stepWith(new SurfaceMap(), bad("1"))],
    ["`surfaces` must be a SurfaceMap", (it) => it.stepWith(bad({}), 1 / 60)],
    ["`position` is [NaN, 0.0, 0.0]", (it) => it.teleport([NaN, 0, 0])],
    ["`position.z` is undefined, but must be a number", (it) => it.teleport(bad({ x: 1, y: 2 }))],
    ["`position` is an array of 2, but must be {x, y, z} or [x, y, z]", (it) => it.teleport(bad([1, 2]))],
    ["`input.jumb` is unknown; the keys here are forward,", (it) => it.setMovement(bad({ forward: true, jumb: true }))],
    ["`input.run` is 1, but must be true or false", (it) => it.setMovement(bad({ forward: true, run: 1 }))],
    ["`input` is null, but must be an object", (it) => it.setMovement(bad(null))],
    ["`jump.coyoteTime` is -1.0", (it) => it.setConfig({ jump: { coyoteTime: -1 } })],
    ["`config.jump.airJumps` is 1.5, but must be a whole number", (it) => it.setConfig({ jump: { airJumps: 1.5 } })],
    ["`config.max_run_vel` is given twice", (it) => it.setConfig(bad({ max_run_vel: 1, maxRunVel: 2 }))],
    [
      "`curve.points[1].y` is undefined",
      (it) => it.refreshMassRatioFallOffCurve(bad({ points: [{ x: 0, y: 0 }, { x: 1 }] })),
    ],
    ['`locomotion` is "run", but must be one of "walk", "fly", "swim", "manual"', (it) => it.setLocomotion(bad("run"))],
    ["`move.seconds` is undefined", (it) => it.addMove(bad({ velocity: [1, 0, 0] }))],
    ["`move.seconds` is -1.0", (it) => it.addMove({ velocity: [1, 0, 0], seconds: -1 })],
    [
      "`body` is an object, but must be a RigidBody",
      (it, rig) => it.mount(bad(rig.world.getCollider(0)), { translation: v() }),
    ],
    [
      "`localPose.rotaton` is unknown",
      (it) => it.mount(new Rig(way).body(way.rapier.RigidBodyDesc.fixed()), bad({ translation: v(), rotaton: 0 })),
    ],
    ["`saved` is 3 bytes of something else", (it) => it.applySyncState(it.syncState().slice(0, 3))],
    ['`saved` is "{}", but must be a Uint8Array', (it) => it.applySyncState(bad("{}"))],
    [
      "`rapier` must be the module",
      (it) => it.attachBody(BUILDS.find(([, other]) => other !== way.rapier)?.[1] ?? bad(0)),
    ],
    ["`rapier` must be the module", (it) => it.attachBody(bad(undefined))],
    ["`capsuleRadius` is 0.0", (_, rig) => new CharacterController(rig.world, { capsuleRadius: 0 }, v())],
    ["`world` must be a `World` of rapier.js", () => new CharacterController(bad({}), {}, v())],
    ["`skin` is 5.0", () => CharacterConfig.validate({ skin: 5 })],
  ])("%s", (message, call) => {
    const rig = standing();
    const saved = () => [rig.character.syncState(), rig.character.config(), rig.world.takeSnapshot()];
    const before = saved();
    expect(() => call(rig.character, rig)).toThrow(message);
    expect(saved()).toEqual(before);
    expect(rig.tick().isOnGround).toBe(true);
  });

  test("a stick that is not finite counts as none, and a bad gravity is named", () => {
    const rig = standing();
    rig.character.setMovement({ joystick: [NaN, 1], jump: undefined });
    expect(rig.tick().isMoving).toBe(false);
    rig.world.gravity = { x: 0, y: Infinity, z: 0 };
    expect(() => rig.character.step(rig.dt)).toThrow("`world.gravity` is [0.0, inf, 0.0]");
  });

  test("every call throws after the character or its world has been freed", () => {
    const calls = (it: object): string[] =>
      it === Object.prototype ? [] : [...Object.getOwnPropertyNames(it), ...calls(Object.getPrototypeOf(it) as object)];
    const internal = ["constructor", "free", "release", "sets", "call", "finish"];
    const names = calls(CharacterController.prototype).filter((name) => !internal.includes(name));
    expect(names.length).toBeGreaterThan(50);
    for (const freed of ["character", "world"] as const) {
      const rig = standing();
      rig.character.attachBody(way.rapier);
      rig[freed].free();
      for (const name of names) {
        expect(() => (Reflect.get(rig.character, name) as () => void).call(rig.character), name).toThrow(
          /has been freed$/,
        );
      }
    }
    const { world } = standing();
    world.free();
    expect(() => new CharacterController(world, {}, v())).toThrow("`world` has been freed");
  });

  test("a body that has been removed is refused as a seat, and the next step goes on", () => {
    const rig = standing();
    const gone = rig.body(way.rapier.RigidBodyDesc.dynamic());
    rig.world.removeRigidBody(gone);
    rig.body(way.rapier.RigidBodyDesc.dynamic());
    rig.character.mount(gone, { translation: v() });
    expect(() => rig.tick()).toThrow("`mount.body`");
    expect(rig.tick().isOnGround).toBe(true);
  });

  test("a body of another world is refused", () => {
    const [here, there] = [standing(), standing()];
    const [, ignoredBody] = [here, there].map((rig) => rig.body(way.rapier.RigidBodyDesc.fixed()));
    expect(() => here.character.setFilter({ ignoredBody })).toThrow(
      "`filter.ignoredBody` is an object, but must be a RigidBody of this world",
    );
  });

  test("inside rapier.js's callbacks, what it cannot serve is refused before anything changes", () => {
    const rig = standing();
    const { world, character, rapier } = rig;
    const { ActiveHooks, ColliderDesc, EventQueue, Ray, RigidBodyDesc } = rapier;
    character.attachBody(rapier);
    rig.body(
      RigidBodyDesc.dynamic().setTranslation(5, 0.5, 0),
      ColliderDesc.ball(0.5).setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS),
    );
    rig.go(v(1), 2);
    const before = character.syncState();
    // rapier.js swallows whatever a callback throws.
    const outcomes = new Set<string>();
    const tryAll = () => {
      for (const [name, call] of Object.entries({
        step: () => character.step(rig.dt),
        free: () => character.free(),
        canFit: () => character.canFit(v()),
      })) {
        try {
          call();
        } catch (error) {
          outcomes.add(`${name}: ${/hooks|queries/.exec(String(error))?.[0]}`);
        }
      }
      return true;
    };
    world.intersectionsWithRay(new Ray(v(3, 1, 0), v(0, -1, 0)), 9, true, tryAll);
    world.step(new EventQueue(true), { filterContactPair: () => Number(tryAll()), filterIntersectionPair: tryAll });
    world.forEachActiveRigidBody(tryAll);
    expect([...outcomes]).toEqual(["step: queries", "free: queries", "step: hooks", "free: hooks", "canFit: hooks"]);
    expect(character.syncState()).toEqual(before);
    expect(rig.runGrounded(1).position.x).toBeGreaterThan(1.5);
  });

  test("a getter in an argument may make calls of its own", () => {
    const { character } = standing();
    character.setMovement({
      forward: true,
      get jump() {
        return character.canFit([0, 5, 0]);
      },
      run: true,
    });
    expect(character.movement()).toMatchObject({ forward: true, jump: true, run: true, crouch: false });
  });

  test("an error of rapier.js's comes through, and the next step goes on", () => {
    const rig = standing();
    const before = rig.character.syncState();
    vi.spyOn(rig.world.colliders, "len").mockImplementationOnce(() => {
      throw new Error("recursive use of an object");
    });
    expect(() => rig.character.step(rig.dt)).toThrow("recursive use");
    expect(rig.character.syncState()).toEqual(before);
    near(rig.runGrounded(1).footPosition.y, 0, 1e-3);
  });

  test("no change to a saved state's bytes can break the module", () => {
    const rig = standing();
    const saved = rig.character.syncState();
    for (let at = 0; at < 3 * saved.length; at++) {
      const changed = saved.slice();
      changed[at % saved.length] ^= [1, 0x40, 0xff][Math.floor(at / saved.length)];
      try {
        rig.character.applySyncState(changed);
        rig.tick();
      } catch (error) {
        expect((error as Error).message).toMatch(/^`.*` is .*, but must be/);
      }
    }
  });
});

test("a call before `init` says so", async () => {
  vi.resetModules();
  const fresh = await import("../src/index.js");
  expect(() => fresh.CharacterConfig.default()).toThrow("call `await init()` first");
  await expect(fresh.init(new Uint8Array(8))).rejects.toThrow();
  await fresh.init();
  expect(fresh.CharacterConfig.default().mass).toBe(70);
});
