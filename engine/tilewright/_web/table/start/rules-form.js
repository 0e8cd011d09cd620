// Lets the user choose a game, its variants and their parameters.

import { classes, fill, html, select } from "../common/dom.js";
import { listed, title } from "../common/words.js";

const broughtBy = (variant) => [...variant.needs, ...(variant.uses ?? [])];
const isBundle = (variant) => variant.uses?.length > 0;

export class RulesForm {
  element = html("div");
  ticked = new Set();
  unfolded = new Set();
  values = new Map(); // by `module.parameter`, where it is not the default

  constructor(offer, onGame) {
    Object.assign(this, { offer, onGame, game: offer.games[0] });
    this.render();
  }

  items() {
    const variants = this.game.variants.filter(({ name }) => this.ticked.has(name));
    const bundled = variants.flatMap((variant) => variant.uses ?? []);
    const settings = [...this.values].filter(([key]) => [this.game.name, ...this.ticked].includes(key.split(".")[0]));
    return [
      this.game.name,
      ...variants.map(({ name }) => name).filter((name) => !bundled.includes(name)),
      ...settings.map((setting) => setting.join("=")),
    ];
  }

  tick(name) {
    const variant = this.game.variants.find((other) => other.name === name);
    if (!variant || this.ticked.has(name)) return;
    for (const other of this.game.variants) {
      if (variant.conflicts.includes(other.name) || other.conflicts.includes(name)) this.untick(other.name);
    }
    this.ticked.add(name);
    for (const needed of broughtBy(variant)) this.tick(needed);
  }

  untick(name) {
    if (!this.ticked.delete(name)) return;
    for (const other of this.game.variants) if (broughtBy(other).includes(name)) this.untick(other.name);
  }

  toggle(variant) {
    if (this.ticked.has(variant.name)) for (const name of [variant.name, ...(variant.uses ?? [])]) this.untick(name);
    else this.tick(variant.name);
    this.render();
  }

  choose(game) {
    this.game = game;
    this.ticked.clear();
    this.render();
    this.onGame();
  }

  render() {
    const { game } = this;
    const variants = game.variants.toSorted((one, other) => isBundle(other) - isBundle(one));
    fill(
      this.element,
      html("h2", {}, "Game"),
      html(
        "div",
        { class: "options" },
        this.offer.games.map((other) => this.gameCard(other)),
      ),
      game.parameters.length > 0 && this.parameters(game, `Settings of ${title(game.name)}`),
      variants.length > 0 && html("h2", {}, "Variants"),
      html(
        "div",
        { class: "options" },
        variants.map((variant) => this.variantCard(variant)),
      ),
    );
  }

  gameCard(game) {
    const [least, most] = game.players;
    const input = { type: "radio", name: "game", checked: game === this.game, onchange: () => this.choose(game) };
    const note = least === most ? `For ${most}` : `${least} to ${most} players`;
    return html("div", { class: "option large" }, labelOf(game, input, note));
  }

  variantCard(variant) {
    const checked = this.ticked.has(variant.name);
    const notes = [
      isBundle(variant) && `A bundle of ${variant.uses.length}.`,
      variant.needs.length && `Needs ${listed(variant.needs.map(title))}.`,
      variant.conflicts.length && `Not with ${listed(variant.conflicts.map(title), "disjunction")}.`,
    ];
    return html(
      "div",
      { class: classes("option", isBundle(variant) && "bundle") },
      labelOf(variant, { type: "checkbox", checked, onchange: () => this.toggle(variant) }, classes(...notes)),
      checked && variant.parameters.length > 0 && this.parameters(variant, "Settings"),
    );
  }

  parameters(module, heading) {
    const rows = module.parameters.map((parameter) =>
      html(
        "label",
        { class: "parameter" },
        html("span", {}, html("b", {}, title(parameter.name)), html("small", {}, parameter.description)),
        this.control(`${module.name}.${parameter.name}`, parameter),
      ),
    );
    const ontoggle = ({ target }) => this.unfolded[target.open ? "add" : "delete"](module.name);
    // The browser can point at a wrong value only if it is in sight.
    const details = html(
      "details",
      { open: this.unfolded.has(module.name), ontoggle },
      html("summary", {}, heading),
      rows,
    );
    details.addEventListener("invalid", () => (details.open = true), true);
    return details;
  }

  control(name, { type, options, least, most, default: usual }) {
    const value = this.values.get(name) ?? usual;
    const oninput = ({ target }) =>
      [usual, ""].includes(target.value) ? this.values.delete(name) : this.values.set(name, target.value);
    const choices = options ?? { truth: ["no", "yes"], file: [usual, ...this.offer.sheets] }[type];
    const labelled = (choice) => [choice, type === "file" && choice === usual ? "Built in" : choice];
    if (choices) return select({ name, oninput }, choices.map(labelled), value);
    const kind = type === "number" ? "number" : "text";
    return html("input", { name, type: kind, min: least, max: most, value, placeholder: usual, oninput });
  }
}

function labelOf({ name, description }, input, note) {
  return html(
    "label",
    {},
    html("input", { ...input, value: name, "data-key": name, "aria-label": title(name) }),
    html("span", {}, html("b", {}, title(name)), html("small", {}, description), note && html("em", {}, note)),
  );
}
