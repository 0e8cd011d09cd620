// Says what is to be done now.

import { argumentWords, moveWords } from "../board/move-buttons.js";
import { capital, listed, spoken, title } from "../common/words.js";

const distinct = (items) => [...new Set(items)];

function thingWords({ way, argument }) {
  const name = spoken(argument.name);
  if (way === "word") return argument.type === "player" ? "a player" : `the ${name}`;
  if (way === "cell") return name === "cell" ? "a marked cell" : `the ${name}`;
  return way === "spot" ? "a spot on the tile" : "a tile";
}

export function instructionOf(table) {
  const { choice } = table;
  const actions = distinct(choice.candidates.map(({ action }) => action));
  const words = choice.picks.filter(({ cell }) => !cell).map((argument) => argumentWords(argument, table));
  const lead = actions.length === 1 ? `${[title(actions[0]), ...words].join(" ")}: ` : "";
  const open = choice.next.filter(({ moves }) => !moves.every((move) => choice.worded.includes(move)));
  const things = distinct(open.filter(({ way }) => lead || way !== "word").map(thingWords));
  if (!choice.candidates.length) return `${title(choice.action)} is not possible now.`;
  if (table.isChance && things.length)
    return capital(`${lead}choose ${things[0].replace("a tile", "the tile that came up")}.`);
  if (choice.isTouched && choice.ready.length && !things.length) {
    if (choice.ready.length > 1) return "Choose what to do there.";
    const [move] = choice.ready;
    const what = move.lays ? lead : `${moveWords(move, table)}: `;
    return what + (choice.canRotate ? "rotate it as you like, then confirm." : "confirm, or choose another.");
  }
  if (!things.length) return "Choose a move.";
  const hasButtons = choice.ready.length + choice.worded.length > 0;
  return capital(`${lead}choose ${listed([...things, ...(hasButtons ? ["a move below"] : [])], "disjunction")}.`);
}

export function resultOf({ winners, players, scores }) {
  if (players.length === 1 || !winners.length) return `The game is over, with ${listed(scores.map(String))} points.`;
  const names = listed(winners.map((seat) => players[seat]));
  return winners.length > 1 ? `${names} share the win.` : `${names} wins with ${scores[winners[0]]} points.`;
}

export function waitingWords({ to_move: asked, player, players }, bots) {
  const others = asked.filter((seat) => seat !== player && !bots[seat]).map((seat) => players[seat]);
  return others.length ? `Waiting for ${listed(others)}…` : "Waiting for the next draw…";
}
