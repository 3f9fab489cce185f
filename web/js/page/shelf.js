// The shelf's side of the page.

/** @param {(message: object) => unknown} _send */
export function connect(_send) {
  return { actions: {}, show(/** @type {unknown} */ _reply) {} };
}
