// Puts Scarp's viewer on a canvas in any page. docs/web.md describes it.

import { get } from "./download.js";
import { Engine } from "./engine.js";

/** @typedef {[number, number, number]} Point In metres. */
/** @typedef {string | number | boolean | number[]} Value */
/** @typedef {{eye?: Point, target?: Point, view?: string}} Look */
/** @typedef {Look & {example?: string, settings?: Record<string, Value>, governor?: boolean}} Options */

/** @param {Options} options */
function requestOf({ settings = {}, example, eye, target, view, governor }) {
  return { example, eye, target, view, governor, sets: Object.entries(settings).map(([key, value]) => `${key}=${value}`) };
}

/** Dispatches "change" whenever its state changes. Each method settles once its effect is drawn, and rejects with an Error. */
export class Viewer extends EventTarget {
  #engine;

  /** Shows the scene that `scarp site` put beside this script. @param {HTMLCanvasElement} canvas @param {Options} options */
  constructor(canvas, options = {}) {
    super();
    if (!(canvas instanceof HTMLCanvasElement)) throw new TypeError("a Viewer needs a canvas element");
    this.#engine = new Engine(canvas);
    this.#engine.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    /** Settles with the first full picture, which a preview precedes. */
    this.ready = this.#engine.open(requestOf(options));
  }

  get state() {
    const { downloaded, stopped, status } = this.#engine;
    return {
      downloaded,
      busy: this.#engine.serverWait || (status?.state.busy ?? ""),
      error: stopped || (status?.state.error ?? ""),
      message: status?.state.message ?? "",
      preview: status?.state.preview ?? false,
      unsaved: status?.state.unsaved ?? false,
      paused: status?.state.paused ?? false,
      view: status?.state.view,
      eye: status?.link.eye,
      target: status?.link.target,
    };
  }

  /** @param {string} name @param {import("./types.js").Request} [request] @param {import("./types.js").Files} [files] */
  async #call(name, request, files) {
    await this.ready.catch(() => {}); // whoever awaits ready gets that error
    await this.#engine.call(name, request, files);
  }

  /** Takes files that belong together, as a drop does. @param {...(File | string | URL)} files */
  async open(...files) {
    /** @param {File | string | URL} file @returns {Promise<[string, Blob]>} */
    const named = async (file) => {
      if (file instanceof File) return [file.name, file];
      const url = URL.parse(file, document.baseURI); // the constructor's error would quote the query
      if (!url) throw new TypeError(`${String(file).replace(/\?.*/s, "")} is not a URL`);
      return [decodeURIComponent(url.pathname.replace(/.*\//, "")), await (await get(url, this.#engine.signal)).blob()];
    };
    await this.#call("drop", {}, await Promise.all(files.map(named)));
  }

  /** Changes a setting, as --set does. @param {string} key @param {Value} value */
  set(key, value) { return this.#call("set", { key, value: String(value) }); }

  /** Moves the camera, or changes the view. @param {Look} look */
  look({ eye, target, view }) { return this.#call("look", { eye, target, view }); }

  /** Stops or restarts the clock that the wind follows. @param {boolean} on */
  pause(on = true) { return this.#call("pause", { on: Boolean(on) }); }

  undo() { return this.#call("undo"); }

  redo() { return this.#call("redo"); }

  /** Returns the scene, the picture or the mesh. @param {"toml" | "png" | "glb" | "obj" | "ply" | "stl"} format */
  async save(format) {
    await this.ready.catch(() => {}); // whoever awaits ready gets that error
    return this.#engine.save(format);
  }

  /** Frees the GPU and the memory. The canvas cannot be used again. */
  close() { this.#engine.stop("The viewer is closed."); }
}
