// The controller. Most of its methods are generated from the Rust source, and those here need more than a message.

import { begin, finish, hasFailed, send } from "./bridge.js";
import type { Reader, Writer } from "./bytes.js";
import { float, type Sets, vector, writeArgument } from "./codecs.js";
import { CharacterCalls } from "./generated/calls.js";
import { characterConfig } from "./generated/layouts.js";
import { RawCharacter } from "./generated/sealegs.js";
import type { CharacterConfig } from "./generated/types.js";
import { Link } from "./link.js";
import type { VectorLike } from "./math.js";
import type { Rapier, RigidBody, World } from "./rapier.js";
import { rawSurfaces, type SurfaceMap } from "./surfaces.js";

/**
 * A capsule that walks, rides platforms and pushes back.
 *
 * It lives beside a rapier.js world and adds nothing to it. Step it once for each step of the world.
 */
export class CharacterController<W extends World = World> extends CharacterCalls<W> {
  private raw: RawCharacter | undefined;
  private readonly link: Link;

  /**
   * Makes a character with its capsule's centre at `position`, facing -Z. By default the centre rests 0.92 above
   * a floor.
   *
   * @param config The settings that differ from their defaults, or a preset of `CharacterConfig`.
   * @throws If a setting is unknown or out of range, or `position` is not finite.
   */
  constructor(world: W, config: CharacterConfig, position: VectorLike) {
    super();
    const to = begin();
    writeArgument(to, undefined, characterConfig, config, "config");
    writeArgument(to, undefined, vector, position, "position");
    this.link = Link.join(world);
    this.raw = new RawCharacter(this.link.mirror);
    try {
      this.call(0);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** As `step`, with rules for single colliders. */
  stepWith(surfaces: SurfaceMap<W>, dt: number): void {
    writeArgument(this.begin(), undefined, float, dt, "dt");
    this.finish((this.raw as RawCharacter).callWith(rawSurfaces(surfaces), send(this.link)));
  }

  /**
   * Gives the character a body in its world, so that rays hit it, sensors fire and other characters are blocked. Each
   * step moves the body. Returns the one that it has already, if any.
   *
   * The body pushes nothing by itself. Leave its solver groups alone, since other characters recognise it by them.
   *
   * @param rapier The module that the world is from, with which the body is made.
   */
  attachBody(rapier: Rapier): RigidBody<W> {
    this.begin();
    const { ColliderSet } = (rapier ?? {}) as { ColliderSet?: unknown };
    if (ColliderSet !== this.link.world.colliders.constructor) {
      throw new TypeError("`rapier` must be the module of rapier.js that the world is from");
    }
    this.link.edits.rapier = rapier;
    return this.insertBody() as RigidBody<W>;
  }

  /**
   * Removes the character's body if it has one, and gives back its memory. Any other call then throws, and this one
   * does nothing.
   */
  free(): void {
    if (!this.raw) return;
    if (!this.link.isWorldFreed) this.detachBody();
    this.release();
  }

  private release(): void {
    this.raw?.free();
    this.raw = undefined;
    this.link.leave();
  }

  protected get sets(): Sets {
    return this.link.world;
  }

  protected begin(): Writer {
    if (!this.raw) throw new Error("this CharacterController has been freed");
    if (this.link.isWorldFreed) throw new Error("the world of this CharacterController has been freed");
    return begin();
  }

  protected call(call: number): Reader {
    return this.finish((this.raw as RawCharacter).call(call, send(this.link)));
  }

  private finish(reply: number): Reader {
    if (hasFailed()) this.link.mirror.forget();
    return finish(reply);
  }
}
