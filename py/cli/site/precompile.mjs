// Usage: node precompile.mjs PYODIDE_FOLDER STDLIB_ZIP SOURCE_ZIP TARGET_ZIP
// Copies a zip with each .py file turned into bytecode by the very Python that the page runs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node would otherwise quote Pyodide's minified source, all on one line, ahead of the cause.
process.on("uncaughtException", (error) => {
  console.error(String(error.message).trim().split("\n").slice(-4).join("\n"));
  process.exit(1);
});

const [folder, stdLibURL, source, target] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: folder, stdLibURL, env: { PYTHONHASHSEED: "0" } });

python.FS.writeFile("source.zip", readFileSync(source));
python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

with ZipFile("source.zip") as source, ZipFile("target.zip", "w") as target:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            content = UNCHECKED_HEADER + marshal.dumps(compile(content, name, "exec", dont_inherit=True))
            name += "c"
        target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
`);
writeFileSync(target, python.FS.readFile("target.zip"));
