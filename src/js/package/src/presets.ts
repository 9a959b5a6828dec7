// Ready-made configs and layered moves. Each is a plain object, which a spread can change.

import { begin, finish, send } from "./bridge.js";
import { ConfigCalls } from "./generated/calls.js";
import { callConfig } from "./generated/sealegs.js";
import type * as types from "./generated/types.js";
import type { VectorLike } from "./math.js";
import type { World } from "./rapier.js";

class Configs extends ConfigCalls {
  protected readonly sets = undefined;
  protected readonly begin = begin;
  protected readonly call = (call: number) => finish(callConfig(call, send()));
}

/** Everything that tunes a character. Every setting may be left out. */
export type CharacterConfig = types.CharacterConfig;
/** Starting points for a config, and the calls that check or scale one. */
export const CharacterConfig: ConfigCalls = new Configs();

/** A velocity that holds for a time, such as a dash or a knock-back. Start one with `addMove`. */
export type LayeredMove<W extends World = World> = types.LayeredMove<W>;
/** The three kinds of layered move. */
export const LayeredMove = {
  /** A move that adds to the character's own motion, and to every other move. */
  add: (velocity: VectorLike, seconds: number) => ({ velocity, seconds }),
  /** A move that takes the place of the character's own motion. Of several such moves, the newest acts. */
  replace: (velocity: VectorLike, seconds: number) => ({ velocity, seconds, replaces: true }),
  /** A move that takes the character's centre to `target` in just this time. Add a `targetBody` if that moves. */
  to: (target: VectorLike, seconds: number) => ({
    ...LayeredMove.replace([0, 0, 0], seconds),
    target,
    gravityScale: 0,
  }),
};
