// Shows the card that tells all about a tile, on hover or on a tap.

import { fill, html } from "../common/dom.js";
import { figuresIn, laidAt, sameCell } from "../common/places.js";
import { effectWords, spoken, tellingEntries, valueWords } from "../common/words.js";

const DELAY = 350; // milliseconds
const GAP = 8; // pixels

export const factList = (entries) =>
  html(
    "dl",
    {},
    entries.map(([name, value]) => [html("dt", {}, spoken(name)), html("dd", {}, valueWords(value))]),
  );

export class TileCard {
  element = html("aside", { class: "tile-card", role: "tooltip", hidden: true });

  constructor(table) {
    this.table = table;
  }

  hide() {
    clearTimeout(this.timer);
    this.element.hidden = true;
  }

  showSoon(where, boxOf) {
    this.hide();
    this.timer = setTimeout(() => this.show(where, boxOf()), DELAY);
  }

  /** Shows the card, but only if there is more to tell than the picture does. */
  show(where, box) {
    this.hide();
    const { pieces, view } = this.table;
    const tile = pieces.tiles.get(where.tile);
    if (!tile) return;
    const laid = where.cell && laidAt(view, where);
    const figures = laid ? figuresIn(view, where).filter(({ cell }) => sameCell(cell, where.cell)) : [];
    const facts = [tile.facts, laid?.state, laid?.segment_state].flatMap(tellingEntries);
    if (!tile.name && !facts.length && !tile.effects.length && !figures.length) return;
    fill(
      this.element,
      html("img", { class: "face", src: pieces.tileAddress(tile.id, laid?.rotation), alt: "" }),
      html("div", {}, html("h3", {}, pieces.tileName(tile.id)), factList(facts)),
      tile.effects.map((effect) => html("p", { class: "effect" }, effectWords(effect))),
      figures.map((figure) => this.figureLine(figure)),
    );
    this.element.hidden = false;
    this.putBeside(box);
  }

  figureLine({ kind, owner, state }) {
    const { pieces, view } = this.table;
    const notes = tellingEntries(state).filter(([, value]) => typeof value !== "object");
    const words = [view.players[owner], spoken(kind), valueWords(Object.fromEntries(notes))];
    return html("p", { class: "row" }, pieces.figureImage(kind, owner, ""), words.filter(Boolean).join(" · "));
  }

  putBeside(box) {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const within = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
    const above = box.top - height - GAP;
    style.left = `${within(box.left + box.width / 2 - width / 2, innerWidth - width)}px`;
    style.top = `${within(above > GAP ? above : box.bottom + GAP, innerHeight - height)}px`;
  }
}
