// Binds each simple control to the param that its data-key or data-file attribute names.

import { all, fill, h, icon, onPress, spoken } from "./dom.js";
import { notice, tell } from "./notices.js";
import { song, watch } from "./store.js";
import { edit } from "./sync.js";
import { pick, remove } from "./uploads.js";

const SIZES = { "1280x720": "720p", "1920x1080": "1080p", "2560x1440": "1440p", "3840x2160": "4K" };
const named = (names = []) => Object.fromEntries(names.map((name) => [name, spoken(name)]));
const CHOICES = {
  location: (names) => ({ "": "Auto", ...named(names.location) }),
  story: (names) => ({ "": "Auto", ...named(names.story) }),
  world: (names) => ({ "": "Auto", ...named(names.world) }),
  director: (names) => ({ "": "Auto", ...named(names.director) }),
  "render.size": () => SIZES,
  "render.quality": () => named(["draft", "standard", "final"]),
};

let unfinished = null; // the control that is being typed in or dragged
addEventListener("input", ({ target }) => (unfinished = target), true);
for (const kind of ["change", "focusout"]) addEventListener(kind, () => (unfinished = null), true);

export const isUnfinished = (control) => control === unfinished;

/**
 * Like `watch`, but paused while the song has edits being saved, since its controls are then ahead of
 * the server. The call after the last edit also reverts any control whose edit was refused.
 */
export function watchSaved(pick, show) {
  watch(
    (store) => song() && !store.saving.includes(song().slug) && [song().slug, pick(store)],
    (picked) => picked && show(picked[1]),
  );
}

/** Saves `read()` when `control` changes. `show` draws the saved value. */
export function bind(control, key, read, show) {
  control.addEventListener("change", () => edit(`Set ${key.split(".").at(-1)}`, { [key]: read() }));
  watchSaved(
    () => song().values[key],
    (value) => isUnfinished(control) || show(value),
  );
}

for (const control of all("[data-key]")) {
  const { key, on = true, off = false } = control.dataset;
  if (key in CHOICES) {
    watchSaved(
      ({ state }) => [CHOICES[key](state.names), song().values[key] ?? ""],
      ([choices, value]) => {
        const entries = Object.entries({ ...choices, [value]: choices[value] ?? value });
        // Refilling a list would close it if it is open.
        if (entries.map(([name]) => name).join() === [...control.options].map((it) => it.value).join()) return;
        const options = entries.map(([name, words]) => h("option", { value: name }, words));
        fill(control, options);
        control.value = value;
      },
    );
  }
  const isBox = control.type === "checkbox";
  const read = () => (isBox ? (control.checked ? on : off) : control.value.trim() || null);
  const show = (value) => (isBox ? (control.checked = value === on) : (control.value = value ?? ""));
  bind(control, key, read, show);
}

for (const row of all("[data-file]")) {
  const { file: kind, label, none } = row.dataset;
  const [name, words] = [h("small"), `Remove the ${kind}`];
  const cross = h("button", { class: "icon", "aria-label": words, title: words }, icon("cross"));
  const choose = h("button", { "aria-label": `Choose ${kind}`, onclick: () => pick(kind) }, "Choose");
  row.append(h("p", { class: "grow" }, label, name), cross, choose);
  onPress(cross, () => {
    choose.focus();
    if (kind === "lyrics") remove(kind, song());
    else edit(words, { [kind]: null });
  });
  watch(
    ({ state }) => [kind === "lyrics" ? song()?.lyrics.join(", ") : song()?.values[kind], state.suffixes[kind]],
    ([file, suffixes]) => {
      name.textContent = file || (none ?? `None; it takes ${suffixes.join(", ")}`);
      cross.hidden = !file;
    },
  );
}

for (const button of all("[data-everywhere]")) {
  const chosen = (values) =>
    Object.fromEntries(button.dataset.everywhere.split(" ").map((key) => [key, values[key]]));
  onPress(button, async () => {
    const answer = await edit(button.textContent, chosen, { everywhere: true });
    if (answer) tell("Saved for every song that has none of its own.");
    if (answer.without_art?.length)
      notice(`These have no cover, so they keep colours of their own: ${answer.without_art.join(", ")}.`);
  });
}

watch(
  ({ state }) => state.songs.length > 1,
  (several) => all("[data-everywhere], #build-all").forEach((button) => (button.hidden = !several)),
);
