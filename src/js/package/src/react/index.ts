// The names of `sealegs/react`.

export type { CameraOptions } from "./camera.js";
export { Character, type CharacterProps, type CharacterRef } from "./Character.js";
export { useSurfaceMap } from "./hooks.js";
