// The package's public names.

export { CharacterController } from "./controller.js";
export type * from "./generated/types.js";
export { init, type ModuleSource } from "./init.js";
export type * from "./math.js";
export { CharacterConfig, LayeredMove } from "./presets.js";
export type { Collider, Rapier, RigidBody, World } from "./rapier.js";
export { SurfaceMap } from "./surfaces.js";
