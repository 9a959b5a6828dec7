// Each family of calls, through to what it does in a world.

import { readFileSync } from "node:fs";

import { expect, test } from "vitest";

import { CharacterConfig, CharacterController, LayeredMove, SurfaceMap } from "../src/index.js";
import { eachBuild, eachOrder, G, near, nearPoint, REACH, Rig, STANDING, turn, v, type Way } from "./rig.js";

function onFloor(way: Way, feet = v(), config: CharacterConfig = {}) {
  const rig = new Rig(way, feet, config);
  return Object.assign(rig, { floor: rig.fixed(rig.plate(50)) });
}

test("a preset is a whole config, which can be changed and scaled", () => {
  expect(CharacterConfig.default()).toMatchObject({ capsuleRadius: 0.3, maxRunVel: 5, jump: { coyoteTime: 0.1 } });
  expect(CharacterConfig.firstPerson().movement).toMatchObject({
    lockFacing: true,
    steering: "free",
    lockedAxis: null,
  });
  expect(CharacterConfig.thirdPerson().climb.ledges).toBe(true);
  expect(CharacterConfig.scaled({ ...CharacterConfig.platformer(), mass: 5 }, 16)).toMatchObject({
    jumpVel: 112,
    mass: 5,
  });
});

eachBuild((way) => {
  const { ColliderDesc, RigidBodyDesc } = way.rapier;

  test("a config comes back as it was given, also when it is spelt as the Rust crate saves it", () => {
    const { character } = onFloor(way);
    const config = CharacterConfig.platformer();
    character.setConfig(config);
    expect(character.config()).toEqual(config);
    const saved = '{"max_run_vel": 7, "movement": {"steering": "AlongFacing", "locked_axis": [0, 0, 1]}}';
    character.setConfig(JSON.parse(saved) as CharacterConfig);
    expect(character.config()).toMatchObject({
      maxRunVel: 7,
      jumpVel: 5,
      movement: { steering: "alongFacing", lockedAxis: { z: 1 } },
    });
  });

  test("events, contacts and the snapshot name the game's own objects", () => {
    const rig = new Rig(way, v(0.2, 2, 0.3));
    const deck = rig.body(RigidBodyDesc.kinematicPositionBased(), rig.grid(1));
    const end = rig.until(2, (now) => now.isOnGround);
    expect(rig.log.map(({ type }) => type).sort()).toEqual(["landed", "platformChanged"]);
    for (const event of rig.log) {
      if (event.type === "landed") near(event.impactSpeed, Math.sqrt(2 * G * 2), 0.17);
      if (event.type === "platformChanged") expect([event.from, event.to === deck]).toEqual([null, true]);
    }
    const [contact] = rig.character.contacts();
    expect([
      contact.body === deck,
      contact.collider === deck.collider(0),
      end.standCollider === contact.collider,
    ]).toEqual([true, true, true]);
    expect([contact.part, end.mode, rig.character.animation()]).toEqual([
      { type: "triangle", index: 6 },
      "ground",
      "land",
    ]);
    nearPoint(contact.point, v(0.2, 0, 0.3), 1e-4);
    rig.world.removeRigidBody(deck);
    expect(rig.character.snapshot().standBody).toBeNull();
  });

  test("a result is written into the one that is given", () => {
    const rig = onFloor(way);
    const [snapshot, place] = [rig.character.snapshot(), v()];
    const { position } = snapshot;
    rig.go(v(1), 2);
    rig.run(1);
    expect([rig.character.snapshot(snapshot) === snapshot, snapshot.position === position]).toEqual([true, true]);
    expect(snapshot).toEqual(rig.character.snapshot());
    rig.character.position(place);
    expect({ ...place }).toEqual(position);
  });

  test("surface rules make a conveyor and a one-way deck, which the queries follow", () => {
    const rig = onFloor(way);
    const surfaces = (rig.surfaces = new SurfaceMap());
    const deck = rig.fixed(rig.slab([-9, 0.9, -9], [9, 1, 9]));
    surfaces.insert(rig.floor, { velocity: [2, 0, 0] });
    surfaces.insert(deck, { oneWay: [0, 1, 0] });
    nearPoint(rig.run(1).linearVelocity, v(2), 1e-3);
    expect(rig.character.canFit([0, STANDING, 0])).toBe(true);
    rig.jump();
    near(rig.run(1.5).footPosition.y, 1, 1e-3);
    surfaces.remove(deck);
    expect([surfaces.get(deck).oneWay, surfaces.get(rig.floor).velocity.x]).toEqual([null, 2]);
    surfaces.free();
    expect(() => rig.tick()).toThrow("`surfaces` must be a SurfaceMap that has not been freed");
  });

  test("layered moves dash, can be cancelled, and arrive on a moving body", () => {
    const rig = onFloor(way).settle();
    const { character } = rig;
    character.addMove(LayeredMove.replace([10, 0, 0], 0.3));
    near(rig.run(1).position.x, 3, 1e-3);
    const id = character.addMove(LayeredMove.add([0, 0, 1], 9));
    expect(character.moves()).toMatchObject([{ id, layered: { seconds: 9, replaces: false } }]);
    expect([character.cancelMove(id), character.cancelMove(id)]).toEqual([true, false]);
    const cart = rig.deck((t) => [v(2 * t)]);
    const move = character.addMove({ ...LayeredMove.to([0, STANDING, 2], 0.5), targetBody: cart });
    rig.until(1, () => rig.count("arrived") > 0);
    expect(rig.log).toEqual([{ type: "arrived", id: move }]);
    nearPoint(character.position(), v(0, STANDING, 2).add(cart.translation()), 1e-3);
  });

  test("a seat carries it, and lets it go at the seat's velocity", () => {
    const rig = new Rig(way);
    const wheel = rig.deck((t) => [v(), turn(v(0, t, 0))]);
    rig.character.mount(wheel, { translation: [3, 1, 0] });
    expect(rig.run(1).mode).toBe("mounted");
    nearPoint(rig.character.position(), v(3, 1, 0).applyQuaternion(turn(v(0, 1, 0))), 1e-3);
    expect(rig.character.seat()?.body).toBe(wheel);
    rig.character.dismount();
    nearPoint(rig.character.velocity(), v(0, 0, -3).applyQuaternion(turn(v(0, 1, 0))), 0.03);
  });

  test("the probes measure a wall", () => {
    const rig = onFloor(way);
    const wall = rig.fixed(rig.slab([2, 0, -5], [3, 0.5, 5]));
    const { character } = rig.settle();
    const from = character.position();
    expect([character.canFit(from), character.canFit([2.5, 0.9, 0])]).toEqual([true, false]);
    const hit = character.cast(from, [5, 0, 0]);
    expect(hit?.collider).toBe(wall);
    near(hit?.distance ?? NaN, 2 - REACH, 1e-3);
    near(character.castBall([0, 0.25, 0], [5, 0, 0], 0.1)?.distance ?? NaN, 1.9, 1e-3);
    expect([character.cast(from, [-5, 0, 0]), character.probeMove(from, [5, 0, 0]).isBlocked]).toEqual([null, true]);
    nearPoint(character.findFreePlace([2.5, 1.3, 0], 1) ?? v(), v(2.5, 0.5 + STANDING, 0), 3e-3);
    rig.go(v(1), 2);
    near(character.trajectory(2, 4).samples[3].position.x, 2 - REACH, 3e-3);
    rig.run(2);
    expect(character.blockers()).toMatchObject([
      { reason: { type: "tooHigh" }, message: "The step is 0.500 high, and `stepHeight` is 0.300." },
    ]);
    nearPoint(character.translate([1, 0, 1]), v(0, 0, 1), 3e-3);
  });

  test("a trajectory foresees a ride", () => {
    const rig = new Rig({ ...way, byVelocity: true }, v(3));
    rig.deck((t) => [v(t), turn(v(0, 0.5 * t, 0))], rig.plate(9));
    rig.settle().run(0.5);
    const [foreseen] = rig.character.trajectory(1, 1).samples;
    nearPoint(rig.run(1).position, foreseen.position, 0.01);
  });

  test("a state that the package's first release saved still opens", () => {
    const { character } = new Rig(way);
    character.applySyncState(readFileSync(new URL("state-4.bin", import.meta.url)));
    expect(character.snapshot()).toMatchObject({
      position: { x: 1, y: 2, z: 3 },
      linearVelocity: { x: 4, y: 5, z: 6 },
      customMode: 7,
    });
    expect([character.movement().run, character.moves()[0].layered.seconds]).toEqual([true, 8]);
  });

  test("a saved state replays bit for bit in a restored world", () => {
    const rig = onFloor(way);
    rig.body(RigidBodyDesc.dynamic().setTranslation(1.5, 0.3, 0), ColliderDesc.cuboid(0.3, 0.3, 0.3).setMass(20));
    rig.body(
      RigidBodyDesc.kinematicVelocityBased()
        .setAngvel(v(0, 1, 0))
        .setTranslation(4, 0.2, 0),
      rig.plate(2),
    );
    const own = rig.character.attachBody(way.rapier);
    rig.go(v(1, 0, 0.05), 2);
    rig.run(0.7);
    const [state, world] = [rig.character.syncState(), way.rapier.World.restoreSnapshot(rig.world.takeSnapshot())];
    const twin = new CharacterController(world, {}, [0, 0, 0]);
    twin.applySyncState(state);
    rig.run(3, (now) => {
      twin.step(rig.dt);
      world.step();
      expect(twin.position()).toEqual(now.position);
    });
    expect([twin.body()?.handle, twin.syncState()]).toEqual([own.handle, rig.character.syncState()]);
    twin.free();
  });
});

eachOrder((way) => {
  const { ActiveEvents, ColliderDesc, EventQueue, JointData, Ray, RigidBodyDesc } = way.rapier;

  test("its own body is hit by rays and trips sensors, at its present height", () => {
    const rig = onFloor(way);
    const sensor = rig.fixed(
      ColliderDesc.ball(0.2).setTranslation(2, 1, 0).setSensor(true).setActiveEvents(ActiveEvents.COLLISION_EVENTS),
    );
    const body = rig.character.attachBody(way.rapier);
    const top = () => (
      rig.run(0.5),
      5 - (rig.world.castRay(new Ray(v(0, 5, 0), v(0, -1, 0)), 9, true)?.timeOfImpact ?? NaN)
    );
    near(top(), 1.82, 1e-3);
    rig.character.setMovement({ crouch: true });
    near(top(), 0.62 + 1.2 * rig.character.config().crouch.heightFactor, 1e-3);
    const [queue, step, heard] = [new EventQueue(true), rig.world.step.bind(rig.world), [] as boolean[]];
    rig.world.step = () => step(queue);
    rig.go(v(1), 2);
    rig.run(2, () =>
      queue.drainCollisionEvents((one, two, started) => [one, two].includes(sensor.handle) && heard.push(started)),
    );
    expect(heard).toEqual([true, false]);
    rig.character.detachBody();
    expect([body.isValid(), rig.character.body()]).toEqual([false, null]);
  });

  test("pushes a light crate and not a heavy one, with a body or without", () => {
    for (const [mass, hasBody] of [
      [5, 0],
      [5, 1],
      [5000, 0],
      [5000, 1],
    ]) {
      const rig = onFloor(way);
      const crate = rig.body(
        RigidBodyDesc.dynamic().setTranslation(1.5, 0.5, 0),
        ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(mass),
      );
      if (hasBody) rig.character.attachBody(way.rapier);
      rig.go(v(1), 2);
      rig.run(2, (now) => {
        expect(crate.linvel().x).toBeLessThan(3);
        expect(crate.translation().x - now.position.x).toBeGreaterThan(0.5 + 0.3);
      });
      if (mass < 70) expect(crate.translation().x).toBeGreaterThan(3);
      else near(crate.translation().x, 1.5, 0.01);
    }
  });

  test("another character blocks it, and can ride on its shoulders", () => {
    const rig = onFloor(way);
    const other = new CharacterController(rig.world, {}, [2, STANDING, 0]);
    other.setStepOrder(way.order ?? "beforeWorld");
    const [own] = [rig.character, other].map((character) => character.attachBody(way.rapier));
    const step = rig.character.step.bind(rig.character);
    rig.character.step = (dt) => (step(dt), other.step(dt));
    rig.go(v(1), 2);
    near(rig.run(2).position.x, 2 - 0.62, 0.03);
    near(other.position().x, 2, 1e-3);
    other.mount(own, { translation: [0, 1.2, 0] });
    rig.go(v(-1), 2);
    rig.run(0.5);
    rig.runGrounded(1, (now) => near(now.moveSpeed, 2, 0.02));
    nearPoint(other.position(), v(0, 1.2, 0).add(rig.character.position()), 0.04);
    other.free();
  });

  test("a rope on its own body holds it", () => {
    const rig = onFloor(way);
    const post = rig.body(RigidBodyDesc.fixed().setTranslation(0, STANDING, 0));
    rig.world.createImpulseJoint(JointData.rope(2, v(), v()), post, rig.character.attachBody(way.rapier), true);
    rig.go(v(1), 2);
    near(rig.run(3).position.x, 2, 0.01);
  });

  test("rides a platform that hangs from a ball joint, and one that is a multibody's link", () => {
    for (const isMultibody of [false, true]) {
      const rig = new Rig(way, v(0.5));
      const hook = rig.body(RigidBodyDesc.fixed().setTranslation(0, 4, 0));
      const swing = rig.body(
        RigidBodyDesc.dynamic().setAngularDamping(1).setLinearDamping(1),
        rig.plate(1.5).setMass(70),
      );
      const joint = JointData.spherical(v(), v(0, 4, 0));
      if (isMultibody) rig.world.createMultibodyJoint(joint, hook, swing, true);
      else rig.world.createImpulseJoint(joint, hook, swing, true);
      let angle = 0;
      rig.settle().runGrounded(12, () => (angle += (2 * Math.asin(-swing.rotation().z) * rig.dt) / 12));
      nearPoint(rig.on(swing), v(0.5, REACH, 0), 5e-3);
      // The two swing about the angle at which their centre of mass is under the hook.
      near(angle, Math.atan2(0.25, 4 + (0.2 - REACH) / 2), 0.006);
    }
  });
});
