// The viewer's own page: its bars, dialogs and notices around an engine.

import { readAddress, writeAddress } from "./address.js";
import { capitalised, describe, find, make, write } from "./dom.js";
import { watchForFiles } from "./drop.js";
import { Engine } from "./engine.js";
import { runInspector } from "./inspector.js";
import { runMarks } from "./marks.js";
import { redact } from "./redact.js";

/** @import {Catalogue, Files, Request, State} from "./types.js" */

const canvas = find("#picture", HTMLCanvasElement);
const viewChoice = find("#view", HTMLSelectElement);
const help = find("#help", HTMLDialogElement), gallery = find("#gallery", HTMLDialogElement), unsaved = find("#unsaved", HTMLDialogElement);
const pageTitle = document.title;
const engine = new Engine(canvas);

let pageError = ""; // the engine's own errors are in its state
let saving = "";
let pendingDrops = 0; // drops that the engine has not shown yet; it may be too busy to report that it is busy
/** @type {State | undefined} */
let shownState;
let addressTimer = 0;

/** @param {Error} error */
function fail(error) {
  pageError = redact(error.message);
  show();
}

/**
 * Makes a call whose failure shows in the state.
 * @param {string} name @param {Request} [request] @param {Files} [files]
 * @returns {Promise<string>} The error, if any.
 */
async function act(name, request, files) {
  pageError = "";
  if (files) pendingDrops++;
  show();
  const error = await engine.call(name, request, files).then(() => "", (error) => error.message);
  if (files) pendingDrops--;
  show();
  return error;
}

/** Asks what to do with unsaved work, and reports whether to go on. */
async function mayDiscard() {
  unsaved.returnValue = "";
  unsaved.showModal();
  await new Promise((resolve) => unsaved.addEventListener("close", resolve, { once: true }));
  return unsaved.returnValue === "discard" || unsaved.returnValue === "save" && await save("toml");
}

/** @param {Files} files */
async function drop(files) {
  if (unsaved.open) return;
  if (await act("drop", { on: true }, files) === "unsaved" && await mayDiscard()) await act("confirm");
}

/** Reports whether the browser has been given the file. @param {string} format */
async function save(format) {
  saving = format === "toml" ? "" : format === "png" ? "Taking the picture" : "Exporting the mesh";
  show();
  try {
    const href = URL.createObjectURL(await engine.save(format));
    make("a", { href, download: engine.names[format] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000); // nothing tells when the browser has read it
    return true;
  } catch {
    return false; // the state has the error
  } finally {
    saving = "";
    show();
  }
}

/** @param {boolean} open */
function showPanel(open) {
  find("#panel").hidden = !open;
  find("#settings").ariaExpanded = String(open);
}

/** @param {Catalogue} catalogue */
function showCatalogue({ examples, controls, views }) {
  viewChoice.replaceChildren(...views.map((view) => new Option(capitalised(view), view)));
  describe(find("#controls"), controls);
  const own = engine.site?.scene ? [{ name: "", title: pageTitle, text: "The scene that this page was made for." }] : [];
  find("#examples").replaceChildren(...[...own, ...examples].map(card));
}

/** @param {Catalogue["examples"][0]} example With no name, it is the page's own scene. */
function card({ name, title, text }) {
  const src = name ? `gallery/${name}.jpg` : find("#still, h1 img", HTMLImageElement).src;
  const onclick = async () => {
    gallery.close();
    if (engine.status?.state.unsaved && !await mayDiscard()) return;
    pageError = "";
    if (name) showPanel(true);
    engine.open({ example: name }).catch(() => {}); // the state has the error
    canvas.focus();
  };
  const picture = make("img", { loading: "lazy", alt: "", src }); // in that order, or it loads at once
  return make("button", { type: "button", value: name, onclick }, picture, make("b", {}, title), make("span", {}, text.replace(/[.:] .*/, ".")));
}

/** @param {State} state */
function showState(state) {
  const isOwn = engine.site?.scene ? engine.status?.link.input === engine.site.scene : false;
  const name = isOwn ? pageTitle : engine.catalogue?.examples.find((e) => e.name === state.example)?.title ?? state.name;
  write(find("#name"), name);
  write(find("#unsaved b"), name);
  find("#edited").hidden = !state.unsaved;
  document.title = (state.unsaved ? "• " : "") + (isOwn ? name : `${name} – Scarp`);
  canvas.ariaLabel = `A 3D view of ${name}. Press H for its controls.`;
  find("#undo", HTMLButtonElement).disabled = !state.canUndo;
  find("#redo", HTMLButtonElement).disabled = !state.canRedo;
  find("[name=mode][value=walk]", HTMLInputElement).disabled = !state.canWalk;
  if (state.mode !== shownState?.mode) find(`[name=mode][value=${state.mode}]`, HTMLInputElement).checked = true;
  if (state.view !== shownState?.view) viewChoice.value = state.view;
  find("#freeze").ariaPressed = String(state.frozen);
  find("#pause").ariaPressed = String(state.paused);
  find("#pause").hidden = !state.windy;
  find("#measure").ariaPressed = String(state.figures);
  write(find("#lesson"), state.lesson);
  if (String(state.notes) !== String(shownState?.notes)) {
    find("#notes").hidden = !state.notes?.length;
    find("#notes ul").replaceChildren(...(state.notes ?? []).map((note) => make("li", {}, note)));
  }
  if (state.help !== shownState?.help) state.help ? help.showModal() : help.close();
  find("#figures").hidden = !state.figures;
  if (state.figures) {
    describe(find("#figures dl"), engine.status?.figures ?? []);
    write(find("#adapter"), engine.status?.adapter ?? "");
  }
  shownState = state;
}

function show() {
  const state = engine.status?.state, running = !engine.stopped && state?.ready;
  document.body.dataset.state = engine.stopped ? "stopped" : !running ? "loading" : state.preview ? "preview" : "ready";
  if (engine.catalogue && viewChoice.length === 0) showCatalogue(engine.catalogue);
  if (running && !shownState && document.activeElement === document.body && window === top) canvas.focus({ preventScroll: true });
  if (running) showState(state);

  const error = engine.stopped || state?.error || pageError, notice = error || state?.message || "";
  find("#notice").hidden = !notice;
  find("#notice").classList.toggle("failed", Boolean(error));
  write(find("#message"), notice);

  const downloading = engine.downloaded < 1, bar = find("progress", HTMLProgressElement);
  const busy = engine.stopped ? "" : downloading ? "Downloading" : saving || engine.serverWait || state?.busy || (pendingDrops > 0 || !(running && !state.preview || error) ? "Preparing the picture" : "");
  find("#busy").hidden = !busy;
  write(find("#doing"), busy);
  if (downloading) bar.value = engine.downloaded;
  else bar.removeAttribute("value");

  clearTimeout(addressTimer); // browsers limit how often the address may change
  if (running && !pageError) addressTimer = setTimeout(() => writeAddress(engine), 200);
}

function listen() {
  /** @type {Record<string, () => void>} */
  const buttons = {
    undo: () => act("undo"),
    redo: () => act("redo"),
    home: () => act("home"),
    freeze: () => act("freeze", { on: !shownState?.frozen }),
    pause: () => act("pause", { on: !shownState?.paused }),
    measure: () => act("figures", { on: !shownState?.figures }),
    explain: () => act("help", { on: true }),
    browse: () => gallery.showModal(),
    settings: () => showPanel(Boolean(find("#panel").hidden)),
    "choose-files": () => find("#files").click(),
    "choose-folder": () => find("#folder").click(),
    dismiss: () => act("dismiss"),
  };
  for (const [id, click] of Object.entries(buttons)) find(`#${id}`).onclick = click;
  for (const button of find("#save-menu").querySelectorAll("button")) button.onclick = () => save(button.value);
  for (const menu of [find("#open-menu"), find("#save-menu")]) menu.addEventListener("click", () => menu.hidePopover());
  for (const dialog of [help, gallery]) dialog.onclick = (event) => { if (event.target === dialog) dialog.close(); };
  help.onclose = () => { if (shownState?.help) act("help", { on: false }); };
  help.onkeydown = (event) => { if (event.code === "KeyH" && !event.repeat) help.close(); };
  viewChoice.onchange = () => act("look", { view: viewChoice.value });
  find("#modes").onchange = ({ target }) => act("mode", { value: /** @type {HTMLInputElement} */ (target).value });
  // A mouse click, unlike a key press, gives the keyboard's focus back to the canvas.
  find("#camera").addEventListener("click", (event) => { if (event.detail > 0 && event.target !== viewChoice) setTimeout(() => canvas.focus()); });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase(), typing = event.target instanceof HTMLInputElement && ["text", "search"].includes(event.target.type);
    if (key === "s") save("toml");
    else if (key === "o") find("#files").click();
    else if ((key === "z" || key === "y") && !typing) act(key === "y" || event.shiftKey ? "redo" : "undo");
    else return;
    event.preventDefault();
  });
  watchForFiles(drop, fail);
  addEventListener("beforeunload", (event) => { if (engine.status?.state.unsaved && !engine.stopped) event.preventDefault(); });
  engine.addEventListener("change", show);
}

/** Opens what the address asks for. If that fails, it shows the error over the site's own scene. */
async function start() {
  try {
    await engine.open(readAddress());
  } catch (error) {
    fail(/** @type {Error} */ (error));
    if (location.search) await engine.open({}).catch(() => {});
  }
}

const bare = new URLSearchParams(location.search).get("controls") === "off";
document.body.classList.toggle("bare", bare);
showPanel(!bare && !("published" in document.body.dataset) && matchMedia("(min-width: 900px) and (min-height: 500px)").matches);
runInspector(engine, act);
runMarks(engine);
listen();
show();
start();
