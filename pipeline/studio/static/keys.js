// Keyboard shortcuts. A control that was focused by keyboard keeps the keys that it uses itself.

import { $, isPointing, onPress } from "./dom.js";
import { step } from "./header.js";
import { dismissAll } from "./notices.js";
import { seek, toggle } from "./player.js";
import { reroll } from "./section.js";
import { nextAlternative } from "./shot.js";
import { merge, split, stepCut, toggleLock } from "./shot-edits.js";
import { store } from "./store.js";
import { toShot, zoom } from "./strip.js";

const skip = (seconds) => seek(store.frame + seconds * (store.outline?.fps ?? 0));

function toSection(way) {
  const shots = store.outline?.shots ?? [];
  const starts = shots
    .filter((shot, index) => shot.section !== shots[index - 1]?.section)
    .map((shot) => shot.first);
  // While playing, skip a start within the last second, or "[" could never get past it.
  const before = store.frame - (store.playing ? store.outline.fps : 0);
  if (way > 0) seek(starts.find((first) => first > store.frame) ?? store.frame);
  else seek(starts.findLast((first) => first < before) ?? 0);
}

/** A letter in either case, which does not repeat while it is held. */
function letter(key, act) {
  const once = (event) => event.repeat || !store.outline || act(event);
  return { [key]: once, [key.toUpperCase()]: once };
}

const KEYS = {
  " ": toggle,
  ArrowLeft: (event) => skip(event.shiftKey ? -10 : -1),
  ArrowRight: (event) => skip(event.shiftKey ? 10 : 1),
  ",": () => seek(store.frame - 1),
  ".": () => seek(store.frame + 1),
  "[": () => toSection(-1),
  "]": () => toSection(1),
  ArrowUp: () => toShot(-1),
  ArrowDown: () => toShot(1),
  "<": () => stepCut(-1),
  ">": () => stepCut(1),
  "-": () => zoom(-1),
  "+": () => zoom(1),
  "=": () => zoom(1),
  ...letter("a", (event) => nextAlternative(event.shiftKey ? -1 : 1)),
  ...letter("s", split),
  ...letter("m", merge),
  ...letter("l", toggleLock),
  ...letter("r", reroll),
  "?": () => $("key-list").showModal(),
  Escape: dismissAll,
};

const isChoice = (target) => target.matches("select, [type=radio], [type=range]:not(#scrubber)");

function isTaken({ target, key }) {
  if (isPointing()) return false;
  if (target.matches("select")) return true;
  if (key === " ") return target.matches("button, summary, input:not([type=range])");
  return key.startsWith("Arrow") && isChoice(target);
}

/** Whether the browser would move the control to another value, which would be saved. */
function wouldChange({ target, key, ctrlKey, metaKey, altKey }) {
  return isChoice(target) && !(ctrlKey || metaKey || altKey) && /^(Arrow.*|Page.*|Home|End|.)$/u.test(key);
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !store.state || event.target.matches("[type=text]")) return;
  if (document.querySelector("dialog[open]")) return;
  if (isPointing() && wouldChange(event)) event.preventDefault();
  const command = (event.ctrlKey || event.metaKey) && !event.altKey; // AltGr is Ctrl and Alt on Windows
  const isBrowsers = command || (event.altKey && event.key.startsWith("Arrow"));
  if (command && event.key.toLowerCase() === "z") step(event.shiftKey ? "redo" : "undo");
  else if (!isBrowsers && event.key in KEYS && !isTaken(event)) KEYS[event.key](event);
  else return;
  event.preventDefault();
});

onPress($("show-keys"), KEYS["?"]);
