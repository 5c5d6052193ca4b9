// Other seeds of the song, a page at a time.

import { $, enable, fill, h, icon, onPress } from "./dom.js";
import { notice } from "./notices.js";
import { song, store, watch } from "./store.js";
import { edit } from "./sync.js";
import { paint } from "./thumbnails.js";

const PAGE_SIZE = 5;

let page = 0;

function takeCard(seed) {
  const isChosen = store.outline.seed === seed;
  const { kept } = store.outline;
  const command = `songstage keep ${song().slug} --replace --seed ${seed}`;
  const choose = () =>
    kept && !isChosen
      ? notice(`This film is kept in ${kept}. To keep this take instead, run: ${command}`)
      : edit(`Choose take ${seed}`, { seed });
  return h(
    "button",
    { class: "card", "aria-pressed": isChosen, onclick: choose },
    paint(h("i"), `${store.outline.takes} ${store.outline.code} ${seed}`, "take", { seed }),
    h("span", {}, `Take ${seed}`, icon("tick")),
  );
}

function draw() {
  const seeds = Array.from({ length: PAGE_SIZE }, (_, index) => page * PAGE_SIZE + index);
  fill($("take-list"), store.outline && store.tab === "takes" ? seeds.map(takeCard) : []);
  enable($("earlier-takes"), page > 0);
}

function turn(pages) {
  page += pages;
  draw();
}

watch(
  ({ outline }) => [song()?.slug, outline?.seed],
  ([, seed = 0]) => (page = Math.floor(seed / PAGE_SIZE)),
);
watch(({ outline, tab }) => [outline?.revision, tab === "takes"], draw);
onPress($("earlier-takes"), () => turn(-1));
onPress($("more-takes"), () => turn(1));
