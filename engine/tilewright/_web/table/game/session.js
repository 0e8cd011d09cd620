// Follows one game on the server, as this screen may see it. On a shared screen it moves from seat to seat.

import { request, requestText } from "../common/api.js";

/** Tells whether this seat holds tiles that the others cannot see. */
function hasSecrets({ zones, player }) {
  const isSecret = (zone) => zone[player].count && zone[player].tiles && zone.some(({ tiles }) => !tiles);
  return player !== null && Object.values(zones).filter(Array.isArray).some(isSecret);
}

/** Returns the player to whom chance is about to deal, so that whoever enters the tiles sees them arrive. */
function receiverOf(moves) {
  const named = new Set(moves.map((move) => move.arguments.find(({ type }) => type === "player")?.value));
  return named.size === 1 && "weight" in moves[0] ? [...named][0] : undefined;
}

export class Session {
  state = null; // with all its events
  awaited = null; // the seat for which the curtain is down
  known = new Map(); // the last state of each seat, as their events differ
  movers = []; // the seats that have moved here, for going back to one after an undo
  queue = Promise.resolve();

  constructor(game, token, isByLinks) {
    Object.assign(this, { token, isByLinks, path: `games/${encodeURIComponent(game)}` });
  }

  get seat() {
    return this.state?.view.player ?? null;
  }

  get isShared() {
    return this.state.is_host && !this.isByLinks;
  }

  get people() {
    return this.state.bots.flatMap((bot, seat) => (bot ? [] : [seat]));
  }

  /** Runs tasks one after another, so that no answer overtakes an earlier one. */
  inTurn(task) {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  call(method, operation, fields, player = this.seat) {
    return request(method, this.path + operation, { player, ...fields }, this.token);
  }

  merged(state) {
    const firstNew = state.events[0]?.move ?? state.played + 1;
    const kept = this.known.get(state.view.player)?.events.filter(({ move }) => move < firstNew) ?? [];
    const whole = { ...state, events: [...kept, ...state.events] };
    this.known.set(state.view.player, whole);
    return whole;
  }

  async stateOf(seat) {
    return this.merged(await this.call("GET", "", { since: this.known.get(seat)?.played }, seat));
  }

  async load() {
    this.known.clear();
    this.state = await this.stateOf(this.seat);
    await this.settle(this.state);
  }

  /** Shows this state, or on a shared screen that of the next person who has a move. */
  async settle(state) {
    const next = this.isShared ? await this.nextToMove(state) : state;
    const isHandedOver = this.isShared && next.view.player !== this.seat && this.people.length > 1;
    const needsCurtain = isHandedOver && !next.manual_chance && hasSecrets(next.view);
    this.state = needsCurtain ? await this.stateOf(null) : next;
    this.awaited = needsCurtain ? next.view.player : null;
  }

  async nextToMove(state) {
    const { player, to_move: asked } = state.view;
    const receiver = receiverOf(state.moves);
    if (receiver !== undefined && receiver !== player) return this.stateOf(receiver);
    if (state.moves.length && player !== null) return state;
    for (const seat of this.people.filter((seat) => seat !== player && asked.includes(seat))) {
      const other = await this.stateOf(seat);
      if (other.moves.length) return other;
    }
    return player === null && this.people.length === 1 ? this.stateOf(this.people[0]) : state;
  }

  async liftCurtain() {
    this.state = await this.stateOf(this.awaited);
    this.awaited = null;
  }

  receive(state) {
    this.state = this.merged(state);
  }

  async move(operation, fields) {
    const state = await this.call("POST", operation, { position: this.state.position, ...fields });
    this.movers.push(this.seat);
    await this.settle(this.merged(state));
  }

  play = (move) => this.move("/play", { move });
  drawAtRandom = () => this.move("/bot");

  async undo() {
    const state = await this.call("POST", "/undo", { position: this.state.position });
    const mover = this.movers.pop() ?? this.seat;
    this.known.clear();
    await this.settle(mover === this.seat ? this.merged(state) : await this.stateOf(mover));
  }

  advice = async () => (await this.call("POST", "/bot", { position: this.state.position, advise: true })).move;
  whyNot = async (move) => (await this.call("POST", "/why-not", { move })).refusal;
  viewAt = (at) => this.call("GET", "/history", { at });
  pieces = () => request("GET", `${this.path}/pieces`);
  record = () => requestText("GET", `${this.path}/record`, {}, this.token);
}
