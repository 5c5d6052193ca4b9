// Shows the song's tags as placeholders, and seeks to the title when it is edited.

import { getJson } from "./api.js";
import { all } from "./dom.js";
import { seek } from "./player.js";
import { song, store, watch } from "./store.js";

const KEYS = ["title", "artist", "titles", "logo", "font"];

let shown = null;

watch(
  ({ outline }) => outline?.tags ?? {},
  (tags) => {
    for (const field of all("#titles [type=text]")) {
      field.placeholder = tags[field.dataset.key] || "None in the song's tags";
    }
  },
);

watch(
  () => song() && [song().slug, ...KEYS.map((key) => song().values[key])],
  async (lettering) => {
    const slug = lettering?.[0];
    const isChange = slug === shown;
    shown = slug;
    if (!isChange) return;
    const frame = await getJson("title-frame", { song: slug }).catch(() => null); // the screen says why
    if (frame !== null && song()?.slug === slug && !store.playing) seek(frame);
  },
);
