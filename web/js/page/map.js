/** Joins the board to Python, and keeps what matters out from under the panels. */

import { Board } from "../board/board.js";
import { cursorSquares } from "./cursor.js";
import { element } from "./dom.js";

/** @import {Rect, Scene, Ship} from "../board/types.js" */
/** @import {Actions} from "./input.js" */
/** @import {Message, Reply, Send} from "./types.js" */

const ZOOM_STEP = 1.3;
const PAN_STEP = 80;
/** Room for a ship's name beside it and under it, in pixels. */
const [ACROSS, DOWN] = [90, 44];
const LEAST_ROOM = 120;
/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The panels that are open at the left of the map. */
function drawers() {
  const panels = document.querySelectorAll(":is(#sheet, #shelf, #pictures) > *");
  return [...panels].filter((panel) => panel.checkVisibility());
}

export class BattleMap {
  #board;
  #send;
  #tracking = false;
  /** @type {Message | null} */
  #pointing = null;
  /**
   * The view before and after it made way for a panel.
   * @type {{before: number[], after: number[]} | null}
   */
  #detour = null;
  /** @type {Ship | undefined} */
  #selected;
  /** @type {Scene | undefined} */
  #scene;
  /** Ships were added from the shelf, so the view is fitted when it closes. */
  #stocked = false;
  #shelfOpen = false;
  /** The cursor's last squares. */
  #steered = "";

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#board = new Board(/** @type {HTMLCanvasElement} */ (element("board")), {
      click: (click) => this.#sendNow({ do: "click", ...click }),
      hover: (hover) => hover && this.#tracking && this.#sendSoon({ do: "hover", ...hover }),
      drag: (drag) => {
        if (drag.phase === "move") this.#sendSoon({ do: "drag", ...drag });
        else this.#sendNow({ do: "drag", ...drag });
      },
    });
    this.#board.covers = () => [...element("stage").querySelectorAll("#tools, .panel")];
  }

  /** @returns {Actions} */
  get actions() {
    return {
      zoomIn: () => this.#board.zoomBy(ZOOM_STEP),
      zoomOut: () => this.#board.zoomBy(1 / ZOOM_STEP),
      fit: () => {
        this.#board.setInsets(this.#insets());
        this.#board.fit();
      },
      pan: (key) => this.#board.panBy(PANS[key][0] * PAN_STEP, PANS[key][1] * PAN_STEP),
    };
  }

  /** @param {Reply} reply */
  show({ scene, overlay, spotlight, tracking }) {
    this.#tracking = tracking ?? this.#tracking;
    if (scene || spotlight) this.#board.setInsets(this.#insets());
    if (scene) {
      this.#board.setScene(scene);
      this.#selected = scene.ships.find((ship) => ship.selected);
      this.#showNewcomers(scene);
    }
    if (overlay !== undefined) this.#board.setOverlay(overlay);
    if (spotlight) this.#follow(spotlight.squares);
    this.#followShelf();
    this.#followCursor();
  }

  /** Keeps the cursor in view as it moves. */
  #followCursor() {
    const squares = cursorSquares();
    if (squares && String(squares) !== this.#steered) this.#bringIntoView(squares);
    this.#steered = String(squares);
  }

  /** Fits the view as the library takes room from it, and as it closes on new ships or an empty map. */
  #followShelf() {
    const open = element("shelf").hasChildNodes();
    if (open === this.#shelfOpen) return;
    this.#shelfOpen = open;
    if (open || this.#stocked || this.#scene?.ships.length === 0) this.actions.fit("");
    this.#stocked &&= open;
  }

  /**
   * Fits the view to the first ships that the GM adds, and again if later ones land out of sight.
   * @param {Scene} scene
   */
  #showNewcomers(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (before?.key !== scene.key) return;
    const known = new Set(before.ships.map((ship) => ship.id));
    const added = scene.ships.filter((ship) => ship.draggable && !known.has(ship.id));
    this.#stocked ||= added.length > 0 && Boolean(element("shelf").firstChild);
    const unseen = (/** @type {Ship} */ { x, y, w, h }) =>
      document.elementFromPoint(...this.#board.toScreen(x + w / 2, y + h / 2)) !== element("board");
    if (added.some((ship) => !known.size || unseen(ship))) this.#board.fit();
  }

  /**
   * Shows these squares. A view that made way for a panel comes back, unless the user has moved it since.
   * @param {Rect | null} squares
   */
  #follow(squares) {
    const covered = Boolean(element("card").firstChild ?? drawers()[0]);
    const detour = String(this.#detour?.after) === String(this.#view()) ? this.#detour : null;
    if (detour && !covered) this.#restore(detour.before);
    const before = detour?.before ?? this.#view();
    const wanted = squares ?? this.#underSheet();
    if (wanted) this.#bringIntoView(wanted);
    this.#detour = covered ? { before, after: this.#view() } : null;
  }

  /** @returns {Rect | null} The selected ship's squares, if a panel at the left hides them. */
  #underSheet() {
    if (!this.#selected) return null;
    const { x, y, w, h } = this.#selected;
    const under = document.elementFromPoint(...this.#board.toScreen(x + w / 2, y + h / 2));
    return drawers().some((drawer) => drawer.contains(under)) ? [x, y, w, h] : null;
  }

  /** Where the map's corner is on the screen, and the pixels a square. */
  #view() {
    const [x, y] = this.#board.toScreen(0, 0);
    return [x, y, this.#board.toScreen(1, 0)[0] - x];
  }

  /** @param {number[]} view */
  #restore([x, y, scale]) {
    this.#board.zoomBy(scale / this.#view()[2]);
    const [nowX, nowY] = this.#view();
    this.#board.panBy(x - nowX, y - nowY);
  }

  /** @param {Message} message */
  #sendNow(message) {
    this.#pointing = null;
    void this.#send(message);
  }

  /**
   * Python hears only the latest of the pointer's moves, once a frame.
   * @param {Message} message
   */
  #sendSoon(message) {
    if (!this.#pointing) requestAnimationFrame(() => this.#pointing && this.#sendNow(this.#pointing));
    this.#pointing = message;
  }

  #insets() {
    const [card, hint, bar] = ["card", "hint", "bar"].map(element);
    const edge = element("stage").getBoundingClientRect().left;
    return {
      top: hint.firstChild ? hint.offsetTop + hint.offsetHeight : 0,
      right: card.firstChild ? element("stage").offsetWidth - card.offsetLeft : 0,
      bottom: element("stage").offsetHeight - bar.offsetTop,
      left: Math.max(0, ...drawers().map((drawer) => drawer.getBoundingClientRect().right - edge)),
    };
  }

  /**
   * Zooms out and pans no more than it must.
   * @param {Rect} squares
   */
  #bringIntoView([x, y, w, h]) {
    const board = this.#board;
    const corners = () => [...board.toScreen(x, y), ...board.toScreen(x + w, y + h)];
    const stage = element("stage").getBoundingClientRect();
    const insets = this.#insets();
    const [west, east] = [stage.left + insets.left + ACROSS, stage.right - insets.right - ACROSS];
    const [north, south] = [stage.top + insets.top + DOWN, stage.bottom - insets.bottom - DOWN];
    if (Math.min(east - west, south - north) < LEAST_ROOM) return;
    let [left, top, right, bottom] = corners();
    const shrink = Math.min((east - west) / (right - left), (south - north) / (bottom - top));
    if (shrink < 1) board.zoomBy(shrink);
    [left, top, right, bottom] = corners();
    const dx = Math.max(west - left, 0) + Math.min(east - right, 0);
    const dy = Math.max(north - top, 0) + Math.min(south - bottom, 0);
    if (dx || dy) board.panBy(dx, dy);
  }
}
