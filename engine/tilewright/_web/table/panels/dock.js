// Shows the strip under the board: tiles within reach, what to do, and the buttons to do it with.

import { figureImages, nearestSpot, spotMarks, tileImage } from "../board/marks.js";
import { actionButtons, readyButtons, unavailableButtons, wordButtons } from "../board/move-buttons.js";
import { trayOf } from "../board/tray.js";
import { button, fill, html, icon, svg } from "../common/dom.js";
import { figuresIn, laidAt, sameCell } from "../common/places.js";
import { instructionOf, resultOf, waitingWords } from "./prompt.js";

export class Dock {
  tray = html("div", { class: "tray" });
  closeUp = html("div", { class: "close-up" });
  heading = html("p", { class: "prompt", role: "status" });
  buttons = html("div", { class: "buttons" });

  constructor(table) {
    this.table = table;
    const moves = html("div", { class: "moves" }, this.heading, this.buttons);
    const controls = html("div", { class: "controls" }, this.closeUp, moves);
    this.element = html("section", { class: "dock", "aria-label": "Your move" }, this.tray, controls);
  }

  render() {
    const [heading, buttons] = this.content();
    fill(this.tray, trayOf(this.table));
    this.tray.style.setProperty("--count", this.tray.querySelectorAll(".tile").length + 1);
    fill(this.closeUp, spotsCloseUp(this.table) ?? layingCloseUp(this.table));
    fill(this.heading, heading);
    // The history's slider must stay in the page while it is dragged.
    if (this.buttons.firstChild !== buttons[0]) fill(this.buttons, buttons);
  }

  content() {
    const { table } = this;
    const { session, view, choice, review } = table;
    const named = (seat) => html("b", {}, table.pieces.badge(seat), view.players[seat]);
    if (review.isOpen) return [review.heading(), review.controls];
    if (view.is_over) {
      const steps = button({ onclick: () => review.go(0) }, "Step through the game");
      const again = html("a", { class: "button primary", href: "#" }, "New game");
      return [html("strong", { class: "result" }, resultOf(view)), [again, steps]];
    }
    if (session.awaited !== null) {
      const lift = { class: "primary curtain", onclick: () => table.run(() => session.liftCurtain()) };
      const words = "is next. Pass the screen on; hidden tiles stay hidden until then.";
      return [[named(session.awaited), words], button(lift, `I am ${view.players[session.awaited]}`)];
    }
    if (!choice.moves.length) return [waitingWords(view, table.state.bots), []];
    return [[!table.isChance && named(view.player), instructionOf(table)], this.moveButtons()];
  }

  moveButtons() {
    const { table } = this;
    const unavailable = unavailableButtons(table);
    return [
      readyButtons(table),
      wordButtons(table),
      actionButtons(table),
      table.isChance && button({ onclick: () => table.run(() => table.session.drawAtRandom()) }, "Draw at random"),
      table.choice.isTouched && button({ class: "quiet", onclick: () => table.cancel() }, icon("close"), "Cancel"),
      unavailable.length > 0 && html("div", { class: "closed" }, html("small", {}, "Why not"), unavailable),
    ];
  }
}

/** Shows the tile that is about to be laid. */
function layingCloseUp(table) {
  const { choice, pieces, card } = table;
  const lacksOnlyPlace = ({ lays, steps }) => lays && steps[choice.picks.length]?.cell;
  const laying = choice.preview ?? { tile: choice.candidates.find(lacksOnlyPlace)?.lays };
  if (!laying.tile) return null;
  const describe = ({ currentTarget }) => card.show({ tile: laying.tile }, currentTarget.getBoundingClientRect());
  const properties = {
    viewBox: "0 0 100 100",
    role: "img",
    class: "laying",
    "aria-label": `To lay: ${pieces.tileName(laying.tile)}`,
    onclick: (event) => (choice.canRotate ? table.rotate() : describe(event)),
    onpointerenter: (event) => event.pointerType === "mouse" && describe(event),
    onpointerleave: (event) => event.pointerType === "mouse" && card.hide(),
  };
  return svg("svg", properties, tileImage(pieces, laying));
}

/** Shows the tile on which a spot is being picked, large enough for a finger. */
function spotsCloseUp(table) {
  const { choice, view, pieces } = table;
  const wanted = choice.targets.filter(({ way }) => way === "spot").map(({ argument }) => argument);
  const laid = wanted.length && laidAt(view, wanted[0]);
  if (!laid || !wanted.every(({ cell }) => sameCell(cell, laid.cell))) return null;
  const where = { place: wanted[0].place, owner: wanted[0].owner, cell: laid.cell };
  const spots = pieces.spotsOf(laid);
  const onclick = (event) => {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const point = [event.clientX - left, event.clientY - top].map((pixels) => (pixels * 100) / width);
    table.clickBoard({ ...where, spot: nearestSpot(spots, point) }, event);
  };
  const figures = figuresIn(view, where).filter(({ cell }) => sameCell(cell, laid.cell));
  return svg(
    "svg",
    { viewBox: "0 0 100 100", role: "group", "aria-label": "The tile, enlarged", onclick },
    tileImage(pieces, laid),
    figureImages(pieces, figures, spots),
    spotMarks(table, where, spots),
  );
}
