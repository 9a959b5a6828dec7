// The component in a scene that is not drawn. The demo's tests play it in a browser.

import { useFrame } from "@react-three/fiber";
import {
  CuboidCollider,
  Physics,
  type PhysicsProps,
  type RapierContext,
  type RapierRigidBody,
} from "@react-three/rapier";
import { RigidBody, useRapier } from "@react-three/rapier";
import Renderer from "@react-three/test-renderer";
import { createRef, type ReactNode, StrictMode, Suspense } from "react";
import type { Camera, Object3D } from "three";
import { expect, onTestFinished, test } from "vitest";

import { Character, type CharacterProps, type CharacterRef, useSurfaceMap } from "../src/react/index.js";
import { near, nearPoint, STANDING, v } from "./rig.js";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

/** Mounts a scene in StrictMode, and lends what is in it. */
async function play(scene: ReactNode, physics: Omit<PhysicsProps, "children"> = {}) {
  const seen = {} as { context: RapierContext; camera: Camera };
  function Spy() {
    seen.context = useRapier();
    useFrame(({ camera }) => (seen.camera = camera));
    return null;
  }
  const wrap = (inner: ReactNode) => (
    <StrictMode>
      <Suspense>
        <Physics {...physics}>
          <Spy />
          {inner}
        </Physics>
      </Suspense>
    </StrictMode>
  );
  const renderer = await Renderer.create(wrap(scene));
  onTestFinished(() => renderer.unmount());
  const find = (name: string) => renderer.scene.instance.getObjectByName(name) as Object3D;
  while (!find("hero")) await Renderer.act(() => new Promise((resolve) => setTimeout(resolve, 20)));
  const frames = (count: number, seconds = 1 / 60) => Renderer.act(() => renderer.advanceFrames(count, seconds));
  const placeOf = (name: string) => find(name).getWorldPosition(v());
  return { seen, frames, placeOf, find, update: (inner: ReactNode) => renderer.update(wrap(inner)) };
}

const floor = <CuboidCollider args={[50, 0.5, 50]} position={[0, -0.5, 0]} />;

function Hero(props: CharacterProps) {
  return (
    <Character controls={false} {...props}>
      <object3D name="hero" />
    </Character>
  );
}

test.each<[string, Omit<PhysicsProps, "children">]>([
  ["a fixed step", {}],
  ["a slow one", { timeStep: 1 / 20 }],
  ["a varying one", { timeStep: "vary" }],
  ["no interpolation", { interpolate: false }],
])("is drawn still on a moving deck, and so is the camera, at any frame rate with %s", async (_, physics) => {
  const scene = (
    <group position={[5, 1, 2]} rotation={[0, 1, 0]}>
      <RigidBody name="deck" type="kinematicVelocity" linearVelocity={[8, 2, 0]} angularVelocity={[0, 1, 0]}>
        {floor}
      </RigidBody>
      <Hero position={[2, STANDING, 0]} />
    </group>
  );
  const { frames, placeOf, find, seen } = await play(scene, physics);
  await frames(60);
  const onDeck = () => [placeOf("hero"), seen.camera.position.clone()].map((place) => find("deck").worldToLocal(place));
  const start = onDeck();
  near(start[0].y, STANDING, 1e-3);
  near(start[1].distanceTo(start[0].clone().add(v(0, 0.6, 0))), 5, 1e-3);
  const from = placeOf("hero");
  for (let frame = 0; frame < 100; frame++) {
    await frames(1, 1 / [144, 144, 37, 60, 240, 11][frame % 6]);
    onDeck().forEach((place, at) => nearPoint(place, start[at], 2e-3));
  }
  expect(placeOf("hero").distanceTo(from)).toBeGreaterThan(10);
});

test("is drawn evenly as it walks between ticks, though a group around it has moved", async () => {
  const { frames, placeOf, find } = await play(
    <>
      {floor}
      <group name="around">
        <Hero position={v(0, 1, 0)} onStep={(it) => it.setMovement({ forward: true })} />
      </group>
    </>,
  );
  await frames(30);
  find("around").position.x = 3;
  await frames(30);
  for (let frame = 0, last = placeOf("hero"); frame < 50; frame++) {
    await frames(1, 1 / 144);
    near(last.distanceTo((last = placeOf("hero"))), 2 / 144, 1e-4);
  }
});

test("has one controller and one body in StrictMode, follows its props, and leaves nothing behind", async () => {
  const [ref, events] = [createRef<CharacterRef>(), [] as string[]];
  const scene = (props: CharacterProps) => (
    <>
      {floor}
      <Hero ref={ref} position={[0, 2, 0]} onEvent={({ type }) => events.push(type)} {...props} />
    </>
  );
  const { frames, update, seen } = await play(scene({ config: { mass: 50 } }));
  await frames(60);
  const character = ref.current as CharacterRef;
  expect([events, seen.context.world.colliders.len(), character.config().mass]).toEqual([["landed"], 2, 50]);
  character.setConfig({ mass: 60 });
  await update(scene({ config: { mass: 50 }, body: false }));
  expect([ref.current === character, character.body(), character.config().mass]).toEqual([true, null, 60]);
  await update(scene({ config: { mass: 90 } }));
  expect([character.config().mass, seen.context.world.colliders.len()]).toEqual([90, 2]);
  await update(floor);
  expect([ref.current, seen.context.world.bodies.len()]).toEqual([null, 0]);
  expect(() => character.step(0)).toThrow("has been freed");
});

test("goes on from where it was in a world that replaces its own", async () => {
  const ref = createRef<CharacterRef>();
  const { frames, seen } = await play(
    <>
      {floor}
      <Hero ref={ref} body={false} />
    </>,
  );
  await frames(10);
  const old = ref.current as CharacterRef;
  old.teleport([7, STANDING, 0]);
  await frames(1);
  const { world, rapier, setWorld } = seen.context;
  setWorld(rapier.World.restoreSnapshot(world.takeSnapshot()));
  for (const count of [1, 30]) await frames(count);
  expect(ref.current).not.toBe(old);
  nearPoint(ref.current?.snapshot().footPosition ?? v(), v(7), 1e-3);
});

test("trips a sensor, rides a conveyor, and keeps the camera out of a wall", async () => {
  let entries = 0;
  const belt = createRef<RapierRigidBody>();
  function Factory() {
    const surfaces = useSurfaceMap();
    const convey = () => belt.current && surfaces.insert(belt.current.collider(0), { velocity: [2, 0, 0] });
    return <Hero surfaces={surfaces} onStep={convey} />;
  }
  const { frames, placeOf, seen } = await play(
    <>
      <RigidBody ref={belt} type="fixed">
        {floor}
      </RigidBody>
      <CuboidCollider sensor args={[0.1, 1, 1]} position={[2, 1, 0]} onIntersectionEnter={() => entries++} />
      <CuboidCollider args={[50, 9, 1]} position={[0, 0, 3]} />
      <Factory />
    </>,
  );
  await frames(120);
  near(placeOf("hero").x, 3.6, 0.4);
  expect(entries).toBe(1);
  near(seen.camera.position.z, 2 - 0.7 * 0.3, 2e-3);
});
