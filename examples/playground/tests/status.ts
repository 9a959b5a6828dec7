// What the page tells scripts about each frame. `report` in src/platform/browser.rs writes it.

export type Vector = [number, number, number];
/** The words of a text on the canvas, and the place of their middle. */
export type Text = [string, number, number];

export interface Status {
  time: number;
  station: string | null;
  triangles: number | null;
  position: Vector;
  footPosition: Vector;
  placeOnDeck: Vector | null;
  speed: number;
  isOnGround: boolean;
  isOnPlatform: boolean;
  animation: string;
  looksAlong: Vector;
  cameraDistance: number;
  isPlain: boolean;
  backend: string;
  notice: string | null;
  texts: Text[];
  plane: { footPosition: [number, number]; isOnGround: boolean; isOnPlatform: boolean } | null;
  recording: { tick: number; reasons: string[]; isExact: boolean } | null;
}

declare global {
  interface Window {
    playground?: Status;
    fail(reason: unknown): void;
  }
}
