// Where things are in the harbour.

export const SEA_LEVEL = -0.8;

/** Where the feet start at each place, and what to try there. */
export const PLACES = {
  Ship: { feet: [1.5, 0.65, -17], hint: "Stand still on the mat while the ship rolls, and then jump on the spot." },
  Raft: { feet: [-11, 0.3, 1], hint: "Walk to an edge, and jump. The raft is four times as heavy as you are." },
  "See-saw": { feet: [-3, 0, 5], hint: "Walk up the plank and over its hinge." },
  Stairs: { feet: [4, 0, 5], hint: "Run up the stairs and down again." },
} as const;

export type Place = keyof typeof PLACES;
