// Starts Python, and hands over to ui/web/app/start.py.
import { loadPython } from "./python.js";

/** @param {object} frame */
const tell = (frame) => postMessage(JSON.stringify(frame));

/** @param {string} url @returns {Promise<(message: string) => void>} */
async function start(url) {
  tell({ loading: [0.2, "Fetching the game…"] });
  const python = await loadPython();
  tell({ loading: [0.7, "Making your keys…"] });
  return python.pyimport("ui.web.app.start").start(url, (/** @type {string} */ frame) => postMessage(frame));
}

/** @type {ReturnType<start> | undefined} */
let started;
onmessage = (event) => {
  if (started) {
    started.then((hear) => hear(event.data));
    return;
  }
  started = start(event.data);
  started.catch((error) => {
    console.error(error);
    tell({ refusal: "The game could not start. Check the Wi-Fi and try again, or update this browser." });
  });
};
