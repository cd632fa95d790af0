// Building elements. A string always becomes a text node, so nobody's title can become markup.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Children} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false) return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/**
 * Replace what an element holds. Lists are flattened; null, undefined and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * Set attributes. A function listens (`onclick`), false and null remove, and `aria-` ones spell out a Boolean.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

/**
 * A button. `look` is "", or any of "primary", "quiet" and "small".
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function button(label, onclick, look = "") {
  return h("button", { type: "button", class: `button ${look}`.trim(), onclick }, label);
}

/**
 * A message in a box. Its kind shows as a sign as well as a colour.
 * @param {"info" | "good" | "warn" | "bad"} kind
 * @param {Children} children
 */
export function note(kind, ...children) {
  return h("div", { class: `note ${kind}`, role: kind === "bad" ? "alert" : null }, h("div", {}, children));
}

/**
 * A section that opens on request.
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  return h("details", { class: "fold" }, h("summary", {}, summary), h("div", { class: "stack" }, children));
}

let radioGroups = 0;

/**
 * A few choices side by side, as radio buttons. `choose(value)` moves the choice without calling `onchange`.
 * @template {string} Value
 * @param {string} name What a screen reader calls the group.
 * @param {[Value, Child][]} choices Each value with its label.
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onchange
 */
export function segmented(name, choices, chosen, onchange) {
  const group = `segmented-${radioGroups++}`;
  const inputs = choices.map(([value]) =>
    h("input", {
      type: "radio",
      name: group,
      value,
      checked: value === chosen,
      onchange: () => onchange(value),
    }),
  );
  const labels = choices.map(([, label], at) => h("label", {}, inputs[at], h("span", {}, label)));
  /** @param {Value} value */
  const choose = (value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
  return Object.assign(h("div", { class: "segmented", role: "radiogroup", "aria-label": name }, labels), {
    choose,
  });
}

const voice = document.body.appendChild(h("div", { id: "voice", class: "sr-only", "aria-live": "polite" }));
/** @type {string[]} */
const unread = [];

/**
 * Have a screen reader say something. All that one action has to say is read together.
 * @param {string} text
 */
export function readOut(text) {
  if (unread.push(text) === 1) setTimeout(() => fill(voice, unread.splice(0).join(" ")));
}
