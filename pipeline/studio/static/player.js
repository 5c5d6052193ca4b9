// Playing. The sound is the clock: each frame is asked for a little ahead, and shown when its time comes.

import { address } from "./api.js";
import { $, enable, onPress } from "./dom.js";
import { complain } from "./notices.js";
import { ROWS, SCRUB_ROWS, drawn, fullRows, show, showProblem } from "./screen.js";
import { song, store, update, watch } from "./store.js";

const SLOWEST = 1 / 12; // seconds a frame, past which the picture gets smaller
const SAMPLES = 8; // frames timed before each choice of size
const AHEAD = 2; // frames that may wait for their time

const sound = $("sound");
let rung = ROWS.indexOf(SCRUB_ROWS);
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

/** One pair of loops at a time, however quickly the song is paused and played. */
function loops() {
  looping ??= Promise.all([fetchFrames(), showFrames()]).finally(() => {
    looping = null;
    if (run) loops();
  });
}

async function fetchFrames() {
  let lead = 0; // seconds that a frame takes to come
  while (run) {
    const mine = run;
    const frame = Math.max(mine.last + 1, frameAt(sound.currentTime + lead));
    if (mine.ready.length >= AHEAD || frame >= store.outline.frames) {
      await tick();
      continue;
    }
    const began = performance.now();
    try {
      mine.ready.push({ frame, bitmap: await drawn(frame, ROWS[rung]) });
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
  const larger = ROWS[rung + 1];
  if (cost > SLOWEST) rung = Math.max(0, rung - 1);
  else if (larger <= fullRows() && cost * (larger / ROWS[rung]) ** 2 < (rung ? 1 / 24 : SLOWEST)) rung += 1;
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
    // The page is repainted along with the picture, which leaves a slow machine more time to draw.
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
    $("toggle")
      .querySelector("use")
      .setAttribute("href", playing ? "#pause" : "#play");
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
// Media keys and headphones pause the sound behind the page's back.
sound.addEventListener("pause", () => sound.paused && update({ playing: false }));
sound.addEventListener("play", () => sound.paused || update({ playing: true }));
document.addEventListener("visibilitychange", () => document.hidden && update({ playing: false }));
