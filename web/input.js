// Passes a canvas's events and size on to the worker, where package app listens for them.

/** @import {ToWorker} from "./types.js" */

const FIELDS = ["offsetX", "offsetY", "pointerId", "pointerType", "button", "deltaY", "deltaMode", "code", "shiftKey", "ctrlKey", "altKey", "metaKey"];
const EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "dblclick", "wheel", "keydown", "keyup", "blur"];

/** @param {HTMLCanvasElement} canvas @param {(message: ToWorker) => void} send @param {AbortSignal} signal Stops the forwarding. */
export function forwardInput(canvas, send, signal) {
  canvas.style.touchAction = "none"; // a finger drags the view, not the page
  canvas.tabIndex = 0;
  /** @param {Event} event */
  const forward = (event) => {
    if (event instanceof PointerEvent) {
      if (event.type === "pointermove" && event.buttons === 0) return;
      if (event.type === "pointerdown" && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    }
    const scrolls = event instanceof KeyboardEvent && /^(Space|Arrow|Slash|F1$)/.test(event.code) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (scrolls || event.type === "wheel") event.preventDefault();
    send({ kind: "event", type: event.type, fields: Object.fromEntries(FIELDS.map((name) => [name, Reflect.get(event, name)])) });
  };
  for (const type of EVENTS) canvas.addEventListener(type, forward, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

/** @param {HTMLCanvasElement} canvas @param {(message: ToWorker) => void} send @param {AbortSignal} signal Stops the forwarding. */
export function forwardSize(canvas, send, signal) {
  // A canvas that no style sizes would grow with its own pixels.
  Object.assign(canvas.style, { contain: "size", containIntrinsicSize: `${canvas.width}px ${canvas.height}px` });
  const resize = () => send({ kind: "resize", width: canvas.clientWidth, height: canvas.clientHeight, ratio: devicePixelRatio });
  const watchDensity = () => { // a media query fires only on leaving the density that it names, so it is renewed
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { signal, once: true });
    resize();
  };
  const observer = new ResizeObserver(resize);
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  watchDensity();
}
