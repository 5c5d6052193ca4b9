// Controls that stand for one param each. The markup names it, in data-key or data-file.

import { all, fill, h, icon, onPress, spoken } from "./dom.js";
import { tell } from "./notices.js";
import { song, watch } from "./store.js";
import { edit } from "./sync.js";
import { pick } from "./uploads.js";

const SIZES = { "1280x720": "720p", "1920x1080": "1080p", "2560x1440": "1440p", "3840x2160": "4K" };
const named = (names = []) => Object.fromEntries(names.map((name) => [name, spoken(name)]));
const CHOICES = {
  world: (outline) => ({ "": "Auto", ...named(outline?.worlds) }),
  director: (outline) => ({ "": "Auto", ...named(outline?.directors) }),
  "render.size": () => SIZES,
  "render.quality": () => named(["draft", "standard", "final"]),
};

/** Saves `read()` when `control` changes. `show` draws the saved value, also after a change is refused. */
export function bind(control, key, read, show) {
  control.addEventListener("change", async () => {
    if (!(await edit(`Set ${key.split(".").at(-1)}`, { [key]: read() }))) show(song().values[key]);
  });
  watch(
    () => song() && [song().slug, song().values[key]],
    (picked) => picked && show(picked[1]),
  );
}

for (const control of all("[data-key]")) {
  const { key, on = true, off = false } = control.dataset;
  if (control.type === "checkbox") {
    bind(
      control,
      key,
      () => (control.checked ? on : off),
      (value) => (control.checked = value === on),
    );
    continue;
  }
  if (key in CHOICES) {
    watch(
      ({ outline }) => [CHOICES[key](outline), song()?.values[key] ?? ""],
      ([choices, value]) => {
        const options = Object.entries({ ...choices, [value]: choices[value] ?? value });
        fill(
          control,
          options.map(([name, words]) => h("option", { value: name }, words)),
        );
        control.value = value;
      },
    );
  }
  bind(
    control,
    key,
    () => control.value.trim() || null,
    (value) => (control.value = value ?? ""),
  );
}

for (const row of all("[data-file]")) {
  const { file: kind, label, none } = row.dataset;
  const name = h("small");
  const remove = h("button", { class: "icon", "aria-label": `Remove the ${kind}` }, icon("cross"));
  const choose = h("button", { "aria-label": `Choose ${kind}`, onclick: () => pick(kind) }, "Choose");
  row.append(h("p", { class: "grow" }, label, name), remove, choose);
  onPress(remove, () => {
    choose.focus();
    edit(`Remove the ${kind}`, { [kind]: null });
  });
  watch(
    () => (kind === "lyrics" ? song()?.lyrics.join(", ") : song()?.values[kind]),
    (file) => {
      name.textContent = file || none;
      remove.hidden = !file || kind === "lyrics";
    },
  );
}

for (const button of all("[data-everywhere]")) {
  const chosen = (values) =>
    Object.fromEntries(button.dataset.everywhere.split(" ").map((key) => [key, values[key]]));
  onPress(button, async () => {
    if (await edit(button.textContent, chosen, true)) tell("Saved for every song that has none of its own.");
  });
  watch(
    ({ state }) => state.songs.length > 1,
    (several) => (button.hidden = !several),
  );
}
