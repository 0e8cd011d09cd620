// Shows the screen that the address names: the start, or a game.

import { button, fill, html } from "./common/dom.js";
import { openGame } from "./game/game.js";
import { openStart } from "./start/start.js";

const screen = document.getElementById("screen");
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URLSearchParams(location.hash.slice(1));
  fill(screen, html("main", { class: "interlude" }, html("p", { class: "working" }, "Setting the table…")));
  try {
    const element = await (address.has("game") ? openGame(address, signal) : openStart());
    if (!signal.aborted) fill(screen, element);
  } catch (error) {
    if (!signal.aborted) fill(screen, trouble(error));
  }
}

function trouble(error) {
  return html(
    "main",
    { class: "interlude" },
    html("h1", {}, "This cannot be opened"),
    html("p", { role: "alert" }, error.message),
    html(
      "div",
      { class: "row" },
      button({ class: "primary", onclick: route }, "Try again"),
      html("a", { class: "button", href: "/" }, "Start a game"),
    ),
  );
}

addEventListener("hashchange", route);
route();
