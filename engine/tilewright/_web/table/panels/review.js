// Steps through the earlier positions of a game.

import { moveWords } from "../board/move-buttons.js";
import { button, html, iconButton } from "../common/dom.js";

export class Review {
  shown = null; // `at` and its `view`
  wanted = null;

  constructor(table) {
    this.table = table;
    const oninput = () => this.go(Number(this.slider.value));
    this.slider = html("input", { type: "range", min: 0, "aria-label": "Move", "data-key": "slider", oninput });
    const stepper = html(
      "div",
      { class: "stepper" },
      iconButton("first", "To the start", { onclick: () => this.go(0) }),
      iconButton("back", "One move back", { onclick: () => this.step(-1) }),
      this.slider,
      iconButton("forward", "One move on", { onclick: () => this.step(1) }),
      iconButton("last", "To the end", { onclick: () => this.go(Infinity) }),
    );
    this.controls = [stepper, button({ class: "primary", onclick: () => this.close() }, "Back to the game")];
  }

  get isOpen() {
    return this.shown !== null;
  }

  heading() {
    const { table } = this;
    const move = table.events.findLast(({ type }) => type === "move");
    const mover = move && move.player !== null ? `${table.view.players[move.player]}: ` : "";
    const words = move ? mover + moveWords(move, table) : "The set-up";
    return [html("b", {}, `Move ${this.shown.at} of ${table.state.played}`), words];
  }

  step = (moves) => this.go((this.wanted ?? this.table.state.played) + moves);

  go(at) {
    const { table } = this;
    const wanted = (this.wanted = Math.max(0, Math.min(at, table.state.played)));
    table.revealDock();
    this.slider.max = table.state.played;
    this.slider.value = wanted;
    table.run(async () => {
      if (wanted !== this.wanted) return; // the slider has gone on
      const view = await table.session.viewAt(wanted);
      if (this.wanted !== null) this.shown = { at: wanted, view };
    });
  }

  forget() {
    this.shown = this.wanted = null;
  }

  close() {
    this.forget();
    this.table.render();
  }
}
