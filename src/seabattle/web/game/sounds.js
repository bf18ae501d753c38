// Every sound is made on the spot from tones and filtered noise.

import { runningAudio } from "../lib/audio.js";

/** @typedef {{wave: OscillatorType | "noise", from: number, to?: number}} Pitch */
/** @typedef {Pitch & {seconds: number, volume: number, delay?: number}} Voice */

/**
 * @param {number[]} pitches
 * @param {number} step The seconds from each note to the next.
 * @returns {Voice[]}
 */
function tune(pitches, step, volume = 0.14, start = 0) {
  return pitches.map((from, index) => ({
    wave: "triangle",
    from,
    seconds: step * (index === pitches.length - 1 ? 4 : 1.6),
    volume,
    delay: start + index * step,
  }));
}

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
  miss: [
    { wave: "sine", from: 520, to: 170, seconds: 0.12, volume: 0.16 },
    { wave: "noise", from: 3800, to: 700, seconds: 0.42, volume: 0.13, delay: 0.04 },
  ],
  hit: [
    { wave: "noise", from: 1700, to: 110, seconds: 0.55, volume: 0.55 },
    { wave: "sine", from: 140, to: 42, seconds: 0.4, volume: 0.45 },
  ],
  sunk: [
    { wave: "noise", from: 2000, to: 90, seconds: 0.7, volume: 0.55 },
    { wave: "noise", from: 900, to: 60, seconds: 1.2, volume: 0.5, delay: 0.18 },
    { wave: "sine", from: 110, to: 30, seconds: 1.1, volume: 0.45 },
  ],
  mine: [
    ...tune([1400, 1400], 0.02, 0.12),
    { wave: "noise", from: 700, to: 60, seconds: 0.8, volume: 0.6, delay: 0.08 },
    { wave: "sine", from: 90, to: 34, seconds: 0.6, volume: 0.5, delay: 0.08 },
  ],
  bomb: [{ wave: "sine", from: 1900, to: 600, seconds: 0.75, volume: 0.14 }],
  torpedo: [
    { wave: "noise", from: 300, to: 1500, seconds: 0.9, volume: 0.3 },
    { wave: "sawtooth", from: 70, to: 110, seconds: 0.8, volume: 0.06 },
  ],
  radar: [0, 0.5].map((delay) => ({ wave: "sine", from: 1320, seconds: 0.6, volume: 0.12, delay })),
  echo: tune([880, 1320], 0.08, 0.1),
  burst: [
    { wave: "noise", from: 2600, to: 70, seconds: 1, volume: 0.6 },
    { wave: "sine", from: 120, to: 32, seconds: 0.8, volume: 0.45 },
  ],
  cheer: tune([523, 659, 1047], 0.09, 0.15, 0.3),
  wasted: tune([196], 0.05),
  said: tune([740, 988], 0.05, 0.07),
  tick: tune([1100], 0.015, 0.08),
  bell: tune([523, 784], 0.11),
  won: [
    ...tune([392, 523, 659, 784, 659, 784, 1047], 0.15, 0.16, 0.5),
    ...tune([262, 330, 392, 523, 392, 523, 659], 0.15, 0.09, 0.5),
  ],
  lost: tune([392, 349, 311, 262], 0.2, 0.14, 0.5),
};

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  const audio = runningAudio();
  if (audio) for (const voice of SOUNDS[name]) playVoice(audio, voice);
}

/**
 * @param {AudioContext} context
 * @param {Voice} voice
 */
function playVoice(context, { wave, from, to = from, seconds, volume, delay = 0 }) {
  const start = context.currentTime + delay;
  const end = start + seconds;
  const source = wave === "noise" ? noise(context, seconds) : context.createOscillator();
  const pitched = source instanceof OscillatorNode ? source : context.createBiquadFilter();
  if (pitched !== source) source.connect(pitched);
  if (wave !== "noise") pitched.type = wave;
  pitched.frequency.setValueAtTime(from, start);
  pitched.frequency.exponentialRampToValueAtTime(to, end);
  const loudness = context.createGain();
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + 0.01);
  loudness.gain.exponentialRampToValueAtTime(0.001, end);
  pitched.connect(loudness).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  return new AudioBufferSourceNode(context, { buffer });
}
