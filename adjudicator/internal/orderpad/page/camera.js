import { BERTH, distance } from "./board.js";
/** @import { Board } from "./board.js" */

/** How many pixels a finger may move in a tap. */
const SLIP = 12;

/** How many pixels beyond its edge the map may be dragged, so that no cell need lie under a button. */
const OVERRUN = 70;

/** What part of the map is on the screen, and the gestures that change it. */
export class Camera {
  /**
   * @param {HTMLElement} frame @param {Board} board
   * @param {() => void} moved @param {(pixel: Point) => void} tapped
   */
  constructor(frame, board, moved, tapped) {
    this.frame = frame;
    this.bounds = board.bounds;
    /** The least zoom at which a counter can be read, and a cell tapped. */
    this.readable = board.roomy ? 0.56 : 0.5;
    this.moved = moved;
    this.centre = { x: 0, y: 0 };
    this.zoom = 1;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    this.travel = 0;
    this.gliding = 0;
    // Left to itself, a phone moves a tap to what it thinks was meant, and swallows the first after a flick.
    frame.addEventListener("touchstart", (e) => e.preventDefault(), { passive: false });
    frame.addEventListener("pointerdown", (e) => {
      if (e.button !== 0) return;
      if (e.isPrimary) this.fingers.clear();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      this.travel = this.fingers.size === 0 ? 0 : Infinity;
      this.fingers.set(e.pointerId, { x: e.clientX, y: e.clientY });
    });
    addEventListener("pointermove", (e) => this.drag(e));
    addEventListener("pointerup", (e) => this.fingers.delete(e.pointerId) && this.travel < SLIP && tapped({ x: e.clientX, y: e.clientY }));
    addEventListener("pointercancel", (e) => this.fingers.delete(e.pointerId));
    frame.addEventListener("wheel", (e) => {
      e.preventDefault();
      const pixels = e.deltaY * (e.deltaMode ? 30 : 1);
      this.scale(Math.exp(-pixels / (e.ctrlKey ? 100 : 400)), this.spot({ x: e.clientX, y: e.clientY }));
    }, { passive: false });
    new ResizeObserver(moved).observe(frame);
  }

  /** @returns {Box} the part of the map that shows */
  get view() {
    const across = this.frame.clientWidth / this.zoom / 2, down = this.frame.clientHeight / this.zoom / 2, { x, y } = this.centre;
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  /** @param {Point} pixel @returns {Point} */
  spot(pixel) {
    const box = this.frame.getBoundingClientRect(), view = this.view;
    return { x: view.left + (pixel.x - box.left) / this.zoom, y: view.top + (pixel.y - box.top) / this.zoom };
  }

  /** One finger pans, and two pinch as well. @param {PointerEvent} e */
  drag(e) {
    const was = this.fingers.get(e.pointerId), now = { x: e.clientX, y: e.clientY };
    if (!was) return;
    this.fingers.set(e.pointerId, now);
    this.travel += distance(was, now);
    const other = [...this.fingers.values()].find((finger) => finger !== now), share = this.zoom * this.fingers.size;
    this.go({ x: this.centre.x - (now.x - was.x) / share, y: this.centre.y - (now.y - was.y) / share }, this.zoom);
    if (other) {
      const between = this.spot({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
      this.scale(distance(now, other) / Math.max(1, distance(was, other)), between);
    }
  }

  /** @param {Box} box @returns {number} the zoom at which it just fits */
  fitting(box) {
    return Math.min(this.frame.clientWidth / (box.right - box.left), this.frame.clientHeight / (box.bottom - box.top));
  }

  /** @param {number} by @param {Point} [about] a spot that stays where it is */
  scale(by, about = this.centre) {
    const zoom = Math.min(2.4, Math.max(this.fitting(this.bounds), this.zoom * by)), kept = this.zoom / zoom;
    this.go({ x: about.x + (this.centre.x - about.x) * kept, y: about.y + (this.centre.y - about.y) * kept }, zoom);
  }

  /** @param {Box} box @param {number} [least] the least zoom, even if the box does not fit @param {number} [most] */
  show(box, least = 0, most = 0.9) {
    this.go({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 }, Math.max(least, Math.min(most, this.fitting(box))));
  }

  /** @param {Point} p @returns {boolean} whether a spot is well within the view */
  sees(p) {
    const view = this.view, margin = 1.5 * BERTH;
    return p.x > view.left + margin && p.x < view.right - margin && p.y > view.top + margin && p.y < view.bottom - margin;
  }

  /** Brings a spot into view, close enough to read, unless it is so already. @param {Point} p */
  reveal(p) {
    if (this.sees(p) && this.zoom >= 0.8 * this.readable) return;
    const { centre, zoom } = this, closer = Math.max(zoom, this.readable), began = performance.now();
    const time = matchMedia("(prefers-reduced-motion)").matches ? 0 : 200;
    const glide = () => {
      const done = time ? Math.min(1, (performance.now() - began) / time) : 1, part = done * (2 - done);
      this.go({ x: centre.x + (p.x - centre.x) * part, y: centre.y + (p.y - centre.y) * part }, zoom + (closer - zoom) * part);
      if (done < 1) this.gliding = requestAnimationFrame(glide);
    };
    glide();
  }

  /** @param {Point} centre @param {number} zoom */
  go(centre, zoom) {
    const { left, top, right, bottom } = this.bounds;
    cancelAnimationFrame(this.gliding);
    this.zoom = zoom || 1;
    /** @type {(at: number, low: number, high: number, pixels: number) => number} */
    const within = (at, low, high, pixels) => {
      const inset = Math.max(0, Math.min((pixels / 2 - OVERRUN) / this.zoom, (high - low) / 2));
      return Math.min(high - inset, Math.max(low + inset, at));
    };
    this.centre = { x: within(centre.x, left, right, this.frame.clientWidth), y: within(centre.y, top, bottom, this.frame.clientHeight) };
    this.moved();
  }
}
