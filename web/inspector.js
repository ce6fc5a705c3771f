// The panel of settings. Rows are updated in place, so that a drag and the keyboard's focus survive an update.

import { controls } from "./controls.js";
import { arrange, find, icon, make, write } from "./dom.js";

/** @import {Engine} from "./engine.js" */
/** @import {Field, Files, Group, Request} from "./types.js" */
/** @typedef {(name: string, request?: Request, files?: Files) => Promise<unknown>} Act Makes a call, and never rejects. */

const search = find("#search", HTMLInputElement);
let rowCount = 0;

/** @param {Field} field */
function explanation({ help, unit, numbers, min, max }) {
  const limits = numbers && Math.max(-min, max) < 1e9 ? `From ${min} to ${max}${unit && " " + unit}.` : unit && `In ${unit}.`;
  return `${help.replace(/\.?$/, ".")} ${limits}`.trim();
}

class Row {
  #pendingCalls = 0; // while there are any, the control shows a newer value than the field has

  /** @param {Field} field @param {Act} act */
  constructor(field, act) {
    this.field = field;
    const { key } = field, id = `setting-${++rowCount}`;
    /** @param {string} name @param {string} [value] @param {File[]} [files] */
    const call = async (name, value, files) => {
      this.#pendingCalls++;
      await act(name, { key, value }, files?.map((file) => [file.name, file]));
      this.#pendingCalls--;
      this.show(this.field);
    };
    this.control = controls[field.kind]({
      field: () => this.field,
      set: (value, files) => {
        if (field.numbers) this.field = { ...this.field, numbers: value.split(",").map(Number) }; // for the next box of a vector
        call("set", value, files);
      },
      slide: (value) => call("slide", value),
    });
    const { inputs, parts = inputs } = this.control;
    inputs.forEach((input, i) => {
      input.setAttribute("name", key);
      input.setAttribute("aria-describedby", `${id}-help`);
      if (i > 0) input.ariaLabel = field.kind === "number" ? `${field.label}, as a number` : `${field.label}, number ${i + 1}`;
    });
    inputs[0].id = id;
    this.reset = make("button", { type: "button", className: "reset", ariaLabel: `Reset ${field.label}`, title: "Reset" }, icon("reset"));
    this.reset.onclick = () => {
      inputs[0].focus(); // the button is about to be hidden
      call("reset");
    };
    this.element = make("div", { className: `row ${field.kind}` },
      make("span", { className: "name" }, make("label", { htmlFor: id }, field.label), this.reset), ...parts,
      make("span", { id: `${id}-help`, hidden: true }, explanation(field)));
    for (const type of ["pointerenter", "focusin"]) {
      this.element.addEventListener(type, () => {
        write(find("#hint code"), key);
        write(find("#hint span"), explanation(field));
      });
    }
  }

  /** @param {Field} field */
  show(field) {
    this.field = field;
    this.reset.hidden = !field.given;
    if (this.#pendingCalls === 0) this.control.show(field);
  }
}

class Section {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #title = make("summary");
  #maps = make("div", { className: "maps" });
  #mapIDs = "";
  #fields = make("div");
  #more = make("button", { type: "button", className: "more", ariaExpanded: "false" });
  #expandedByUser; // a search expands every section regardless

  /** @param {Group} group @param {() => void} refresh */
  constructor(group, refresh) {
    this.#expandedByUser = group.open;
    this.element = make("details", {}, this.#title, this.#maps, this.#fields, this.#more);
    this.#title.onclick = () => { this.#expandedByUser = !this.element.open; };
    this.#more.onclick = () => {
      this.#more.ariaExpanded = String(this.#more.ariaExpanded !== "true");
      refresh();
    };
  }

  /** @param {Group} group @param {Map<number, ImageData>} thumbnails @param {Act} act */
  show(group, thumbnails, act) {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean), expanded = this.#more.ariaExpanded === "true";
    const found = group.fields.filter(({ label, key }) => words.every((word) => `${group.title} ${label} ${key}`.toLowerCase().includes(word)));
    const advanced = found.filter((field) => field.advanced).length, old = this.#rows;
    this.#rows = new Map();
    for (const field of found) {
      const shape = JSON.stringify([field.key, field.kind, field.label, field.choices, field.numbers?.length]);
      const inUse = old.get(shape)?.element.contains(document.activeElement);
      if (field.advanced && !expanded && words.length === 0 && !inUse) continue;
      const row = old.get(shape) ?? new Row(field, act);
      row.show(field);
      this.#rows.set(shape, row);
    }
    arrange(this.#fields, [...this.#rows.values()].map((row) => row.element));
    write(this.#title, group.title);
    write(this.#more, expanded ? "Fewer settings" : `${advanced} more`);
    this.#more.hidden = advanced === 0 || words.length > 0;
    this.element.hidden = found.length === 0;
    this.element.open = this.#expandedByUser || words.length > 0;
    this.#showMaps(words.length > 0 ? [] : group.maps ?? [], thumbnails);
  }

  /** @param {{role: string, id: number}[]} maps @param {Map<number, ImageData>} thumbnails */
  #showMaps(maps, thumbnails) {
    const ids = maps.map(({ id }) => id).join();
    if (ids === this.#mapIDs) return;
    this.#mapIDs = ids;
    this.#maps.replaceChildren(...maps.map(({ role, id }) => {
      const image = /** @type {ImageData} */ (thumbnails.get(id));
      const canvas = make("canvas", { width: image.width, height: image.height, role: "img", ariaLabel: `The ${role} map` });
      canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0); // keeps it off the GPU, which can be lost
      return make("figure", {}, canvas, make("figcaption", {}, role));
    }));
  }
}

/** Keeps the panel up to date with an engine. @param {Engine} engine @param {Act} act */
export function runInspector(engine, act) {
  /** @type {Map<string, Section>} */
  let sections = new Map();
  let shown = engine.groups, scene = "";
  const refresh = () => {
    const now = `${engine.status?.state.example}/${engine.status?.link.input}`, old = now === scene ? sections : new Map();
    scene = now;
    shown = engine.groups;
    sections = new Map(shown.map((group) => [group.key, old.get(group.key) ?? new Section(group, refresh)]));
    for (const group of shown) sections.get(group.key)?.show(group, engine.thumbnails, act);
    const elements = [...sections.values()].map((section) => section.element);
    arrange(find("#groups"), elements);
    find("#nothing").hidden = search.value === "" || elements.some((element) => !element.hidden);
  };
  search.oninput = refresh;
  engine.addEventListener("change", () => { if (engine.groups !== shown) refresh(); });
}
