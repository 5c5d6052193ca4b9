// The section under the playhead: rerolling it, and pinning its scene.

import { $, clock, counted, enable, fill, h, icon, onPress, spoken } from "./dom.js";
import { middleOf, shotNow, shotsOf, song, store, watch } from "./store.js";
import { edit } from "./sync.js";
import { paint } from "./thumbnails.js";

const keyOf = (section, name) => `sections.${section}.${name}`;

export function reroll() {
  const section = shotNow()?.section;
  if (section === undefined) return;
  const key = keyOf(section, "reroll");
  edit(`Reroll section ${section}`, (values) => ({ [key]: (values[key] ?? 0) + 1 }));
}

function reset() {
  const { section } = shotNow();
  edit(`Reset section ${section}`, { [keyOf(section, "reroll")]: null, [keyOf(section, "scene")]: null });
}

function sceneCard({ name, about }, section) {
  const [key, shots] = [keyOf(section, "scene"), shotsOf(section)];
  const [pinned, shot] = [song().values[key] === name, shots[shots.length >> 1]];
  const label = pinned ? `Unpin section ${section}` : `Pin section ${section} to ${spoken(name)}`;
  const uses = shots.filter((each) => each.scene === name).length;
  const query = { frame: middleOf(shot), scene: name };
  const onclick = () => edit(label, { [key]: pinned ? null : name });
  const picture = h("i", { "aria-hidden": true }, uses && h("small", {}, counted(uses, "shot")));
  paint(picture, shot.key + store.outline.code + name, "thumbnail", query, true);
  const caption = h("span", {}, spoken(name), icon("pin"));
  return h("button", { class: "card", title: about, "aria-pressed": pinned, onclick }, picture, caption);
}

watch(
  ({ outline, tab }) => [shotNow()?.section, outline?.revision, tab === "section"],
  ([number, , isOpen]) => {
    const section = store.outline?.sections[number];
    const [rerolls, pinned] = ["reroll", "scene"].map((name) => song()?.values[keyOf(number, name)]);
    const facts = section && [
      `${clock(section.start)} to ${clock(section.end)}`,
      counted(shotsOf(number).length, "shot"),
      rerolls && `reroll ${rerolls}`,
      pinned && "pinned",
    ];
    $("section-name").textContent = section ? `Section ${number} · ${section.label}` : "Section";
    $("section-facts").textContent = facts?.filter(Boolean).join(" · ") ?? "\u00a0";
    enable($("reroll"), section);
    enable($("restore"), rerolls || pinned);
    fill($("scenes"), section && isOpen ? store.outline.scenes.map((scene) => sceneCard(scene, number)) : []);
  },
);

onPress($("reroll"), reroll);
onPress($("restore"), reset);
