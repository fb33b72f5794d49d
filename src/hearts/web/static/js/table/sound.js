/** Quiet sounds, synthesised on the spot. */

import { preference } from "../lib/settings.js";

const IDLE_MS = 5000;
const LATE_MS = 400;

/** @type {AudioContext | null} */
let audio = null;
let idleTimer = 0;

// Browsers let a page make sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preference("sound") || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    wake(audio);
  });
}

/** An open audio line drains a battery even in silence. @param {AudioContext} context */
function wake(context) {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => context.suspend().catch(() => {}), IDLE_MS);
  return context.resume().catch(() => {});
}

/**
 * @param {AudioContext} context @param {AudioNode} source
 * @param {number} start @param {number} length @param {number} volume
 */
function envelope(context, source, start, length, volume) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + Math.min(0.01, length / 8));
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  source.connect(gain).connect(context.destination);
}

/**
 * Card on felt: a puff of filtered noise.
 * @param {AudioContext} context @param {number} pitch @param {number} length @param {number} [delay]
 */
function rustle(context, pitch, length, delay = 0) {
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * length), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 0.8 });
  const start = context.currentTime + delay;
  envelope(context, noise.connect(filter), start, length, 0.25);
  noise.start(start);
}

/** Soft bell notes, one after another. @param {AudioContext} context @param {number[]} pitches */
function chime(context, pitches, gap = 0.11) {
  for (const [index, frequency] of pitches.entries()) {
    const note = new OscillatorNode(context, { type: "sine", frequency });
    const start = context.currentTime + index * gap;
    envelope(context, note, start, 0.55, 0.05);
    note.start(start);
    note.stop(start + 0.55);
  }
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  card: (context) => rustle(context, 1800, 0.09),
  sweep: (context) => rustle(context, 900, 0.35),
  deal: (context) => {
    for (let card = 0; card < 7; card++) rustle(context, 2400, 0.06, card * 0.06);
  },
  turn: (context) => chime(context, [784]),
  hurry: (context) => chime(context, [880, 880], 0.18),
  barred: (context) => chime(context, [220]),
  broken: (context) => chime(context, [988, 740]),
  queen: (context) => chime(context, [294, 233, 196], 0.14),
  chat: (context) => chime(context, [659, 880], 0.07),
  fanfare: (context) => chime(context, [523, 659, 784, 1047]),
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  const context = audio;
  if (!context || !preference("sound")) return;
  const asked = performance.now();
  // A browser may hold the line shut until the next gesture; by then the sound is stale.
  void wake(context).then(() => performance.now() - asked < LATE_MS && SOUNDS[name](context));
}
