/** Every colour and typeface of the board. */

/** One colour a side, told apart with any common colour blindness. */
export const SIDE_COLOURS = [
  "#56b4e9",
  "#f0883e",
  "#2fc79b",
  "#e58fc3",
  "#f0e442",
  "#9d8cff",
  "#e4e9f0",
  "#e8565f",
];

export const INK = {
  text: "#e9eef7",
  muted: "#9aa7bd",
  halo: "#070a10",
  panel: "#121927",
  border: "#38455e",
  outside: "#05070b",
  edge: "#53647f",
  grid: "#a9c1e8",
  light: "#ffffff",
  shade: "#000000",
  glass: "#0b1626",
  exhaust: "#fff3d1",
  wreck: "#69707d",
  disabled: "#8791a1",
  track: "#2a3447",
  good: "#6fd6a0",
  warn: "#ffd166",
  bad: "#ff7b7b",
  strain: "#b79cff",
  selected: "#ffffff",
  target: "#ffd166",
  reach: "#6fe3a5",
  band: "#6cbcec",
  sensor: "#c0a6ff",
  weapon: "#ffd166",
  marker: "#ffb8a0",
  tractor: "#7fe7e0",
};

export const TAG_COLOURS = { good: INK.good, bad: INK.bad, both: INK.warn, plain: INK.muted };

/** The ground colour, two tints for broad patches, and the colour of stars or grit. */
export const BACKDROPS = {
  space: { base: "#0a0f19", patches: ["#1b2a55", "#2a1b47"], grit: "#d5e2ff" },
  sky: { base: "#102238", patches: ["#54789f", "#2c4d75"], grit: "#7c9cc0" },
  desert: { base: "#261e15", patches: ["#634a29", "#0f0b07"], grit: "#b8955f" },
  snow: { base: "#1f2935", patches: ["#647b94", "#111922"], grit: "#cbdcee" },
  forest: { base: "#111e17", patches: ["#2b5030", "#060e09"], grit: "#6b9e69" },
  city: { base: "#191c22", patches: ["#3c424f", "#0a0c10"], grit: "#8d95a6" },
};

export const TERRAIN_COLOURS = {
  asteroids: { body: "#454c5f", edge: "#8b94ab" },
  nebula: { body: "#8a55d6", edge: "#c39bf2" },
  debris: { body: "#4c5560", edge: "#9aa6b2" },
  rocks: { body: "#5c5145", edge: "#a8977f" },
  forest: { body: "#27563a", edge: "#62a877" },
  buildings: { body: "#414958", edge: "#939eb3" },
  wall: { body: "#565d6b", edge: "#b0b8c7" },
  water: { body: "#1d5685", edge: "#62aee0" },
};

const FAMILY = '"Inter", system-ui, sans-serif';

export const FONTS = {
  name: `600 12.5px ${FAMILY}`,
  chip: `600 11px ${FAMILY}`,
  badge: `700 9.5px ${FAMILY}`,
  title: `700 13px ${FAMILY}`,
  body: `400 12px ${FAMILY}`,
};

/** @param {number} side */
export function sideColour(side) {
  return SIDE_COLOURS[side % SIDE_COLOURS.length] ?? INK.muted;
}

/**
 * @param {string} colour As #rrggbb.
 * @param {number} opacity
 */
export function faded(colour, opacity) {
  return colour + hex(opacity * 255);
}

/**
 * @param {string} from As #rrggbb.
 * @param {string} to As #rrggbb.
 * @param {number} share How far to go towards `to`.
 */
export function mixed(from, to, share) {
  const channel = (/** @type {number} */ at) =>
    parseInt(from.slice(at, at + 2), 16) * (1 - share) + parseInt(to.slice(at, at + 2), 16) * share;
  return `#${[1, 3, 5].map(channel).map(hex).join("")}`;
}

/** @param {number} byte */
function hex(byte) {
  return Math.round(byte).toString(16).padStart(2, "0");
}
