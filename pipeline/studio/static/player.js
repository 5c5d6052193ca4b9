// Playback. The audio is the clock: each frame is requested a little ahead, and shown when it is due.

import { address } from "./api.js";
import { $, enable, onPress } from "./dom.js";
import { complain } from "./notices.js";
import { ROWS, SCRUB_ROWS, drawn, fullRows, show, showProblem } from "./screen.js";
import { song, store, update, watch } from "./store.js";

const SLOWEST = 1 / 12; // seconds a frame, past which the picture gets smaller
const SAMPLES = 8; // frames timed before each choice of size
const AHEAD = 2; // frames that may be buffered

const sound = $("sound");
let sizeIndex = ROWS.indexOf(SCRUB_ROWS);
let run = null; // one stretch of playing, which a pause or a seek ends
let looping = null;

const frameAt = (seconds) =>
  Math.min(Math.floor(seconds * store.outline.fps + 1e-3), store.outline.frames - 1);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const tick = () => new Promise(requestAnimationFrame);

export function seek(frame) {
  if (!store.outline) return;
  frame = Math.max(0, Math.min(Math.round(frame), store.outline.frames - 1));
  if (store.playing) start(frame);
  update({ frame });
}

export function toggle() {
  if (!store.waveform || store.trouble) return;
  const atEnd = !store.playing && store.frame >= store.outline.frames - 1;
  update({ playing: !store.playing, ...(atEnd && { frame: 0 }) });
}

function start(frame) {
  sound.currentTime = frame / store.outline.fps;
  sound.play().catch((error) => {
    if (error.name === "AbortError") return;
    update({ playing: false });
    complain(`The sound cannot be played: ${error.message}`);
  });
  run = { ready: [], last: frame - 1, costs: run?.costs ?? [], shown: [] };
  loops();
}

/** Starts the fetch and show loops, unless they are still running from before a pause. */
function loops() {
  looping ??= Promise.all([fetchFrames(), showFrames()]).finally(() => {
    looping = null;
    if (run) loops();
  });
}

async function fetchFrames() {
  let lead = 0; // seconds that a frame takes to arrive
  while (run) {
    const mine = run;
    const frame = Math.max(mine.last + 1, frameAt(sound.currentTime + lead));
    if (mine.ready.length >= AHEAD || frame >= store.outline.frames) {
      await tick();
      continue;
    }
    const began = performance.now();
    try {
      mine.ready.push({ frame, bitmap: await drawn(frame, ROWS[sizeIndex]) });
    } catch (error) {
      update({ playing: false });
      return showProblem(error.message);
    }
    mine.last = frame;
    mine.costs.push((performance.now() - began) / 1000);
    lead = median(mine.costs);
    if (mine.costs.length >= SAMPLES) chooseSize(median(mine.costs.splice(0)));
  }
}

function chooseSize(cost) {
  const [larger, budget] = [ROWS[sizeIndex + 1], sizeIndex ? 1 / 24 : SLOWEST];
  if (cost > SLOWEST) sizeIndex = Math.max(0, sizeIndex - 1);
  else if (larger <= fullRows() && cost * (larger / ROWS[sizeIndex]) ** 2 < budget) sizeIndex += 1;
}

async function showFrames() {
  while (run) {
    const [frame, now] = [frameAt(sound.currentTime), performance.now()];
    const due = run.ready.splice(0, run.ready.findLastIndex((each) => each.frame <= frame) + 1);
    const latest = due.pop();
    for (const dropped of due) dropped.bitmap.close();
    if (latest) {
      run.shown = [...run.shown.filter((time) => now - time < 1000), now];
      show(latest.bitmap, latest.frame, `${run.shown.length} fps`);
    }
    // Update the page only with a new picture, which leaves a slow machine more time to draw.
    if (latest || Math.abs(frame - store.frame) > store.outline.fps / 4) update({ frame });
    await tick();
  }
}

watch(
  ({ playing }) => playing,
  (playing) => {
    run = null;
    if (playing) start(store.frame);
    else sound.pause();
    $("toggle").setAttribute("aria-label", playing ? "Pause" : "Play");
    document.querySelector("#toggle use").setAttribute("href", playing ? "#pause" : "#play");
  },
);

watch(
  ({ waveform }) => waveform && { song: song().slug, recording: waveform.recording },
  (query) => {
    update({ playing: false });
    if (query) sound.src = address("sound", query);
  },
);

watch(
  ({ waveform, trouble }) => Boolean(waveform && !trouble),
  (ready) => enable($("toggle"), ready),
);

onPress($("toggle"), toggle);
sound.addEventListener("ended", () => update({ playing: false, frame: store.outline.frames - 1 }));
// Media keys and headphones can pause or play the audio element directly.
sound.addEventListener("pause", () => sound.paused && update({ playing: false }));
sound.addEventListener("play", () => sound.paused || update({ playing: true }));
document.addEventListener("visibilitychange", () => document.hidden && update({ playing: false }));
