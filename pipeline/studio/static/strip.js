// The shots, on a strip that zooms and scrolls. Only those in view get a picture, since each takes a second.

import { $, drag, enable, fill, h, icon, onPress, spoken } from "./dom.js";
import { seek } from "./player.js";
import { beatsForCut, editsIn, frameOfBeat, moveCut, nearestBeat, shotBefore } from "./shot-edits.js";
import { middleOf, shotNow, song, store, update, watch } from "./store.js";
import { paint } from "./thumbnails.js";
import { percent, span } from "./timeline.js";

const USUAL_WIDTH = 84; // px of the median shot, before any zoom
const NARROWEST_PICTURE = 24; // px
const MOST_SCALE = 400; // px a second
const ZOOM_STEP = 1.5;
const BEAT_ROOM = 7; // px between ticks
const BAR_ROOM = 40; // px between numbers

const [strip, reel] = [$("strip"), $("reel")];
const tiles = new Map(); // by id
let scale = null; // px a second

const width = () => Math.max(strip.clientWidth, scale * store.outline.duration);
const xOf = (frame) => (frame / store.outline.frames) * width();
const frameAt = ({ clientX }) =>
  ((clientX - reel.getBoundingClientRect().left) / width()) * store.outline.frames;

function select(shot) {
  update({ tab: "shot" });
  if (shot !== shotNow()) seek(middleOf(shot));
}

export function toShot(way) {
  const next = store.outline?.shots[store.outline.shots.indexOf(shotNow()) + way];
  if (next) seek(middleOf(next));
}

function place(shot, first, stop) {
  Object.assign(tiles.get(shot.id)?.style ?? {}, span(first, stop));
}

function dragCut(event, shot) {
  const [before, beats, handle] = [shotBefore(shot), beatsForCut(shot), event.target];
  if (!beats.length) return;
  const showAt = (frame) => (place(before, before.first, frame), place(shot, frame, shot.stop));
  handle.classList.add("held");
  drag(
    event,
    (moved) => showAt(frameOfBeat(nearestBeat(beats, frameAt(moved)))),
    async (dropped) => {
      const beat = dropped && nearestBeat(beats, frameAt(dropped));
      handle.classList.remove("held");
      if (!dropped || frameOfBeat(beat) === shot.first || !(await moveCut(shot, beat))) showAt(shot.first);
    },
  );
}

function tileOf(shot) {
  const isEdited = editsIn(song().values, shot.id).length > 0;
  const title = spoken(shot.episode || shot.scene);
  const about = [title, shot.size, shot.location && shot.move, shot.locked ? "locked" : isEdited && "edited"];
  const label = `Shot ${shot.id}: ${about.filter(Boolean).join(", ")}`;
  const mark = shot.locked ? icon("padlock") : isEdited && icon("pencil");
  const attributes = { "aria-label": label, title: label, tabindex: -1, onclick: () => select(shot) };
  const button = h("button", attributes, h("span", {}, mark, h("span", {}, title)));
  const kind = shot.transition === "cut" ? "cut" : "cut eased";
  const cut = h("b", { class: kind, onpointerdown: (event) => dragCut(event, shot) });
  const style = { ...span(shot.first, shot.stop), "--colour": store.outline.sections[shot.section].colour };
  tiles.set(shot.id, h("div", { "data-shot": shot.id, style }, button, shot.first && cut));
  return tiles.get(shot.id);
}

/** Draws what depends on the view: the pictures, the bars and beats, and the view's place in the song. */
function drawView() {
  if (!store.outline || !scale) return;
  const { shots, bars, beats, duration, code } = store.outline;
  const [left, right, whole] = [strip.scrollLeft, strip.scrollLeft + strip.clientWidth, width()];
  const distance = (shot) => Math.abs(middleOf(shot) - store.frame); // the nearest are drawn first
  for (const shot of shots.toSorted((a, b) => distance(a) - distance(b))) {
    const [from, to] = [shot.first, shot.stop].map((frame) => (frame / store.outline.frames) * whole);
    const button = tiles.get(shot.id).firstChild;
    const picture = button.querySelector("i");
    if (to < left || from > right || to - from < NARROWEST_PICTURE) {
      if (!picture?.style.backgroundImage) picture?.remove(); // which also takes it out of the queue
    } else if (!picture) {
      const style = { "background-position-x": percent(0.5 + shot.aside / 2.5) };
      button.prepend(paint(h("i", { style }), shot.key + code, "thumbnail", { frame: middleOf(shot) }));
    }
  }
  const [start, end] = [left - BAR_ROOM, right].map((x) => (x / whole) * duration);
  const mark = (tag, time, text) =>
    time >= start && time <= end && h(tag, { style: { left: percent(time / duration) } }, text);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2((BAR_ROOM * bars.length) / whole)));
  fill($("bars"), [
    ...(whole / beats.length >= BEAT_ROOM ? beats.map((time) => mark("i", time)) : []),
    ...bars.map((time, bar) => bar % every === 0 && mark("span", time, String(bar + 1))),
  ]);
  Object.assign($("in-view").style, { left: percent(left / whole), width: percent((right - left) / whole) });
  $("in-view").hidden = whole <= strip.clientWidth;
  enable($("zoom-out"), whole > strip.clientWidth);
  enable($("zoom-in"), whole < MOST_SCALE * duration);
}

/** Zooms in by `steps`, or out. `frame` stays where it is on screen. */
export function zoom(steps, frame = store.frame) {
  if (!store.outline) return;
  const [x, { duration }] = [xOf(frame) - strip.scrollLeft, store.outline];
  scale = Math.min((width() / duration) * ZOOM_STEP ** steps, MOST_SCALE);
  reel.style.width = `${scale * duration}px`;
  strip.scrollLeft = xOf(frame) - Math.max(0, Math.min(x, strip.clientWidth));
  drawView();
}

watch(
  ({ outline }) => outline?.revision,
  () => {
    const { shots = [], duration = 0, story, logline } = store.outline ?? {};
    const seconds = shots.map((shot) => shot.end - shot.start).toSorted((a, b) => a - b);
    scale = shots.length ? (scale ?? USUAL_WIDTH / seconds[seconds.length >> 1]) : null;
    reel.style.width = `${scale * duration}px`;
    tiles.clear();
    fill($("shots"), shots.map(tileOf));
    fill($("bars"), []);
    fill($("logline"), story ? [h("b", {}, spoken(story)), logline] : []);
    $("logline").title = logline ?? "";
    drawView();
  },
);

// Of all the shots, only the current one is a stop for the Tab key.
watch(
  ({ outline }) => [outline?.revision, shotNow()?.id],
  ([, current]) => {
    for (const [id, { firstChild: button }] of tiles) {
      button.setAttribute("aria-current", id === current);
      button.tabIndex = id === current ? 0 : -1;
    }
    if ($("shots").contains(document.activeElement))
      tiles.get(current)?.firstChild.focus({ preventScroll: true });
  },
);

function followPlayhead() {
  if (!store.outline) return;
  const x = xOf(store.frame) - strip.scrollLeft;
  $("strip-playhead").style.left = percent(store.frame / store.outline.frames);
  if (x < 0 || x > strip.clientWidth) strip.scrollLeft += x - strip.clientWidth * (store.playing ? 0.1 : 0.5);
}

watch(({ outline, frame }) => [frame, outline?.frames], followPlayhead);

$("bars").addEventListener("pointerdown", (event) => {
  if (!store.outline) return;
  seek(frameAt(event));
  drag(event, (moved) => seek(frameAt(moved)));
});

strip.addEventListener(
  "wheel",
  (event) => {
    if (!store.outline || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    if (event.ctrlKey || event.metaKey) zoom(-event.deltaY / 120, frameAt(event));
    else if (width() > strip.clientWidth) strip.scrollLeft += event.deltaY;
    else return;
    event.preventDefault();
  },
  { passive: false },
);
strip.addEventListener("scroll", drawView);
new ResizeObserver(() => {
  followPlayhead();
  drawView();
}).observe(strip);
onPress($("zoom-in"), () => zoom(1));
onPress($("zoom-out"), () => zoom(-1));
