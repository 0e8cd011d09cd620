// Shows the tiles within the player's reach, and those among which a draw is picked.

import { fill, html } from "../common/dom.js";
import { contentOf, isAt, placesOf } from "../common/places.js";
import { title } from "../common/words.js";
import { group, isFaceUp, openZone, tileButton } from "./zones.js";

const SEARCH_FROM = 13;

export function trayOf(table) {
  const { choice, view, pieces } = table;
  const wanted = choice.moves.flatMap(({ steps }) => steps).filter(({ type }) => type === "tile");
  const isWanted = (zone) => wanted.some((argument) => isAt(argument, zone));
  const isNear = ({ owner }) => owner === null || owner === view.player;
  const zones = placesOf(pieces.zones, view).filter((zone) => isFaceUp(view, zone) && (isNear(zone) || isWanted(zone)));
  const nameOf = (zone) => title(zone.place) + (isNear(zone) ? "" : ` of ${view.players[zone.owner]}`);
  const unseen = choice.targets.filter(
    ({ way, argument }) => way === "tile" && !contentOf(view, argument)?.tiles?.includes(argument.value),
  );
  return unseen.length ? gallery(table, unseen) : zones.map((zone) => openZone(table, zone, nameOf(zone)));
}

function gallery(table, options) {
  const nameOf = ({ argument }) => `${argument.value} ${table.pieces.tileName(argument.value)}`.toLowerCase();
  const buttons = (wanted) =>
    options
      .filter((option) => nameOf(option).includes(wanted))
      .sort((one, other) => nameOf(one).localeCompare(nameOf(other), "en", { numeric: true }))
      .map(({ argument: { place, owner, value }, moves: [{ weight }] }) =>
        tileButton(table, { place, owner, tile: value }, { note: weight > 1 && `×${weight}`, loading: "lazy" }),
      );
  const search = html("input", {
    type: "search",
    placeholder: "Find by name",
    "aria-label": "Find a tile",
    "data-key": "search",
    oninput: () => fill(element.lastChild, buttons(search.value.trim().toLowerCase())),
  });
  const heading = [title(options[0].argument.place), options.length >= SEARCH_FROM && search];
  const element = group(heading, buttons(""), { class: "zone gallery" });
  return element;
}
