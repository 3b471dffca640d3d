// For bytecode.py: runs FOLDER/script.py in the Pyodide at FOLDER/pyodide, with FOLDER/code as /code.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const inFolder = (...names) => join(process.argv[2], ...names);
try {
  const { loadPyodide } = await import(pathToFileURL(inFolder("pyodide", "pyodide.mjs")));
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/code", inFolder("code"));
  python.runPython(readFileSync(inFolder("script.py"), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
