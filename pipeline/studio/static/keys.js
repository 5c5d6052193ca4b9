// Shortcuts. A control that has a use for a key keeps it.

import { $, onPress } from "./dom.js";
import { step } from "./header.js";
import { dismissAll } from "./notices.js";
import { seek, toggle } from "./player.js";
import { reroll } from "./section.js";
import { store } from "./store.js";

const skip = (seconds) => seek(store.frame + seconds * (store.outline?.fps ?? 0));

function toSection(way) {
  const shots = store.outline?.shots ?? [];
  const starts = shots
    .filter((shot, index) => shot.section !== shots[index - 1]?.section)
    .map((shot) => shot.first);
  // While playing, the start that has just gone by does not count.
  const before = store.frame - (store.playing ? store.outline.fps : 0);
  seek(
    way > 0
      ? (starts.find((first) => first > store.frame) ?? store.frame)
      : (starts.findLast((first) => first < before) ?? 0),
  );
}

const KEYS = {
  " ": toggle,
  ArrowLeft: (event) => skip(event.shiftKey ? -10 : -1),
  ArrowRight: (event) => skip(event.shiftKey ? 10 : 1),
  ",": () => seek(store.frame - 1),
  ".": () => seek(store.frame + 1),
  "[": () => toSection(-1),
  "]": () => toSection(1),
  r: (event) => event.repeat || reroll(),
  R: (event) => event.repeat || reroll(),
  "?": () => $("key-list").showModal(),
  Escape: dismissAll,
};

// After a click, Space plays. It presses a control only if the keyboard is what reached it.
let isPointing = false;
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", (event) => (isPointing &&= event.key !== "Tab"));

function isTaken({ target, key }) {
  if (target.matches("select")) return true;
  if (key === " ") return !isPointing && target.matches("button, summary, input:not([type=range])");
  return key.startsWith("Arrow") && target.matches("[type=radio], [type=range]:not(#scrubber)");
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !store.state || $("key-list").open || event.target.matches("[type=text]"))
    return;
  const command = (event.ctrlKey || event.metaKey) && !event.altKey; // AltGr is Ctrl and Alt on Windows
  if (command && event.key.toLowerCase() === "z") step(event.shiftKey ? "redo" : "undo");
  else if (
    command ||
    (event.altKey && event.key.startsWith("Arrow")) ||
    !(event.key in KEYS) ||
    isTaken(event)
  )
    return;
  else KEYS[event.key](event);
  event.preventDefault();
});

onPress($("show-keys"), KEYS["?"]);
