// Keeps the screen on, since a locked phone stalls every reveal.

/** @type {HTMLVideoElement | undefined} */
let film;

/** Call it from a tap. Plain http has no wake lock, but browsers also stay on while a film plays. */
export function stayAwake() {
  if (navigator.wakeLock) {
    navigator.wakeLock.request().catch(() => {});
    return;
  }
  film ??= blankFilm();
  film?.play().catch(() => {});
}

function blankFilm() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  if (!canvas.captureStream) return undefined;
  setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 16, 16), 5000);
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, className: "film" });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream();
  return document.body.appendChild(video);
}
