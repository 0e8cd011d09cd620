// Pans and zooms a board: by dragging, the wheel, two fingers or the keys. A cell is 100 units wide.

const [LEAST_SCALE, MOST_SCALE, MOST_FITTED] = [0.08, 4, 1.3];
const [TOO_SMALL, CLOSE_UP] = [0.36, 0.7];
const DRAG_FROM = 7; // pixels
const [WIDE, BUTTONS] = [600, 44]; // pixels: on a wide screen, a fitted board keeps clear of the zoom buttons
const GLIDE = 240; // milliseconds

export class Camera {
  at = null; // the centre and the scale
  isFollowing = true; // until someone moves it by hand
  pointers = new Map();
  hasDragged = false;

  constructor(element, onMove) {
    Object.assign(this, { element, onMove });
    new ResizeObserver(() => (this.isFollowing ? this.follow(false) : this.show(this.at))).observe(element);
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      element.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /** Sets the box to keep in sight, and a part to come close to if the whole is too small to work on. */
  frame(box, part) {
    Object.assign(this, { box, part });
    if (this.isFollowing) this.follow(true);
  }

  fit() {
    Object.assign(this, { isFollowing: true, part: null });
    this.follow(true);
  }

  follow(glides) {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.box || !width || !height) return;
    const room = width > WIDE ? width - 2 * BUTTONS : width;
    const fitted = ([west, north, east, south], most) => ({
      x: (west + east) / 2,
      y: (north + south) / 2,
      scale: Math.min(room / (east - west), height / (south - north), most),
    });
    const whole = fitted(this.box, MOST_FITTED);
    const goal = this.part && whole.scale < TOO_SMALL ? fitted(this.part, CLOSE_UP) : whole;
    cancelAnimationFrame(this.glide);
    const isStill = !glides || !this.at || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill) this.show(goal);
    else this.glideTo(goal);
  }

  glideTo(goal) {
    const [from, start] = [this.at, performance.now()];
    const step = () => {
      const left = Math.max(0, 1 - (performance.now() - start) / GLIDE) ** 3;
      const between = (name) => goal[name] + (from[name] - goal[name]) * left;
      this.show({ x: between("x"), y: between("y"), scale: between("scale") }, true);
      if (left) this.glide = requestAnimationFrame(step);
    };
    step();
  }

  show(at, isMoving = false) {
    this.at = at;
    const box = this.element.getBoundingClientRect();
    const [width, height] = [box.width / at.scale, box.height / at.scale];
    const viewBox = [at.x - width / 2, at.y - height / 2, width, height];
    if (viewBox.join(" ") === this.element.getAttribute("viewBox")) return;
    this.element.setAttribute("viewBox", viewBox.join(" "));
    const size = `${box.width} ${box.height}`;
    this.onMove(viewBox, isMoving && size === this.size);
    this.size = size;
  }

  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  /** Turns a point of the board into pixels from the element's corner. */
  pixelOf([x, y]) {
    const { width, height } = this.element.getBoundingClientRect();
    return [width / 2 + (x - this.at.x) * this.at.scale, height / 2 + (y - this.at.y) * this.at.scale];
  }

  byHand(at) {
    cancelAnimationFrame(this.glide);
    this.isFollowing = false;
    this.show(at, true);
  }

  pan(right, down) {
    const { x, y, scale } = this.at;
    this.byHand({ x: x - right / scale, y: y - down / scale, scale });
  }

  zoom(factor, [x, y] = [this.at.x, this.at.y]) {
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.at.scale * factor));
    const kept = this.at.scale / scale;
    this.byHand({ x: x + (this.at.x - x) * kept, y: y + (this.at.y - y) * kept, scale });
  }

  wheel(event) {
    event.preventDefault();
    const perUnit = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015; // a touchpad's pinch comes with ctrl
    this.zoom(Math.exp(-event.deltaY * perUnit), this.pointAt(event));
  }

  press(event) {
    if (event.button) return;
    this.hasDragged = this.pointers.size > 0;
    this.pointers.set(event.pointerId, event);
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before || (!this.hasDragged && apart(before, event) < DRAG_FROM)) return;
    this.hasDragged = true;
    this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const { size } = this.pointers;
    this.pan((event.clientX - before.clientX) / size, (event.clientY - before.clientY) / size);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other && apart(before, other)) {
      const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
      this.zoom(apart(event, other) / apart(before, other), this.pointAt(middle));
    }
  }
}

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
