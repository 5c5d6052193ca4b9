// Moves a shot's framing: by dragging the picture, or with the arrow keys while it has the focus.

import { $, drag, isPointing } from "./dom.js";
import { nudge } from "./shot-edits.js";
import { shotNow, song, watch } from "./store.js";

const STEP = 0.05; // of a key, in halves of the picture's short side
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const picture = $("picture");
const pen = picture.getContext("2d");
const isOn = () => picture.hasAttribute("tabindex");

watch(
  ({ outline, tab, playing }) => Boolean(outline) && tab === "shot" && !playing,
  (on) => (on ? picture.setAttribute("tabindex", 0) : picture.removeAttribute("tabindex")),
);

picture.addEventListener("pointerdown", (event) => {
  if (!isOn()) return;
  const [shot, copy] = [shotNow(), new OffscreenCanvas(picture.width, picture.height)];
  copy.getContext("2d").drawImage(picture, 0, 0);
  const offset = ({ clientX, clientY }) => [clientX - event.clientX, clientY - event.clientY];
  // The old frame slides with the pointer, until the new one is drawn.
  const slide = ([right, down]) => {
    const { width, height, clientWidth } = picture;
    pen.clearRect(0, 0, width, height);
    pen.drawImage(copy, (right * width) / clientWidth, (down * width) / clientWidth, width, height);
  };
  drag(
    event,
    (moved) => slide(offset(moved)),
    async (dropped) => {
      const [right, down] = offset(dropped ?? event);
      const half = Math.min(picture.clientWidth, picture.clientHeight) / 2;
      const before = song().revision;
      if (dropped) await nudge(shot, right / half, -down / half);
      if (song().revision === before && shotNow() === shot) slide([0, 0]);
    },
  );
});

picture.addEventListener("keydown", (event) => {
  if (!(event.key in WAYS) || isPointing() || event.altKey || event.metaKey) return;
  event.preventDefault();
  nudge(shotNow(), ...WAYS[event.key].map((way) => way * STEP));
});
