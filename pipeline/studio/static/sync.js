// Keeps the store in step with the bank, and sends changes one at a time.

import { GONE, getJson, post } from "./api.js";
import { complain } from "./notices.js";
import { song, store, update, watch } from "./store.js";

const POLL = 700; // ms

let slug = new URLSearchParams(location.hash.slice(1)).get("song"); // the song to show
let queue = Promise.resolve();
let timer;
const latest = new Map(); // each song's values, as the server last gave them

/**
 * Queues a request that answers with the state, so that an older answer never follows a newer one.
 * If `about` names a song, the request is for that song even if the page has moved to another.
 */
function enqueue(request, about) {
  const answer = queue.then(async () => {
    const asked = about ?? slug;
    const state = await request({ song: asked });
    if (state.song) latest.set(state.song.slug, state.song.values);
    if (asked === slug) {
      slug = state.song?.slug;
      const fresh = { outline: null, trouble: null, waveform: null, frame: 0, playing: false };
      update({ state, gone: false, ...(slug !== song()?.slug && fresh) });
    }
    return state;
  });
  queue = answer.catch(() => {});
  return answer;
}

export async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  await enqueue((query) => getJson("state", query)).catch((error) => update({ gone: error.message === GONE }));
  clearTimeout(timer);
  timer = setTimeout(poll, POLL);
}

export function choose(wanted) {
  slug = wanted;
  history.replaceState(null, "", `#${new URLSearchParams({ song: slug })}`);
  return poll();
}

/** Queues a POST, calling `body` when it is sent. Resolves to the answer, or to false if it was refused. */
export function send(path, body = () => ({}), about = undefined) {
  return enqueue((query) => post(path, query, body()), about).catch(
    (error) => (complain(error.message), false),
  );
}

/** `values` may be a function of the song's values at the time of sending, so that quick changes add up. */
export function edit(label, values, { everywhere = false, about = song().slug } = {}) {
  const resolved = () => (values instanceof Function ? values(latest.get(about)) : values);
  const body = () => ({ label, everywhere, values: resolved() });
  update({ saving: [...store.saving, about] });
  return send("edit", body, about).finally(() => update({ saving: store.saving.slice(1) }));
}

watch(
  () => song() && [song().slug, song().revision],
  async (wanted) => {
    if (!wanted) return;
    const [slug, revision] = wanted;
    await null; // the screen asks for its frame first
    const changes = await getJson("outline", { song: slug }).then(
      (outline) => {
        const frame = Math.floor((store.frame / (store.outline?.fps ?? outline.fps)) * outline.fps + 1e-6);
        return { outline: { ...outline, revision }, trouble: null, frame: Math.min(frame, outline.frames - 1) };
      },
      (error) => ({ trouble: error.message, playing: false }),
    );
    if (song()?.slug === slug && song().revision === revision) update(changes);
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
