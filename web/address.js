// Keeps the view in the page's address, whose parameters are named as the desktop's flags.

/** @import {Engine} from "./engine.js" */
/** @import {Point, Request} from "./types.js" */

const OWN_PARAMETERS = ["example", "eye", "target", "span", "fov", "camera", "view", "set"];

/** Returns what the address asks for, or throws. @returns {Request} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  /** @param {string} name */
  const point = (name) => {
    const numbers = query.get(name)?.split(",").map((word) => word.trim() === "" ? NaN : Number(word));
    if (numbers && !(numbers.length === 3 && numbers.every(Number.isFinite))) throw new Error(`${name}=${query.get(name)}: give x,y,z in metres`);
    return /** @type {Point | undefined} */ (numbers);
  };
  /** @param {string} name @param {string} key */
  const setting = (name, key) => query.getAll(name).map((value) => `${key}=${value}`);
  const sets = [...setting("camera", "camera.name"), ...query.getAll("set"), ...setting("fov", "camera.fov"), ...setting("span", "camera.span")];
  const remote = sets.find((set) => set.includes("://"));
  if (remote) throw new Error(`${remote.replace(/\?.*/s, "")}: a link cannot make this page read from a URL`);
  const governor = query.get("governor") !== "off";
  return { example: query.get("example") ?? undefined, view: query.get("view") ?? undefined, eye: point("eye"), target: point("target"), sets, governor };
}

/** @param {Engine} engine */
export function writeAddress({ status, site }) {
  if (!status?.state.ready || !site) return;
  const { state, link } = status, query = new URLSearchParams(location.search);
  for (const name of OWN_PARAMETERS) query.delete(name);
  const isOwn = site.scene ? link.input === site.scene : state.example === "landscape";
  if (isOwn || state.example) {
    if (!isOwn) query.set("example", state.example);
    if (link.moved) {
      const distance = Math.hypot(...link.eye.map((x, i) => x - link.target[i]));
      const digits = Math.min(Math.max(Math.ceil(5 - Math.log10(Math.min(distance, link.span || distance))), 0), 12); // far finer than a pixel
      query.set("eye", link.eye.map((x) => Number(x.toFixed(digits))).join());
      query.set("target", link.target.map((x) => Number(x.toFixed(digits))).join());
      if (link.span) query.set("span", String(Number(link.span.toPrecision(6))));
    }
    if (state.view !== site.view || !isOwn) query.set("view", state.view);
    for (const edit of link.edits ?? []) {
      const superseded = query.has("span") && edit.startsWith("camera.span=");
      if (!superseded && !edit.includes("://")) query.append("set", edit);
    }
  }
  const search = query.size ? "?" + String(query).replace(/%(2C|3D|3A)/g, decodeURIComponent) : "";
  if (search !== location.search) history.replaceState(null, "", location.pathname + search + location.hash);
}
