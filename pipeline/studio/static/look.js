// Intensity and colours, whose controls are more than one field each.

import { $, all, fill, h, icon } from "./dom.js";
import { bind } from "./fields.js";
import { song, store, watch } from "./store.js";
import { edit } from "./sync.js";

const MOST_COLOURS = 3;
const TONES = ["0.45 0.1", "0.75 0.1", "0.72 0.17"]; // lightness and chroma, for a palette's three hues

function showIntensity(value) {
  $("own-intensity").checked = value === null;
  $("intensity").classList.toggle("unset", value === null);
  $("intensity").value = value ?? 0.5;
}

bind($("intensity"), "intensity", () => $("intensity").valueAsNumber, showIntensity);
bind(
  $("own-intensity"),
  "intensity",
  () => ($("own-intensity").checked ? null : $("intensity").valueAsNumber),
  showIntensity,
);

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

function ownSwatches(colours) {
  const save = (changed) => edit("Set colours", { colours: changed });
  const wells = colours.map((colour, index) =>
    h("input", {
      type: "color",
      value: hexOf(colour),
      "aria-label": `Colour ${index + 1}`,
      onchange: (event) => save(colours.with(index, event.target.value)),
    }),
  );
  const button = (label, sign, changed) =>
    h(
      "button",
      { class: "icon", "aria-label": label, title: label, onclick: () => save(changed) },
      icon(sign),
    );
  return [
    ...wells,
    colours.length > 1 && button("Remove the last colour", "cross", colours.slice(0, -1)),
    colours.length < MOST_COLOURS && button("Add a colour", "plus", [...colours, palette()[colours.length]]),
  ];
}

function showColours() {
  if (!song()) return;
  const { colours, cover } = song().values;
  const source = Array.isArray(colours) ? "own" : colours || cover ? "cover" : "song";
  for (const radio of all("#colour-source input")) radio.checked = radio.value === source;
  fill(
    $("swatches"),
    source === "own"
      ? ownSwatches(colours)
      : palette().map((background) => h("i", { style: { background } })),
  );
}

$("colour-source").addEventListener("change", async ({ target }) => {
  // A cover that is named gives its colours, unless others are given.
  const values = {
    song: { colours: null, cover: null },
    cover: { colours: "cover" },
    own: { colours: palette() },
  };
  if (!(await edit("Set colours", values[target.value]))) showColours();
});

watch(({ outline }) => {
  const { colours, cover } = song()?.values ?? {};
  return [colours, cover, Array.isArray(colours) || outline?.hues];
}, showColours);
