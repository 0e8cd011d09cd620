// Holds the pictures of tiles and figures, and the seats' colours.

import { html } from "../common/dom.js";
import { spoken } from "../common/words.js";

const LEAST_APART = 23;

/** Gives each spot a `handle` to pick it by: its point, moved away from others that are too near for a finger. */
function withHandles(spots) {
  const entries = Object.entries(spots).map(([name, spot]) => [name, { ...spot, handle: [...spot.point] }]);
  const handles = entries.map(([, { handle }]) => handle);
  const pairs = handles.flatMap((one) => handles.filter((other) => other !== one).map((other) => [one, other]));
  for (let round = 0; round < 12; round++) {
    for (const [one, other] of pairs) {
      const away = [one[0] - other[0] || 0.1, one[1] - other[1]];
      const push = Math.max(0, LEAST_APART / Math.hypot(...away) - 1) / 3;
      for (const axis of [0, 1]) one[axis] = Math.min(92, Math.max(8, one[axis] + away[axis] * push));
    }
  }
  return Object.fromEntries(entries);
}

export class Pieces {
  addresses = new Map();

  constructor({ boards, zones, colours, tiles, figures }) {
    Object.assign(this, { boards, zones, colours, figures, tiles: new Map(tiles.map((tile) => [tile.id, tile])) });
  }

  address(picture) {
    if (!this.addresses.has(picture)) {
      this.addresses.set(picture, URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" })));
    }
    return this.addresses.get(picture);
  }

  release() {
    for (const address of this.addresses.values()) URL.revokeObjectURL(address);
  }

  face(id, rotation = 0) {
    const faces = this.tiles.get(id)?.faces;
    return faces?.[rotation] ?? faces?.[0];
  }

  /** Returns the address of a tile's picture, or null for a hidden tile. */
  tileAddress(id, rotation = 0) {
    const face = this.face(id, rotation);
    return face ? this.address(face.svg) : null;
  }

  tileImage = (id, loading) => html("img", { loading, src: this.tileAddress(id), alt: "", draggable: "false" });
  tileName = (id) => this.tiles.get(id)?.name || (id === "?" ? "a hidden tile" : id);

  spotsOf(laid) {
    const face = laid && this.face(laid.tile, laid.rotation);
    return face ? (face.spotsWithHandles ??= withHandles(face.spots)) : {};
  }

  /** Returns the address of a figure's picture, or null if there is no such figure. */
  figureAddress(kind, owner, terrain) {
    const figure = this.figures.find((other) => other.kind === kind && other.owner === owner);
    return figure ? this.address(figure.on[terrain] ?? figure.svg) : null;
  }

  figureImage(kind, owner, alt = spoken(kind)) {
    const src = this.figureAddress(kind, owner);
    return src && html("img", { class: "figure", src, alt, title: alt });
  }

  /** Shows a seat's number on its colour, as its figures bear it. */
  badge(seat) {
    const colour = this.colours[seat];
    const [red, green, blue] = colour.match(/\w\w/g).map((part) => parseInt(part, 16));
    const ink = 0.3 * red + 0.6 * green + 0.1 * blue > 150 ? "#222" : "#fff";
    return html("span", { class: "badge", style: { background: colour, color: ink }, "aria-hidden": true }, seat + 1);
  }
}
