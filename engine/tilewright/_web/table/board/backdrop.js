// Paints a board's tiles. That is slow, so while the camera moves the picture is only shifted and scaled.

import { svg } from "../common/dom.js";

const REST = 150; // milliseconds

export class Backdrop {
  constructor(...layers) {
    this.element = svg("svg", { class: "below", "aria-hidden": true }, layers);
  }

  /** A box is x, y, width and height. */
  show(box, isMoving) {
    clearTimeout(this.timer);
    if (!isMoving || !this.painted) return this.paint(box);
    const [right, down] = [0, 1].map((axis) => (100 * (this.painted[axis] - box[axis])) / box[axis + 2]);
    this.element.style.transform = `translate(${right}%, ${down}%) scale(${this.painted[2] / box[2]})`;
    this.timer = setTimeout(() => this.paint(box), REST);
  }

  paint(box) {
    this.painted = box;
    this.element.setAttribute("viewBox", box.join(" "));
    this.element.style.transform = "";
  }
}
