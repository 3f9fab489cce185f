/** Files in and out. Python is given bytes, since encodings vary. */

import { element } from "./dom.js";
import { newId, newSeed } from "./storage.js";

/** @import {Reply, Send} from "./types.js" */

/**
 * Starts a new battle from a scenario or a save.
 * @param {Send} send
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<Reply>}
 */
export async function openFile(send, file, name) {
  const admitted = await send({ do: "admit", name, size: file.size });
  if (admitted.failed) return admitted;
  const bytes = await base64(file).catch(() => null);
  if (bytes === null) {
    await send({ do: "problem", text: `${name}: the browser could not read this file.` });
    return { failed: true };
  }
  const modified = file instanceof File ? file.lastModified : null;
  return send({ do: "open", name, bytes, id: newId(), seed: newSeed(), modified });
}

/** @param {string} path */
export async function siteFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.blob();
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {(file: File) => unknown} open Called for a file that is picked or dropped. */
export function watchFiles(open) {
  const picker = /** @type {HTMLInputElement} */ (element("file"));
  picker.addEventListener("change", () => {
    if (picker.files?.length) open(picker.files[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

/** @param {{name: string, text: string, type?: string}} file */
export function download({ name, text, type = "application/json" }) {
  downloadBlob(name, new Blob([text], { type }));
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function downloadBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
