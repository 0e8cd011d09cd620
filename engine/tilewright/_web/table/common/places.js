// Finds things in a view.

export const isAt = (thing, place) => thing.place === place.place && (thing.owner ?? null) === place.owner;

export const sameCell = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];

/** Lists the boards or zones as places. One that each player has is listed once for each player. */
export function placesOf(kinds, view) {
  return kinds.flatMap((kind) => {
    const owners = kind.per_player ? [...view.players.keys()] : [null];
    return owners.map((owner) => ({ ...kind, place: kind.name, owner }));
  });
}

export function contentOf(view, { place, owner }) {
  const content = view.boards[place] ?? view.zones[place];
  return owner === null ? content : content?.[owner];
}

export const laidAt = (view, where) => contentOf(view, where)?.findLast(({ cell }) => sameCell(cell, where.cell));

export const figuresIn = (view, { place, owner }) =>
  view.figures.filter((figure) => figure.place === place && figure.place_owner === owner);

/** Returns the cell where each player last laid a tile, the latest last. */
export function lastLaid(events) {
  const latest = new Map();
  let mover = null;
  for (const event of events) {
    if (event.type === "move") mover = event.player;
    if (event.type !== "tiles" || !event.to.cell || mover === null) continue;
    const player = event.to.owner ?? mover;
    latest.delete(player);
    latest.set(player, { ...event.to, player });
  }
  return [...latest.values()];
}
