/** The library drawer's typing, pasting and dragging, and the storing of the GM's own entries. */

import { closest, element, fitBars, isTyping } from "./dom.js";
import { change, kept, newId, newSeed } from "./storage.js";

/** @import {Board} from "../board/board.js" */
/** @import {Message, Reply, Send} from "./types.js" */
/** @typedef {Record<string, unknown>} Entries By key. Null is one that has been deleted. */
/**
 * What Python asks of the page; see py/ui/shelf/desk.py.
 * @typedef {object} Request
 * @property {Entries} [changes]
 * @property {boolean} [load]
 * @property {boolean} [focus]
 * @property {boolean} [fit]
 * @property {{ruleset: string, then: Message}} [begin]
 */

const KEY = "shelf";
const DRAGGED = "application/x-rangeband-entry";
const LONGEST_SEARCH = 80;
const UNSTORED =
  "This browser didn't store the change to your library. It lasts until you close the page: " +
  "press Export in the library to keep it as a file.";
const UNREAD = "This browser's storage can't be read, so your own library entries aren't listed.";

/** @param {Send} send */
export function connect(send) {
  const store = new Store(send);
  let open = false;
  watchControls(send);
  watchPasting(send);
  watchDragging(send);
  return {
    actions: {},
    /** @param {Reply & {shelf?: Request}} reply */
    show({ shelf: { changes, load, focus, fit, begin } = {} }) {
      if (open !== isOpen()) {
        open = !open;
        fitBars();
      }
      if (changes) store.write(changes);
      if (load) store.load();
      // On a tablet, the focus would raise a keyboard over the list.
      if (focus && !matchMedia("(pointer: coarse)").matches) element("shelf-search")?.focus();
      if (fit) requestAnimationFrame(fitMap);
      if (begin) void beginBattle(send, begin);
    },
  };
}

function fitMap() {
  /** @type {HTMLElement | null} */ (element("tools").querySelector("[data-page=fit]"))?.click();
}

function isOpen() {
  return element("shelf").hasChildNodes();
}

/**
 * @param {Send} send
 * @param {NonNullable<Request["begin"]>} begin
 */
async function beginBattle(send, { ruleset, then }) {
  const { failed } = await send({ do: "new", id: newId(), seed: newSeed(), ruleset });
  if (!failed) await send(then);
}

/** A change that couldn't be stored stays listed, and is tried again with the next. */
class Store {
  #send;
  /** @type {Entries} */
  #unstored = {};
  #queue = Promise.resolve();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Entries} changes */
  write(changes) {
    this.#unstored = { ...this.#unstored, ...changes };
    this.#queue = this.#queue.then(async () => {
      const writing = this.#unstored;
      try {
        await change(KEY, (stored) => merged(stored, writing));
        const later = Object.entries(this.#unstored).filter(([key, entry]) => writing[key] !== entry);
        this.#unstored = Object.fromEntries(later);
      } catch {
        await this.#send({ do: "problem", text: UNSTORED });
      }
    });
  }

  load() {
    this.#queue = this.#queue.then(async () => {
      const stored = await kept(KEY).catch(() => void this.#send({ do: "problem", text: UNREAD }));
      await this.#send({ do: "shelf.stored", entries: merged(stored, this.#unstored) });
    });
  }
}

/**
 * @param {unknown} stored If it isn't a set of entries, it is kept as one damaged entry.
 * @param {Entries} changes
 */
function merged(stored, changes) {
  const sound = stored === undefined || (typeof stored === "object" && !Array.isArray(stored));
  const entries = Object.entries({ ...(sound ? stored : { damaged: stored }), ...changes });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== null));
}

/** @param {Send} send */
function watchControls(send) {
  /** @param {Event} event */
  const pick = (event) => {
    const control = /** @type {HTMLInputElement | null} */ (closest(event, "[data-pick]"));
    if (!control || (event.type === "input") !== (control.type === "search")) return;
    const value = control.type === "checkbox" ? control.checked : control.value;
    void send({ do: "shelf.pick", name: control.dataset.pick, value });
  };
  element("shelf").addEventListener("input", pick);
  element("shelf").addEventListener("change", pick);
  addEventListener(
    "keydown",
    (event) => {
      const covered = element("menu").hasChildNodes() || document.querySelector(".list:popover-open");
      if (event.key !== "Escape" || event.isComposing || !isOpen() || covered) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // Leaving a field sends what was typed in it.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      void send({ do: "shelf.back" });
    },
    { capture: true },
  );
}

/** @param {Send} send */
function watchPasting(send) {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const block = text.trim().includes("\n") || text.length > LONGEST_SEARCH;
    const wanted = closest(event, "#shelf-search") ? block : !isTyping(event.target);
    if (!wanted || !text.trim()) return;
    event.preventDefault();
    void send({ do: "shelf.import", text });
  });
}

/** @param {Send} send */
function watchDragging(send) {
  const canvas = /** @type {HTMLElement & {board: Board}} */ (element("board"));
  element("shelf").addEventListener("dragstart", (event) => {
    const key = closest(event, "[data-entry]")?.dataset.entry;
    if (key) event.dataTransfer?.setData(DRAGGED, key);
  });
  canvas.addEventListener("drop", (event) => {
    const key = event.dataTransfer?.getData(DRAGGED);
    if (!key) return;
    event.preventDefault();
    const [x, y] = canvas.board.toSquares(event.clientX, event.clientY);
    void send({ do: "shelf.take", key, x, y });
  });
}
