// Starts the worker that plays, draws its frames, and sends it the taps.
/* global N_, say, chosenLanguage */
import { stayAwake } from "./awake.js";
import { draw } from "./draw.js";

/**
 * @typedef {object} Frame
 * @property {import("./draw.js").Tree} [tree]
 * @property {boolean} [door] No seat is taken, so the name form shows.
 * @property {boolean} [stopped] A write failed. Only a new worker may go on.
 * @property {boolean} [left] By choice, so a reload does not return to the table.
 * @property {boolean} [lost] The table is out of reach, perhaps only for now.
 * @property {boolean} [buzz]
 * @property {[string, string]} [download] A file's name, and its bytes in base64.
 * @property {[number, string]} [loading]
 * @property {string} [refusal]
 * @property {string} [language] Chosen in a menu.
 */

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const tabs = new BroadcastChannel("p2pliar");
const [TRIES, RETRY_MS] = [40, 3000];
let triesLeft = remember("role") ? TRIES : 0;
/** @type {Worker | undefined} */
let worker;
/** What counted as under the finger when it came down. @type {string | undefined} */
let touched;

/** @param {string} key @param {string} [value] An empty one forgets. */
function remember(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return ""; // The worker tells the player that this browser cannot store.
  }
}

function start() {
  tabs.postMessage("taking over");
  element("refusal").hidden = true;
  element("loading").hidden = false;
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = (event) => show(JSON.parse(event.data));
  worker.onerror = () => stop(N_("The game could not start. Check the Wi-Fi and try again, or update this browser."));
  worker.postMessage({ url: location.href, language: chosenLanguage });
}

/** @param {string} why */
function stop(why) {
  worker?.terminate();
  worker = undefined;
  draw(element("app"), []);
  say(element("refusal"), why);
  element("refusal").hidden = false;
  element("loading").hidden = true;
  element("door").hidden = false;
}

/** @param {string} role */
function join(role) {
  if (!worker) start();
  worker?.postMessage(JSON.stringify({ name: element("name").value, role }));
  element("door").classList.add("joining");
}

/** @param {Frame} frame */
function show(frame) {
  if (frame.refusal) stop(frame.refusal);
  if (frame.loading) {
    element("progress").value = `${frame.loading[0]}`;
    say(element("doing"), frame.loading[1]);
  }
  if (frame.language) Object.assign(element("language"), { value: frame.language }).dispatchEvent(new Event("change"));
  if (frame.tree) {
    element("door").classList.remove("joining");
    element("door").hidden = !frame.door;
    element("loading").hidden = true;
    draw(element("app"), [frame.tree]);
  }
  if (frame.stopped && frame.door) {
    worker?.terminate();
    worker = undefined;
  }
  if (frame.left) remember("role", "");
  if (frame.door === false && document.querySelector(".screen")) triesLeft = TRIES;
  if (frame.lost && triesLeft-- > 0) setTimeout(comeBack, RETRY_MS);
  if (frame.buzz && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(80);
  if (frame.download) download(...frame.download);
}

/** @param {string} name @param {string} base64 */
function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @param {Event} event @param {string} selector */
function around(event, selector) {
  return /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);
}

/** @param {string | undefined} key */
function send(key, value = "") {
  if (key) worker?.postMessage(JSON.stringify({ key, value }));
}

addEventListener("click", (event) => {
  const key = around(event, "button[data-do]")?.dataset.do;
  // A button that changed under the finger was not the one meant.
  if (event.detail === 0 || touched === undefined || key === touched) send(key);
  touched = undefined;
  if (event.target instanceof HTMLDialogElement) send("close");
  stayAwake();
});
addEventListener("cancel", (event) => (event.preventDefault(), send("close")), true);
addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id === "join") {
    const role = event.submitter?.getAttribute("value") ?? "player";
    remember("name", element("name").value);
    remember("role", role);
    join(role);
  } else {
    send(form.dataset.do, form.querySelector("input")?.value);
    form.reset();
  }
});
for (const type of ["pointerdown", "keydown", "pointerup", "pointercancel", "keyup"]) {
  addEventListener(type, (event) => {
    if (type === "pointerdown") touched = around(event, "button[data-do]")?.dataset.do ?? "";
    document.body.classList.toggle("peeking", type.endsWith("down") && !!around(event, "[data-peek]"));
  });
}
addEventListener("contextmenu", (event) => around(event, "[data-peek]") && event.preventDefault());

/** Back to the seat with no tap, unless the player left it or another tab has it. */
function comeBack() {
  if (worker && !document.hidden && !element("door").hidden && remember("role")) join(remember("role"));
}
addEventListener("online", comeBack);
document.addEventListener("visibilitychange", () => {
  comeBack();
  if (!document.hidden) stayAwake();
});
element("language").addEventListener("change", () => {
  remember("language", chosenLanguage);
  worker?.postMessage({ language: chosenLanguage });
});
addEventListener("hashchange", () => location.reload());
tabs.onmessage = () => stop(N_("Your seat is now open in another tab. Play there, or take it back here."));

element("name").value ||= remember("name");
if (element("refusal").hidden) start();
comeBack();
