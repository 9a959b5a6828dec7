// The player's input, from the keyboard, a gamepad and a touch screen together.

import type { MovementInput } from "../generated/types.js";
import type { Vector2 } from "../math.js";
import { Keyboard } from "./keyboard.js";
import { Pointers } from "./pointers.js";

export type Input = MovementInput & { joystick: Vector2 };

/** The tilt under which a gamepad's stick counts as centred. */
const DEAD_ZONE = 0.15;
/** How fast the right stick turns the view, in radians a second. */
const LOOK_SPEED = 2.5;
/** The numbers of the buttons in the standard layout. */
const Pad = { south: 0, east: 1, west: 2, north: 3, rightTrigger: 7, leftStick: 10 };

/** Returns what a stick's axes are multiplied by, so that its tilt starts from 0 at the dead zone's edge. */
function gain(x = 0, y = 0): number {
  const tilt = Math.hypot(x, y);
  return tilt > DEAD_ZONE ? Math.min(1, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE)) / tilt : 0;
}

export class Controls {
  private readonly input: Input = { joystick: { x: 0, y: 0 } };
  private readonly listeners = new AbortController();
  private readonly keyboard: Keyboard;
  private readonly pointers: Pointers;

  constructor(
    canvas: HTMLElement,
    private readonly look: (right: number, down: number) => void,
  ) {
    this.keyboard = new Keyboard(canvas.ownerDocument.defaultView ?? window, this.listeners.signal);
    this.pointers = new Pointers(canvas, look, this.listeners.signal);
  }

  stop(): void {
    this.listeners.abort();
  }

  /** Returns the input for a tick. It is the same object each time. */
  read(): Input {
    const { input } = this;
    input.joystick.x = input.joystick.y = 0;
    this.keyboard.read(input);
    for (const pad of gamepads()) {
      if (!pad) continue;
      const { axes, buttons } = pad;
      const scale = gain(axes[0], axes[1]);
      if (scale > 0) [input.joystick.x, input.joystick.y] = [axes[0] * scale, -axes[1] * scale];
      input.jump ||= buttons[Pad.south]?.pressed;
      input.crouch ||= buttons[Pad.east]?.pressed;
      input.grab ||= buttons[Pad.west]?.pressed;
      input.dropThrough ||= buttons[Pad.north]?.pressed;
      input.run ||= buttons[Pad.rightTrigger]?.pressed || buttons[Pad.leftStick]?.pressed;
    }
    this.pointers.read(input);
    return input;
  }

  /** Turns the view by each gamepad's right stick, for a frame of `seconds`. */
  turnView(seconds: number): void {
    for (const pad of gamepads()) {
      const turn = gain(pad?.axes[2], pad?.axes[3]) * LOOK_SPEED * seconds;
      if (pad && turn > 0) this.look(pad.axes[2] * turn, pad.axes[3] * turn);
    }
  }
}

/** A page that is not secure has no such call, and a frame that is denied gamepads throws. */
function gamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
