// Shows the rules in play, their tiles, and the keyboard's shortcuts.

import { factList } from "../board/tile-card.js";
import { tileButton } from "../board/zones.js";
import { html } from "../common/dom.js";
import { plainName, ruleItems, tellingEntries, title } from "../common/words.js";

const KEYS = [
  ["R, right click", "rotate"],
  ["Enter", "confirm"],
  ["Escape", "cancel"],
  ["+, −, 0", "zoom in, zoom out, fit"],
  ["arrows", "pan, or step through the history"],
];

/** Builds the panel. `offer` is null until the server has listed its rules. */
export function aboutPanel(table, offer) {
  const { state, view, pieces } = table;
  const items = ruleItems(state.rules);
  const game = offer?.games.find(({ name }) => name === view.game);
  const names = items.map(plainName);
  const named = game?.variants.filter(({ name }) => names.includes(name));
  const brought = named?.flatMap(({ name, needs, uses }) => [name, ...needs, ...(uses ?? [])]);
  const modules = game ? [game, ...game.variants.filter(({ name }) => brought.includes(name))] : [];
  const tiles = [...pieces.tiles.values()].map(({ id, count }) =>
    tileButton(table, { place: "", owner: null, tile: id }, { note: count > 1 && `×${count}`, loading: "lazy" }),
  );
  return [
    html("p", {}, html("code", {}, items.join("+"))),
    modules.map(({ name, description }) => html("p", {}, html("b", {}, title(name)), html("small", {}, description))),
    html("h3", {}, "What the rules keep"),
    factList(tellingEntries(view.state)),
    html("h3", {}, "Keys"),
    factList(KEYS),
    html("h3", {}, "All tiles"),
    html("div", { class: "all-tiles" }, tiles),
  ];
}
