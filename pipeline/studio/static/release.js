// The Release tab: formats, the build's progress and failures, and downloads.

import { address, getJson } from "./api.js";
import { $, all, enable, fill, h, icon, onPress } from "./dom.js";
import { watchSaved } from "./fields.js";
import { tell } from "./notices.js";
import { song, store, update, watch } from "./store.js";
import { edit, send } from "./sync.js";

const boxes = all("#formats input");
const build = (songs) => send("build", () => ({ songs }));
const nameOf = (slug) => store.state.songs.find((each) => each.slug === slug)?.name.at(-1) ?? slug;
const formatName = (format) => boxes.find((box) => box.value === format)?.nextElementSibling.nextSibling.data;
const STATES = {
  checking: "Checking…",
  current: "Up to date",
  stale: "Out of date",
  unknown: "May be out of date",
  foreign: "Not made by a build",
};

let wasRunning = false;
let latestCheck = null; // identifies the latest request about the downloads, so that older answers are ignored

function sizeOf(bytes) {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  return `${Number((bytes / 1000 ** power).toPrecision(2))} ${["kB", "MB", "GB"][power - 1]}`;
}

function resultItem({ name, bytes }, state) {
  const link = { href: address("result", { song: song().slug, name }), download: name };
  const words = h("span", {}, name, h("small", { "data-state": state }, STATES[state]));
  return h("li", {}, h("a", link, icon("down"), words, h("small", {}, sizeOf(bytes))));
}

function showResults(results, stateOf, problem = "") {
  $("downloads").hidden = !results.length;
  $("unchecked").textContent = problem && `These could not be checked: ${problem}`;
  const items = results.map((result) => resultItem(result, stateOf(result.name)));
  fill($("results"), items);
}

function showProgress({ songs, song: slug, format, progress }) {
  const words = [
    format ? (formatName(format) ?? format) : "Video",
    progress.step,
    progress.left && `${progress.left} left`,
    nameOf(slug),
    songs.length > 1 && `${songs.indexOf(slug) + 1} of ${songs.length}`,
  ];
  if (!format && !progress.step) words[0] = "Starting";
  $("build-step").textContent = words.filter(Boolean).join(" · ");
  $("build-share").value = progress.share ?? 0;
}

function announce({ status }) {
  if (status === "cancelled") return tell("The build is cancelled. The next one keeps what it finished.");
  if (status === "done") tell("The build is done.");
  // Do not switch tabs while the user is working in one.
  if (!document.activeElement.closest("[role=tabpanel]")) update({ tab: "release" });
}

$("formats").addEventListener("change", ({ target: { value, checked } }) => {
  const isWanted = (formats, format) => (format === value ? checked : formats.includes(format));
  edit("Set formats", ({ formats }) => ({
    formats: boxes.map((box) => box.value).filter((format) => isWanted(formats, format)),
  }));
});

watchSaved(
  () => song().values.formats,
  (formats) => boxes.forEach((box) => (box.checked = formats.includes(box.value))),
);

watch(
  ({ state }) => state.build,
  (report) => {
    const isRunning = report?.status === "running";
    if (!isRunning && document.activeElement === $("cancel")) $("build").focus();
    $("build-progress").hidden = !isRunning;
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
  // A file appears a moment before the build records its key, so check again when the build moves on.
  ({ tab, state }) => [
    tab === "release" && song()?.results,
    [song()?.slug, song()?.revision, state.problems, state.build?.status, state.build?.format],
  ],
  async ([results]) => {
    const mine = (latestCheck = {});
    showResults(results || [], () => "checking");
    if (!results?.length) return;
    try {
      const current = await getJson("built", { song: song().slug });
      const stateOf = (name) => (name in current ? (current[name] ? "current" : "stale") : "foreign");
      if (latestCheck === mine) showResults(results, stateOf);
    } catch (error) {
      if (latestCheck === mine) showResults(results, () => "unknown", error.message);
    }
  },
);

onPress($("dismiss-failure"), () => ($("failure").hidden = true));
onPress($("build"), () => build([song().slug]));
onPress($("build-all"), () => build(store.state.songs.map((each) => each.slug)));
onPress($("cancel"), () => send("cancel"));
