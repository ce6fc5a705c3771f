// Runs cmd/demo's WebAssembly build off the page's thread. engine.js is at the other end.

import "./wasm_exec.js";
import * as files from "./files.js";
import { waiting } from "./ranges.js";

/** @import {Call, FromWorker, ToWorker} from "./types.js" */

/** @param {FromWorker} message */
const send = (message) => postMessage(message);
waiting.addEventListener("change", () => send({ kind: "waiting", text: waiting.text }));

/** @type {(name: string, request: string, done: (error: string, file?: Uint8Array<ArrayBuffer>) => void) => void} */
let perform;
/** @type {OffscreenCanvas} */
let canvas;
let drops = 0;

// Go yields to the browser through a message, which arrives right after the other pending tasks; a timer would wait 4 ms.
const yieldChannel = new MessageChannel();
/** @type {(() => void)[]} */
const paused = [];
yieldChannel.port1.onmessage = () => paused.shift()?.();

/** What cmd/demo calls. */
const host = {
  /** @param {typeof perform} call @param {string} catalogue */
  start(call, catalogue) {
    perform = call;
    send({ kind: "started", catalogue: JSON.parse(catalogue) });
  },
  /** @param {string} status @param {Record<string, Uint8Array<ArrayBuffer>>} thumbnails */
  tell: (status, thumbnails) => send({ kind: "status", status: JSON.parse(status), thumbnails }),
  /** @param {string} marks */
  mark: (marks) => send({ kind: "marks", marks: JSON.parse(marks) ?? [] }),
  /** @param {() => void} resume */
  later(resume) {
    paused.push(resume);
    yieldChannel.port2.postMessage(null);
  },
  /** @param {string} reason */
  stop: (reason) => send({ kind: "stopped", reason }),
};

/** @param {WebAssembly.Module} module */
async function run(module) {
  files.mount();
  Object.assign(globalThis, { canvas, scarp: host });
  const go = new Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  host.stop("The viewer stopped, perhaps for lack of memory. The browser's console may say more.");
}

/** Files that come with a call get a folder of their own, as package internal/tool/viewer/dropstore expects. @param {Call} call */
function answer({ id, name, request, files: given = [] }) {
  const folder = given.length > 0 ? `.drop${++drops}` : "";
  files.add(given.map(([path, content]) => [`${folder}/${path}`, content]));
  perform(name, JSON.stringify({ ...request, folder }), (error, file) => send({ kind: "done", id, error, file }));
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  switch (data.kind) {
    case "start":
      canvas = data.canvas;
      files.add(data.files);
      run(data.module).catch((error) => host.stop(`The viewer could not run: ${error}`));
      break;
    case "resize":
      Object.assign(canvas, { clientWidth: data.width, clientHeight: data.height });
      Object.assign(globalThis, { devicePixelRatio: data.ratio });
      canvas.dispatchEvent(new Event("resize"));
      break;
    case "event":
      canvas.dispatchEvent(Object.assign(new Event(data.type), data.fields));
      break;
    case "call":
      answer(data);
  }
};
