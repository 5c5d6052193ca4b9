// Short messages that float over the page, and the banners for what must be put right on disk.

import { GONE } from "./api.js";
import { $, fill, h, icon } from "./dom.js";
import { watch } from "./store.js";

const LINGER = 4000; // ms
const MOST = 4;

/** Stays until `done` is called on it. */
export function notice(text, kind) {
  const words = h("span", {}, text);
  const close = h(
    "button",
    { class: "icon", "aria-label": "Dismiss", onclick: () => box.remove() },
    icon("cross"),
  );
  const box = h("div", { class: kind }, words, close);
  $("notices").append(box);
  if ($("notices").children.length > MOST) $("notices").firstChild.remove();
  return { say: (news) => (words.textContent = news), done: () => box.remove() };
}

export const tell = (text) => setTimeout(notice(text).done, LINGER);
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
