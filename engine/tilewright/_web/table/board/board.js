// Shows one board: its tiles and figures, and what can be picked on it.

import { classes, fill, html, svg } from "../common/dom.js";
import { contentOf, figuresIn, isAt, laidAt, lastLaid, sameCell } from "../common/places.js";
import { signed } from "../common/words.js";
import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { layingOf } from "./choice.js";
import { figureImages, nearestSpot, onCell, pickable, segmentShape, spotMarks, square, tileImage } from "./marks.js";
import { readyButtons } from "./move-buttons.js";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const distinctCells = (things) => [...new Map(things.map(({ cell }) => [String(cell), cell])).values()];

const boxOf = ([west, north, east, south]) => [west * 100 - 8, north * 100 - 8, east * 100 + 108, south * 100 + 108];

/** Returns the bounds of these cells, with a free cell on every side. */
function boundsAround(cells) {
  const edges = (pick) => [0, 1].map((axis) => (cells.length ? pick(...cells.map((cell) => cell[axis])) : 0));
  return [...edges(Math.min).map((edge) => edge - 1), ...edges(Math.max).map((edge) => edge + 1)];
}

export class Board {
  drawn = new Map(); // tiles stay in the page, so that their pictures do not flicker
  tiles = svg("g", { class: "tiles" });
  hovered = svg("g", { class: "hovered" });
  marks = svg("g");
  gains = svg("g", { class: "gains" });
  bubble = html("div", { class: "bubble" });

  constructor(table, place) {
    Object.assign(this, { table, place });
    const events = {
      onclick: (event) => this.camera.hasDragged || table.clickBoard(this.whatIsAt(event), event),
      onpointermove: (event) => event.pointerType === "mouse" && this.hover(event),
      onpointerleave: (event) => event.pointerType === "mouse" && this.hover(null),
      oncontextmenu: (event) => this.rotateBy(event),
    };
    const backdrop = new Backdrop(this.ground(), this.tiles);
    const layers = [this.hovered, this.marks, this.gains];
    this.picture = svg("svg", { class: "above", role: "group", "aria-label": "Board", ...events }, layers);
    this.element = html("div", { class: "board" }, backdrop.element, this.picture, this.bubble);
    this.camera = new Camera(this.picture, (box, isMoving) => {
      backdrop.show(box, isMoving);
      this.moveBubble();
    });
  }

  ground() {
    if (!this.place.bounds) return null;
    const [west, north, east, south] = this.place.bounds;
    const cells = range(west, east).flatMap((x) => range(north, south).map((y) => [x, y]));
    return cells.map((cell) => onCell(cell, {}, square("plot", 2)));
  }

  at = (cell) => ({ place: this.place.place, owner: this.place.owner, cell });
  spotsAt = (cell) => this.table.pieces.spotsOf(laidAt(this.table.view, this.at(cell)));
  isHere = (thing) => Boolean(thing?.cell) && isAt(thing, this.place);

  whatIsAt(event) {
    const point = this.camera.pointAt(event);
    const cell = point.map((value) => Math.floor(value / 100));
    const within = point.map((value, axis) => value - cell[axis] * 100);
    const tile = laidAt(this.table.view, this.at(cell))?.tile;
    return { ...this.at(cell), tile, spot: nearestSpot(this.spotsAt(cell), within) };
  }

  rotateBy(event) {
    if (!this.table.choice.canRotate) return;
    event.preventDefault();
    this.table.rotate();
  }

  hover(event) {
    const { choice, card, pieces } = this.table;
    const here = event && !event.buttons ? this.whatIsAt(event) : null;
    if (sameCell(here?.cell, this.hoveredCell)) return;
    this.hoveredCell = here?.cell;
    const option = here && choice.target(here);
    const move = option && !choice.isPicked(here) && choice.turned(option.moves);
    const isLaid = move?.lays && sameCell(layingOf(move).cell, here.cell);
    fill(this.hovered, isLaid && onCell(here.cell, {}, tileImage(pieces, layingOf(move))));
    if (here?.tile) card.showSoon(here, () => this.boxOnScreen(here.cell));
    else card.hide();
  }

  boxOnScreen([x, y]) {
    const { left, top } = this.picture.getBoundingClientRect();
    const [right, down] = this.camera.pixelOf([x * 100, y * 100]);
    const size = this.camera.at.scale * 100;
    return new DOMRect(left + right, top + down, size, size);
  }

  render() {
    const { choice, view, pieces, pending, payment } = this.table;
    const laid = contentOf(view, this.place);
    const targets = payment ? [] : choice.targets.filter(({ argument }) => this.isHere(argument));
    const spotted = distinctCells(targets.filter(({ way }) => way === "spot").map(({ argument }) => argument));
    const picked = payment ? [] : choice.picks.filter(this.isHere);
    const ghost = [choice.preview, pending].find(this.isHere);
    this.drawTiles(laid);
    this.hoveredCell = null;
    fill(this.hovered);
    fill(
      this.marks,
      this.lastMoves(),
      ghost && onCell(ghost.cell, { class: ghost === pending ? "pending" : "preview" }, tileImage(pieces, ghost)),
      this.highlight(laid),
      targets.filter(({ way }) => way === "cell").map((option) => this.cellTarget(option)),
      distinctCells(picked).map((cell) => onCell(cell, {}, square("picked", 1))),
      this.figures(),
      spotted.map((cell) => onCell(cell, {}, spotMarks(this.table, this.at(cell), this.spotsAt(cell)))),
    );
    this.bubbleCell = picked.at(-1)?.cell;
    fill(this.bubble, this.bubbleCell && readyButtons(this.table, { isBrief: true }));
    const paid = distinctCells(payment?.places.filter(this.isHere) ?? []);
    const closeUp = [...paid, ...(spotted.length === 1 ? spotted : distinctCells(picked.slice(-1)))];
    this.camera.frame(boxOf(this.bounds(laid, targets)), closeUp.length ? boxOf(boundsAround(closeUp)) : null);
    this.moveBubble();
  }

  drawTiles(laid) {
    const wanted = new Map(laid.map((tile) => [`${tile.cell} ${tile.tile} ${tile.rotation}`, tile]));
    for (const [key, element] of this.drawn) {
      if (!wanted.has(key) && this.drawn.delete(key)) element.remove();
    }
    for (const [key, tile] of [...wanted].filter(([key]) => !this.drawn.has(key))) {
      const names = { "data-cell": tile.cell.join(), "data-tile": tile.tile, "data-rotation": tile.rotation };
      this.drawn.set(key, onCell(tile.cell, names, tileImage(this.table.pieces, tile), square("seam")));
      this.tiles.append(this.drawn.get(key));
    }
  }

  /** Cells beside the tiles are within them anyway, so the view stays still while a place is chosen. */
  bounds(laid, targets) {
    if (this.place.bounds) return this.place.bounds;
    const cells = laid.map(({ cell }) => cell);
    const [west, north, east, south] = boundsAround(cells);
    const isFar = ([x, y]) => x < west || x > east || y < north || y > south;
    return boundsAround([...cells, ...targets.map(({ argument }) => argument.cell).filter(isFar)]);
  }

  cellTarget(option) {
    const { cell } = option.argument;
    const isTaken = laidAt(this.table.view, option.argument);
    const properties = { class: "target", "data-cell": cell.join(), ...pickable(this.table, option, `Cell ${cell}`) };
    return onCell(cell, properties, square(classes("cell", isTaken && "taken"), 5));
  }

  lastMoves() {
    const { events, pieces, view } = this.table;
    const marks = lastLaid(events).filter((mark) => this.isHere(mark) && laidAt(view, mark));
    const d = "M2 24V2h22M76 2h22v22M98 76v22H76M24 98H2V76";
    return marks.map(({ cell, player }) =>
      onCell(cell, { class: "last" }, svg("path", { d }), svg("path", { d, stroke: pieces.colours[player] })),
    );
  }

  figures() {
    const standing = figuresIn(this.table.view, this.place);
    return distinctCells(standing).map((cell) => {
      const here = standing.filter((figure) => sameCell(figure.cell, cell));
      return onCell(cell, {}, figureImages(this.table.pieces, here, this.spotsAt(cell)));
    });
  }

  highlight(laid) {
    const places = this.table.payment?.places.filter(this.isHere) ?? [];
    if (!places.length) return null;
    const others = laid.filter(({ cell }) => !places.some((place) => sameCell(place.cell, cell)));
    return [
      others.map(({ cell }) => onCell(cell, {}, square("veil"))),
      places.map(({ cell, spot }) => onCell(cell, { class: "paid" }, segmentShape(this.spotsAt(cell), spot))),
    ];
  }

  /** Lets the points of new payments rise from what they were paid for. */
  celebrate(payments) {
    const figures = payments.flatMap(({ places, points, player }) => {
      const own = places.filter(this.isHere);
      const text = svg("text", { x: 50, y: 62, fill: this.table.pieces.colours[player] }, signed(points));
      return own.length && points ? [onCell(own[own.length >> 1].cell, {}, text)] : [];
    });
    if (figures.length) fill(this.gains, figures);
  }

  moveBubble() {
    if (!this.bubbleCell || !this.camera.at) return;
    const { left, top, width, height } = this.boxOnScreen(this.bubbleCell);
    const frame = this.element.getBoundingClientRect();
    const below = top + height + 6 - frame.top;
    const above = below - height - 12 - this.bubble.offsetHeight;
    // The bubble should not hide the tiles that the new one joins.
    const isFree = (down) => !laidAt(this.table.view, this.at([this.bubbleCell[0], this.bubbleCell[1] + down]));
    const fitsBelow = below + this.bubble.offsetHeight < frame.height;
    const goesAbove = !fitsBelow || (above > 0 && isFree(-1) && !isFree(1));
    this.bubble.style.left = `${left + width / 2 - frame.left}px`;
    this.bubble.style.top = `${goesAbove ? above : below}px`;
  }
}
