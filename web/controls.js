// The HTML controls for each kind of field.

import { icon, make } from "./dom.js";

/** @import {Field} from "./types.js" */

/**
 * @typedef {object} Binding
 * @property {() => Field} field Returns the field's current state.
 * @property {(value: string, files?: File[]) => void} set
 * @property {(value: string) => void} slide For the values that a drag passes through.
 *
 * @typedef {{inputs: HTMLElement[], parts?: HTMLElement[], show(field: Field): void}} Control
 * The first input is the one that the label names. The parts, if they differ, are what goes into the row.
 */

const STEPS = 400; // along a slider, as in Go's inspector.Field

/** The value at a position on a slider, rounded to the fewest digits that distinguish it from its neighbours. @param {Field} field @param {number} position */
function valueAt({ slider, whole, min, max }, position) {
  /** @param {number} position */
  const at = (position) => slider.min + (slider.max - slider.min) * (position / STEPS) ** slider.power;
  const unit = whole ? 1 : 10 ** Math.floor(Math.log10(2 * (at(position + 1) - at(position))));
  const rounded = whole || (unit > 0 && position > 0 && position < STEPS) ? Number((Math.round(at(position) / unit) * unit).toPrecision(12)) : at(position);
  return Math.min(Math.max(rounded, min), max);
}

/** @param {Field} field @param {number} value */
function positionOf({ slider }, value) {
  return STEPS * Math.min(Math.max((value - slider.min) / (slider.max - slider.min), 0), 1) ** (1 / slider.power);
}

/** @param {number} value */
const formatShort = (value) => String(Math.abs(value) >= 1e4 && Math.abs(value) < 1e9 ? Math.round(value) : Number(value.toPrecision(4)));

/** A box whose text is left alone while it is being typed in. @param {"number" | "text"} type @param {(text: string) => void} commit */
function box(type, commit) {
  const input = make("input", { type, spellcheck: false, autocomplete: "off" });
  let typing = false, shown = "";
  const restore = () => { typing = false; input.value = shown; };
  input.oninput = () => { typing = true; };
  input.onblur = () => { if (typing) restore(); };
  input.onkeydown = (event) => { if (event.key === "Escape") restore(); };
  input.onchange = () => {
    typing = false;
    if (type === "number" && input.value === "") restore();
    else commit(input.value);
  };
  /** @param {string} text */
  const show = (text) => {
    shown = text;
    if (!typing) input.value = text;
  };
  return { input, show };
}

/** @param {Binding} binding @param {number} index */
function numberBox({ field, set }, index) {
  const made = box("number", (text) => set(field().numbers.map((old, i) => i === index ? text : old).join()));
  Object.assign(made.input, { min: field().min, max: field().max, step: field().whole ? "1" : "any" });
  return made;
}

/** @param {Binding} binding @returns {Control} */
function number(binding) {
  const { field, set, slide } = binding, typed = numberBox(binding, 0);
  const range = make("input", { type: "range", min: "0", max: String(STEPS), step: "1" });
  const value = () => valueAt(field(), range.valueAsNumber);
  /** @param {number} value */
  const display = (value) => {
    typed.show(formatShort(value));
    range.ariaValueText = `${formatShort(value)} ${field().unit}`.trim();
    range.style.setProperty("--filled", `${100 * range.valueAsNumber / STEPS}%`);
  };
  range.oninput = () => { display(value()); slide(String(value())); };
  range.onchange = () => set(String(value()));
  range.onkeydown = (event) => { // an arrow key goes to the next value, which for a whole number is many steps away
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    let position = range.valueAsNumber;
    while (position + step > 0 && position + step < STEPS && valueAt(field(), position + step) === value()) position += step;
    range.valueAsNumber = position;
  };
  return {
    inputs: [range, typed.input],
    parts: [make("span", { className: "amount" }, typed.input, make("span", { className: "unit" }, shortUnit(field().unit))), range],
    show(field) {
      if (value() !== field.numbers[0]) range.valueAsNumber = Math.round(positionOf(field, field.numbers[0]));
      display(field.numbers[0]);
    },
  };
}

/** @param {string} unit */
const shortUnit = (unit) => ({ degrees: "°", x: "×" })[unit] ?? unit;

/** @param {Binding} binding @returns {Control} */
function vector(binding) {
  const { numbers, unit } = binding.field(), boxes = numbers.map((_, i) => numberBox(binding, i)), inputs = boxes.map(({ input }) => input);
  return {
    inputs,
    parts: [make("span", { className: "unit" }, shortUnit(unit)), make("span", { className: "wide" }, ...inputs)],
    show: ({ numbers }) => boxes.forEach(({ show }, i) => show(formatShort(numbers[i]))),
  };
}

// The sRGB transfer function (IEC 61966-2-1), for values from 0 to 1.
/** @param {number} c */
const decodeSRGB = (c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
/** @param {number} c */
const encodeSRGB = (c) => c <= 0.0031308 ? c * 12.92 : 1.055 * Math.min(c, 1) ** (1 / 2.4) - 0.055;

/** @param {Binding} binding @returns {Control} */
function colour(binding) {
  if (binding.field().slider.max > 1) return vector(binding); // a colour picker cannot show values above 1
  const input = make("input", { type: "color" });
  const value = () => [1, 3, 5].map((i) => formatShort(decodeSRGB(parseInt(input.value.slice(i, i + 2), 16) / 255))).join();
  input.oninput = () => binding.slide(value());
  input.onchange = () => binding.set(value());
  return {
    inputs: [input],
    show({ numbers }) { input.value = "#" + numbers.map((c) => Math.round(255 * encodeSRGB(c)).toString(16).padStart(2, "0")).join(""); },
  };
}

/** @param {Binding} binding @returns {Control} */
function bool({ set }) {
  const input = make("input", { type: "checkbox", onchange: () => set(String(input.checked)) });
  return { inputs: [input], show({ value }) { input.checked = value === "true"; } };
}

/** @param {Binding} binding @returns {Control} */
function choice({ field, set }) {
  const input = make("select", { onchange: () => set(input.value) }, ...(field().choices ?? []).map((word) => new Option(word || "none", word)));
  return { inputs: [input], show({ value }) { input.value = value; } };
}

/** @param {Binding} binding @returns {Control} */
function text({ set }) {
  const { input, show } = box("text", (text) => set(text));
  return { inputs: [input], show: ({ value }) => show(value) };
}

/** @param {Binding} binding @returns {Control} */
function file(binding) {
  const typed = text(binding), name = `Choose a file for ${binding.field().label}`;
  // An image may come with its world file, and a model with its buffers.
  const picker = make("input", { type: "file", multiple: true, hidden: true, ariaLabel: name });
  picker.onchange = () => {
    const files = [...picker.files ?? []];
    if (files.length > 0) binding.set(files[0].name, files);
    picker.value = "";
  };
  const button = make("button", { type: "button", ariaLabel: name, title: name, onclick: () => picker.click() }, icon("open"));
  typed.inputs[0].setAttribute("placeholder", "none");
  return { ...typed, parts: [make("span", { className: "path" }, ...typed.inputs, button, picker)] };
}

/** @type {Record<Field["kind"], (binding: Binding) => Control>} */
export const controls = { number, vector, color: colour, bool, choice, text, file };
