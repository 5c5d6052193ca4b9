// Keeps the store in step with the bank, and sends changes one at a time.

import { GONE, getJson, post } from "./api.js";
import { complain } from "./notices.js";
import { song, store, update, watch } from "./store.js";

const POLL = 700; // ms

let slug = new URLSearchParams(location.hash.slice(1)).get("song"); // on show, or soon to be
let line = Promise.resolve();
let timer;
const latest = new Map(); // each song's values, as the server last gave them

/**
 * Requests that answer with the state wait their turn, so that an older answer never follows a newer.
 * One that is `about` a song stays about it, whichever is on show by then.
 */
function inTurn(request, about) {
  const answer = line.then(async () => {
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

/** `body` is called when its turn comes. Resolves to the answer, or to false if the server refused. */
export function send(path, body = () => ({}), about = undefined) {
  return inTurn((query) => post(path, query, body()), about).catch(
    (error) => (complain(error.message), false),
  );
}

/** `values` may be a function of the song's values when its turn comes, so that quick changes add up. */
export function edit(label, values, { everywhere = false, about = song().slug } = {}) {
  const body = () => ({
    label,
    everywhere,
    values: values instanceof Function ? values(latest.get(about)) : values,
  });
  update({ saving: [...store.saving, about] });
  return send("edit", body, about).finally(() => update({ saving: store.saving.slice(1) }));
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
