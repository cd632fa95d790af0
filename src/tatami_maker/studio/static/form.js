// Forms, built from the options that the library declares. The library reads and judges every value.

import { ApiError, upload } from "./api.js";
import { button, fill, h, sentence, set } from "./dom.js";

/**
 * An option as `form_fields` gives it.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} kind
 * @property {string} label
 * @property {string} help
 * @property {any} [default]
 * @property {string[]} [choices]
 * @property {Record<string, string>} [titles] What to show for a choice, in place of its name.
 * @property {boolean} [multiple]
 * @property {string[]} [only]
 * @property {string} [unit]
 * @property {string} [placeholder] For a choice with no default, what leaving it out means.
 */
/** @typedef {string | boolean | string[]} Value */
/** @typedef {{element: HTMLElement, get(): Value, put(value: any): void}} Control */

/** @type {Record<string, string>} */
const UNITS = { length: "mm", extent: "width x depth, mm", size: "rows x columns" };

const EVERY = ["all", "mixed"]; // Choices that stand for all the others, and need no box of their own.

let made = 0;

/**
 * @param {Field} field
 * @returns {Control}
 */
function ticks({ choices = [], titles = {}, label }) {
  const boxes = choices
    .filter((value) => !EVERY.includes(value))
    .map((value) => h("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => h("label", {}, box, " ", titles[box.value] ?? box.value));
  return {
    element: h("div", { class: "row ticks", role: "group", "aria-label": label }, labels),
    get: () => boxes.filter((box) => box.checked).map((box) => box.value),
    put: (values) => {
      const ticked = [values ?? []].flat();
      for (const box of boxes) box.checked = ticked.includes(box.value) || EVERY.includes(ticked.join());
    },
  };
}

/**
 * @param {Field} field
 * @returns {Control}
 */
function control(field) {
  const { kind, choices = [], titles = {} } = field;
  if (kind === "switch") {
    const box = h("input", { type: "checkbox" });
    return { element: box, get: () => box.checked, put: (value) => (box.checked = Boolean(value)) };
  }
  if (kind === "drawing") {
    const area = h("textarea", {
      class: "grid",
      rows: 5,
      spellcheck: "false",
      placeholder: field.placeholder,
    });
    return { element: area, get: () => area.value, put: (value) => (area.value = value ?? "") };
  }
  if (field.multiple && choices.length > 0) return ticks(field);
  const entry =
    kind === "choice"
      ? h(
          "select",
          {},
          field.default == null && h("option", { value: "" }, field.placeholder ?? "Not set"),
          choices.map((value) => h("option", { value }, titles[value] ?? value)),
        )
      : h("input", {
          type: "text",
          autocomplete: "off",
          spellcheck: "false",
          placeholder: field.placeholder,
        });
  const words = () => entry.value.split(/;|,?\s+(?=[\d.])/).map((word) => word.trim());
  return {
    element: entry,
    get: () => (field.multiple ? words().filter(Boolean) : entry.value.trim()),
    put: (value) => {
      entry.value = [value ?? ""].flat().join("; ");
      if (entry instanceof HTMLSelectElement && entry.selectedIndex < 0) entry.value = field.default ?? "";
    },
  };
}

/** @param {Field} field */
function row(field) {
  const id = `field-${made++}`;
  const input = control(field);
  const error = h("p", { class: "error", id: `${id}-error`, "aria-live": "polite" });
  const unit = field.unit ?? UNITS[field.kind];
  const suggested = input.element.matches("input[type=text]") && Boolean(field.choices?.length);
  set(input.element, {
    id,
    name: field.name,
    list: suggested ? `${id}-list` : null,
    "aria-describedby": `${id}-error ${id}-help`,
  });
  const element = h(
    "div",
    { class: field.kind === "switch" ? "field switch" : "field" },
    h("label", { for: id }, field.label, unit && h("span", { class: "unit" }, ` (${unit})`)),
    input.element,
    suggested &&
      h(
        "datalist",
        { id: `${id}-list` },
        field.choices?.map((value) => h("option", { value })),
      ),
    error,
    h("p", { class: "help", id: `${id}-help` }, field.help),
  );
  input.put(field.default);
  return { field, input, error, element };
}

/**
 * The library's text, with each option in backticks under its label. Advice on an option that has none is left out.
 * @param {string} text
 * @param {(name: string) => string | undefined} labelOf
 */
export function worded(text, labelOf) {
  const advice =
    /(^|; |, or )(?:raise|lower|give|use|add|drop|set|tick|leave out) `([a-z_]+)`.*?(?=; |, or |$)/g;
  return text
    .replace(advice, (clause, _, name) => (labelOf(name) ? clause : ""))
    .replace(/^(; |, or )/, "")
    .replace(/`([a-z_]+)`/g, (_, name) => `“${labelOf(name) ?? name.replaceAll("_", " ")}”`);
}

/**
 * Declared options, with some of their words or kinds changed for a screen.
 * @param {Field[]} fields
 * @param {Record<string, Partial<Field>>} changes
 */
export function adjusted(fields, changes) {
  return fields.map((field) => ({ ...field, ...changes[field.name] }));
}

/**
 * A form. `onchange` is called when the user has changed a value: on Enter, or on leaving the field.
 * @param {Field[]} fields
 * @param {(name: string) => unknown} [onchange]
 */
export function form(fields, onchange) {
  const rows = new Map(fields.map((field) => [field.name, row(field)]));
  const labelOf = (/** @type {string} */ name) => rows.get(name)?.field.label;
  /** @type {string | undefined} The field with text that has not been entered yet. */
  let beingTyped;
  for (const [name, { input, element }] of rows) {
    set(input.element, {
      oninput: () => (beingTyped = name),
      onchange: () => {
        beingTyped = undefined;
        onchange?.(name);
      },
    });
    const help = /** @type {HTMLElement} */ (element.lastElementChild);
    help.textContent = worded(help.textContent ?? "", labelOf);
  }

  const clear = () => {
    for (const { input, error } of rows.values()) {
      error.replaceChildren();
      input.element.removeAttribute("aria-invalid");
    }
  };
  const all = [...rows.values()];
  return {
    /** Every field. To lay them out in groups, move them with `part`. */
    element: h(
      "div",
      { class: "fields" },
      all.map((each) => each.element),
    ),
    /** @param {string[]} names */
    part: (names) =>
      h(
        "div",
        { class: "fields" },
        names.map((name) => rows.get(name)?.element),
      ),
    /** What is typed in the fields that show. */
    values: () =>
      Object.fromEntries(
        all.filter((each) => !each.element.hidden).map((each) => [each.field.name, each.input.get()]),
      ),
    /** @param {Record<string, any>} values */
    put(values) {
      for (const [name, value] of Object.entries(values)) rows.get(name)?.input.put(value);
    },
    /** @param {Record<string, any>} values Every other field gets its default. */
    reset(values) {
      for (const { field, input } of all) input.put(values[field.name] ?? field.default);
    },
    /** @type {(name: string) => HTMLElement} */
    input: (name) => /** @type {HTMLElement} */ (rows.get(name)?.input.element),
    /** @type {(name: string) => boolean} */
    isBeingTyped: (name) => name === beingTyped,
    /**
     * Give a list other choices. It keeps its value if that is among them.
     * @param {string} name
     * @param {string[][]} choices Each value with its title.
     */
    offer(name, choices) {
      const list = /** @type {HTMLSelectElement} */ (rows.get(name)?.input.element);
      const chosen = list.value;
      fill(
        list,
        choices.map(([value, title]) => h("option", { value, selected: value === chosen }, title)),
      );
    },
    /**
     * Disable a field's other choices. One that was chosen is let go.
     * @param {string} name
     * @param {string[]} values
     */
    allow(name, values) {
      const element = rows.get(name)?.input.element;
      for (const option of element?.querySelectorAll("option") ?? []) {
        option.disabled = option.hidden = option.value !== "" && !values.includes(option.value);
        if (option.disabled) option.selected = false;
      }
      for (const box of element?.querySelectorAll("input") ?? []) {
        box.disabled = !values.includes(box.value);
        if (box.disabled) box.checked = false;
      }
    },
    /** @param {string} use A format or a game: only the fields that have an effect on it show. */
    showFor(use) {
      for (const { field, element } of all)
        element.hidden = Boolean(field.only?.length && !field.only.includes(use));
    },
    labelOf,
    clear,
    /**
     * Show an error at its field, opening any fold round it. False if no field here is at fault.
     * @param {unknown} thrown
     * @param {Node[]} extras To show after the message, such as a button that applies the fix.
     */
    flag(thrown, ...extras) {
      const faulty = thrown instanceof ApiError ? rows.get(thrown.field ?? "") : undefined;
      if (!(thrown instanceof ApiError) || !faulty || faulty.element.hidden || !faulty.element.isConnected)
        return false;
      clear();
      const said = [thrown.cause, thrown.fix].map((text) => `${sentence(worded(text, labelOf))} `);
      fill(faulty.error, said, extras);
      faulty.input.element.setAttribute("aria-invalid", "true");
      for (
        let fold = faulty.element.closest("details");
        fold;
        fold = fold.parentElement?.closest("details") ?? null
      ) {
        fold.open = true;
      }
      faulty.error.scrollIntoView({ block: "nearest" });
      return true;
    },
  };
}

/** @typedef {ReturnType<typeof form>} Form */

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {ReturnType<typeof import("./work.js").work>} place Where an error shows.
 * @param {(file: {name: string, data: string}) => Promise<unknown>} use
 */
export function filePicker(label, place, use) {
  const input = h("input", { type: "file", hidden: true, "aria-label": label });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    place.clear();
    if (file) await upload(file).then(use).catch(place.fail);
    place.element.querySelector(".note")?.scrollIntoView({ block: "nearest" });
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}
