/** What the address shows: `?scenario=NAME`, `?battle=ID`, or the start screen. */

import { openFile } from "./files.js";
import { list, load } from "./storage.js";

/** @import {Send} from "./types.js" */

/**
 * Opens what the address names. If that fails, the start screen says why.
 * @param {Send} send
 */
export async function followAddress(send) {
  const query = new URLSearchParams(location.search);
  const [scenario, battle] = [query.get("scenario"), query.get("battle")];
  if (scenario ? await begin(send, scenario) : battle && (await resume(send, battle))) return;
  const [scenarios, battles] = await Promise.all([
    siteFile("scenarios/index.json")
      .then(async (file) => JSON.parse(await file.text()))
      .catch(() => null),
    list().catch(() => []),
  ]);
  history.replaceState(null, "", location.pathname);
  await send({ do: "start", scenarios: scenarios ?? [], battles });
  if (!scenarios) await send({ do: "problem", text: "The list of scenarios could not be loaded." });
}

/** @param {string} path */
async function siteFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.blob();
}

/**
 * @param {Send} send
 * @param {string} name
 */
async function begin(send, name) {
  const file = await siteFile(`scenarios/${encodeURIComponent(name)}.json`).catch(() => null);
  if (file) return !(await openFile(send, file, `${name}.json`)).failed;
  await send({ do: "problem", text: `This site has no scenario “${name}”, or it could not be loaded.` });
  return false;
}

/**
 * @param {Send} send
 * @param {string} id
 */
async function resume(send, id) {
  const stored = await load(id).catch(() => null);
  if (stored) return !(await send({ do: "resume", id, stored })).failed;
  const text = "That battle is not stored in this browser. If you saved it to a file, open the file.";
  await send({ do: "problem", text });
  return false;
}
