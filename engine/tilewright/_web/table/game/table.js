// Runs the screen of a game. It holds what the parts show, and carries out what is clicked in them.

import { Choice, layingOf } from "../board/choice.js";
import { moveWords } from "../board/move-buttons.js";
import { Stage } from "../board/stage.js";
import { TileCard } from "../board/tile-card.js";
import { isFaceUp } from "../board/zones.js";
import { classes, fill, html, iconButton } from "../common/dom.js";
import { contentOf, laidAt, placesOf } from "../common/places.js";
import { download } from "../common/records.js";
import { rulesTitle, withNames } from "../common/words.js";
import { Dock } from "../panels/dock.js";
import { Panels } from "../panels/panels.js";
import { commonChips, playerCards } from "../panels/players.js";
import { Review } from "../panels/review.js";
import { toolbarOf } from "../panels/toolbar.js";
import { attemptsAt, movesMeantBy } from "./refusals.js";

const NO_CHOICE = new Choice([]);
const MOST_REASONS = 3;

export class Table {
  payment = null; // the one whose terms and places are shown
  pending = null; // a tile that was played, and that the rules lay in a later step
  tasks = 0;
  toolbar = html("header", { class: "toolbar" });
  players = html("section", { class: "players", "aria-label": "Players" });
  common = html("div", { class: "common" });
  notice = html("div", { role: "alert" });
  offline = html("p", { class: "notice working", hidden: true }, "The connection is lost. Trying again…");

  constructor(session, pieces, { seatTokens, onState }) {
    Object.assign(this, { session, pieces, seatTokens, onState, state: session.state });
    this.review = new Review(this);
    this.card = new TileCard(this);
    this.stage = new Stage(this);
    this.dock = new Dock(this);
    this.panels = new Panels(this);
    this.stage.element.append(this.common, html("div", { class: "notices" }, this.offline, this.notice));
    const { stage, dock, panels, card } = this;
    const parts = [this.toolbar, this.players, stage.element, dock.element, panels.tabs, panels.element, card.element];
    this.element = html("main", { class: "game", onpointerdown: () => card.hide() }, parts);
    this.begin();
    this.render();
  }

  // What is shown

  get view() {
    return this.review.shown?.view ?? this.state.view;
  }

  get events() {
    const { shown } = this.review;
    return shown ? this.state.events.filter(({ move }) => move <= shown.at) : this.state.events;
  }

  get choice() {
    return this.review.isOpen ? NO_CHOICE : this.ownChoice;
  }

  get isChance() {
    return this.choice.moves.some((move) => "weight" in move);
  }

  render() {
    const isAsked = this.choice.moves.length > 0 && !this.session.isShared;
    document.title = `${isAsked ? "Your move · " : ""}${rulesTitle(this.state.rules)}`;
    this.element.dataset.tab = this.panels.tab;
    if (!this.events.includes(this.payment)) this.payment = null;
    fill(this.toolbar, toolbarOf(this));
    fill(this.players, playerCards(this));
    fill(this.common, commonChips(this));
    for (const part of [this.dock, this.panels, this.stage]) part.render();
  }

  tell(message, kind = "refusal") {
    const close = iconButton("close", "Dismiss", { onclick: () => this.tell(null) });
    const words = message && html("span", {}, message);
    fill(this.notice, words && html("p", { class: classes("notice", kind) }, words, close));
  }

  /** Brings the dock forward, as on a narrow screen a panel may be in its place. */
  revealDock() {
    if (!this.dock.element.offsetHeight) this.panels.tab = "play";
  }

  showPayment(payment) {
    this.payment = payment;
    if (payment && this.stage.main) this.stage.main.camera.isFollowing = true;
    this.render();
    this.panels.element.querySelector("li:has(> [aria-expanded=true])")?.scrollIntoView({ block: "nearest" });
  }

  // Following the server

  /** Starts afresh in a new position. */
  begin() {
    const { moves, view } = this.state;
    this.ownChoice = new Choice(moves);
    if (view.is_over) this.panels.tab = matchMedia("(min-width: 900px)").matches ? "scores" : "play";
    if (this.pending && !isStillPending(this.pending, view, this.pieces)) this.pending = null;
    this.card.hide();
    this.onState(this.state);
  }

  adopt() {
    const [before, state] = [this.state, (this.state = this.session.state)];
    if (before.position === state.position && before.view.player === state.view.player) return;
    if (state.played < before.played || before.view.player !== state.view.player) this.review.forget();
    if (state.moves.length && !this.review.isOpen && !this.session.isShared) this.payment = null;
    const payments = state.events.filter(({ type, move }) => type === "score" && move > before.played);
    if (!state.view.is_over) for (const board of this.stage.boards) board.celebrate(payments);
    this.tell(null);
    this.begin();
  }

  receive = (state) => this.run(() => this.session.receive(state));

  /** Carries out a task that needs the server, and shows what came of it. */
  async run(task) {
    this.element.ariaBusy = ++this.tasks > 0;
    await this.session.inTurn(async () => {
      let problem = null;
      try {
        await task();
      } catch (error) {
        problem = error.code === "stale" ? await this.catchUp() : error;
      }
      this.adopt();
      if (problem) this.tell(withNames(problem, this.view.players));
    });
    this.element.ariaBusy = --this.tasks > 0;
    this.render();
  }

  catchUp() {
    const done = () => ({ message: "The game had moved on. This is how it stands now." });
    return this.session.load().then(done, (error) => error);
  }

  /** A second click, made before the first was answered, must not act on the next position. */
  runHere(task) {
    const choice = this.ownChoice;
    return this.run(() => choice === this.ownChoice && task());
  }

  // What can be done

  play(move) {
    this.runHere(async () => {
      await this.session.play(move.text);
      this.payment = null;
      if (move.lays) this.pending = { ...layingOf(move), player: this.view.player };
    });
  }

  undo() {
    this.runHere(async () => {
      await this.session.undo();
      this.pending = null;
    });
  }

  hint() {
    this.runHere(async () => {
      const move = this.ownChoice.show(await this.session.advice());
      this.revealDock();
      this.tell(`A bot would play: ${moveWords(move, this)}`, "advice");
    });
  }

  save() {
    const name = `${this.view.game}-${new Date().toISOString().slice(0, 10)}.json`;
    this.run(async () => download(name, await this.session.record()));
  }

  changeChoice(change) {
    change(this.choice);
    this.tell(null);
    if (this.payment) return this.showPayment(null);
    this.dock.render();
    this.stage.render();
  }

  cancel = () => this.changeChoice((choice) => choice.cancel());
  chooseAction = (action) => this.changeChoice((choice) => choice.chooseAction(action));
  rotate = () => this.choice.canRotate && this.changeChoice((choice) => choice.rotate());

  confirm() {
    const { isTouched, ready } = this.choice;
    if (isTouched && ready.length === 1) this.play(ready[0]);
  }

  /** A second click on the same thing turns the tile, or else confirms. */
  pick(option) {
    const { choice } = this;
    if (option.depth === choice.picks.length - 1 && choice.isPicked(option.argument)) {
      const isTurnable = option.moves[0].arguments.some(({ type }) => type === "rotation");
      if (!choice.ready.length) return this.cancel();
      return isTurnable ? this.rotate() : this.confirm();
    }
    this.changeChoice(() => choice.pick(option));
    if ((option.way === "word" || this.isChance) && !choice.next.length && !choice.canRotate) this.confirm();
  }

  clickBoard(click, event) {
    const { choice } = this;
    const asSpot = click.spot && { ...click, type: "segment", text: click.spot };
    const wantsSpot = choice.next.some(({ way, argument }) => way === "spot" && `${argument.cell}` === `${click.cell}`);
    const option = (asSpot && choice.target(asSpot)) || (!wantsSpot && choice.target(click));
    if (option) return this.pick(option);
    if (this.payment) return this.showPayment(null);
    if (click.tile) this.card.show(click, new DOMRect(event.clientX, event.clientY - 24, 0, 48));
    this.explainClick(click);
  }

  clickTile(where, option, event) {
    if (!option) {
      this.card.show(where, event.currentTarget.getBoundingClientRect());
      return where.place && this.explainClick(where);
    }
    this.pick(option);
    const picked = this.element.querySelector(".tile[aria-pressed=true]");
    if (picked && !this.isChance && this.choice.ready.length) this.card.show(where, picked.getBoundingClientRect());
  }

  explainClick(click) {
    if (this.choice.moves.length) this.explain(movesMeantBy(click, this));
  }

  explainAction(action) {
    const attempts = attemptsAt(action, this);
    if (attempts.length) return this.explain(attempts);
    const thing = { cell: "a cell", tile: "a tile" }[action.arguments[0].type];
    this.chooseAction(action.action);
    if (this.choice.action && thing) this.tell(`Choose ${thing} to see why not.`, "advice");
  }

  explain(moves) {
    if (!moves.length) return;
    this.runHere(async () => {
      const refusals = await Promise.all(moves.map(this.session.whyNot));
      const reasons = [...new Set(refusals.filter(Boolean).map((refusal) => withNames(refusal, this.view.players)))];
      this.tell(reasons.slice(0, MOST_REASONS).join(" "));
    });
  }
}

function isStillPending({ tile, player, ...where }, view, pieces) {
  const isHeld = placesOf(pieces.zones, view).some(
    (zone) => zone.owner === player && isFaceUp(view, zone) && contentOf(view, zone).tiles.includes(tile),
  );
  return view.player === player && isHeld && laidAt(view, where)?.tile !== tile;
}
