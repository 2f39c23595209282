// Usage: node bytecode.mjs PYODIDE_FOLDER STANDARD_LIBRARY OUTPUT_FOLDER ARCHIVE...
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL, output, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: runtime, stdLibURL, env: { PYTHONHASHSEED: "0" } });
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/before", readFileSync(archive));
  pyodide.runPython('compile_archive(Path("/tmp/before"), Path("/tmp/after"))');
  writeFileSync(join(output, basename(archive)), pyodide.FS.readFile("/tmp/after"));
}
