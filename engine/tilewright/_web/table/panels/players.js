// Shows a card for each player, and the counts that belong to nobody.

import { briefZone, chip, isFaceUp, openZone } from "../board/zones.js";
import { button, classes, html } from "../common/dom.js";
import { placesOf } from "../common/places.js";
import { isTelling, spoken, valueWords } from "../common/words.js";

const counterNames = ({ state }) =>
  new Set(state.events.filter(({ type }) => type === "counter").map(({ name }) => name));

export function commonChips(table) {
  const { view, pieces } = table;
  const counters = [...counterNames(table)].filter((name) => name in view.state);
  const zones = placesOf(pieces.zones, view).filter((zone) => zone.owner === null && !isFaceUp(view, zone));
  return [counters.map((name) => chip(spoken(name), view.state[name])), zones.map((zone) => briefZone(table, zone))];
}

export function playerCards(table) {
  const counters = counterNames(table);
  return table.view.players.map((_, seat) => playerCard(table, seat, counters));
}

function playerCard(table, seat, counters) {
  const { view, pieces, state, session } = table;
  const name = view.players[seat];
  // In an all-at-once step the view does not tell who is done, but bots never keep anyone waiting.
  const isDone = !table.review.isOpen && (state.bots[seat] || (seat === view.player && !state.moves.length));
  const isAsked = view.to_move.includes(seat) && !isDone;
  const hasWon = view.is_over && view.winners.includes(seat);
  const role = state.bots[seat] ? `${state.bots[seat]} bot` : !session.isShared && seat === view.player && "you";
  const kept = Object.entries(view.player_state[seat]).filter(([key, value]) => counters.has(key) || isTelling(value));
  const chips = (areNumbers) =>
    kept
      .filter(([, value]) => (typeof value === "number") === areNumbers)
      .map(([key, value]) => chip(spoken(key), valueWords(value)));
  const zones = placesOf(pieces.zones, view).filter(({ owner }) => owner === seat);
  const score = {
    class: "score",
    "aria-label": `Score of ${name}: ${view.scores[seat]}`,
    "data-key": `score ${seat}`,
    onclick: () => table.panels.showScores({ player: seat }),
  };
  return html(
    "article",
    {
      class: classes("player", hasWon && "winner"),
      "aria-current": isAsked,
      style: { "--seat": pieces.colours[seat] },
    },
    html(
      "header",
      {},
      pieces.badge(seat),
      html("b", { class: "name", title: name }, name),
      html("small", {}, [role, hasWon ? "winner" : isAsked && "to move"].filter(Boolean).join(" · ")),
      button(score, view.scores[seat]),
    ),
    html(
      "div",
      { class: "holdings" },
      supply(table, seat),
      chips(true),
      html(
        "div",
        { class: "more" },
        chips(false),
        zones.filter((zone) => !isFaceUp(view, zone)).map((zone) => briefZone(table, zone)),
        (seat !== view.player || table.isChance) &&
          zones.filter((zone) => isFaceUp(view, zone)).map((zone) => openZone(table, zone)),
      ),
    ),
  );
}

function supply({ view, pieces }, seat) {
  const own = view.figures.filter(({ owner }) => owner === seat);
  return [...new Set(own.map(({ kind }) => kind))].map((kind) => {
    const count = own.filter((figure) => figure.kind === kind && figure.place === null).length;
    return html("span", { class: classes("supply", !count && "spent") }, pieces.figureImage(kind, seat), count);
  });
}
