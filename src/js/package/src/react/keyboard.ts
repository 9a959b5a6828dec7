// The keys that play a character.

import type { MovementInput } from "../generated/types.js";

type Button = Exclude<keyof MovementInput, "joystick" | "velocity">;

/** The keys are named by their places, so they are the same in any layout. */
const KEYS: Record<Button, readonly string[]> = {
  forward: ["KeyW", "ArrowUp"],
  backward: ["KeyS", "ArrowDown"],
  leftward: ["KeyA", "ArrowLeft"],
  rightward: ["KeyD", "ArrowRight"],
  run: ["ShiftLeft", "ShiftRight"],
  jump: ["Space"],
  crouch: ["KeyC"],
  grab: ["KeyE"],
  dropThrough: ["KeyQ"],
};
const BUTTONS = Object.keys(KEYS) as Button[];
const CODES = new Set(Object.values(KEYS).flat());

/** A text field that has the focus keeps every key, and any other widget keeps those that work it. */
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=button])";
const WIDGETS = "textarea, select, input, button, summary";
const PRESSES = /^(Space|Arrow)/;

export class Keyboard {
  private readonly held = new Set<string>();
  /** A key that is tapped between two ticks is held for the second. */
  private readonly tapped = new Set<string>();

  constructor(window: Window, signal: AbortSignal) {
    window.addEventListener("keydown", (event) => this.press(event), { signal });
    window.addEventListener("keyup", ({ code }) => this.held.delete(code), { signal });
    window.addEventListener("blur", () => this.held.clear(), { signal });
  }

  private press(event: KeyboardEvent): void {
    const target = event.composedPath()[0] as Partial<HTMLElement>;
    const isForPage = target.isContentEditable || target.matches?.(PRESSES.test(event.code) ? WIDGETS : TEXT_FIELDS);
    if (!CODES.has(event.code) || isForPage || event.ctrlKey || event.metaKey || event.altKey) return;
    // The arrows and the space bar would scroll the page.
    event.preventDefault();
    this.held.add(event.code);
    this.tapped.add(event.code);
  }

  private readonly isDown = (code: string) => this.held.has(code) || this.tapped.has(code);

  /** Sets every button of `input`. */
  read(input: MovementInput): void {
    for (const button of BUTTONS) input[button] = KEYS[button].some(this.isDown);
    if (this.tapped.size > 0) this.tapped.clear();
  }
}
