// Thumbnails, requested one at a time while the main picture is idle, and cached by their content's key.

import { getImage } from "./api.js";
import { isBusy } from "./screen.js";
import { song } from "./store.js";

const KEPT = 600;
const RETRY = 120; // ms

const urls = new Map();
const waiting = { thumbnail: [], take: [] }; // each kind has a drawing process to itself
const working = new Set();

const pause = () => new Promise(document.hidden ? requestAnimationFrame : (done) => setTimeout(done, RETRY));

/** Sets a thumbnail as the background of `element`, unless that has left the page by its turn. */
export function paint(element, key, path, query, urgent = false) {
  if (urls.has(key)) element.style.backgroundImage = urls.get(key);
  else {
    waiting[path].push({ element, key, urgent, query: { song: song().slug, ...query } });
    if (!working.has(path)) work(path);
  }
  return element;
}

/** Waits until the main picture is idle. Resolves to false if `isStale()` comes first. */
export async function whenIdle(isStale) {
  while (!isStale() && (document.hidden || isBusy())) await pause();
  return !isStale();
}

async function work(path) {
  working.add(path);
  await null; // the elements join the page first
  while ((waiting[path] = waiting[path].filter((job) => job.element.isConnected)).length) {
    if (document.hidden || isBusy()) await pause();
    else {
      const urgent = waiting[path].findIndex((job) => job.urgent);
      await draw(path, ...waiting[path].splice(Math.max(0, urgent), 1));
    }
  }
  working.delete(path);
}

async function draw(path, { element, key, query }) {
  if (!urls.has(key)) {
    const { revision } = song() ?? {};
    const image = await getImage(path, query).catch(() => null); // the screen says what is wrong
    if (!image) return;
    // After an edit, the picture may be of the film before it or the film after it.
    if (revision !== song()?.revision) return void waiting[path].push({ element, key, query });
    urls.set(key, `url(${URL.createObjectURL(image)})`);
  }
  element.style.backgroundImage = urls.get(key);
  for (const old of [...urls.keys()].slice(0, -KEPT)) {
    URL.revokeObjectURL(urls.get(old).slice(4, -1));
    urls.delete(old);
  }
}
