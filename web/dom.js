// Finding and making elements. Text goes in as text, never as markup, since it can quote a file or the address.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {new () => T} [type]
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** Returns one of index.html's icons. @param {string} name */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#i-${name}`);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/** Sets an element's children. Those that it already has stay in place, since moving an element ends its focus and any drag.
 * @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/** Sets an element's text only if it differs, so that a selection survives and a screen reader does not repeat it. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills a description list. @param {Element} list @param {[string, string][]} pairs */
export function describe(list, pairs) {
  list.replaceChildren(...pairs.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
}

/** Turns fractional-odd into Fractional odd. @param {string} word */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("-", " ");
