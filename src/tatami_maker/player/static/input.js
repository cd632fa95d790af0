// Mouse, touch and keyboard on a board, turned into the tile that the player means.

import { button, fill, h, segmented, set } from "./dom.js";
import { icon, SIDE, tileIcon } from "./mats.js";
import { dominoOn, keyOf, squaresOf } from "./tiles.js";
import { _ } from "./words.js";

/** @import { Kind, Square, Tile } from "./tiles.js" */
/** @typedef {"any" | Kind | "mark" | "region"} Tool */

/**
 * What the board's owner does with each gesture.
 * @typedef {object} Hands
 * @property {() => Tool} tool
 * @property {(tile: Tile) => boolean} fits Whether the tile's squares can be played on.
 * @property {(square: Square) => Tile | undefined} laidOn The tile there that could be lifted.
 * @property {(tile: Tile) => void} lay
 * @property {(tile: Tile) => void} lift
 * @property {(tile: Tile) => void} [mark]
 * @property {(square: Square, first: boolean) => void} [paint] For the region tool, each square of a stroke.
 * @property {(square: Square) => string} describe
 */

// A press this near a square's side, in squares, means the domino across it. A finger is less exact.
const NEAR_SIDE = { mouse: 0.24, touch: 0.16 };
const LEAST_DRAG = 0.45; // In squares. A shorter one is a tap that slipped.
const SMALLEST_SQUARE = 28; // In CSS pixels. Below it the board offers to zoom.

/** @type {Record<string, Square>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @typedef {{across: number, down: number}} Spot */

/** @type {(spot: Spot) => Square} */
const squareAt = ({ across, down }) => [Math.floor(down), Math.floor(across)];

/**
 * The tile that a press at this spot means.
 * @param {Spot} spot
 * @param {Hands} hands
 * @param {number} nearSide
 * @returns {Tile}
 */
function tileMeant(spot, hands, nearSide) {
  const [row, column] = squareAt(spot);
  const [right, down] = [spot.across - column - 0.5, spot.down - row - 0.5];
  /** @type {(kind: string, forwards: boolean) => Tile} */
  const domino = (kind, forwards) => {
    const step = forwards ? 1 : -1;
    return dominoOn([row, column], kind === "horizontal" ? [row, column + step] : [row + step, column]);
  };
  const tool = hands.tool();
  if (tool === "horizontal" || tool === "vertical") {
    const forwards = (tool === "horizontal" ? right : down) >= 0;
    const both = [domino(tool, forwards), domino(tool, !forwards)].filter(hands.fits);
    const isFree = (/** @type {Tile} */ tile) => squaresOf(tile).every((square) => !hands.laidOn(square));
    return both.find(isFree) ?? both[0] ?? domino(tool, forwards);
  }
  const nearest =
    Math.abs(right) > Math.abs(down) ? domino("horizontal", right > 0) : domino("vertical", down > 0);
  const isNear = Math.max(Math.abs(right), Math.abs(down)) > 0.5 - nearSide;
  const onlyDominoes = !hands.fits(["monomino", row, column]) && !hands.laidOn([row, column]);
  const meansDomino = tool !== "monomino" && (isNear || onlyDominoes) && hands.fits(nearest);
  return meansDomino ? nearest : ["monomino", row, column];
}

/**
 * Let a board be played. The result holds it, with what a screen reader says and a button to zoom.
 * @param {import("./board.js").Board} board
 * @param {Hands} hands
 */
export function handle(board, hands) {
  const voice = h("div", { class: "sr-only", "aria-live": "polite" });
  /** @type {Square} */
  let cursor = [0, 0];
  /** @type {{pointer: number, start: Spot, from: Square | null, last: Square, dragged: boolean} | null} */
  let press = null;

  /** @param {Square} square */
  const isOnBoard = ([row, column]) => row >= 0 && column >= 0 && row < board.rows && column < board.columns;
  /** @param {PointerEvent} event */
  const nearSide = (event) => (event.pointerType === "touch" ? NEAR_SIDE.touch : NEAR_SIDE.mouse);
  /** @param {PointerEvent} event */
  const isMarking = (event) => hands.tool() === "mark" || event.button === 2 || (event.buttons & 2) > 0;

  /** @param {Square} square */
  function moveCursor(square) {
    if (isOnBoard(square)) cursor = square;
    board.cursor(cursor);
  }

  /**
   * The tile that a press takes off: the one under it, unless it means another tile in that one's place.
   * @param {Square} square
   * @param {Tile} meant
   */
  function lifted(square, meant) {
    const under = hands.laidOn(square);
    if (!under) return undefined;
    const tool = hands.tool();
    const lifts =
      tool === "any" ? meant[0] === "monomino" || keyOf(meant) === keyOf(under) : under[0] === tool;
    return lifts ? under : undefined;
  }

  /**
   * @param {Square} square
   * @param {Tile} meant
   * @param {boolean} marking
   */
  function tap(square, meant, marking) {
    const under = lifted(square, meant);
    if (marking) hands.mark?.(meant);
    else if (under) hands.lift(under);
    else hands.lay(meant);
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    const start = board.locate(event);
    const square = squareAt(start);
    if (!event.isPrimary || event.button === 1 || !isOnBoard(square)) return;
    board.picture.setPointerCapture(event.pointerId);
    press = { pointer: event.pointerId, start, from: square, last: square, dragged: false };
    moveCursor(square);
    if (hands.tool() === "region") hands.paint?.(square, true);
  }

  /** @param {PointerEvent} event */
  function onpointermove(event) {
    const spot = board.locate(event);
    const square = squareAt(spot);
    if (press?.pointer !== event.pointerId) {
      const lays =
        event.pointerType === "mouse" && isOnBoard(square) && !["mark", "region"].includes(hands.tool());
      const meant = lays ? tileMeant(spot, hands, nearSide(event)) : null;
      board.ghost(meant && hands.fits(meant) && !lifted(square, meant) ? meant : null);
      return;
    }
    if (
      Math.hypot(spot.across - press.start.across, spot.down - press.start.down) < LEAST_DRAG &&
      !press.dragged
    )
      return;
    // A quick drag skips squares, so walk to the pointer one square at a time, and lay a domino on each pair.
    while (isOnBoard(square) && keyOf(press.last) !== keyOf(square)) {
      const [down, right] = [square[0] - press.last[0], square[1] - press.last[1]];
      const sideways = Math.abs(right) >= Math.abs(down);
      /** @type {Square} */
      const next = [
        press.last[0] + (sideways ? 0 : Math.sign(down)),
        press.last[1] + (sideways ? Math.sign(right) : 0),
      ];
      if (hands.tool() === "region") hands.paint?.(next, false);
      else if (press.from) (isMarking(event) ? hands.mark : hands.lay)?.(dominoOn(press.from, next));
      press = { ...press, from: press.from ? null : next, last: next, dragged: true };
      board.ghost(null);
    }
  }

  /** @param {PointerEvent} event */
  function onpointerup(event) {
    if (press?.pointer !== event.pointerId) return;
    const { start, dragged } = press;
    press = null;
    board.ghost(null);
    if (dragged || hands.tool() === "region") return;
    tap(squareAt(start), tileMeant(start, hands, nearSide(event)), isMarking(event));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, tool, under] = [ARROWS[event.key], hands.tool(), hands.laidOn(cursor)];
    if (step) {
      /** @type {Square} */
      const next = [cursor[0] + step[0], cursor[1] + step[1]];
      if (!event.shiftKey || tool === "region") moveCursor(next);
      else tap(cursor, dominoOn(cursor, next), tool === "mark");
    } else if (event.key === " " || event.key === "Enter") {
      const middle = { across: cursor[1] + 0.5, down: cursor[0] + 0.5 };
      const isDomino = tool === "horizontal" || tool === "vertical";
      if (tool === "region") hands.paint?.(cursor, true);
      else tap(cursor, isDomino ? tileMeant(middle, hands, 0) : ["monomino", ...cursor], tool === "mark");
    } else if (event.key === "Delete" || event.key === "Backspace") {
      if (under) hands.lift(under);
    } else return;
    event.preventDefault();
    board.element.classList.add("keyed");
    board.layers.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    fill(voice, hands.describe(cursor));
  }

  set(board.picture, {
    onpointerdown,
    onpointermove,
    onpointerup,
    onpointercancel: () => {
      press = null;
    },
    onpointerleave: () => board.ghost(null),
    oncontextmenu: (event) => event.preventDefault(),
  });
  set(board.element, {
    tabindex: 0,
    role: "application",
    "aria-label": _("Board. Arrows move. Space lays a small tile. Shift and an arrow lay a domino."),
    onkeydown,
    onpointerdown: () => board.element.classList.remove("keyed"),
    onfocus: ({ relatedTarget }) => {
      if (relatedTarget && board.element.matches(":focus-visible")) board.element.classList.add("keyed");
      fill(voice, hands.describe(cursor));
    },
  });
  moveCursor(cursor);

  const zoom = button(
    _("Zoom in"),
    () => {
      fill(zoom, board.element.classList.toggle("zoomed") ? _("Zoom out") : _("Zoom in"));
    },
    "small",
  );
  zoom.hidden = true;
  new ResizeObserver(() => {
    const side = SIDE * (board.picture.getScreenCTM()?.a ?? 1);
    zoom.hidden = side >= SMALLEST_SQUARE && !board.element.classList.contains("zoomed");
  }).observe(board.element);
  return h("div", { class: "table" }, board.element, zoom, voice);
}

/**
 * Buttons that choose what a press does.
 * @param {Tool[]} tools
 * @param {Tool} chosen
 * @param {(tool: Tool) => void} onchange
 */
export function toolbox(tools, chosen, onchange) {
  const labels = {
    any: [icon("any"), _("Any tile")],
    horizontal: [tileIcon("horizontal"), _("Sideways")],
    vertical: [tileIcon("vertical"), _("Upright")],
    monomino: [tileIcon("monomino"), _("Small")],
    mark: [icon("mark"), _("Mark")],
    region: [icon("region"), "Region"], // Only the studio draws regions, and it speaks English.
  };
  const box = segmented(
    _("What a tap lays"),
    tools.map((tool) => [tool, labels[tool]]),
    chosen,
    onchange,
  );
  box.classList.add("toolbox");
  return box;
}
