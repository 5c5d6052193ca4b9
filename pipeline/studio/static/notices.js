// Toast messages, and banners for problems that must be fixed in the bank's files.

import { GONE } from "./api.js";
import { $, fill, h, icon } from "./dom.js";
import { watch } from "./store.js";

const TOAST_TIME = 4000; // ms
const MOST = 4;

/** Shows a message until it is dismissed or `done` is called. `say` changes its text. */
export function notice(text, kind) {
  const words = h("span", {}, text);
  const done = () => box.remove();
  const close = h("button", { class: "icon", "aria-label": "Dismiss", onclick: done }, icon("cross"));
  const box = h("div", { class: kind }, words, close);
  $("notices").append(box);
  if ($("notices").children.length > MOST) $("notices").firstChild.remove();
  return { say: (text) => (words.textContent = text), done };
}

export const tell = (text) => setTimeout(notice(text).done, TOAST_TIME);
export const complain = (text) => notice(text, "problem");
export const dismissAll = () => $("notices").replaceChildren();

watch(
  ({ state, gone }) => ({ ...state.problems, gone }),
  ({ params, slugs, code, gone }) => {
    const banner = (lead, text) => h("p", {}, h("b", {}, lead), text);
    fill($("banners"), [
      gone && banner("No answer.", GONE),
      params && banner("Showing the last good params.", params),
      slugs && banner("Put this right in params.yaml before building.", slugs),
      code && banner("Showing the last good scenes.", code),
    ]);
  },
);
