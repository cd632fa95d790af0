// Mouse, touch and keyboard on a board, turned into the tile that the player means.

import { button, fill, h, readOut, segmented, set } from "./dom.js";
import { icon, SIDE, tileIcon } from "./mats.js";
import { dominoOn, keyOf, overlap, squaresOf } from "./tiles.js";
import { _ } from "./words.js";

/** @import { Kind, Square, Tile } from "./tiles.js" */
/** @typedef {"any" | Kind | "mark" | "region" | "given"} Tool */

/**
 * What the board's owner does with each gesture.
 * @typedef {object} Hands
 * @property {() => Tool} tool
 * @property {(tile: Tile) => boolean} fits Whether the tile's squares can be played on.
 * @property {(square: Square) => Tile | undefined} laidOn The tile there that could be lifted.
 * @property {(...tiles: Tile[]) => void} lay
 * @property {(tile: Tile) => void} lift
 * @property {(...tiles: Tile[]) => void} [mark]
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
  /** @param {Tile} tile */
  const isFree = (tile) => hands.fits(tile) && squaresOf(tile).every((square) => !hands.laidOn(square));
  const tool = hands.tool();
  if (tool === "horizontal" || tool === "vertical") {
    const forwards = (tool === "horizontal" ? right : down) >= 0;
    const both = [domino(tool, forwards), domino(tool, !forwards)];
    return both.find(isFree) ?? both.find(hands.fits) ?? both[0];
  }
  const nearest =
    Math.abs(right) > Math.abs(down) ? domino("horizontal", right > 0) : domino("vertical", down > 0);
  const isNear = Math.max(Math.abs(right), Math.abs(down)) > 0.5 - nearSide;
  const onlyDominoes = !hands.fits(["monomino", row, column]);
  const meansDomino = tool !== "monomino" && (isNear || onlyDominoes) && isFree(nearest);
  return meansDomino ? nearest : ["monomino", row, column];
}

/**
 * The squares on the way from one to another, without the first. A quick drag skips some.
 * @type {(from: Square, to: Square) => Square[]}
 */
function pathBetween([row, column], to) {
  const [down, right] = [to[0] - row, to[1] - column];
  if (down === 0 && right === 0) return [];
  /** @type {Square} */
  const next =
    Math.abs(right) >= Math.abs(down) ? [row, column + Math.sign(right)] : [row + Math.sign(down), column];
  return [next, ...pathBetween(next, to)];
}

/**
 * A domino on each pair of a drag's squares. Where the drag crosses itself, the later one stays.
 * @param {Square[]} path
 * @param {Hands} hands
 */
function dominoesAlong(path, hands) {
  const all = path.flatMap((square, at) => (at % 2 ? [dominoOn(path[at - 1], square)] : []));
  const fitting = all.filter(hands.fits);
  if (fitting.length === 0) return all.slice(0, 1); // The board's owner says why it does not fit.
  return fitting.filter((tile, at) => !fitting.slice(at + 1).some((later) => overlap(tile, later)));
}

/**
 * Let a board be played. The result holds it, with a button to zoom.
 * @param {import("./board.js").Board} board
 * @param {Hands} hands
 */
export function handle(board, hands) {
  /** @type {Square} */
  let cursor = [0, 0];
  /** @type {{pointer: number, start: Spot, path: Square[]} | null} */
  let press = null;

  /** @param {Square} square */
  const isOnBoard = ([row, column]) => row >= 0 && column >= 0 && row < board.rows && column < board.columns;
  /** @param {PointerEvent} event */
  const nearSide = (event) => (event.pointerType === "touch" ? NEAR_SIDE.touch : NEAR_SIDE.mouse);

  /** @param {Square} square */
  function moveCursor(square) {
    if (isOnBoard(square)) cursor = square;
    board.cursor(cursor);
  }

  /**
   * The tile that a tap takes off: the one under it, unless the tool lays another kind in its place.
   * @param {Square} square
   */
  function lifted(square) {
    const under = hands.laidOn(square);
    return under && ["any", under[0]].includes(hands.tool()) ? under : undefined;
  }

  /** @type {(tiles: Tile[], under: Tile | undefined, marking?: boolean) => void} */
  function act(tiles, under, marking = false) {
    if (marking || hands.tool() === "mark") hands.mark?.(...tiles);
    else if (under) hands.lift(under);
    else hands.lay(...tiles);
  }

  function endPress() {
    press = null;
    board.ghost();
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    const start = board.locate(event);
    const square = squareAt(start);
    if (!event.isPrimary || event.button === 1 || !isOnBoard(square)) return;
    board.picture.setPointerCapture(event.pointerId);
    press = { pointer: event.pointerId, start, path: [square] };
    moveCursor(square);
    if (hands.tool() === "region") hands.paint?.(square, true);
  }

  /** @param {PointerEvent} event */
  function onpointermove(event) {
    const spot = board.locate(event);
    const [square, tool] = [squareAt(spot), hands.tool()];
    if (press?.pointer !== event.pointerId) {
      const lays = event.pointerType === "mouse" && tool !== "mark" && tool !== "region";
      const meant =
        lays && isOnBoard(square) && !lifted(square) ? [tileMeant(spot, hands, NEAR_SIDE.mouse)] : [];
      return board.ghost(...meant.filter(hands.fits));
    }
    const { start, path } = press;
    const isSlip =
      path.length === 1 && Math.hypot(spot.across - start.across, spot.down - start.down) < LEAST_DRAG;
    if (isSlip || !isOnBoard(square)) return;
    const further = pathBetween(path[path.length - 1], square);
    path.push(...further);
    if (tool === "region") for (const next of further) hands.paint?.(next, false);
    else board.ghost(...dominoesAlong(path, hands).filter(hands.fits));
  }

  /** @param {PointerEvent} event */
  function onpointerup(event) {
    if (press?.pointer !== event.pointerId) return;
    const { start, path } = press;
    endPress();
    if (hands.tool() === "region") return;
    if (path.length > 1) act(dominoesAlong(path, hands), undefined, event.button === 2);
    else act([tileMeant(start, hands, nearSide(event))], lifted(path[0]), event.button === 2);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    board.element.classList.add("keyed");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, tool, under] = [ARROWS[event.key], hands.tool(), hands.laidOn(cursor)];
    if (step) {
      /** @type {Square} */
      const next = [cursor[0] + step[0], cursor[1] + step[1]];
      const domino = dominoOn(cursor, next);
      if (!event.shiftKey || tool === "region") moveCursor(next);
      else act([domino], under && keyOf(under) === keyOf(domino) ? under : undefined);
    } else if (event.key === " " || event.key === "Enter") {
      const middle = { across: cursor[1] + 0.5, down: cursor[0] + 0.5 };
      const isDomino = tool === "horizontal" || tool === "vertical";
      if (tool === "region") hands.paint?.(cursor, true);
      else act([isDomino ? tileMeant(middle, hands, 0) : ["monomino", ...cursor]], lifted(cursor));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      if (under) hands.lift(under);
    } else return;
    event.preventDefault();
    board.layers.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    readOut(hands.describe(cursor));
  }

  set(board.picture, {
    onpointerdown,
    onpointermove,
    onpointerup,
    onpointercancel: endPress,
    onpointerleave: () => board.ghost(),
    oncontextmenu: (event) => event.preventDefault(),
  });
  set(board.element, {
    tabindex: 0,
    role: "application",
    "aria-label": _("Board. Arrows move. Space lays a small tile. Shift and an arrow lay a domino."),
    onkeydown,
    onpointerdown: () => board.element.classList.remove("keyed"),
    onfocus: ({ relatedTarget }) => {
      // A page that has just opened counts as used by keyboard, which on a phone it is not.
      const mayBeKeyed = relatedTarget || !matchMedia("(pointer: coarse)").matches;
      if (mayBeKeyed && board.element.matches(":focus-visible")) board.element.classList.add("keyed");
      readOut(hands.describe(cursor));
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
  return h("div", { class: "table" }, board.element, zoom);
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
    // Only the studio's editor has these two, and it speaks English.
    region: [icon("region"), "Region"],
    given: [icon("given"), "Given"],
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
