/** Makes the app's Python importable. */

const MOUNT = `
import sys, zipimport
sys.path_importer_cache["/app.zip"] = zipimport.zipimporter("/app.zip")
sys.path.insert(0, "/app.zip")
`;

/**
 * Modules are read from the zip as they are imported. Unpacking all of them would add a tenth to the start.
 * It throws if the zip is damaged.
 * @param {import("pyodide").PyodideInterface} python
 * @param {Uint8Array} zip
 */
export function installApp(python, zip) {
  python.FS.writeFile("/app.zip", zip);
  python.runPython(MOUNT);
}
