// The stage's sounds. They are made here, so there is no audio file to fetch.

/**
 * @typedef {object} Note
 * @property {OscillatorType | "noise"} wave
 * @property {number} from Its pitch in hertz; for noise, where the highs are cut.
 * @property {number} [to] The pitch that it slides to.
 * @property {number} lasts In seconds.
 * @property {number} [after] How long it waits.
 */

/**
 * Of several that are drawn at once, only the first in this order is played.
 * @type {Record<string, Note[]>}
 */
const SOUNDS = {
  bust: [
    { wave: "noise", from: 1800, to: 60, lasts: 1.4 },
    { wave: "sawtooth", from: 220, to: 45, lasts: 1.2 },
  ],
  blast: [
    { wave: "noise", from: 1200, to: 80, lasts: 0.5 },
    { wave: "sine", from: 130, to: 45, lasts: 0.4 },
  ],
  reveal: [
    { wave: "triangle", from: 523, lasts: 0.25 },
    { wave: "triangle", from: 659, lasts: 0.25, after: 0.08 },
    { wave: "triangle", from: 784, lasts: 0.5, after: 0.16 },
  ],
  drop: [{ wave: "triangle", from: 1320, to: 990, lasts: 0.18 }],
  tick: [{ wave: "square", from: 880, lasts: 0.07 }],
  timeUp: [0, 0.3, 0.6].map((after) => ({ wave: "square", from: 440, lasts: 0.28, after })),
};
const LAST_SECONDS = 5;
const LOUDNESS = 0.25;

export class Sounds {
  /** @type {AudioContext | null} */
  context = null;
  /** @type {Element[] | null} */
  drawn = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    for (const gesture of ["click", "keydown"]) {
      addEventListener(gesture, () => this.context?.resume());
    }
  }

  get isOn() {
    return Boolean(this.root.querySelector(".if-silenced"));
  }

  /** Plays what has newly been drawn. What was there on loading is no news. */
  keepUp() {
    const known = this.drawn;
    this.drawn = [...this.root.querySelectorAll("[data-sound]")];
    if (!this.isOn || !window.AudioContext) return;
    this.context ??= this.open();
    const fresh = this.drawn.filter((element) => known && !known.includes(element));
    const names = fresh.map((element) => element.getAttribute("data-sound"));
    const name = Object.keys(SOUNDS).find((sound) => names.includes(sound));
    if (name) this.play(name);
  }

  /** @param {number} left */
  countDown(left) {
    if (this.isOn && left <= LAST_SECONDS) this.play(left ? "tick" : "timeUp");
  }

  /** A browser keeps a page silent until somebody has clicked on it. */
  open() {
    const context = new AudioContext();
    const tell = () => this.root.classList.toggle("silenced", context.state !== "running");
    context.addEventListener("statechange", tell);
    tell();
    return context;
  }

  /** @param {string} name */
  play(name) {
    // Notes given to a silenced context would all sound at the first click.
    if (this.context?.state !== "running") return;
    for (const note of SOUNDS[name]) sound(this.context, note);
  }
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 */
function sound(context, { wave, from, to = from, lasts, after = 0 }) {
  const start = context.currentTime + after;
  const source =
    wave === "noise" ? noise(context, lasts) : new OscillatorNode(context, { type: wave });
  const filter = new BiquadFilterNode(context, { frequency: 6000 });
  const volume = new GainNode(context);
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + lasts);
  volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + lasts);
  source.connect(filter).connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + lasts);
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  return new AudioBufferSourceNode(context, { buffer });
}
