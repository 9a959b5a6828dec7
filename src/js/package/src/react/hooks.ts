// Loading the module in a component, and keeping a controller for as long as one is mounted.

import { type RapierContext, useRapier } from "@react-three/rapier";
import { use, useEffect, useRef, useState } from "react";

import { CharacterController } from "../controller.js";
import { init } from "../init.js";
import type { VectorLike } from "../math.js";
import type { CharacterConfig } from "../presets.js";
import { SurfaceMap } from "../surfaces.js";

export type FiberWorld = RapierContext["world"];
export type Controller = CharacterController<FiberWorld>;

/** React must be given one promise each time, even if it has failed. */
let loading: Promise<void> | undefined;

/** Suspends until the module has loaded. */
function useModule(): void {
  use((loading ??= init()));
}

/** Returns rules for single colliders, which last as long as the component. Give them to a `Character`. */
export function useSurfaceMap(): SurfaceMap<FiberWorld> {
  useModule();
  return useState(() => new SurfaceMap<FiberWorld>())[0];
}

/** A controller, and a test of whether its world is still the one that `Physics` steps. */
export interface Mounted {
  controller: Controller;
  isCurrent(): boolean;
}

/**
 * Makes a controller at `start()` in an effect, since StrictMode frees the world between two runs of each effect.
 * The second value makes another, for a world that has been replaced without any effect running.
 */
export function useController(config: CharacterConfig, start: () => VectorLike, hasBody: boolean) {
  useModule();
  const { world, rapier } = useRapier();
  const [mounted, setMounted] = useState<Mounted>();
  const [generation, setGeneration] = useState(0);
  const latest = useRef({ config, start });
  useEffect(() => void (latest.current = { config, start }));

  useEffect(() => {
    const controller = new CharacterController(world, latest.current.config, latest.current.start());
    // Whatever order the game's own callbacks run in, every platform has moved by the end of the world's step.
    controller.setStepOrder("afterWorld");
    let bodies: object | undefined = world.bodies;
    setMounted({ controller, isCurrent: () => bodies !== undefined && bodies === world.bodies });
    return () => {
      bodies = undefined;
      controller.free();
    };
  }, [world, generation]);

  // A config that is written in place is a new object at each render, and must not undo a change made through the ref.
  const written = JSON.stringify(config);
  const [kept, keep] = useState({ written, config });
  if (kept.written !== written) keep({ written, config });
  useEffect(() => {
    if (mounted?.isCurrent()) mounted.controller.setConfig(kept.config);
  }, [mounted, kept]);

  useEffect(() => {
    if (!mounted?.isCurrent()) return;
    if (hasBody) mounted.controller.attachBody(rapier);
    else mounted.controller.detachBody();
  }, [mounted, rapier, hasBody]);

  return [mounted, () => setGeneration(generation + 1)] as const;
}
