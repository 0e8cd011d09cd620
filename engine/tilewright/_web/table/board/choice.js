// Narrows the legal moves down to one, an argument at a time.

const MOST_WHOLE_BUTTONS = 8;

/** Says how an argument is picked: as a `spot` or `cell` of a board, as a `tile`, or by a button with a `word`. */
export function wayOf({ type, cell }) {
  if (cell) return type === "segment" ? "spot" : "cell";
  return type === "tile" ? "tile" : "word";
}

export function keyOf(argument) {
  const way = wayOf(argument);
  return [way, argument.place, argument.owner, argument.cell, way === "cell" ? "" : argument.text].join(":");
}

/** The rotation of a move with a cell is no step: it is turned in the preview. */
function stepsOf(move) {
  const hasCell = move.arguments.some(({ type }) => type === "cell");
  return move.arguments.filter(({ type }) => !hasCell || type !== "rotation");
}

export const rotationOf = (move) => move.arguments.find(({ type }) => type === "rotation")?.value ?? 0;

const distinct = (items) => [...new Set(items)];

export class Choice {
  action = null; // if its button was pressed
  picks = [];
  rotation = 0; // the one wished for; the next legal one is shown
  isTouched = false;

  constructor(moves) {
    this.moves = moves.map((move) => ({ ...move, steps: stepsOf(move), keys: stepsOf(move).map(keyOf) }));
    this.actions = distinct(moves.map(({ action }) => action));
    this.narrow();
  }

  /** Actions on cells wait for their button if the step has other kinds of thing to pick, to keep the board calm. */
  get open() {
    if (this.action) return this.moves.filter(({ action }) => action === this.action);
    const forms = distinct(this.moves.map(({ steps }) => steps.map(wayOf).join()).filter(Boolean));
    return this.moves.filter(({ steps, lays }) => forms.length < 2 || lays || !steps[0] || wayOf(steps[0]) !== "cell");
  }

  matching(depth) {
    const keys = this.picks.slice(0, depth).map(keyOf);
    return this.open.filter((move) => keys.every((key, index) => move.keys[index] === key));
  }

  optionsAt(depth) {
    const options = new Map();
    for (const move of this.matching(depth).filter(({ steps }) => steps[depth])) {
      const key = move.keys[depth];
      if (!options.has(key)) {
        const argument = move.steps[depth];
        options.set(key, { key, depth, argument, way: wayOf(argument), moves: [] });
      }
      options.get(key).moves.push(move);
    }
    return [...options.values()];
  }

  /** Works out what can be clicked now. */
  narrow() {
    this.candidates = this.matching(this.picks.length);
    this.next = this.optionsAt(this.picks.length);
    const [only] = this.next;
    const isForced = only?.way === "word" && only.moves.length === this.candidates.length;
    if (isForced && only.moves.every(({ steps }) => steps.slice(only.depth).some((step) => wayOf(step) !== "word"))) {
      this.picks.push(only.argument);
      return this.narrow();
    }
    // An earlier pick can be changed with one click, unless a later step wants the same kind of thing.
    this.targets = this.next.filter(({ way }) => way !== "word");
    for (let depth = this.picks.length - 1; depth >= 0; depth--) {
      const taken = ["word", ...this.targets.map(({ way }) => way)];
      this.targets.push(...this.optionsAt(depth).filter(({ way }) => !taken.includes(way)));
    }
  }

  target = (argument) => this.targets.find(({ key }) => key === keyOf(argument));
  isPicked = (argument) => this.picks.some((pick) => keyOf(pick) === keyOf(argument));

  get complete() {
    return this.candidates.filter(({ steps }) => steps.length === this.picks.length);
  }

  /** Gives the complete moves, one for each action, in the rotation that is shown. */
  get ready() {
    const { complete } = this;
    return distinct(complete.map(({ action }) => action)).map((action) =>
      this.turned(complete.filter((move) => move.action === action)),
    );
  }

  turned(moves) {
    const away = (move) => (rotationOf(move) - this.rotation + 360) % 360;
    return moves.reduce((best, move) => (away(move) < away(best) ? move : best));
  }

  get canRotate() {
    return this.complete.length > this.ready.length;
  }

  /** Gives the tile that the move being chosen would lay, and where. */
  get preview() {
    const move = this.ready.find(({ lays }) => lays);
    return move ? layingOf(move) : null;
  }

  /** Gives the moves that lack only words, if they are few enough to get a button each. */
  get worded() {
    const rest = ({ steps }) => steps.slice(this.picks.length);
    const moves = this.candidates.filter((move) => rest(move).length && rest(move).every((s) => wayOf(s) === "word"));
    return moves.length <= MOST_WHOLE_BUTTONS ? moves : [];
  }

  set(action, picks) {
    Object.assign(this, { action, picks, isTouched: Boolean(action || picks.length) });
    this.narrow();
  }

  pick = ({ depth, argument }) => this.set(this.action, [...this.picks.slice(0, depth), argument]);
  chooseAction = (action) => this.set(action === this.action ? null : action, []);
  cancel = () => this.set(null, []);

  rotate() {
    this.rotation = (rotationOf(this.ready[0]) + 90) % 360;
  }

  /** Picks all of a move, so that it only needs confirming. */
  show(text) {
    const move = this.moves.find((other) => other.text === text);
    this.rotation = rotationOf(move);
    this.set(move.action, [...move.steps]);
    return move;
  }
}

export function layingOf(move) {
  const { place, owner, cell } = move.arguments.findLast(({ type }) => type === "cell");
  return { place, owner, cell, tile: move.lays, rotation: rotationOf(move) };
}
