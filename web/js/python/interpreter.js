/**
 * The module that PyScript is told to take for Pyodide. Through it the interpreter starts while PyScript
 * is still loading, and its failures reach our code.
 */

import { siteUrl } from "./downloads.js";

/** @type {Promise<import("pyodide").PyodideInterface> | undefined} */
let interpreter;

/** The page's one interpreter, started by the first call. */
export function loadPyodide() {
  return (interpreter ??= start());
}

async function start() {
  const [pyodide, module] = await Promise.all([
    importFile("vendor/pyodide/pyodide.mjs"),
    importFile("vendor/pyodide/pyodide.asm.mjs"),
  ]);
  try {
    return await pyodide.loadPyodide({
      indexURL: siteUrl("vendor/pyodide/"),
      createPyodideModule: module.default,
    });
  } catch (cause) {
    throw new Error("A file in vendor/pyodide is damaged, or this browser can't run it.", { cause });
  }
}

/**
 * Import a module of this site, with an error that names it.
 * @param {string} path
 */
export async function importFile(path) {
  try {
    return await import(siteUrl(path));
  } catch (cause) {
    throw new Error(`${path}, or a file that it needs, is missing or damaged.`, { cause });
  }
}
