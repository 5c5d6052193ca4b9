// The tabs beside the picture. They are one stop for the Tab key, and the arrow keys move between them.

import { $, all, isPointing } from "./dom.js";
import { update, watch } from "./store.js";

const tabs = all("[role=tab]");
const panelOf = (tab) => tab.getAttribute("aria-controls");

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => update({ tab: panelOf(tab) }));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || isPointing()) return;
    event.preventDefault();
    tabs.at(next).focus();
    tabs.at(next).click();
  });
});

watch(
  ({ tab }) => tab,
  (open) => {
    for (const tab of tabs) {
      const isOpen = panelOf(tab) === open;
      tab.setAttribute("aria-selected", isOpen);
      tab.tabIndex = isOpen ? 0 : -1;
      $(panelOf(tab)).hidden = !isOpen;
    }
  },
);
