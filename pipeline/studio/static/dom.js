// Helpers for elements and text. Text is inserted as text nodes, and never as markup.

export const $ = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** Attributes named on… are listeners, and `style` is an object of CSS properties. */
export function h(tag, { style = {}, ...attributes } = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** Replaces an element's children, and leaves the focus in the same place among them. */
export function fill(parent, children) {
  const place = [...parent.children].findIndex((child) => child.contains(document.activeElement));
  parent.replaceChildren(...children.filter(Boolean));
  const successor = parent.children[Math.min(place, parent.children.length - 1)];
  (successor?.querySelector("a, button") ?? successor)?.focus({ preventScroll: true });
}

/** Uses aria-disabled, since `disabled` would take the focus off the button. */
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);
export const onPress = (button, act) =>
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());

const LEAST_DRAG = 3; // px

/** Follows the pointer that `down` pressed. `end` gets its last event, or null for a click or after Escape. */
export function drag(down, move, end = () => {}) {
  if (down.button) return end(null);
  const [target, following] = [down.currentTarget, new AbortController()];
  const on = (kind, listener) => addEventListener(kind, listener, { signal: following.signal });
  const finish = (event) => (following.abort(), end(event));
  let hasMoved = false;
  target.setPointerCapture(down.pointerId);
  on("pointermove", (event) => {
    hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= LEAST_DRAG;
    if (hasMoved) move(event);
  });
  on("pointerup", (event) => finish(hasMoved ? event : null));
  on("pointercancel", () => finish(null));
  on("keydown", (event) => event.key === "Escape" && finish(null));
}

let pointing = false;
addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", (event) => (pointing &&= event.key !== "Tab"), true);

/** Whether the pointer, and not the Tab key, last moved the focus. */
export const isPointing = () => pointing;

export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

export const spoken = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
