/** Stores Python's writes in order, and says truthfully whether the battle is saved. */

import { element } from "./dom.js";
import { Conflict, newId, store } from "./storage.js";

/** @import {Send, Write} from "./types.js" */

const WORDS = { saving: "Saving", saved: "Saved", failed: "Not saved" };

export class Autosave {
  #send;
  #queue = Promise.resolve();
  #waiting = 0;
  /** Battles with a write that failed. Only a whole write can mend one. */
  #broken = new Set();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    show("saved");
  }

  /** Resolves when every write so far has ended. */
  get idle() {
    return this.#queue;
  }

  /** @param {Write} write */
  add(write) {
    this.#waiting++;
    if (!this.#broken.has(write.id)) show("saving");
    this.#queue = this.#queue.then(async () => {
      await this.#store(write);
      if (--this.#waiting === 0) show(this.#broken.has(write.id) ? "failed" : "saved");
    });
  }

  /** @param {Write} write */
  async #store(write) {
    const { id } = write;
    const known = this.#broken.has(id);
    if (known && !write.start) {
      await this.#send({ do: "resave", of: id, id });
      return;
    }
    try {
      await store(write);
      this.#broken.delete(id);
    } catch (error) {
      this.#broken.add(id);
      if (error instanceof Conflict) {
        await this.#send({ do: "resave", of: id, id: newId() });
        const text = "This battle was changed in another tab, so this tab goes on with its own copy.";
        await this.#send({ do: "problem", text });
      } else if (!known) {
        const full = error instanceof DOMException && error.name === "QuotaExceededError";
        const cause = full ? "The browser's storage is full" : "The browser refused to store the battle";
        const text = `${cause}, so it is not being saved. You can play on, but save to a file before you leave.`;
        await this.#send({ do: "problem", text, save: true });
      }
    }
  }
}

/** @param {keyof typeof WORDS} state */
function show(state) {
  element("saved").dataset.state = state;
  element("saved").textContent = WORDS[state];
}
