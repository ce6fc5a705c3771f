// Has a slow GPU draw fewer pixels while the camera or a slider is being moved, so that the picture keeps up with the hand.

const SLOW = 90; // ms from an input to its frame, at which a drag cannot be followed
const AIM = 40; // ms
const REST = 300; // ms without input or a frame, after which the picture is drawn in full
const MOST = 4;

export class Pace {
  /** What the picture's sides are divided by. */
  shrink = 1;
  #changed;
  #waiting = 0; // when the first input came that no frame has shown yet
  #delay = 0; // of the frame before
  #timer = 0;

  /** @param {() => void} changed Hears that shrink differs. */
  constructor(changed) { this.#changed = changed; }

  input() {
    this.#waiting ||= performance.now();
    this.#restLater();
  }

  drawn() {
    const delay = this.#waiting && performance.now() - this.#waiting;
    const usual = Math.min(delay, this.#delay); // one frame alone may have had shaders to compile
    this.#waiting = 0;
    this.#delay = delay;
    if (usual > SLOW && this.shrink === 1) this.#set(Math.min(Math.sqrt(usual / AIM), MOST));
    this.#restLater();
  }

  #restLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => { if (this.shrink > 1) this.#set(1); }, REST + this.#delay);
  }

  /** @param {number} shrink */
  #set(shrink) {
    this.shrink = shrink;
    this.#delay = 0;
    this.#changed();
  }
}
