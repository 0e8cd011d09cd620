// Shows the bar at the top of a game.

import { button, html, icon } from "../common/dom.js";
import { showLinks } from "../common/links.js";
import { rulesTitle } from "../common/words.js";

function tool(name, label, isEnabled, onclick) {
  const properties = { disabled: !isEnabled, "aria-label": label, title: label, "data-key": name, onclick };
  return button(properties, icon(name), html("span", {}, label));
}

export function toolbarOf(table) {
  const { state, review, choice, seatTokens } = table;
  return [
    html("a", { href: "#", title: "All games" }, html("img", { src: "/table/icon.svg", alt: "All games" })),
    html("h1", {}, rulesTitle(state.rules)),
    seatTokens && tool("link", "Links", true, () => showLinks(table, seatTokens)),
    tool("undo", "Undo", state.can_undo && !review.isOpen, () => table.undo()),
    tool("hint", "Hint", choice.moves.length && !table.isChance, () => table.hint()),
    tool("history", "History", state.played, () => (review.isOpen ? review.close() : review.step(0))),
    tool("save", "Save", true, () => table.save()),
  ];
}
