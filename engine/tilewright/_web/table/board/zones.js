// Shows the tiles and figures that are not on a board.

import { button, classes, html } from "../common/dom.js";
import { contentOf, figuresIn } from "../common/places.js";
import { counted, spoken, title } from "../common/words.js";
import { keyOf } from "./choice.js";

export function tileButton(table, where, { note, loading } = {}) {
  const { choice, pieces, card } = table;
  const argument = { ...where, type: "tile", text: where.tile };
  const option = choice.target(argument);
  const element = button(
    {
      class: classes("tile", option && "target"),
      "aria-label": pieces.tileName(where.tile),
      "aria-pressed": option && choice.isPicked(argument),
      "data-tile": where.tile,
      "data-key": keyOf(argument),
      onclick: (event) => table.clickTile(where, option, event),
      onpointerenter: (event) =>
        event.pointerType === "mouse" && card.showSoon(where, () => element.getBoundingClientRect()),
      onpointerleave: (event) => event.pointerType === "mouse" && card.hide(),
    },
    pieces.tileImage(where.tile, loading),
    note && html("span", { class: "count" }, note),
  );
  return element;
}

export function group(name, children, properties) {
  return html("div", { class: "zone", ...properties }, html("h3", {}, name), html("div", {}, children));
}

export const isFaceUp = (view, zone) => zone.holds === "tiles" && contentOf(view, zone).tiles?.length > 0;

export function openZone(table, zone, name = title(zone.place)) {
  const { place, owner } = zone;
  const tiles = contentOf(table.view, zone).tiles.map((tile) => tileButton(table, { place, owner, tile }));
  return group(name, tiles, { "data-zone": place });
}

/** Shows a zone in little room, or nothing if it is empty. */
export function briefZone(table, zone) {
  const { view, pieces } = table;
  if (zone.holds === "figures") {
    const figures = figuresIn(view, zone).map(({ kind, owner }) => pieces.figureImage(kind, owner));
    return figures.length > 0 && chip(spoken(zone.place), figures);
  }
  const { count } = contentOf(view, zone);
  return count > 0 && chip(spoken(zone.place), count, counted(count, "tile"));
}

export const chip = (name, value, hint) => html("span", { class: "chip", title: hint }, name, html("b", {}, value));
