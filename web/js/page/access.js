/** Play without a mouse: the map cursor, and where the keyboard's focus goes. */

import { MapCursor } from "./cursor.js";
import { Focus } from "./focus.js";

/** @param {import("./types.js").Send} send */
export function connect(send) {
  const focus = new Focus();
  const cursor = new MapCursor(send, focus);
  return {
    actions: {},
    /** @param {import("./types.js").Reply} reply */
    show(reply) {
      focus.settle();
      cursor.show(reply);
    },
  };
}
