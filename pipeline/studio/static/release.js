// Formats, the build, and what it made.

import { address, getJson } from "./api.js";
import { $, all, enable, fill, h, icon, onPress } from "./dom.js";
import { bind } from "./fields.js";
import { tell } from "./notices.js";
import { song, store, update, watch } from "./store.js";
import { send } from "./sync.js";

const boxes = all("#formats input");
const build = (songs) => send("build", () => ({ songs }));
const nameOf = (slug) => store.state.songs.find((each) => each.slug === slug)?.name.at(-1) ?? slug;

let wasRunning = false;

function sizeOf(bytes) {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  return `${Number((bytes / 1000 ** power).toPrecision(2))} ${["kB", "MB", "GB"][power - 1]}`;
}

function resultItem({ name, bytes }) {
  const link = { href: address("result", { song: song().slug, name }), download: name };
  return h("li", {}, h("a", link, icon("down"), h("span", {}, name), h("small", {}, sizeOf(bytes))));
}

function showProgress({ songs, song: slug, progress }) {
  const place = songs.length > 1 && `${songs.indexOf(slug) + 1} of ${songs.length}`;
  const words = [progress.step ?? "Starting", progress.left && `${progress.left} left`, nameOf(slug), place];
  $("build-step").textContent = words.filter(Boolean).join(" · ");
  $("build-share").value = progress.share ?? 0;
}

function announce({ status }) {
  if (status === "cancelled") return tell("The build is cancelled. The next one keeps what it finished.");
  if (status === "done") tell("The build is done.");
  // The tab does not change under someone's hands.
  if (status === "failed" || !document.activeElement.closest("[role=tabpanel]")) update({ tab: "release" });
}

bind(
  $("formats"),
  "formats",
  () => boxes.filter((box) => box.checked).map((box) => box.value),
  (formats) => boxes.forEach((box) => (box.checked = formats.includes(box.value))),
);

watch(
  ({ state }) => [state.build, state.songs.length],
  ([report, count]) => {
    const isRunning = report?.status === "running";
    if (!isRunning && document.activeElement === $("cancel")) $("build").focus();
    $("build-progress").hidden = !isRunning;
    $("build-all").hidden = count < 2;
    for (const id of ["build", "build-all"]) enable($(id), !isRunning);
    $("failure").hidden = report?.status !== "failed";
    fill($("failure-lines"), report?.problems.map((line) => h("p", {}, line)) ?? []);
    $("failure-log").textContent = report?.log.join("\n") ?? "";
    if (isRunning) showProgress(report);
    const hasEnded = wasRunning && !isRunning;
    wasRunning = isRunning;
    if (hasEnded) announce(report);
  },
);

watch(
  () => [song()?.slug, song()?.results ?? []],
  ([, results]) => {
    $("downloads").hidden = !results.length;
    fill($("results"), results.map(resultItem));
  },
);

watch(
  ({ tab }) => tab === "release" && song()?.results.length > 0 && [song().revision, song().results],
  async (shown) => {
    $("stale").hidden = true;
    if (!shown) return;
    const isBuilt = await getJson("built", { song: song().slug }).catch(() => true);
    if (song()?.revision === shown[0]) $("stale").hidden = isBuilt;
  },
);

onPress($("build"), () => build([song().slug]));
onPress($("build-all"), () => build(store.state.songs.map((each) => each.slug)));
onPress($("cancel"), () => send("cancel"));
