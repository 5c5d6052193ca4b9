// The song list, the current song's name and facts, its removal, and the undo and redo buttons.

import { $, counted, enable, fill, h, icon, onPress, spoken } from "./dom.js";
import { tell } from "./notices.js";
import { song, store, watch } from "./store.js";
import { choose, send } from "./sync.js";
import { remove } from "./uploads.js";

/** `way` is "undo" or "redo". */
export async function step(way) {
  const { stepped } = await send(way);
  if (stepped) tell(`${way === "undo" ? "Undone" : "Redone"}: ${stepped}`);
}

function songItems(songs, current) {
  const albumOf = (each) => each?.name.slice(0, -1).join(" / ") ?? "";
  const ordered = songs.toSorted((a, b) => albumOf(a).localeCompare(albumOf(b)));
  return ordered.flatMap((each, index) => {
    const name = each.name.at(-1);
    const attributes = { "aria-current": each.slug === current, title: each.built ? `${name} (built)` : name };
    const onclick = () => choose(each.slug);
    const button = h("button", { ...attributes, onclick }, h("span", {}, name), each.built && icon("tick"));
    const opensAlbum = albumOf(each) !== albumOf(ordered[index - 1]);
    return [opensAlbum && h("li", { class: "eyebrow" }, albumOf(each)), h("li", {}, button)];
  });
}

function leftItems(names) {
  const title = "Its settings are kept, and apply again if it comes back";
  const items = names.map((name) => h("li", { class: "left", title }, name));
  return items.length ? [h("li", { class: "eyebrow" }, "Removed"), ...items] : [];
}

watch(
  ({ state }) => [state.bank, state.songs, state.left, song()?.slug],
  ([bank, songs, left, current]) => {
    document.body.dataset.view = current ? "song" : "empty";
    document.title = `${song()?.name.at(-1) ?? bank} · songstage`;
    $("bank").textContent = bank;
    $("name").textContent = song()?.name.at(-1) ?? "";
    fill($("songs"), [...songItems(songs, current), ...leftItems(left)]);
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

onPress($("remove-song"), () => {
  const [asked, dialog] = [song(), $("removal")];
  $("removal-name").textContent = `Remove “${asked.name.at(-1)}”?`;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "remove" && remove("song", asked);
  dialog.showModal();
});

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
