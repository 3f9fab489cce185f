/** Which part of the map is on the canvas. Pixels are CSS pixels from the canvas's corner. */

import { centre, clamp, encloses, movedInto } from "./geometry.js";

/** @import {Insets, Point, Rect} from "./types.js" */

const CLOSEST_SCALE = 160;
const MAP_KEPT_IN_VIEW = 80;

export class Camera {
  /** Pixels a square. */
  scale = 28;
  /** Where the map's north-west corner is. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Device pixels a pixel. */
  ratio = 1;
  /** @type {Insets} */
  insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** @type {Rect} */
  map = [0, 0, 1, 1];
  /**
   * All the panning so far, which moves the stars; zooming leaves them be.
   * @type {Point}
   */
  travelled = [0, 0];

  /** @returns {Rect} */
  get screen() {
    return [0, 0, this.width, this.height];
  }

  /**
   * The part of the canvas that no panel covers, or all of it if they leave next to nothing.
   * @returns {Rect}
   */
  get clear() {
    const { top, right, bottom, left } = this.insets;
    const [w, h] = [this.width - left - right, this.height - top - bottom];
    return w < 100 || h < 100 ? this.screen : [left, top, w, h];
  }

  /**
   * Rounds to a whole device pixel.
   * @param {number} pixels
   */
  snap(pixels) {
    return Math.round(pixels * this.ratio) / this.ratio;
  }

  /**
   * @param {Point} squares
   * @returns {Point}
   */
  toPixels([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /**
   * @param {Point} pixels
   * @returns {Point}
   */
  toSquares([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /**
   * A rectangle of squares in pixels, with its edges on device pixels.
   * @param {Rect} squares
   * @returns {Rect}
   */
  place([x, y, w, h]) {
    const left = this.snap(this.x + x * this.scale);
    const top = this.snap(this.y + y * this.scale);
    const right = this.snap(this.x + (x + w) * this.scale);
    const bottom = this.snap(this.y + (y + h) * this.scale);
    return [left, top, right - left, bottom - top];
  }

  /**
   * Keeps the same square in the middle.
   * @param {number} width
   * @param {number} height
   * @param {number} ratio
   */
  resize(width, height, ratio) {
    this.x += (width - this.width) / 2;
    this.y += (height - this.height) / 2;
    this.width = width;
    this.height = height;
    this.ratio = ratio;
  }

  /**
   * Stops short of losing sight of the map.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const [left, top, w, h] = this.clear;
    const keep = MAP_KEPT_IN_VIEW;
    const x = clamp(this.x + dx, left + keep - this.map[2] * this.scale, left + w - keep);
    const y = clamp(this.y + dy, top + keep - this.map[3] * this.scale, top + h - keep);
    this.travelled = [this.travelled[0] + x - this.x, this.travelled[1] + y - this.y];
    this.x = x;
    this.y = y;
  }

  /**
   * @param {number} factor
   * @param {Point} about The pixel that stays put.
   */
  zoom(factor, about) {
    const squares = this.toSquares(about);
    const furthest = Math.min(this.#scaleToFit(this.map, 0) / 2, this.scale, 12);
    this.scale = clamp(this.scale * factor, furthest, CLOSEST_SCALE);
    this.#pin(squares, about);
    this.pan(0, 0);
  }

  /**
   * @param {Rect} squares
   * @param {number} margin In pixels.
   * @param {number} closest The largest scale to use.
   */
  frame(squares, margin, closest = CLOSEST_SCALE) {
    this.scale = Math.min(this.#scaleToFit(squares, margin), closest);
    this.#pin(centre(squares), centre(this.clear));
  }

  /**
   * If some squares are out of the clear view, pans just far enough to show them with a margin.
   * @param {Rect} squares
   * @param {number} margin In pixels.
   */
  reveal(squares, margin) {
    const rect = this.place(squares);
    const clear = this.clear;
    if (encloses(clear, rect)) return;
    const w = Math.min(rect[2] + 2 * margin, clear[2]);
    const h = Math.min(rect[3] + 2 * margin, clear[3]);
    const [x, y] = centre(rect);
    const [toX, toY] = centre(movedInto([x - w / 2, y - h / 2, w, h], clear));
    this.pan(toX - x, toY - y);
  }

  /**
   * @param {Rect} squares
   * @param {number} margin
   */
  #scaleToFit(squares, margin) {
    const [, , w, h] = this.clear;
    const room = (/** @type {number} */ side) => Math.max(side - 2 * margin, side / 2, 1);
    return Math.min(room(w) / squares[2], room(h) / squares[3]);
  }

  /**
   * @param {Point} squares
   * @param {Point} pixels
   */
  #pin(squares, pixels) {
    this.x = pixels[0] - squares[0] * this.scale;
    this.y = pixels[1] - squares[1] * this.scale;
  }
}
