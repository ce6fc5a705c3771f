// Draws a lesson's labels, and the outline of a frozen camera's view, over the picture.

import { find, make } from "./dom.js";

/** @param {import("./engine.js").Engine} engine */
export function runMarks(engine) {
  engine.addEventListener("marks", () => {
    const lines = engine.marks.filter((mark) => !mark.text), labels = engine.marks.filter((mark) => mark.text);
    find("#marks path", SVGPathElement).setAttribute("d", lines.map(({ from, to }) => `M${from}L${to}`).join(""));
    find("#marks div").replaceChildren(...labels.map(({ text, from }) => {
      const label = make("span", {}, text);
      Object.assign(label.style, { left: `${100 * from[0]}%`, top: `${100 * from[1]}%` });
      return label;
    }));
  });
}
