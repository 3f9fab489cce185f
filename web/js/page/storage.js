/** Battles in IndexedDB: a small head each, and parts that are written only when they change. */

import { openDB } from "../../vendor/idb.js";

/** @import {Write} from "./types.js" */

/** Sites that share an origin each have their own database. */
const NAME = `rangeband:${new URL(".", location.href).pathname}`;

/** What is stored is not what this tab last wrote: another tab has played on, or it was cleared. */
export class Conflict extends Error {}

/** @type {ReturnType<typeof openDB> | undefined} */
let opened;
/**
 * The mark of each battle's last write that this tab knows of.
 * @type {Map<string, string>}
 */
const stamps = new Map();

function database() {
  opened ??= openDB(NAME, 2, {
    upgrade(db, from) {
      if (from < 1) db.createObjectStore("heads", { keyPath: "id" });
      if (from < 1) db.createObjectStore("parts");
      db.createObjectStore("kept");
    },
    terminated: () => (opened = undefined),
  });
  return opened;
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

export function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * Stores a value of the GM's that belongs to no battle. Backups include it.
 * @param {string} key
 * @param {unknown} value
 */
export async function keep(key, value) {
  await change(key, () => value);
}

/**
 * @param {string} key
 * @returns {Promise<any>} Undefined if there is none.
 */
export async function kept(key) {
  return (await database()).get("kept", key);
}

/**
 * Reads, changes and writes a kept value in one transaction, so that no other tab comes between.
 * @template T
 * @param {string} key
 * @param {(value: any) => T} changed
 * @returns {Promise<T>}
 */
export async function change(key, changed) {
  const { store, done } = (await database()).transaction("kept", "readwrite");
  done.catch(() => {});
  const value = changed(await store.get(key));
  await Promise.all([store.put(value, key), done]);
  return value;
}

/**
 * The keys that begin with `prefix`, or those of them from `first` on. A list sorts after any other key.
 * @param {string[]} prefix
 */
function under(prefix, first = -Infinity) {
  return IDBKeyRange.bound([...prefix, first], [...prefix, []]);
}

/**
 * Resolves once the one transaction is complete.
 * @param {Write} write
 */
export async function store({ id, start, first, entries, ships, head }) {
  const transaction = (await database()).transaction(["heads", "parts"], "readwrite");
  const [heads, parts] = [transaction.objectStore("heads"), transaction.objectStore("parts")];
  const stamp = newId();
  const done = transaction.done;
  done.catch(() => {});
  if ((await heads.get(id))?.stamp !== stamps.get(id)) throw new Conflict();
  /** @type {Promise<unknown>[]} */
  const requests = [];
  try {
    requests.push(parts.delete(start ? under([id]) : under([id, "entry"], first)));
    if (start) requests.push(parts.put(start, [id, "start"]));
    entries.forEach((entry, i) => requests.push(parts.put(entry, [id, "entry", first + i])));
    for (const [key, ship] of ships) {
      requests.push(ship ? parts.put([key, ship], [id, "ship", key]) : parts.delete([id, "ship", key]));
    }
    requests.push(heads.put({ ...head, id, stamp, time: Date.now() }));
  } catch (error) {
    void Promise.allSettled(requests);
    transaction.abort();
    throw error;
  }
  await Promise.all([...requests, done]);
  stamps.set(id, stamp);
}

/**
 * All that is stored of a battle, or null.
 * @param {string} id
 */
export async function load(id) {
  const transaction = (await database()).transaction(["heads", "parts"]);
  const parts = transaction.objectStore("parts");
  const [head, start, entries, ships] = await Promise.all([
    transaction.objectStore("heads").get(id),
    parts.get([id, "start"]),
    parts.getAll(under([id, "entry"])),
    parts.getAll(under([id, "ship"])),
  ]);
  stamps.set(id, head?.stamp);
  return head ? { head, start: start ?? null, entries, ships } : null;
}

/** The stored battles, the latest first. */
export async function list() {
  const heads = await (await database()).getAll("heads");
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return heads
    .sort((a, b) => b.time - a.time)
    .map(({ id, title, round, over, time }) => ({ id, title, round, over, when: format.format(time) }));
}
