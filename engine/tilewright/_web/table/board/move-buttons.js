// Builds the buttons with which a move is chosen and confirmed.

import { button, classes, icon } from "../common/dom.js";
import { capital, title } from "../common/words.js";
import { wayOf } from "./choice.js";

export function argumentWords({ type, text, value }, { view, pieces }) {
  if (type === "player") return view.players[value];
  if (type === "tile") return pieces.tileName(value);
  return type === "rotation" ? `${text}°` : text.replaceAll("_", " ");
}

/** Returns a move's label. The server's own has the ids of tiles, so a move with a tile is worded here, by name. */
export function moveWords({ action, label, arguments: given }, table) {
  if (!given.some(({ type }) => type === "tile")) return label;
  const phrases = given.map((argument) => argumentPhrase(argument, table));
  return [title(action.toLowerCase()), ...phrases.filter(Boolean)].join(" ");
}

/** Words one argument as the server's labels do, apart from a tile. */
function argumentPhrase(argument, table) {
  const { type, text, value, kind } = argument;
  if (type === "cell") return `at ${text}`;
  if (type === "rotation") return value ? `turned ${text}°` : "";
  if (type === "segment") return `on the ${kind.replaceAll("_", " ")}${text === kind ? "" : ` (${text})`}`;
  return argumentWords(argument, table);
}

function playButton(table, move, { isPrimary, isBrief }) {
  const picture = table.pieces.figureImage(move.action, table.view.player, "") ?? (isPrimary && icon("check"));
  const names = { "data-move": move.text, "data-key": move.action, title: moveWords(move, table) };
  const isShort = isBrief || move.steps.some(({ cell }) => cell);
  return button(
    { class: classes(isPrimary && "primary"), onclick: () => table.play(move), ...names },
    picture,
    isShort ? title(move.action) : moveWords(move, table),
  );
}

export function readyButtons(table, { isBrief = false } = {}) {
  const { choice } = table;
  const rotate = { "data-key": "rotate", title: "Rotate (R)", "aria-label": "Rotate", onclick: () => table.rotate() };
  return [
    choice.canRotate && button(rotate, icon("rotate"), !isBrief && "Rotate"),
    choice.ready.map((move) => playButton(table, move, { isPrimary: choice.isTouched, isBrief })),
  ];
}

export function wordButtons(table) {
  const { choice } = table;
  const { worded } = choice;
  const isSingle = new Set(choice.candidates.map(({ action }) => action)).size === 1;
  const options = choice.next.filter(({ way, moves }) => way === "word" && !moves.every((m) => worded.includes(m)));
  return [
    worded.map((move) => playButton(table, move, {})),
    (isSingle || choice.isTouched) &&
      options.map((option) =>
        button(
          { "data-key": option.key, "data-word": option.argument.text, onclick: () => table.pick(option) },
          capital(argumentWords(option.argument, table)),
        ),
      ),
  ];
}

/** Builds the buttons that narrow the choice to one action, if there is more than one thing to do. */
export function actionButtons(table) {
  const { choice, pieces, view } = table;
  if (choice.actions.length < 2 || choice.picks.length) return [];
  const needsButton = (move) => move.steps.length && (choice.action || !choice.worded.includes(move));
  const isOfWords = (move) => move.steps.every((step) => wayOf(step) === "word");
  const offered = choice.moves.filter((move) => needsButton(move) && !(choice.action && isOfWords(move)));
  return [...new Set(offered.map(({ action }) => action))].map((action) =>
    button(
      { ...actionNames(action, choice), class: "action", onclick: () => table.chooseAction(action) },
      pieces.figureImage(action, view.player, ""),
      `${title(action)}…`,
    ),
  );
}

export function unavailableButtons(table) {
  const { choice, state } = table;
  const closed = choice.picks.length ? [] : state.actions.filter(({ action }) => !choice.actions.includes(action));
  return closed.map((action) =>
    button(
      { ...actionNames(action.action, choice), class: "unavailable", onclick: () => table.explainAction(action) },
      title(action.action),
    ),
  );
}

const actionNames = (action, choice) => ({
  "data-action": action,
  "data-key": `action ${action}`,
  "aria-pressed": choice.action === action,
});
