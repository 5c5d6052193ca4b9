// The bank's songs, the name and facts of the one on show, and undo.

import { $, counted, enable, fill, h, icon, onPress, spoken } from "./dom.js";
import { tell } from "./notices.js";
import { song, store, watch } from "./store.js";
import { choose, send } from "./sync.js";

/** `way` is "undo" or "redo". */
export async function step(way) {
  const label = store.state[way];
  if (label && (await send(way))) tell(`${way === "undo" ? "Undone" : "Redone"}: ${label}`);
}

function songItems(songs, current) {
  const albumOf = (each) => each?.name.slice(0, -1).join(" / ") ?? "";
  const ordered = songs.toSorted((a, b) => albumOf(a).localeCompare(albumOf(b)));
  return ordered.flatMap((each, index) => {
    const name = each.name.at(-1);
    const attributes = {
      "aria-current": each.slug === current,
      title: each.built ? `${name} (built)` : name,
    };
    const button = h(
      "button",
      { ...attributes, onclick: () => choose(each.slug) },
      h("span", {}, name),
      each.built && icon("tick"),
    );
    const opensAlbum = albumOf(each) !== albumOf(ordered[index - 1]);
    return [opensAlbum && h("li", { class: "eyebrow" }, albumOf(each)), h("li", {}, button)];
  });
}

watch(
  ({ state }) => [state.bank, state.songs, song()?.slug],
  ([bank, songs, current]) => {
    document.body.dataset.view = current ? "song" : "empty";
    document.title = `${song()?.name.at(-1) ?? bank} · songstage`;
    $("bank").textContent = bank;
    $("name").textContent = song()?.name.at(-1) ?? "";
    fill($("songs"), songItems(songs, current));
  },
);

watch(
  ({ outline, state }) => [outline?.revision, state.reloading],
  ([, reloading]) => {
    const { outline } = store;
    const facts = outline
      ? [
          spoken(outline.world),
          `${spoken(outline.director)} director`,
          outline.bpm && `${Math.round(outline.bpm)} bpm`,
          counted(outline.shots.length, "shot"),
        ]
      : [];
    $("facts").textContent = reloading ? "Trying the changed scenes…" : facts.filter(Boolean).join(" · ");
    if (outline) document.documentElement.style.setProperty("--hue", outline.hues[2]);
  },
);

for (const way of ["undo", "redo"]) {
  onPress($(way), () => step(way));
  watch(
    ({ state }) => state[way],
    (label) => {
      enable($(way), label);
      $(way).title = $(way).ariaLabel = label ? `${spoken(way)}: ${label}` : spoken(way);
    },
  );
}
