/** Rectangles and segments, in whichever unit the caller uses. */

/** @import {Point, Rect} from "./types.js" */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(rect: Rect) => Point} */
export const centre = ([x, y, w, h]) => [x + w / 2, y + h / 2];

/** @type {(rect: Rect, by: number) => Rect} */
export const grown = ([x, y, w, h], by) => [x - by, y - by, w + 2 * by, h + 2 * by];

/** @type {(at: Point, w: number, h: number) => Rect} */
export const around = ([x, y], w, h) => [x - w / 2, y - h / 2, w, h];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @type {(rect: Rect, point: Point) => boolean} */
export const contains = ([x, y, w, h], [px, py]) => px >= x && px < x + w && py >= y && py < y + h;

/** @type {(a: Rect, b: Rect) => boolean} */
export const overlaps = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

/** @type {(outer: Rect, inner: Rect) => boolean} */
export const encloses = (outer, [x, y, w, h]) =>
  x >= outer[0] && y >= outer[1] && x + w <= outer[0] + outer[2] && y + h <= outer[1] + outer[3];

/**
 * The nearest place for a rectangle within another.
 * @type {(rect: Rect, room: Rect) => Rect}
 */
export const movedInto = ([x, y, w, h], room) => [
  clamp(x, room[0], room[0] + room[2] - w),
  clamp(y, room[1], room[1] + room[3] - h),
  w,
  h,
];

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect | null}
 */
export function intersection(a, b) {
  const x = Math.max(a[0], b[0]);
  const y = Math.max(a[1], b[1]);
  const w = Math.min(a[0] + a[2], b[0] + b[2]) - x;
  const h = Math.min(a[1] + a[3], b[1] + b[3]) - y;
  return w > 0 && h > 0 ? [x, y, w, h] : null;
}

/**
 * @param {Point[]} points At least one.
 * @returns {Rect}
 */
export function bounds(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [left, top, right - left, bottom - top];
}

/** @type {(rect: Rect) => Point[]} */
export const corners = ([x, y, w, h]) => [
  [x, y],
  [x + w, y],
  [x + w, y + h],
  [x, y + h],
];

/**
 * Each point with the next.
 * @param {Point[]} points
 * @returns {[Point, Point][]}
 */
export function segments(points) {
  return points.slice(1).map((to, index) => [points[index] ?? to, to]);
}

/**
 * The part of a segment that lies in a rectangle.
 * @param {Point} from
 * @param {Point} to
 * @param {Rect} rect
 * @returns {[Point, Point] | null}
 */
export function clipSegment(from, to, rect) {
  let [enter, leave] = [0, 1];
  for (const axis of /** @type {const} */ ([0, 1])) {
    const span = to[axis] - from[axis];
    const low = rect[axis] - from[axis];
    const high = low + rect[axis === 0 ? 2 : 3];
    if (span !== 0) {
      enter = Math.max(enter, Math.min(low / span, high / span));
      leave = Math.min(leave, Math.max(low / span, high / span));
    } else if (low > 0 || high < 0) {
      return null;
    }
  }
  return enter > leave ? null : [between(from, to, enter), between(from, to, leave)];
}
