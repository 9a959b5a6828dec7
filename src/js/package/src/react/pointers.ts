// Dragging to look around, and the stick and the buttons that appear at the first touch.

import type { Input } from "./controls.js";

/** How far the stick goes, in CSS pixels, and the fraction of that past which the character runs. */
const STICK_REACH = 56;
const RUN_TILT = 0.9;
/** How far a drag turns the view, in radians for each CSS pixel. */
const TURN_PER_PIXEL = 0.005;
const BUTTONS = { jump: "Jump", crouch: "Crouch", grab: "Grab" } as const;
const ROUND =
  "position: absolute; border-radius: 50%; background: #0006; border: 2px solid #fff9; box-sizing: border-box;";

export class Pointers {
  private readonly lookers = new Map<number, { x: number; y: number }>();
  private stick: { pointer: number; x: number; y: number; right: number; up: number } | undefined;
  private readonly held = { jump: false, crouch: false, grab: false };
  private readonly tapped = { ...this.held };
  private overlay: { ring: HTMLElement; knob: HTMLElement } | undefined;

  /** A drag calls `look`. On a touch screen, one that starts in the canvas's left half is the stick instead. */
  constructor(
    private readonly canvas: HTMLElement,
    private readonly look: (right: number, down: number) => void,
    private readonly signal: AbortSignal,
  ) {
    const { touchAction } = canvas.style;
    canvas.style.touchAction = "none";
    signal.addEventListener("abort", () => (canvas.style.touchAction = touchAction));
    canvas.addEventListener("pointerdown", (event) => this.begin(event), { signal });
    const { ownerDocument: document } = canvas;
    document.addEventListener("pointermove", (event) => this.move(event), { signal });
    for (const end of ["pointerup", "pointercancel"] as const) {
      document.addEventListener(end, (event) => this.end(event), { signal });
    }
  }

  private begin({ pointerId: pointer, pointerType, clientX: x, clientY: y }: PointerEvent): void {
    const box = this.canvas.getBoundingClientRect();
    const overlay = pointerType === "touch" ? (this.overlay ??= this.show()) : undefined;
    if (!overlay || this.stick || x > box.left + box.width / 2) return void this.lookers.set(pointer, { x, y });
    this.stick = { pointer, x, y, right: 0, up: 0 };
    Object.assign(overlay.ring.style, { display: "block", left: `${x - box.left}px`, top: `${y - box.top}px` });
    overlay.knob.style.translate = "0 0";
  }

  private move({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const { stick, overlay } = this;
    const last = this.lookers.get(pointerId);
    if (last) {
      this.look((x - last.x) * TURN_PER_PIXEL, (y - last.y) * TURN_PER_PIXEL);
      [last.x, last.y] = [x, y];
    } else if (stick?.pointer === pointerId && overlay) {
      const reach = Math.max(STICK_REACH, Math.hypot(x - stick.x, y - stick.y));
      [stick.right, stick.up] = [(x - stick.x) / reach, (stick.y - y) / reach];
      overlay.knob.style.translate = `${stick.right * STICK_REACH}px ${-stick.up * STICK_REACH}px`;
    }
  }

  private end({ pointerId }: PointerEvent): void {
    this.lookers.delete(pointerId);
    if (this.stick?.pointer !== pointerId || !this.overlay) return;
    this.stick = undefined;
    this.overlay.ring.style.display = "none";
  }

  /** Lays the stick and the buttons over the canvas, whose parent React Three Fiber has made its own size. */
  private show(): NonNullable<Pointers["overlay"]> {
    const add = (parent: HTMLElement | null, tag: string, style: string) => {
      const element = this.canvas.ownerDocument.createElement(tag);
      element.style.cssText = style;
      parent?.append(element);
      return element;
    };
    const layer = add(this.canvas.parentElement, "div", "position: absolute; inset: 0; pointer-events: none;");
    layer.className = "sealegs-touch";
    this.signal.addEventListener("abort", () => layer.remove());
    (Object.keys(BUTTONS) as (keyof typeof BUTTONS)[]).forEach((name, row) => {
      const place = `right: 20px; bottom: ${20 + 76 * row}px; width: 68px; height: 68px; padding: 0; color: white;`;
      const button = add(
        layer,
        "button",
        `${ROUND} ${place} pointer-events: auto; touch-action: none; user-select: none;`,
      );
      button.textContent = BUTTONS[name];
      button.onpointerdown = () => (this.held[name] = this.tapped[name] = true);
      button.onpointerup = button.onpointercancel = () => (this.held[name] = false);
      // A button that took the focus would take the space bar too.
      button.oncontextmenu = button.onmousedown = (event) => event.preventDefault();
    });
    const size = `width: ${2 * STICK_REACH}px; height: ${2 * STICK_REACH}px; translate: -50% -50%;`;
    const ring = add(layer, "div", `${ROUND} ${size} display: none;`);
    return { ring, knob: add(ring, "div", `${ROUND} inset: 28%;`) };
  }

  /** Adds the touch controls to `input`. */
  read(input: Input): void {
    const { stick, held, tapped } = this;
    if (stick) {
      [input.joystick.x, input.joystick.y] = [stick.right, stick.up];
      input.run ||= Math.hypot(stick.right, stick.up) > RUN_TILT;
    }
    input.jump ||= held.jump || tapped.jump;
    input.crouch ||= held.crouch || tapped.crouch;
    input.grab ||= held.grab || tapped.grab;
    tapped.jump = tapped.crouch = tapped.grab = false;
  }
}
