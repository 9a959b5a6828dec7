// Whatever the game does to its world is noticed, though most of it is read only once.

import type { Collider, RigidBody } from "rapier-21";
import { expect, test } from "vitest";

import { CharacterController } from "../src/index.js";
import { BUILDS, eachBuild, near, REACH, Rig, STANDING, turn, v } from "./rig.js";

type Edit = (wall: Collider, body: RigidBody, rig: Rig) => unknown;

eachBuild((way) => {
  const { ColliderDesc, Cuboid, RigidBodyDesc } = way.rapier;
  const onFloor = () => {
    const rig = new Rig(way);
    return [rig, rig.fixed(rig.plate(50))] as const;
  };

  // The wall's face is at x = 1 until the edit, and then at the number given.
  test.each<[string, Edit, number]>([
    ["setHalfExtents", (wall) => wall.setHalfExtents(v(0.5, 5, 5)), 1.5],
    ["setShape", (wall) => wall.setShape(new Cuboid(0.25, 5, 5)), 1.75],
    ["setTranslationWrtParent", (wall) => wall.setTranslationWrtParent(v(1)), 2],
    [
      "setRotationWrtParent",
      (wall) => (wall.setShape(new Cuboid(1, 5, 0.5)), wall.setRotationWrtParent(turn(v(0, Math.PI / 2, 0)))),
      1.5,
    ],
    ["setTranslation", (wall) => wall.setTranslation(v(3)), 2],
    [
      "setTranslation, which a new collider on the body undoes",
      (wall, body, rig) => {
        wall.setTranslation(v(2, 0, 50));
        rig.go(v(-1), 2);
        rig.run(0.1);
        rig.world.createCollider(ColliderDesc.ball(0.1), body);
        rig.go(v(1), 2);
      },
      1,
    ],
    ["the body's setTranslation", (_, body) => body.setTranslation(v(3), true), 2],
    ["setContactSkin", (wall) => (wall.setTranslationWrtParent(v(1)), wall.setContactSkin(0.25)), 1.75],
    ["setSensor", (wall) => wall.setSensor(true), Infinity],
    ["setEnabled", (wall) => wall.setEnabled(false), Infinity],
    ["the body's setEnabled", (_, body) => body.setEnabled(false), Infinity],
    ["setCollisionGroups", (wall) => wall.setCollisionGroups(0), Infinity],
    ["removeCollider", (wall, _, rig) => rig.world.removeCollider(wall, true), Infinity],
    ["removeRigidBody", (_, body, rig) => rig.world.removeRigidBody(body), Infinity],
    [
      "a new collider in the old one's place",
      (wall, body, rig) => {
        rig.world.removeCollider(wall, true);
        rig.world.createCollider(ColliderDesc.cuboid(0.5, 5, 5), body);
      },
      1.5,
    ],
    [
      "a body that is switched off and on",
      (wall, body, rig) => {
        body.setEnabled(false);
        rig.tick();
        wall.setHalfExtents(v(0.5, 5, 5));
        body.setEnabled(true);
      },
      1.5,
    ],
  ])("a wall that it leans on changes by %s", (_, edit, face) => {
    const [rig] = onFloor();
    const body = rig.body(RigidBodyDesc.fixed().setTranslation(2, 0, 0), ColliderDesc.cuboid(1, 5, 5));
    rig.go(v(1), 2);
    near(rig.run(1).position.x, 1 - REACH, 3e-3);
    edit(body.collider(0), body, rig);
    const { x } = rig.run(2).position;
    if (face === Infinity) expect(x).toBeGreaterThan(4);
    else near(x, face - REACH, 3e-3);
  });

  test("an idle character follows each edit of its ground", () => {
    const cells = new Int32Array([0, -1, 0, 0, -2, 0]);
    const grounds: [() => ReturnType<typeof ColliderDesc.ball>, (ground: Collider) => void, number][] = [
      [() => ColliderDesc.ball(1).setTranslation(0, -1, 0), (it) => it.setRadius(0.5), -0.5],
      [() => ColliderDesc.cylinder(1, 1).setTranslation(0, -1, 0), (it) => it.setHalfHeight(1.1), 0.1],
      [() => ColliderDesc.roundCuboid(1, 0.8, 1, 0.2).setTranslation(0, -1, 0), (it) => it.setRoundRadius(0.1), -0.1],
      [() => ColliderDesc.cuboid(1, 1, 1).setTranslation(0, -1, 0), (it) => it.setTranslation(v(0, -2, 0)), -1],
      [
        () => ColliderDesc.voxels(cells, v(1, 1, 1)).setTranslation(-0.5, 0, -0.5),
        (it) => it.setVoxel(0, -1, 0, false),
        -1,
      ],
    ];
    for (const [describe, edit, height] of grounds) {
      const rig = new Rig(way);
      const ground = rig.fixed(describe());
      near(rig.run(2).footPosition.y, 0, 1e-3);
      edit(ground);
      near(rig.run(1).footPosition.y, height, 3e-3);
    }
  });

  test("a fixed body that is put in its place before the first step is never met where it was made", () => {
    const [rig] = onFloor();
    rig.body(RigidBodyDesc.fixed(), ColliderDesc.cuboid(1, 5, 5)).setTranslation(v(9), true);
    rig.run(0.5, (now) => near(now.position.x, 0, 1e-6));
  });

  test("a floor that is replaced in every tick is never lost", () => {
    const [rig, first] = onFloor();
    let floor = first;
    rig.settle().go(v(1), 2);
    rig.runGrounded(2, () => {
      rig.world.removeCollider(floor, true);
      floor = rig.fixed(rig.plate(50));
    });
    near(rig.feet.y, 0, 1e-3);
  });

  test("a shape is read once, whoever walks on it", () => {
    const rig = new Rig(way);
    rig.fixed(rig.grid(20));
    const { raw } = rig.world.colliders;
    let reads = 0;
    const read = raw.coVertices.bind(raw);
    raw.coVertices = (handle) => (reads++, read(handle));
    const other = new CharacterController(rig.world, {}, [3, STANDING, 3]);
    rig.go(v(1), 2);
    rig.run(2, () => other.step(rig.dt));
    other.free();
    expect(reads).toBe(1);
  });

  test("the world is left as it was found once the last character is freed", () => {
    const world = new way.rapier.World(v());
    const prototypes = () =>
      [world.bodies, world.colliders, world.physicsPipeline, world.broadPhase, world.islands].map(
        ({ raw }) => Object.getPrototypeOf(raw) as object,
      );
    const before = prototypes();
    const characters = [0, 1].map((x) => new CharacterController(world, {}, [x, 0, 0]));
    characters[0].attachBody(way.rapier);
    for (const character of characters) character.free();
    prototypes().forEach((prototype, at) => expect(prototype).toBe(before[at]));
    expect([world.bodies.len(), world.colliders.len()]).toEqual([0, 0]);
  });

  test("characters in two worlds do not meet", () => {
    const [[low], high] = [onFloor(), new Rig({ rapier: BUILDS[0][1] }, v(0, 2, 0))];
    high.fixed(high.slab([-1, 0, -1], [1, 1, 1]));
    low.run(1, () => high.tick());
    near(low.feet.y, 0, 1e-3);
    near(high.feet.y, 1, 1e-3);
  });
});

test("stands on a soft body until that is removed", () => {
  const rig = new Rig({ rapier: BUILDS[1][1] }, v(0, 1.2, 0));
  rig.fixed(rig.plate(9));
  const jelly = rig.world.createSoftBody(
    rig.rapier.SoftBodyDesc.cuboid(v(0, 0.5, 0), v(1.5, 0.5, 1.5), 5, 3, 5).setMass(200),
  );
  const end = rig.run(4);
  expect(end.isOnPlatform).toBe(true);
  expect(end.footPosition.y).toBeGreaterThan(0.3);
  rig.world.removeSoftBody(jelly);
  near(rig.run(1).footPosition.y, 0, 1e-3);
});
