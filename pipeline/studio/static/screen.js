// The picture while the song is paused: a quick draft of the latest frame asked for, and then a fine one.

import { ask } from "./api.js";
import { $ } from "./dom.js";
import { song, store, watch } from "./store.js";

export const ROWS = [240, 360, 540, 720, 1080]; // a renderer is kept for each, so there are few
export const SCRUB_ROWS = 360;
const REST = 300; // ms without a move, before the fine frame

const picture = $("picture");
const pen = picture.getContext("2d", { alpha: false });
let filmProblem = ""; // the error that makes the server draw the last good film instead
let drafting = false;
let wanted = null;
let refining = null;
let lastMove = 0; // when the playhead last moved

const isChanging = ({ saving, outline, trouble }) =>
  saving.length > 0 || Boolean(outline && !trouble && outline.revision !== song().revision);

/** Whether the user is waiting for the picture, so that thumbnails should wait. */
export const isBusy = () =>
  drafting || store.playing || isChanging(store) || performance.now() - lastMove < REST / 2;

export async function drawn(frame, rows, fine = false, signal = undefined) {
  const answer = await ask("frame", { song: song().slug, frame, rows, fine }, { signal });
  filmProblem = decodeURIComponent(answer.headers.get("X-Problem"));
  return createImageBitmap(await answer.blob());
}

export function show(bitmap, frame, note) {
  if (picture.width !== bitmap.width || picture.height !== bitmap.height)
    Object.assign(picture, { width: bitmap.width, height: bitmap.height });
  pen.drawImage(bitmap, 0, 0);
  picture.dataset.frame = frame;
  $("detail").textContent = `${bitmap.width} × ${bitmap.height} · ${note}`;
  bitmap.close();
}

/** Returns the smallest of ROWS that fills the picture's area on this screen. */
export function fullRows() {
  const rows = Math.min(picture.clientWidth, picture.clientHeight) * devicePixelRatio;
  return ROWS.find((each) => each >= rows) ?? ROWS.at(-1);
}

export function showProblem(text) {
  $("waiting").textContent = text ?? "";
  $("waiting").className = "problem";
}

async function draft() {
  drafting = true;
  let asked;
  while (wanted && asked !== wanted) {
    asked = wanted;
    try {
      const bitmap = await drawn(asked.frame, SCRUB_ROWS);
      if (wanted?.slug !== asked.slug) continue;
      show(bitmap, asked.frame, "draft");
      showProblem(store.trouble || filmProblem);
    } catch (error) {
      if (asked === wanted) showProblem(error.message);
    }
  }
  drafting = false;
  if (wanted) refine(wanted);
}

async function refine({ frame }) {
  const { signal } = (refining = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, REST));
  if (document.hidden) await new Promise(requestAnimationFrame);
  const bitmap = await drawn(frame, fullRows(), true, signal).catch(() => null); // the draft stays
  if (bitmap && !signal.aborted) show(bitmap, frame, song().values["render.quality"]);
}

watch(
  // The first frame after an edit does not wait for the new outline.
  ({ outline, frame, playing }) =>
    outline && !playing && { slug: song().slug, revision: song().revision, frame },
  (latest) => {
    refining?.abort();
    [wanted, lastMove] = [latest, performance.now()];
    if (wanted && !drafting) draft();
  },
);

watch(
  ({ outline, trouble }) => ({ size: outline?.size, trouble, slug: song()?.slug }),
  ({ size, trouble }) => {
    if (size) document.body.style.setProperty("--shape", size[0] / size[1]);
    else {
      pen.reset();
      delete picture.dataset.frame;
      $("detail").textContent = "";
    }
    if (trouble || "frame" in picture.dataset) showProblem(trouble);
    else Object.assign($("waiting"), { className: "", textContent: "Listening, and casting the film…" });
  },
);

watch(isChanging, (changing) => (picture.parentElement.ariaBusy = changing));
