// Makes up the move that a click would have been, so that the server can say why it is not legal.

import { isAt, laidAt, lastLaid } from "../common/places.js";

/** Returns the text that a click stands for, for each type of argument. */
function textsOf(click, view) {
  const other = ((view.player ?? 0) + 1) % view.players.length;
  const known = { cell: click.cell?.join(), segment: click.spot, tile: click.tile };
  return { ...known, rotation: "0", player: `p${other + 1}`, number: "1", truth: "yes" };
}

function madeUp({ action, arguments: wanted }, texts) {
  const parts = wanted.map(({ type }) => texts[type]);
  return parts.every(Boolean) ? [[action, ...parts].join(" ")] : [];
}

/** Takes one legal move of each action, and puts the clicked thing in place of the one that is to be picked. */
function altered(choice, click, texts) {
  const fits = ({ way, argument }) =>
    isAt(argument, click) &&
    (way === "spot" ? click.spot && String(argument.cell) === String(click.cell) : texts[argument.type]);
  const moves = new Map();
  const options = choice.targets.filter(fits);
  for (const { depth, moves: own } of options.filter(({ way }) => way === options[0].way)) {
    for (const move of own.filter(({ action }) => !moves.has(action))) {
      const parts = move.arguments.map((part) => (part === move.steps[depth] ? texts[part.type] : part.text));
      moves.set(move.action, [move.action, ...parts].join(" "));
    }
  }
  return [...moves.values()];
}

/** Returns the moves that a click may mean. It has a `place`, an `owner`, and some of `cell`, `spot` and `tile`. */
export function movesMeantBy(click, { choice, view, state }) {
  const texts = textsOf(click, view);
  const near = altered(choice, click, texts);
  if (near.length) return near;
  if (click.cell && ![null, view.player].includes(click.owner)) return [];
  const couldTakeIt = ({ by, arguments: [first] }) =>
    click.cell ? first?.type === "cell" : first?.type === "tile" && click.place.startsWith(`${by}.`);
  const isMeant = (action) =>
    choice.action ? action.action === choice.action : !choice.actions.includes(action.action) && couldTakeIt(action);
  return state.actions.filter(isMeant).flatMap((action) => madeUp(action, texts));
}

/** Makes up moves for an action that has no legal one. It gives none if only a click can say what was meant. */
export function attemptsAt(action, { view, events, pieces }) {
  const last = lastLaid(events).at(-1);
  const spots = Object.keys(pieces.spotsOf(last && laidAt(view, last)));
  const clicks = spots.length ? spots.map((spot) => ({ spot })) : [{}];
  return [...new Set(clicks.flatMap((click) => madeUp(action, textsOf(click, view))))];
}
