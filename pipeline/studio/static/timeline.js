// The song from end to end: its sections, the waveform and the playhead.

import { $, clock, fill, h, icon, spoken } from "./dom.js";
import { seek } from "./player.js";
import { shotNow, shotsOf, song, store, watch } from "./store.js";

const BAR = 3; // px of waveform
const TICK_ROOM = 70; // px
const TICKS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600]; // seconds

export const percent = (share) => `${100 * share}%`;
export const span = (first, stop) => ({
  left: percent(first / store.outline.frames),
  width: percent((stop - first) / store.outline.frames),
});

function sectionButton(section, number) {
  const [shots, values] = [shotsOf(number), song().values];
  const valueOf = (key) => values[`sections.${number}.${key}`];
  const [rerolled, pinned] = [valueOf("reroll"), valueOf("location") || valueOf("scene")];
  if (!shots.length) return null;
  const name = [`Section ${number}`, `part ${section.label}`, rerolled && "rerolled"];
  const attributes = {
    "aria-label": [...name, pinned && `pinned to ${spoken(pinned)}`].filter(Boolean).join(", "),
    "data-section": number,
    style: { ...span(shots[0].first, shots.at(-1).stop), "--colour": section.colour },
    onclick: () => seek(shots[0].first),
  };
  return h("button", attributes, h("span", {}, section.label), rerolled && icon("dice"), pinned && icon("pin"));
}

function markSection() {
  for (const button of $("sections").children) {
    const isCurrent = Number(button.dataset.section) === shotNow().section;
    button.setAttribute("aria-current", isCurrent);
  }
}

function drawWaveform() {
  const { outline, waveform } = store;
  const canvas = $("waveform");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  if (!outline || !waveform) return;
  const [pen, { levels }, bars] = [canvas.getContext("2d"), waveform, Math.floor(width / BAR)];
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (let bar = 0; bar < bars; bar++) {
    const [from, to] = [bar, bar + 1].map((edge) => Math.floor((edge / bars) * levels.length));
    const tall = Math.max(1, height * Math.max(...levels.slice(from, Math.max(to, from + 1))));
    const { section } = outline.shots.findLast((shot) => shot.first <= (bar / bars) * outline.frames);
    pen.fillStyle = outline.sections[section].colour;
    pen.globalAlpha = section === shotNow().section ? 1 : 0.42;
    pen.fillRect(bar * BAR, (height - tall) / 2, BAR - 1, tall);
  }
}

function drawRuler() {
  const duration = store.outline?.duration ?? 0;
  const room = (TICK_ROOM * duration) / $("ruler").clientWidth;
  const step = TICKS.find((seconds) => seconds >= room) ?? duration;
  const times = Array.from({ length: Math.ceil((duration - room / 2) / step) }, (_, index) => index * step);
  const labels = times.map((time) => h("span", { style: { left: percent(time / duration) } }, clock(time)));
  fill($("ruler"), labels);
}

watch(
  ({ outline }) => outline?.revision,
  () => {
    const { sections = [], frames = 1 } = store.outline ?? {};
    fill($("sections"), sections.map(sectionButton));
    $("scrubber").max = frames - 1;
    markSection();
    drawRuler();
  },
);

watch(
  ({ outline, waveform }) => [outline?.revision, waveform?.recording, shotNow()?.section],
  () => {
    markSection();
    drawWaveform();
  },
);

watch(
  ({ outline, frame }) => [frame, outline?.fps ?? 1, outline?.frames ?? 1, outline?.duration ?? 0],
  ([frame, fps, frames, duration]) => {
    const seconds = frame / fps + 1e-6;
    $("scrubber").value = frame;
    $("scrubber").setAttribute("aria-valuetext", `${clock(seconds)} of ${clock(duration)}`);
    $("playhead").style.left = percent(frame / frames);
    $("time").textContent = `${clock(seconds)}.${String(Math.floor((seconds % 1) * 100)).padStart(2, "0")}`;
    $("duration").textContent = ` / ${clock(duration)}`;
  },
);

$("scrubber").addEventListener("input", (event) => seek(event.target.valueAsNumber));
new ResizeObserver(() => {
  drawWaveform();
  drawRuler();
}).observe($("waveform"));
