// Opens the game that an address names, and connects it to the server and the keyboard.

import { Pieces } from "../board/pieces.js";
import { showLinks } from "../common/links.js";
import { recalled, remember } from "../common/recent.js";
import { handleKey } from "./keys.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { followUpdates } from "./updates.js";

export async function openGame(address, signal) {
  const place = { game: address.get("game"), token: address.get("token") };
  const isWatching = address.has("watch");
  const hosted = isWatching || place.token ? null : recalled(place);
  const token = place.token ?? hosted?.host ?? null;
  const session = new Session(place.game, token, hosted?.mode === "links");
  const [pieces] = await Promise.all([session.pieces(), session.load()]);
  signal.throwIfAborted();

  function note({ rules, view: { players, player, is_over: isOver } }) {
    const role = session.isShared ? null : player === null ? "as host" : `as ${players[player]}`;
    if (token) remember({ ...place, rules, players, isOver, role, isNew: false });
  }

  const seatTokens = session.isByLinks ? hosted.seats : null;
  const table = new Table(session, new Pieces(pieces), { seatTokens, onState: note });
  addEventListener("keydown", (event) => handleKey(table, event), { signal });
  signal.addEventListener("abort", () => table.pieces.release());
  if (!session.isShared) {
    followUpdates({
      game: place.game,
      token,
      signal,
      onState: (state) => table.receive(state),
      onConnection: (isConnected) => (table.offline.hidden = isConnected),
      onError: ({ message }) => table.tell(message),
    });
  }
  // A dialog can open only once it is in the page.
  if (seatTokens && hosted.isNew) setTimeout(() => signal.aborted || showLinks(table, seatTokens));
  return table.element;
}
