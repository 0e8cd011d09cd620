// Draws figures, spots to pick, and highlights on a tile, in the tile's own 100 by 100.

import { classes, svg } from "../common/dom.js";
import { spoken } from "../common/words.js";

const MIDDLE = [50, 50];
const FIGURE_SIZE = 44;

export const onCell = ([x, y], properties, ...children) =>
  svg("g", { transform: `translate(${x * 100} ${y * 100})`, ...properties }, children);

export const square = (name, inset = 0) =>
  svg("rect", { class: name, x: inset, y: inset, width: 100 - 2 * inset, height: 100 - 2 * inset, rx: inset * 1.5 });

export function tileImage(pieces, { tile, rotation }) {
  const href = pieces.tileAddress(tile, rotation);
  return href ? svg("image", { href, width: 100, height: 100 }) : square("face-down");
}

function figureImage(href, [x, y]) {
  const half = FIGURE_SIZE / 2;
  return svg("image", { class: "standing", href, x: x - half, y: y - half, width: FIGURE_SIZE, height: FIGURE_SIZE });
}

export function figureImages(pieces, figures, spots) {
  return figures.map((figure, index) => {
    const spot = spots[figure.spot];
    const [x, y] = spot?.point ?? MIDDLE;
    const before = figures.slice(0, index).filter((other) => other.spot === figure.spot).length;
    return figureImage(pieces.figureAddress(figure.kind, figure.owner, spot?.kind), [x + 13 * before, y + 5 * before]);
  });
}

export function nearestSpot(spots, [x, y]) {
  const away = (name) => Math.hypot(spots[name].handle[0] - x, spots[name].handle[1] - y);
  return Object.keys(spots).sort((one, other) => away(one) - away(other))[0];
}

/** A filler's path is the whole tile, so the other areas are cut out of it. */
export function segmentShape(spots, name) {
  const spot = spots[name];
  if (!spot) return square("glow whole", 3);
  const holes = spot.shape === "filler" ? Object.values(spots).filter(({ shape }) => shape === "wide") : [];
  const [cx, cy] = spot.point;
  if (spot.shape === "inside") return svg("circle", { class: "glow area", cx, cy, r: 26 });
  const d = [spot, ...holes].map(({ path }) => path).join("");
  return svg("path", { class: classes("glow", { line: "line", filler: "rest" }[spot.shape] ?? "area"), d });
}

/** Returns the attributes that let the keyboard pick a shape. Clicks are found by their position instead. */
export function pickable(table, option, label) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (event.key === "Enter" && table.choice.isPicked(option.argument)) table.confirm();
    else table.pick(option);
  };
  const pressed = table.choice.isPicked(option.argument);
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "aria-pressed": pressed,
    "data-key": option.key,
    onkeydown,
  };
}

/** Draws the spots of the tile at `where`, while one of them is being picked. */
export function spotMarks(table, where, spots) {
  const { choice, pieces, view } = table;
  const asArgument = (text) => ({ ...where, type: "segment", text });
  const shapes = Object.keys(spots).filter((name) => choice.isPicked(asArgument(name)));
  const dots = Object.entries(spots).map(([name, { kind, handle }]) => {
    const [cx, cy] = handle;
    const option = choice.target(asArgument(name));
    if (!option) return svg("circle", { class: "spot closed", cx, cy, r: 4, "data-spot": name });
    // An action that is named after a figure most likely places one.
    const figure = shapes.includes(name) && pieces.figureAddress(choice.ready[0]?.action, view.player, kind);
    return svg(
      "g",
      { class: "target", "data-spot": name, ...pickable(table, option, `${spoken(kind)} (${name})`) },
      figure ? figureImage(figure, handle) : svg("circle", { class: "spot", cx, cy, r: 8 }),
    );
  });
  return [shapes.map((name) => segmentShape(spots, name)), dots];
}
