// Files that are dropped or picked. They are sent one by one, songs first, so that lyrics find theirs.

import { put } from "./api.js";
import { $, all, onPress } from "./dom.js";
import { complain, notice, tell } from "./notices.js";
import { song, store } from "./store.js";
import { choose, edit, poll, send } from "./sync.js";

const stemOf = (name) => name.normalize().replace(/\.[^./]*$/, "");
const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");

let queue = Promise.resolve();

export function pick(kind) {
  Object.assign($("picker"), {
    accept: store.state.suffixes[kind].join(),
    multiple: kind === "song",
    value: "",
  });
  const shown = song()?.slug;
  const item = (file) => ({ file, name: file.name, kind });
  $("picker").onchange = () => enqueue([...$("picker").files].map(item), shown);
  $("picker").click();
}

/** Takes a song or its lyrics out of the bank, and says where they are kept. */
export async function remove(kind, { slug, name }) {
  const { kept } = await send("remove", () => ({ kind }), slug);
  const what = kind === "song" ? `“${name.at(-1)}” is` : `The lyrics of “${name.at(-1)}” are`;
  if (kept?.length) notice(`${what} removed, and kept in ${kept.join(" and ")}.`);
}

function kindOf(name) {
  const fits = ([, suffixes]) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  const kind = Object.entries(store.state.suffixes).find(fits)?.[0];
  return kind === "cover" && /logo[^/]*$/i.test(name) ? "logo" : kind;
}

/** Returns the slug of the song with the same name as a lyrics file, ignoring a language suffix. */
function songNamedLike(name) {
  const named = (stem, parts) => store.state.songs.find((each) => plain(parts(each).join()) === plain(stem));
  const songOf = (stem) => named(stem, (each) => each.name) ?? named(stem, (each) => each.name.slice(-1));
  return (songOf(stemOf(name)) ?? songOf(stemOf(stemOf(name))))?.slug;
}

async function upload({ file, name, kind, dropped }, shown) {
  const slug = (kind === "lyrics" && dropped && songNamedLike(name)) || shown;
  if (kind !== "song" && !slug) throw new Error(`Add a song first, and then ${file.name}.`);
  const sending = notice(`Adding ${file.name}`);
  const say = (share) =>
    sending.say(share < 1 ? `Adding ${file.name} · ${Math.floor(100 * share)}%` : `Checking ${file.name}`);
  const { added, song: its } = await put("file", { kind, name, song: slug }, file, say).finally(sending.done);
  if (kind === "song") return added.slug;
  const values = { [kind]: added.path, ...(kind === "cover" && { colours: null }) };
  if (added.path && !(await edit(`Set the ${kind}`, values, { about: slug }))) return;
  const news = `${file.name} is the ${kind} of “${its.name.at(-1)}”.`;
  if (added.kept?.length) notice(`${news} What it replaces is kept in ${added.kept.join(" and ")}.`);
  else tell(news);
  if (added.film) notice(`The film is now kept in ${added.film}, so that your edits to its shots hold.`);
  if (added.film === null) complain("It does not line up with the old master, so it has other shots to edit.");
}

/** Uploads `items`. Those that are not songs go to the first song among them, or else to `shown`. */
function enqueue(items, shown) {
  queue = queue.then(async () => {
    let first;
    const songsFirst = (a, b) => (b.kind === "song") - (a.kind === "song") || a.name.localeCompare(b.name);
    for (const item of items.toSorted(songsFirst)) {
      const slug = await upload(item, first ?? shown).catch((error) => void complain(error.message));
      await (slug && !first ? choose(slug) : poll());
      first ??= slug;
    }
  });
}

/** Returns the songs and lyrics in a dropped folder, named by their paths from it. */
async function itemsIn(entry) {
  if (entry.name.startsWith(".") && !entry.name.startsWith("..")) return [];
  if (entry.isFile) {
    const [name, kind] = [entry.fullPath.slice(1), kindOf(entry.name)];
    if (kind !== "song" && kind !== "lyrics") return [];
    const file = await new Promise((...callbacks) => entry.file(...callbacks));
    return [{ file, name, kind, dropped: true }];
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
  const shown = song()?.slug;
  enqueue((await Promise.all(files.map(droppedItems))).flat(), shown);
});

for (const button of all("[data-pick]")) onPress(button, () => pick(button.dataset.pick));
