// About, story, intensity and colours, whose controls are more than one field each.

import { $, all, fill, h, icon } from "./dom.js";
import { bind, isUnfinished, watchSaved } from "./fields.js";
import { song, store, watch } from "./store.js";
import { edit } from "./sync.js";

const MOST_COLOURS = 3;
const TONES = ["0.45 0.1", "0.75 0.1", "0.72 0.17"]; // lightness and chroma, for a palette's three hues

const ABOUT_HINT = "Genre, mood, place, creature, hour or colours. Or type “lyrics” or “tags”.";
const sentence = (line) => line[0].toUpperCase() + line.slice(1);

watch(
  ({ outline }) => outline?.about ?? [],
  (lines) => fill($("about-reading"), (lines.length ? lines : [ABOUT_HINT]).map((line) => h("small", {}, sentence(line)))),
);

watch(
  ({ outline }) => [outline?.logline, outline?.kept],
  ([line, kept]) => {
    const told = line ? sentence(line) : "A performance, with no story.";
    $("story-line").textContent = line === undefined ? "" : kept ? `${told} It is kept in ${kept}.` : told;
  },
);

function showIntensity(value) {
  $("own-intensity").checked = value === null;
  $("intensity").classList.toggle("unset", value === null);
  if (!isUnfinished($("intensity"))) $("intensity").value = value ?? 0.5;
}

const intensity = () => $("intensity").valueAsNumber;
bind($("intensity"), "intensity", intensity, showIntensity);
bind($("own-intensity"), "intensity", () => ($("own-intensity").checked ? null : intensity()), showIntensity);

/** A colour input takes only #rrggbb, and params take any CSS colour. */
function hexOf(colour) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const bytes = [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

const palette = () =>
  (store.outline?.hues ?? [250, 200, 40]).map((hue, index) => hexOf(`oklch(${TONES[index]} ${hue})`));

const chosen = new Map(); // each song's own colours, to restore when "My own" is chosen again

/** `change` gets the colours as they are when the edit is sent, after any edits queued before it. */
function save(change) {
  const shown = song().values.colours;
  edit("Set colours", ({ colours }) => ({ colours: change(Array.isArray(colours) ? colours : shown) }));
}

function ownSwatches(count) {
  const wells = Array.from({ length: count }, (_, index) =>
    h("input", {
      type: "color",
      "aria-label": `Colour ${index + 1}`,
      onchange: ({ target: { value } }) => save((colours) => colours.toSpliced(index, 1, value)),
    }),
  );
  const button = (label, sign, change) =>
    h("button", { class: "icon", "aria-label": label, title: label, onclick: () => save(change) }, icon(sign));
  const defaults = palette();
  const fewer = (colours) => colours.slice(0, Math.max(1, colours.length - 1));
  const more = (colours) => [...colours, defaults[colours.length]].slice(0, MOST_COLOURS);
  return [
    ...wells,
    count > 1 && button("Remove the last colour", "cross", fewer),
    count < MOST_COLOURS && button("Add a colour", "plus", more),
  ];
}

function showColours([colours, cover]) {
  const source = Array.isArray(colours) ? "own" : (colours ?? (cover ? "cover" : "song"));
  for (const radio of all("#colour-source input")) radio.checked = radio.value === source;
  const swatch = (background) => h("i", { style: { background } });
  if (source !== "own") return fill($("swatches"), palette().map(swatch));
  chosen.set(song().slug, colours);
  // Replacing a colour input would close its picker.
  if (all("#swatches input").length !== colours.length) fill($("swatches"), ownSwatches(colours.length));
  all("#swatches input").forEach((well, index) => isUnfinished(well) || (well.value = hexOf(colours[index])));
}

$("colour-source").addEventListener("change", ({ target: { value: source } }) => {
  const [{ slug }, defaults] = [song(), palette()];
  edit("Set colours", ({ colours, cover }) => {
    if (Array.isArray(colours)) chosen.set(slug, colours);
    if (source === "own") return { colours: chosen.get(slug) ?? defaults };
    // The default is the cover's colours if a cover is named, and otherwise the song's.
    return { colours: source === (cover ? "cover" : "song") ? null : source };
  });
});

watchSaved(({ outline }) => {
  const { colours, cover } = song().values;
  return [colours, cover, Array.isArray(colours) || outline?.hues];
}, showColours);
