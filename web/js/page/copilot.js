/** @param {import("./types.js").Send} send */
export function connect(send) {
  void send;
  return { actions: {}, show: (/** @type {import("./types.js").Reply} */ reply) => void reply };
}
