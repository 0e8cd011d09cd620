// Shows all the boards: one large, and the others small beside it.

import { button, fill, html, iconButton } from "../common/dom.js";
import { placesOf } from "../common/places.js";
import { spoken } from "../common/words.js";
import { Board } from "./board.js";

export class Stage {
  front = html("div", { class: "front" });
  others = html("div", { class: "others" });

  constructor(table) {
    this.table = table;
    this.boards = placesOf(table.pieces.boards, table.view).map((place) => new Board(table, place));
    const zoom = html(
      "div",
      { class: "zoom" },
      iconButton("plus", "Zoom in", { onclick: () => this.main?.camera.zoom(1.4) }),
      iconButton("minus", "Zoom out", { onclick: () => this.main?.camera.zoom(1 / 1.4) }),
      iconButton("fit", "Fit the board", { onclick: () => this.main?.camera.fit() }),
    );
    this.element = html("section", { class: "stage" }, this.others, this.front, zoom);
  }

  /** Finds the board on which something is going on. */
  wanted() {
    const { choice, payment, view } = this.table;
    const places = payment?.places ?? choice.targets.map(({ argument }) => argument);
    return (
      this.boards.find((board) => places.some(board.isHere)) ??
      this.boards.find(({ place }) => place.owner === (payment?.player ?? view.player)) ??
      this.main ??
      this.boards[0]
    );
  }

  /** Draws the boards. One that was brought forward by hand stays there until something else is going on. */
  render() {
    const { choice, payment, view } = this.table;
    const occasion = [view.player, choice.moves.length ? choice : null, choice.picks.length, payment];
    if (occasion.some((part, index) => part !== this.occasion?.[index])) this.bringForward(this.wanted());
    this.occasion = occasion;
    for (const board of this.boards) board.render();
  }

  bringForward(main) {
    if (main === this.main) return;
    this.main = main;
    for (const board of this.boards) {
      board.element.inert = board !== main;
      board.camera.isFollowing = true;
    }
    const small = (board) =>
      button({ class: "small-board", onclick: () => this.bringForward(board) }, this.caption(board), board.element);
    fill(this.front, this.boards.length > 1 && this.caption(main), main.element);
    fill(this.others, this.boards.filter((board) => board !== main).map(small));
  }

  caption({ place: { place, owner } }) {
    const { pieces, view } = this.table;
    const words = owner === null ? spoken(place) : `${view.players[owner]}’s ${spoken(place)}`;
    return html("span", { class: "caption" }, owner !== null && pieces.badge(owner), html("span", {}, words));
  }
}
