// Lists what has happened, the latest first.

import { moveWords } from "../board/move-buttons.js";
import { button, html } from "../common/dom.js";
import { listed, signed, spoken, title } from "../common/words.js";
import { resultOf } from "./prompt.js";
import { paymentRow } from "./scores.js";

const USUAL_LENGTH = 60;

export function logPanel(table, isWhole, showWhole) {
  const lines = table.events.filter(isNews).reverse();
  const shown = isWhole ? lines : lines.slice(0, USUAL_LENGTH);
  if (!lines.length) return html("p", { class: "empty" }, "Nothing has happened yet.");
  return [
    html(
      "ul",
      { class: "log" },
      shown.map((event) => html("li", {}, LINES[event.type](event, table))),
    ),
    shown.length < lines.length && button({ class: "quiet", onclick: showWhole }, "Show all"),
  ];
}

/** A move already tells of the tile or figure that it puts down, and a hidden draw tells nothing. */
function isNews(event) {
  if (event.type === "move") return event.player !== null || event.arguments.every(({ text }) => text !== "?");
  if (event.type === "tiles") return Boolean(event.from.cell);
  if (event.type === "figure") return !event.to?.cell;
  return event.type in LINES;
}

const aside = (...children) => html("div", { class: "aside" }, children);

const LINES = {
  move(event, table) {
    const { pieces, view, review } = table;
    const tile = event.arguments.find(({ type, value }) => type === "tile" && pieces.tiles.has(value));
    return button(
      { class: "move", title: `See the position after move ${event.move}`, onclick: () => review.go(event.move) },
      event.player === null ? html("span", { class: "badge chance", "aria-hidden": true }) : pieces.badge(event.player),
      html(
        "span",
        {},
        event.player !== null && [html("b", {}, view.players[event.player]), " "],
        moveWords(event, table),
      ),
      tile && pieces.tileImage(tile.value),
    );
  },
  tiles: ({ tiles, from, to }, { pieces }) =>
    aside(`${listed(tiles.map(pieces.tileName))} at ${from.cell} → ${to.cell ?? spoken(to.place)}`),
  figure: ({ kind, owner, to }, { pieces }) =>
    aside(pieces.figureImage(kind, owner, ""), `${title(kind)} → ${to ? spoken(to.place) : "home"}`),
  counter: ({ name, player, from, to }, { view }) =>
    aside(
      `${player === null ? title(name) : `${view.players[player]}: ${spoken(name)}`} ${signed(to - from)}, now ${to}`,
    ),
  score: (event, table) => paymentRow(table, event),
  end: (_, { view }) => html("p", { class: "end" }, resultOf(view)),
};
