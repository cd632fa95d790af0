// Forms, built from the options that the library declares. The library reads and judges every value.

import { ApiError, upload } from "./api.js";
import { button, h, sentence, set } from "./dom.js";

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
 * @property {string} [placeholder]
 */
/** @typedef {string | boolean | string[]} Value */
/** @typedef {{element: HTMLElement, get(): Value, put(value: any): void}} Control */

/** @type {Record<string, string>} */
const UNITS = { length: "mm", extent: "width x depth, mm", size: "rows x columns" };

let made = 0;

/**
 * @param {Field} field
 * @returns {Control}
 */
function ticks({ choices = [], label }) {
  const boxes = choices.map((value) => h("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => h("label", {}, box, " ", box.value));
  return {
    element: h("div", { class: "row", role: "group", "aria-label": label }, labels),
    get: () => boxes.filter((box) => box.checked).map((box) => box.value),
    put: (values) => {
      for (const box of boxes) box.checked = [values ?? []].flat().includes(box.value);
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
          field.default == null && h("option", { value: "" }, field.placeholder ?? "any"),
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
    put: (value) => (entry.value = [value ?? ""].flat().join("; ")),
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
 * A form. `onchange` is called when the user has changed a value: on Enter, or on leaving the field.
 * @param {Field[]} fields
 * @param {(name: string) => unknown} [onchange]
 */
export function form(fields, onchange) {
  const rows = new Map(fields.map((field) => [field.name, row(field)]));
  /** @param {string} text The library's text, with options in backticks. */
  const worded = (text) =>
    text.replace(
      /`([a-z_]+)`/g,
      (_, name) => `“${rows.get(name)?.field.label ?? name.replaceAll("_", " ")}”`,
    );
  for (const [name, { input, element }] of rows) {
    input.element.addEventListener("change", () => onchange?.(name));
    const help = /** @type {HTMLElement} */ (element.lastElementChild);
    help.textContent = worded(help.textContent ?? "");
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
    /** @param {string} use A format or a game: only the fields that have an effect on it show. */
    showFor(use) {
      for (const { field, element } of all)
        element.hidden = Boolean(field.only?.length && !field.only.includes(use));
    },
    worded,
    clear,
    /**
     * Show an error at its field, opening any fold round it. False if no field here is at fault.
     * @param {unknown} thrown
     * @param {Node[]} extras To show after the message, such as a button that applies the fix.
     */
    flag(thrown, ...extras) {
      clear();
      const faulty = thrown instanceof ApiError ? rows.get(thrown.field ?? "") : undefined;
      if (!(thrown instanceof ApiError) || !faulty || faulty.element.hidden || !faulty.element.isConnected)
        return false;
      faulty.error.append(`${sentence(worded(thrown.cause))} ${sentence(worded(thrown.fix))} `, ...extras);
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
