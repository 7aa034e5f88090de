// Starts Python, and hands over to ui/web/app/start.py.
import { loadPython } from "./python.js";

/** @param {object} frame */
const tell = (frame) => postMessage(JSON.stringify(frame));
/** Marks a message, which the page translates. @param {string} message */
const N_ = (message) => message;

/** Null if the server is out of reach, and then the language stays. @param {string} language */
async function catalogueOf(language) {
  const answer = await fetch(`${language}.mo`).catch(() => null);
  const bytes = answer?.ok ? await answer.arrayBuffer().catch(() => null) : null;
  return bytes && new Uint8Array(bytes);
}

/** @param {{ url: string, language: string }} page */
async function start({ url, language }) {
  tell({ loading: [0.2, N_("Fetching the game…")] });
  const [python, catalogue] = await Promise.all([loadPython(), catalogueOf(language)]);
  tell({ loading: [0.7, N_("Making your keys…")] });
  const app = python.pyimport("ui.web.app.start");
  if (catalogue) app.speak(language, catalogue);
  const hear = await app.start(url, (/** @type {string} */ frame) => postMessage(frame));
  return async (/** @type {string | { language: string }} */ message) => {
    if (typeof message === "string") return hear(message);
    language = message.language;
    const next = await catalogueOf(language);
    if (next && language === message.language) app.speak(language, next);
    hear('{"key": ""}'); // No button has this key, so the screen is only drawn again.
  };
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
    tell({ refusal: N_("The game could not start. Check the Wi-Fi and try again, or update this browser.") });
  });
};
