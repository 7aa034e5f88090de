// Python, with libsodium and p2pliar's own source in it.
import sodium from "./libsodium.mjs";
import { loadPyodide } from "./pyodide.mjs";

const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];

export async function loadPython() {
  const sources = fetch("p2pliar.zip").then((answer) => answer.arrayBuffer());
  const [python, library, zipped] = await Promise.all([loadPyodide(), sodium({ getRandomValue }), sources]);
  python.registerJsModule("libsodium", library);
  python.unpackArchive(zipped, "zip");
  return python;
}
