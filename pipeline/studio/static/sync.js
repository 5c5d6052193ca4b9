// Keeps the store in step with the bank, and sends changes one at a time.

import { GONE, getJson, post } from "./api.js";
import { complain } from "./notices.js";
import { song, store, update, watch } from "./store.js";

const POLL = 700; // ms

let slug = new URLSearchParams(location.hash.slice(1)).get("song");
let line = Promise.resolve();
let timer;

/** Requests that answer with the state wait their turn, so that an older answer never follows a newer. */
function inTurn(request) {
  const asked = slug;
  const answer = line.then(async () => {
    const state = await request({ song: asked });
    if (asked !== slug) return;
    slug = state.song?.slug;
    const fresh = { outline: null, trouble: null, waveform: null, frame: 0, playing: false };
    update({ state, gone: false, ...(slug !== song()?.slug && fresh) });
  });
  line = answer.catch(() => {});
  return answer;
}

export async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  await inTurn((query) => getJson("state", query)).catch((error) => update({ gone: error.message === GONE }));
  clearTimeout(timer);
  timer = setTimeout(poll, POLL);
}

export function choose(wanted) {
  slug = wanted;
  history.replaceState(null, "", `#${new URLSearchParams({ song: slug })}`);
  return poll();
}

/** `body` is called when its turn comes. Resolves to whether the server agreed. */
export function send(path, body = () => ({})) {
  return inTurn((query) => post(path, query, body())).then(
    () => true,
    (error) => (complain(error.message), false),
  );
}

/** `values` may be a function of the song's present values, so that two quick presses add up. */
export function edit(label, values, everywhere = false) {
  const body = () => ({
    label,
    everywhere,
    values: values instanceof Function ? values(song().values) : values,
  });
  update({ saving: store.saving + 1 });
  return send("edit", body).finally(() => update({ saving: store.saving - 1 }));
}

watch(
  () => song() && [song().slug, song().revision],
  async (wanted) => {
    if (!wanted) return;
    const [slug, revision] = wanted;
    await null; // the screen asks for its frame first
    const news = await getJson("outline", { song: slug }).then(
      (outline) => {
        const frame = Math.floor((store.frame / (store.outline?.fps ?? outline.fps)) * outline.fps + 1e-6);
        return {
          outline: { ...outline, revision },
          trouble: null,
          frame: Math.min(frame, outline.frames - 1),
        };
      },
      (error) => ({ trouble: error.message, playing: false }),
    );
    if (song()?.slug === slug && song().revision === revision) update(news);
  },
);

watch(
  () => store.outline && [song().slug, song().recording],
  async (wanted) => {
    if (!wanted) return;
    const levels = await getJson("waveform", { song: wanted[0] }).catch(
      (error) => void complain(error.message),
    );
    if (levels && song()?.recording === wanted[1]) update({ waveform: { recording: wanted[1], levels } });
  },
);

document.addEventListener("visibilitychange", poll);
