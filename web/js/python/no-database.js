/**
 * PyScript opens IndexedDB for a package cache that we don't use, and can't start where that is blocked.
 * So while it starts, it is shown a database that is always empty.
 */

/** @param {unknown} result */
function answered(result) {
  /** @type {{result: unknown, onsuccess?: (event: object) => void}} */
  const request = { result };
  queueMicrotask(() => request.onsuccess?.({ target: request }));
  return request;
}

const STORE = {
  getAllKeys: () => answered([]),
  count: () => answered(0),
  ...Object.fromEntries(
    ["get", "getKey", "put", "delete", "clear"].map((name) => [name, () => answered(undefined)]),
  ),
};

/** @returns {() => void} Puts the browser's own IndexedDB back. */
export function hideDatabases() {
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
  const open = () => answered({ transaction: () => ({ objectStore: () => STORE }), close() {} });
  Object.defineProperty(window, "indexedDB", { value: { open }, configurable: true });
  return () =>
    void (real
      ? Object.defineProperty(window, "indexedDB", real)
      : Reflect.deleteProperty(window, "indexedDB"));
}
