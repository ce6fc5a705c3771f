// The main thread's side of a running viewer: it starts the worker, sends it calls and keeps its latest state.
// scarp.js wraps it in the stable interface for other pages.

import { download } from "./download.js";
import { forwardInput, forwardSize } from "./input.js";
import { redact } from "./redact.js";

/** @import {Catalogue, Files, FromWorker, Group, Mark, Request, Site, State, Status, ToWorker} from "./types.js" */

/** Returns why this browser cannot run the viewer, or "". */
async function unsupportedReason() {
  if (location.protocol === "file:") return "The viewer must be served over HTTP, not opened as a file.";
  if (!isSecureContext) return "Browsers offer WebGPU only over HTTPS or from localhost.";
  const { gpu } = /** @type {{gpu?: {requestAdapter(): Promise<unknown>}}} */ (/** @type {unknown} */ (navigator));
  if (!gpu) return "This browser has no WebGPU. A recent Chrome, Edge, Firefox or Safari has.";
  if (!await gpu.requestAdapter()) return "This browser finds no WebGPU adapter. Turn on hardware acceleration or WebGPU in its settings.";
  return "";
}

/** @param {State} state @returns {State} */
function redacted(state) {
  const { busy, error, message, notes } = state;
  return { ...state, busy: redact(busy), error: redact(error), message: redact(message), notes: notes && notes.map(redact) };
}

/** Dispatches "change" whenever one of its fields changes. */
export class Engine extends EventTarget {
  /** The fraction of the viewer and its scene that has been downloaded. */
  downloaded = 0;
  /** Why the viewer cannot run, or has stopped. */
  stopped = "";
  /** A message about waiting for a busy server, or "". */
  serverWait = "";
  /** @type {Site | undefined} */
  site;
  /** @type {Catalogue | undefined} */
  catalogue;
  /** @type {Status | undefined} */
  status;
  /** @type {Group[]} The inspector. The array is replaced whenever that changes. */
  groups = [];
  /** @type {Record<string, string>} The name to save each format under. */
  names = {};
  /** @type {Map<number, ImageData>} */
  thumbnails = new Map();
  /** @type {Mark[]} The last frame's labels and lines. A change to them dispatches "marks" instead of "change". */
  marks = [];

  #abortController = new AbortController();
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (error: string, file?: Uint8Array<ArrayBuffer>) => void>} */
  #waiting = new Map();
  #calls = 0;
  #started;
  #wake = () => {};

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    super();
    this.#started = new Promise((resolve) => { this.#wake = () => resolve(null); });
    this.#start(canvas).catch((error) => this.stop(error.message));
  }

  get signal() { return this.#abortController.signal; }

  /** @param {HTMLCanvasElement} canvas */
  async #start(canvas) {
    const reason = await unsupportedReason();
    if (reason) throw new Error(reason);
    this.signal.throwIfAborted();
    const worker = this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => this.stop(`The viewer stopped: ${event.message ?? "worker.js could not be loaded"}`);
    const { site, module, files } = await download((share) => {
      this.downloaded = share;
      this.#changed();
    }, this.signal);
    this.site = site;
    this.downloaded = 1;
    /** @param {ToWorker} message @param {Transferable[]} moved */
    const send = (message, moved = []) => worker.postMessage(message, moved);
    const offscreen = canvas.transferControlToOffscreen();
    send({ kind: "start", canvas: offscreen, module, files }, [offscreen]);
    forwardSize(canvas, send, this.signal);
    forwardInput(canvas, send, this.signal);
  }

  #changed() { this.dispatchEvent(new Event("change")); }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.kind) {
      case "started":
        this.catalogue = message.catalogue;
        return this.#wake();
      case "stopped":
        return this.stop(message.reason);
      case "done":
        this.#waiting.get(message.id)?.(redact(message.error), message.file);
        return this.#waiting.delete(message.id);
      case "waiting":
        this.serverWait = message.text;
        return this.#changed();
      case "marks":
        this.marks = message.marks;
        return this.dispatchEvent(new Event("marks"));
      case "status":
        this.status = { ...message.status, state: redacted(message.status.state) };
        this.names = message.status.names ?? this.names;
        if (message.status.groups !== undefined) this.#inspect(message.status.groups ?? [], message.thumbnails);
        return this.#changed();
    }
  }

  /** @param {Group[]} groups @param {Record<string, Uint8Array<ArrayBuffer>>} fresh The RGBA pixels of the new thumbnails, which are square. */
  #inspect(groups, fresh) {
    /** @param {Uint8Array<ArrayBuffer>} pixels */
    const image = (pixels) => new ImageData(new Uint8ClampedArray(pixels.buffer), Math.sqrt(pixels.length / 4));
    this.groups = groups;
    this.thumbnails = new Map(groups.flatMap((group) => group.maps ?? []).map(({ id }) => [id, this.thumbnails.get(id) ?? image(fresh[id])]));
  }

  /**
   * Makes one of cmd/demo's calls, and settles once its effect is drawn.
   * @param {string} name @param {Request} request @param {Files} [files] Files that come with the call, as one drop.
   * @returns {Promise<Blob>} The file that the call makes, if any.
   */
  async call(name, request = {}, files) {
    await this.#started;
    if (this.stopped) throw new Error(this.stopped);
    return new Promise((resolve, reject) => {
      const id = ++this.#calls;
      this.#worker?.postMessage({ kind: "call", id, name, request, files });
      this.#waiting.set(id, (error, file) => error ? reject(new Error(error)) : resolve(new Blob(file ? [file] : [])));
    });
  }

  /** Opens an example, or else the site's own scene. @param {Request} request */
  async open(request) {
    await this.#started;
    const own = request.example ? {} : { input: this.site?.scene, view: request.view ?? this.site?.view };
    await this.call("open", { ...request, ...own });
  }

  /** Returns the scene as "toml", the picture as "png", or else the mesh. @param {string} format */
  async save(format) {
    const name = format === "toml" ? "scene" : format === "png" ? "screenshot" : "mesh";
    return new Blob([await this.call(name, { value: format })], { type: format === "png" ? "image/png" : "application/octet-stream" });
  }

  /** Frees everything. Only the first reason is kept. @param {string} reason */
  stop(reason) {
    if (this.stopped) return;
    this.stopped = redact(reason);
    this.#abortController.abort();
    this.#worker?.terminate();
    this.#wake();
    for (const done of this.#waiting.values()) done(this.stopped);
    this.#changed();
  }
}
