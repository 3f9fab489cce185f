/** Reads mouse, pen and touch events as taps, drags, pans and zooms, in canvas pixels. */

import { between, clamp, distance } from "./geometry.js";

/** @import {Point} from "./types.js" */

/** @typedef {{at: Point, shift: boolean, ctrl: boolean, touch: boolean}} Contact */

/**
 * @typedef {object} GestureListener
 * @property {(contact: Contact, button: "main" | "context") => void} tap
 * @property {(contact: Contact | null) => void} hover
 * @property {(contact: Contact) => boolean} grab Whether a drag from here is taken; if not, it pans.
 * @property {(phase: "move" | "end" | "cancel", contact: Contact) => void} drag
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, about: Point) => void} zoom
 */

/**
 * @typedef {object} Press
 * @property {Contact} first
 * @property {Contact} last
 * @property {number} button
 * @property {"undecided" | "drag" | "pan" | "spent"} mode
 * @property {boolean} [held] It was a long press, so it can still become a drag but not a tap.
 */

/** How long a finger rests, in milliseconds, to stand for the right button. */
export const LONG_PRESS = 450;
const MAIN = 0;
const RIGHT = 2;
const MOUSE_SLOP = 4;
const TOUCH_SLOP = 10;
const WHEEL_LINE = 33;

export class Gestures {
  #canvas;
  #listener;
  /** @type {Map<number, Press>} */
  #presses = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {GestureListener} listener
   */
  constructor(canvas, listener) {
    this.#canvas = canvas;
    this.#listener = listener;
    canvas.style.touchAction = "none";
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#lose(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#lose(event));
    canvas.addEventListener("pointerleave", () => listener.hover(null));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // A tap may open a card under the finger, and the browser's own click would then press its button.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    window.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.cancelDrag();
    });
  }

  get panning() {
    return [...this.#presses.values()].some(({ mode }) => mode === "pan");
  }

  cancelDrag() {
    for (const press of this.#presses.values()) {
      if (press.mode !== "drag") continue;
      press.mode = "spent";
      this.#listener.drag("cancel", press.last);
    }
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // Some browsers start to scroll on the middle button.
    if (event.button !== MAIN) event.preventDefault();
    this.#canvas.setPointerCapture(event.pointerId);
    const contact = this.#contact(event);
    /** @type {Press} */
    const fresh = { first: contact, last: contact, button: event.button, mode: "undecided" };
    this.#presses.set(event.pointerId, fresh);
    if (contact.touch) {
      setTimeout(() => this.#hold(event.pointerId, fresh), LONG_PRESS);
      // Leaving a field sends what was typed in it.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }
    if (this.#presses.size > 1) {
      this.cancelDrag();
      for (const press of this.#presses.values()) press.mode = "pan";
    }
  }

  /**
   * @param {number} id
   * @param {Press} press
   */
  #hold(id, press) {
    if (this.#presses.get(id) !== press || press.mode !== "undecided") return;
    press.held = true;
    this.#listener.hover(press.first);
    this.#listener.tap(press.first, "context");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const contact = this.#contact(event);
    const press = this.#presses.get(event.pointerId);
    if (!press) {
      this.#listener.hover(contact);
      return;
    }
    if (press.mode === "undecided") {
      if (distance(press.first.at, contact.at) < (contact.touch ? TOUCH_SLOP : MOUSE_SLOP)) return;
      press.mode = press.button === MAIN && this.#listener.grab(press.first) ? "drag" : "pan";
    }
    const from = press.last.at;
    press.last = contact;
    if (press.mode === "drag") this.#listener.drag("move", contact);
    if (press.mode !== "pan") return;
    const other = [...this.#presses.values()].find((each) => each !== press);
    if (other) this.#pinch(other.last.at, from, contact.at);
    else this.#listener.pan(contact.at[0] - from[0], contact.at[1] - from[1]);
  }

  /**
   * @param {Point} still
   * @param {Point} from
   * @param {Point} to
   */
  #pinch(still, from, to) {
    this.#listener.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
    const factor = Math.max(distance(still, to), 1) / Math.max(distance(still, from), 1);
    this.#listener.zoom(factor, between(still, to, 0.5));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    const contact = this.#contact(event);
    if (press.mode === "drag") this.#listener.drag("end", contact);
    if (press.mode === "undecided" && !press.held && (press.button === MAIN || press.button === RIGHT)) {
      this.#listener.tap(press.first, press.button === MAIN ? "main" : "context");
    }
    if (!contact.touch) this.#listener.hover(contact);
  }

  /** @param {PointerEvent} event */
  #lose(event) {
    if (this.#presses.get(event.pointerId)?.mode === "drag") this.cancelDrag();
    this.#presses.delete(event.pointerId);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    // A pinch on a trackpad arrives as small turns of the wheel with Control held.
    const power = clamp(-pixels * (event.ctrlKey ? 0.01 : 0.0016), -0.5, 0.5);
    this.#listener.zoom(Math.exp(power), this.#contact(event).at);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Contact}
   */
  #contact(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return {
      at: [event.clientX - left, event.clientY - top],
      shift: event.shiftKey,
      ctrl: event.ctrlKey || event.metaKey,
      touch: event instanceof PointerEvent && event.pointerType === "touch",
    };
  }
}
