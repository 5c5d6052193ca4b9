// Files that are dropped or picked. They are sent one by one, songs first, so that lyrics find theirs.

import { put } from "./api.js";
import { $, all, onPress } from "./dom.js";
import { complain, notice, tell } from "./notices.js";
import { song, store } from "./store.js";
import { choose, edit, poll } from "./sync.js";

const stemOf = (name) => name.normalize().replace(/\.[^./]*$/, "");
const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");

let line = Promise.resolve();

export function pick(kind) {
  Object.assign($("picker"), {
    accept: store.state.suffixes[kind].join(),
    multiple: kind === "song",
    value: "",
  });
  $("picker").onchange = () => take([...$("picker").files].map((file) => ({ file, name: file.name, kind })));
  $("picker").click();
}

function kindOf(name) {
  const fits = ([, suffixes]) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  const kind = Object.entries(store.state.suffixes).find(fits)?.[0];
  return kind === "cover" && /logo[^/]*$/i.test(name) ? "logo" : kind;
}

/** The song that shares the name of some dropped lyrics. */
function namesake(name) {
  const named = (parts) =>
    store.state.songs.find((each) => plain(parts(each).join()) === plain(stemOf(name)));
  return (named((each) => each.name) ?? named((each) => each.name.slice(-1)))?.slug;
}

async function send({ file, name, kind, dropped }) {
  const slug = (kind === "lyrics" && dropped && namesake(name)) || song()?.slug;
  if (kind !== "song" && !slug) throw new Error(`Add a song first, and then ${file.name}.`);
  const sending = notice(`Adding ${file.name}`);
  const say = (share) =>
    sending.say(share < 1 ? `Adding ${file.name} · ${Math.floor(100 * share)}%` : `Checking ${file.name}`);
  const { added } = await put("file", { kind, name, song: slug }, file, say).finally(sending.done);
  if (
    added.path &&
    (await edit(`Set the ${kind}`, { [kind]: added.path, ...(kind === "cover" && { colours: null }) }))
  ) {
    tell(`${file.name} is the ${kind}.`);
  }
  if (added.kept)
    tell(
      [
        `${file.name} is the lyrics of ${slug}.`,
        ...added.kept.map((old) => `The earlier are in ${old}.`),
      ].join(" "),
    );
  return added.slug;
}

function take(items) {
  line = line.then(async () => {
    let shown = false;
    for (const item of items.toSorted(
      (a, b) => (b.kind === "song") - (a.kind === "song") || a.name.localeCompare(b.name),
    )) {
      const slug = await send(item).catch((error) => void complain(error.message));
      await (slug && !shown ? choose(slug) : poll());
      shown ||= Boolean(slug);
    }
  });
}

/** A folder gives its songs and lyrics, under its name. */
async function itemsIn(entry) {
  if (entry.name.startsWith(".") && !entry.name.startsWith("..")) return [];
  if (entry.isFile) {
    const [name, kind] = [entry.fullPath.slice(1), kindOf(entry.name)];
    if (kind !== "song" && kind !== "lyrics") return [];
    return [
      { file: await new Promise((...callbacks) => entry.file(...callbacks)), name, kind, dropped: true },
    ];
  }
  const [reader, entries] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...callbacks) => reader.readEntries(...callbacks))).length;) {
    entries.push(...batch);
  }
  return (await Promise.all(entries.map(itemsIn))).flat();
}

async function droppedItems(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory)
    return [{ file, name: file.name, kind: kindOf(file.name) ?? "song", dropped: true }];
  const items = await itemsIn(entry).catch(() => []);
  if (!items.length) complain(`${entry.name} holds no songs that can be read`);
  return items;
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  $("veil").hidden = false;
});
addEventListener("dragleave", (event) => ($("veil").hidden ||= !event.relatedTarget));
addEventListener("drop", async (event) => {
  const files = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!files.length) return;
  event.preventDefault();
  $("veil").hidden = true;
  take((await Promise.all(files.map(droppedItems))).flat());
});

for (const button of all("[data-pick]")) onPress(button, () => pick(button.dataset.pick));
