// The section under the playhead: rerolling it, and pinning its scene or location.

import { $, clock, counted, enable, fill, h, icon, onPress, spoken } from "./dom.js";
import { middleOf, shotNow, shotsOf, song, store, watch } from "./store.js";
import { edit } from "./sync.js";
import { paint } from "./thumbnails.js";

const keyOf = (section, name) => `sections.${section}.${name}`;
const unpinned = (section) => ({ [keyOf(section, "scene")]: null, [keyOf(section, "location")]: null });

export function reroll() {
  const section = shotNow()?.section;
  if (section === undefined) return;
  const key = keyOf(section, "reroll");
  edit(`Reroll section ${section}`, (values) => ({ [key]: (values[key] ?? 0) + 1 }));
}

function reset() {
  const { section } = shotNow();
  edit(`Reset section ${section}`, { [keyOf(section, "reroll")]: null, ...unpinned(section) });
}

function sceneCard({ name, about, param }, section) {
  const [key, shots] = [keyOf(section, param), shotsOf(section)];
  const [pinned, shot] = [song().values[key] === name, shots[shots.length >> 1]];
  const label = pinned ? `Unpin section ${section}` : `Pin section ${section} to ${spoken(name)}`;
  const uses = shots.filter((each) => each.scene === name).length;
  const query = { frame: middleOf(shot), [param]: name };
  const onclick = () => edit(label, { ...unpinned(section), [key]: pinned ? null : name });
  const picture = h("i", { "aria-hidden": true }, uses && h("small", {}, counted(uses, "shot")));
  paint(picture, shot.key + store.outline.code + name, "thumbnail", query, true);
  const caption = h("span", {}, spoken(name), icon("pin"));
  return h("button", { class: "card", title: about, "aria-pressed": pinned, onclick }, picture, caption);
}

watch(
  ({ outline, tab }) => [shotNow()?.section, outline?.revision, tab === "section"],
  ([number, , isOpen]) => {
    const section = store.outline?.sections[number];
    const valueOf = (name) => song()?.values[keyOf(number, name)];
    const [rerolls, pinned] = [valueOf("reroll"), valueOf("location") || valueOf("scene")];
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
