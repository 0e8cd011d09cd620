// Shows the first screen, which sets up a game or goes back to one.

import { request } from "../common/api.js";
import { button, fill, html, iconButton, select } from "../common/dom.js";
import { addressOf, forget, recentGames, remember } from "../common/recent.js";
import { recordsIn } from "../common/records.js";
import { counted, rulesTitle } from "../common/words.js";
import { RulesForm } from "./rules-form.js";
import { SeatsForm } from "./seats-form.js";

const MODES = [
  ["screen", "On this screen", "People take turns here."],
  ["links", "A link for each seat", "Everyone plays on their own device."],
  ["real", "At a real table", "You enter each tile as it is drawn, and the score is kept."],
];

export async function openStart() {
  document.title = "tilewright";
  return new Start(await request("GET", "rules")).element;
}

class Start {
  record = null;
  what = html("section", { class: "sheet what" });
  recent = html("section", { class: "sheet recent" });
  problem = html("p", { class: "problem", role: "alert" });
  progress = html("p", { class: "working", role: "status" });
  submit = html("button", { class: "primary go" }, "Start the game");
  seed = html("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: "At random" });

  constructor(offer) {
    this.seats = new SeatsForm(offer);
    this.rules = new RulesForm(offer, () => this.seats.allow(this.rules.game.players));
    const onsubmit = (event) => {
      event.preventDefault();
      this.create(new FormData(event.target).get("mode"));
    };
    const form = html("form", { onsubmit }, this.what, html("div", { class: "side" }, this.who(), this.recent));
    this.element = html("main", { class: "start" }, this.masthead(), form);
    this.showRules();
    this.showRecent();
  }

  masthead() {
    const file = html("input", { type: "file", hidden: true, onchange: () => this.load(file) });
    return html(
      "header",
      {},
      html("img", { src: "/table/icon.svg", alt: "" }),
      html("div", {}, html("h1", {}, "tilewright"), html("p", {}, "Tile-laying games, by your own house rules.")),
      button({ onclick: () => file.click() }, "Load a record"),
      file,
    );
  }

  who() {
    const modes = MODES.map(([value, name, description], index) => {
      const onchange = () => value !== "screen" && this.seats.leaveToPeople();
      const input = html("input", { type: "radio", name: "mode", value, checked: index === 0, onchange });
      const words = html("span", {}, html("b", {}, name), html("small", {}, description));
      return html("div", { class: "option" }, html("label", {}, input, words));
    });
    const seedWords = html("span", {}, html("b", {}, "Seed"), html("small", {}, "The same seed gives the same draws."));
    return html(
      "section",
      { class: "sheet" },
      html("h2", {}, "Where"),
      html("div", { class: "modes" }, modes),
      html("h2", {}, "Players"),
      this.seats.element,
      html("details", {}, html("summary", {}, "More"), html("label", { class: "parameter" }, seedWords, this.seed)),
      html("div", { class: "launch" }, this.problem, this.submit, this.progress),
    );
  }

  showRules() {
    this.record = null;
    this.submit.textContent = "Start the game";
    this.seats.allow(this.rules.game.players);
    fill(this.what, this.rules.element);
  }

  async load(input) {
    const [file] = input.files;
    if (!file) return;
    try {
      this.showRecords(file.name, await recordsIn(file));
      this.report("");
    } catch (error) {
      this.report(error.message);
    }
    input.value = "";
  }

  showRecords(name, records) {
    const choose = (index) => this.seats.takeFrom((this.record = records[index]));
    const labels = records.map((record, index) => [
      index,
      `${record.id ?? index + 1}: ${rulesTitle(record.rules)}, ${counted(record.moves.length, "move")}`,
    ]);
    choose(0);
    this.submit.textContent = "Open the record";
    fill(
      this.what,
      html("h2", {}, name),
      select({ "aria-label": "Record", onchange: ({ target }) => choose(target.value) }, labels, 0),
      html("p", {}, "It opens after its last move. You can step through its history, and play on."),
      button({ onclick: () => this.showRules() }, "Set up a new game instead"),
    );
  }

  report(message) {
    this.problem.textContent = message;
    if (message) this.problem.scrollIntoView({ block: "nearest" });
  }

  async create(mode) {
    const [players, bots] = [this.seats.names(), this.seats.bots()];
    if (bots.every(Boolean)) return this.report("At least one player must be a person.");
    const what = this.record ? { record: { ...this.record, players } } : { rules: this.rules.items(), players };
    const seed = this.seed.value ? Number(this.seed.value) : null;
    this.report("");
    this.submit.disabled = true;
    this.progress.textContent = "Preparing the rules. The first time, this can take ten seconds.";
    try {
      const created = await request("POST", "games", { ...what, bots, seed, manual_chance: mode === "real" });
      if (created.warnings) alert(created.warnings.join("\n"));
      const isKept = remember({ ...created, mode, players, isNew: true, rules: (this.record ?? what).rules });
      location.hash = addressOf({ game: created.game, token: isKept || mode === "links" ? null : created.host });
    } catch (error) {
      this.report(error.message);
    }
    this.submit.disabled = false;
    this.progress.textContent = "";
  }

  showRecent() {
    const rows = recentGames().map((entry) => {
      const when = new Date(entry.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const notes = [entry.players.join(", "), entry.role, entry.isOver && "finished", when].filter(Boolean);
      const onclick = () => {
        if (!entry.isOver && !confirm("This game is not finished. Forget the way back to it?")) return;
        forget(entry);
        this.showRecent();
      };
      const words = [html("b", {}, rulesTitle(entry.rules)), html("small", {}, notes.join(" · "))];
      const link = html("a", { href: addressOf(entry) }, words);
      return html("li", { class: "row" }, link, iconButton("close", "Forget this game", { onclick }));
    });
    this.recent.hidden = !rows.length;
    fill(this.recent, html("h2", {}, "Recent games"), html("ul", {}, rows));
  }
}
