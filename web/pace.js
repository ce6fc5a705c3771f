// Dynamic resolution: a slow GPU draws fewer pixels while the camera or a slider moves, so that the picture keeps up with a drag.
// The times were tuned by eye.

const SLOW_LATENCY = 90; // ms from an input to its frame, above which a drag is hard to follow
const TARGET_LATENCY = 40; // ms
const REST_TIME = 300; // ms without input or a frame, after which the picture is drawn at full resolution
const MAX_SHRINK = 4;

export class DynamicResolution {
  /** Divides the picture's width and height. */
  shrink = 1;
  #changed;
  #firstInputTime = 0; // when the first input came that no frame has shown yet
  #latency = 0; // of the previous frame, in ms
  #timer = 0;

  /** @param {() => void} changed Called when shrink changes. */
  constructor(changed) { this.#changed = changed; }

  input() {
    this.#firstInputTime ||= performance.now();
    this.#restLater();
  }

  drawn() {
    const latency = this.#firstInputTime && performance.now() - this.#firstInputTime;
    const steady = Math.min(latency, this.#latency); // one frame alone may have had shaders to compile
    this.#firstInputTime = 0;
    this.#latency = latency;
    if (steady > SLOW_LATENCY && this.shrink === 1) this.#set(Math.min(Math.sqrt(steady / TARGET_LATENCY), MAX_SHRINK));
    this.#restLater();
  }

  #restLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => { if (this.shrink > 1) this.#set(1); }, REST_TIME + this.#latency);
  }

  /** @param {number} shrink */
  #set(shrink) {
    this.shrink = shrink;
    this.#latency = 0;
    this.#changed();
  }
}
