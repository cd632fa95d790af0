// Make's printouts: choose one, set its options, look at its pages and download it.

import { call, download, urlOf } from "./api.js";
import { button, card, fill, fold, h, segmented } from "./dom.js";
import { form } from "./form.js";
import { boardLine, sent } from "./my-board.js";
import { result, work } from "./work.js";

/** @typedef {import("./api.js").ApiFile} ApiFile */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} label
 * @property {string} about
 * @property {(import("./form.js").Field & {forNew: boolean})[]} fields `forNew` ones choose new puzzles.
 * @property {string[]} main The fields that show at once.
 * @property {("draft" | "board")[]} uses Whether it prints the puzzle above, and whether it fits my board.
 */

/** @typedef {{kind: string, values: Record<string, Record<string, unknown>>}} Chosen */
/** @typedef {{zip: ApiFile | null, files: (ApiFile & {about: string})[], previews: ApiFile[]}} Made */

/**
 * @param {Kind[]} kinds
 * @param {Chosen} chosen It is changed in place, and then `onchange` is called.
 * @param {import("./my-board.js").MyBoard} board
 * @param {() => object} draft The puzzle as it is now.
 * @param {() => void} onchange
 */
export function printouts(kinds, chosen, board, draft, onchange) {
  const forms = new Map(kinds.map((kind) => [kind.name, form(kind.fields, changed)]));
  const kind = () => kinds.find(({ name }) => name === chosen.kind) ?? kinds[0];
  const current = () => /** @type {import("./form.js").Form} */ (forms.get(kind().name));
  const working = work({
    forms: [...forms.values()],
    outdated: "Stopped, because you changed what to print.",
  });
  const options = h("div", { class: "stack" });
  const pages = result(
    order,
    () => "These pages are old: the puzzle or the options have changed. Preview again.",
  );
  const fitted = boardLine(board).element;
  /** @type {Made | undefined} */
  let latest;

  function order() {
    const [{ name, uses }, typed] = [kind(), current().values()];
    const isOwn = uses.includes("draft") || typed.puzzles === "own";
    return {
      kind: name,
      typed,
      draft: isOwn ? draft() : {},
      board: uses.includes("board") ? sent(board) : {},
    };
  }

  function clearPages() {
    for (const image of pages.element.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    pages.show(undefined, h("p", { class: "muted empty" }, "Preview shows the pages here."));
  }

  function refresh() {
    working.refresh();
    pages.refresh();
  }

  /** Show only the fields that have an effect, and only the grades that can be made. */
  async function showFields() {
    const shown = current();
    const { format, game = format, puzzles } = shown.values();
    shown.showFor(String(game ?? "tomoku"));
    for (const { name, forNew } of kind().fields) {
      if (forNew && puzzles === "own") shown.input(name).closest(".field")?.toggleAttribute("hidden", true);
    }
    const { kind: name, typed } = order();
    /** @type {Record<string, string[]>} */
    const possible = await call("printouts.possible", { kind: name, typed }).catch(() => ({}));
    if (JSON.stringify(typed) !== JSON.stringify(shown.values())) return;
    for (const [field, values] of Object.entries(possible)) shown.allow(field, values);
    refresh();
  }

  /** @param {string} name */
  function changed(name) {
    chosen.values[kind().name] = { ...chosen.values[kind().name], [name]: current().values()[name] };
    showFields();
    refresh();
    onchange();
  }

  async function make() {
    if (pages.isCurrent()) return latest;
    /** @type {Made | undefined} */
    const made = await working.run("Drawing the pages", "printouts.make", order);
    if (!made) return undefined;
    clearPages();
    latest = made;
    const files = made.files.map((file) =>
      button(`↓ ${file.name}${file.about}`, () => download(file), "small"),
    );
    const images = made.previews.map((file) =>
      h("img", { class: "figure", src: urlOf(file), alt: `Preview: ${file.name}` }),
    );
    pages.show(working.asked(), h("div", { class: "row" }, files), h("div", { class: "previews" }, images));
    return made;
  }

  function show() {
    const { name, about, fields, main, uses } = kind();
    const rest = fields.map((field) => field.name).filter((field) => !main.includes(field));
    const { page = "a4", language = "en" } = board.options;
    current().put({ page, language, ...chosen.values[name] });
    fill(
      options,
      h("p", { class: "muted" }, about),
      uses.includes("board") && fitted,
      current().part(main),
      rest.length > 0 && fold("More options", current().part(rest)),
    );
    showFields();
    clearPages();
    refresh();
  }

  const save = async () => {
    const made = await make();
    if (made) download(made.zip ?? made.files[0]);
  };
  show();
  /** @type {[string, string][]} */
  const labels = kinds.map(({ name, label }) => [name, label]);
  const switcher = segmented("What to make", labels, kind().name, (name) => {
    chosen.kind = name;
    show();
    onchange();
  });
  const actions = h(
    "div",
    { class: "actions" },
    button("Preview", make),
    button("Download", save, "primary"),
  );
  const controls = h("div", { class: "stack" }, options, actions, working.element);
  pages.element.classList.add("pages");
  return {
    element: card("Print and share", switcher, h("div", { class: "split" }, controls, pages.element)),
    refresh,
    leave() {
      working.leave();
      clearPages();
    },
  };
}
