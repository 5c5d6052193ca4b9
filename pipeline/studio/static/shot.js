// The shot under the playhead: its alternatives, its pins, and the buttons that recut it.

import { getJson } from "./api.js";
import { $, all, clock, enable, fill, h, onPress, spoken } from "./dom.js";
import { watchSaved } from "./fields.js";
import {
  canMerge, canSplit, editShot, editsIn, merge, reset, resetAll, resettable, split, toggleLock, valueOf,
} from "./shot-edits.js";
import { middleOf, shotNow, song, store, watch } from "./store.js";
import { paint, whenIdle } from "./thumbnails.js";

const PAGE_SIZE = 6; // as the server lists them

let page = 0;
let listed = null; // the shot whose alternatives are shown

const picked = (reroll) => ({ reroll: reroll || null, move: null, size: null });

export function nextAlternative(way) {
  const shot = shotNow();
  editShot(`Reroll ${shot.id}`, shot, (own) => picked(Math.max(0, (own("reroll") ?? shot.reroll) + way)));
}

function alternativeCard({ reroll, move, size, key }, shot) {
  const isPinned = valueOf(shot, "move") || valueOf(shot, "size");
  const attributes = {
    class: "card",
    "aria-label": `Alternative ${reroll}: ${[move, size].filter(Boolean).join(", ")}`,
    "aria-pressed": !isPinned && reroll === (valueOf(shot, "reroll") ?? 0),
    onclick: () => editShot(`Pick alternative ${reroll} for ${shot.id}`, shot, picked(reroll)),
  };
  const query = { frame: middleOf(shot), reroll };
  const picture = paint(h("i"), `${key} ${store.outline.code} ${query.frame}`, "thumbnail", query, true);
  const captions = [move ?? shot.scene, size].map((name) => h("span", {}, spoken(name)));
  return h("button", attributes, picture, ...captions);
}

async function listAlternatives() {
  const [shot, first] = [store.tab === "shot" && shotNow(), page * PAGE_SIZE];
  const isStale = () => shot !== shotNow() || first !== page * PAGE_SIZE || store.tab !== "shot";
  const blank = () => h("div", { class: "card" }, h("i"), h("span"), h("span"));
  if (!shot || shot.id !== listed) fill($("alternatives"), Array.from({ length: PAGE_SIZE }, blank));
  enable($("earlier-alternatives"), page > 0);
  listed = shot?.id;
  if (!shot || !(await whenIdle(isStale))) return;
  const query = { song: song().slug, name: shot.id, reroll: first };
  const found = await getJson("alternatives", query).catch(() => []); // the screen says what is wrong
  if (!isStale()) fill($("alternatives"), found.map((each) => alternativeCard(each, shot)));
}

function turn(pages) {
  page += pages;
  listAlternatives();
}

watch(
  ({ outline, tab }) => [outline?.revision, shotNow()?.id, tab === "shot"],
  () => {
    page = Math.floor(((shotNow() && valueOf(shotNow(), "reroll")) ?? 0) / PAGE_SIZE);
    listAlternatives();
  },
);

/** The first option leaves the choice to the plan, and says what that is. */
function showPin(select, options, pin, planned) {
  const auto = h("option", { value: "" }, pin || !planned ? "Auto" : `Auto: ${planned.replaceAll("-", " ")}`);
  fill(select, [auto, ...options.map(([value, name]) => h("option", { value }, spoken(name)))]);
  select.value = pin ?? "";
}

watchSaved(
  ({ outline, state }) => [outline?.revision, song().revision, shotNow()?.id, state.names],
  ([, , , names]) => {
    const shot = shotNow();
    for (const select of all("[data-pin]")) {
      const { pin } = select.dataset;
      const options = (names[pin] ?? []).map((name) => [name, name]);
      showPin(select, options, shot && valueOf(shot, pin), shot?.[pin]);
      // Outside a location, the scene moves its own camera and lead. Nothing leads into the first shot.
      const applies = shot && { move: shot.location, action: shot.location, transition: shot.first, size: true };
      select.disabled = !applies?.[pin];
    }
    const places = (store.outline?.scenes ?? []).map(({ param, name }) => [`${param} ${name}`, name]);
    const param = shot && ["location", "scene"].find((each) => valueOf(shot, each));
    showPin($("shot-place"), places, param && `${param} ${valueOf(shot, param)}`, shot?.scene);
    $("shot-place").disabled = !shot;
  },
);

for (const select of all("[data-pin]")) {
  select.addEventListener("change", () => {
    const [shot, { pin }] = [shotNow(), select.dataset];
    editShot(`Set the ${pin} of ${shot.id}`, shot, { [pin]: select.value || null });
  });
}

$("shot-place").addEventListener("change", ({ target }) => {
  const [shot, [param, name]] = [shotNow(), target.value.split(" ")];
  const place = { scene: null, location: null, ...(name && { [param]: name }) };
  editShot(`Set the place of ${shot.id}`, shot, place);
});

watch(
  ({ outline }) => [outline?.revision, song()?.revision, shotNow()?.id],
  () => {
    const [shot, values] = [shotNow(), song()?.values ?? {}];
    const facts = shot && [clock(shot.start), `${(shot.end - shot.start).toFixed(1)} s`, spoken(shot.episode)];
    $("shot-name").textContent = shot ? `Shot ${shot.id}` : "Shot";
    $("shot-facts").textContent = facts?.filter(Boolean).join(" · ") ?? "\u00a0";
    enable($("split"), shot && canSplit(shot));
    enable($("merge"), shot && canMerge(shot));
    enable($("lock"), shot);
    enable($("reset-shot"), shot && resettable(shot, values).length);
    $("lock").setAttribute("aria-pressed", Boolean(shot?.locked));
    $("reset-shots").hidden = !editsIn(values).length;
  },
);

watch(
  ({ outline }) => outline?.unheeded ?? [],
  (lines) => fill($("unheeded"), lines.map((line) => h("small", {}, line))),
);

onPress($("split"), split);
onPress($("merge"), merge);
onPress($("lock"), toggleLock);
onPress($("reset-shot"), () => reset(shotNow()));
onPress($("reset-shots"), resetAll);
onPress($("earlier-alternatives"), () => turn(-1));
onPress($("more-alternatives"), () => turn(1));
