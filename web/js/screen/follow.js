/** The player window's camera. It glides to the action, and holds still while that stays in view. */

import { bounds, centre, corners } from "../board/geometry.js";

/** @import {Board} from "../board/board.js" */
/** @import {Rect, Scene} from "../board/types.js" */
/** @typedef {[x: number, y: number, scale: number]} Shot The square in the middle, and the pixels a square. */

const GLIDE_MS = 600;
/** Room for names around the ships, in pixels. */
const [ACROSS, DOWN] = [90, 70];
/** In pixels a square: the closest view, and the farthest at which all ships are worth showing at once. */
const [CLOSEST, FARTHEST] = [34, 13];
/** A view that has it all is kept unless the best one is this many times closer. */
const SLACK = 1.6;

export class Follower {
  #board;
  #request = 0;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Scene} scene
   * @param {Rect | null | undefined} action
   * @param {Rect} room The pixels of the canvas that nothing covers.
   * @param {boolean} jump
   */
  follow(scene, action, room, jump) {
    const points = scene.ships.flatMap(({ x, y, w, h }) => corners([x, y, w, h]));
    /** @type {Rect} */
    const all = points.length ? bounds(points) : [0, 0, scene.map.width, scene.map.height];
    const wanted = action && scaleFor(all, room) < FARTHEST ? action : all;
    const [from, scale] = [this.#shot(room), scaleFor(wanted, room)];
    if (!(scale > 0) || (!jump && this.#holds(wanted, room) && scale < from[2] * SLACK)) return;
    /** @type {Shot} */
    const to = [...centre(wanted), scale];
    const still = jump || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const start = performance.now();
    const step = () => {
      const part = still ? 1 : Math.min((performance.now() - start) / GLIDE_MS, 1);
      const eased = part * part * (3 - 2 * part);
      this.#take(/** @type {Shot} */ (from.map((value, i) => value + (to[i] - value) * eased)), room);
      if (part < 1) this.#request = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#request);
    step();
  }

  /**
   * @param {Rect} squares
   * @param {Rect} room
   */
  #holds([x, y, w, h], [left, top, width, height]) {
    const [[west, north], [east, south]] = [this.#board.toScreen(x, y), this.#board.toScreen(x + w, y + h)];
    return (
      Math.min(west - left, left + width - east) > ACROSS * 0.7 &&
      Math.min(north - top, top + height - south) > DOWN * 0.7
    );
  }

  /**
   * @param {Rect} room
   * @returns {Shot}
   */
  #shot(room) {
    const board = this.#board;
    return [...board.toSquares(...centre(room)), board.toScreen(1, 0)[0] - board.toScreen(0, 0)[0]];
  }

  /**
   * @param {Shot} shot
   * @param {Rect} room
   */
  #take([x, y, scale], room) {
    this.#board.zoomBy(scale / this.#shot(room)[2]);
    const [[nowX, nowY], [wantX, wantY]] = [this.#board.toScreen(x, y), centre(room)];
    this.#board.panBy(wantX - nowX, wantY - nowY);
  }
}

/**
 * @param {Rect} squares
 * @param {Rect} room
 */
function scaleFor([, , w, h], [, , width, height]) {
  return Math.min((width - 2 * ACROSS) / w, (height - 2 * DOWN) / h, CLOSEST);
}
