// A gallery's photos. Together they are one stop for the Tab key, and the arrows move among them.

import { $, el, icon } from "./dom.js";
import { picture } from "./photos.js";
import { togglePicked, waiting } from "./tray.js";

const root = $("gallery-classes");

export function tile(path, name, pick) {
  const onclick = () => togglePicked(path, name, pick);
  const attributes = { class: "tile", tabindex: -1, "aria-label": name, "data-pick": path, onclick };
  return el("button", attributes, picture(path), el("span", { class: "corner" }, icon("check")));
}

export function markPicked() {
  const picked = new Set(waiting().map((photo) => photo.path));
  for (const node of root.querySelectorAll(".tile")) {
    node.setAttribute("aria-pressed", picked.has(node.dataset.pick));
  }
}

addEventListener("tray-changed", markPicked);

root.addEventListener("focusin", ({ target }) => {
  root.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  target.setAttribute("tabindex", 0);
});

root.addEventListener("keydown", (event) => {
  const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const upright = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!sideways && !upright) return;
  event.preventDefault();
  const inLine = (node) =>
    !event.target.matches(".tile") || node.offsetLeft === event.target.offsetLeft;
  const stops = [...root.querySelectorAll("button:not([hidden])")].filter(
    (node) => sideways || inLine(node),
  );
  stops[stops.indexOf(event.target) + (sideways ?? upright)]?.focus();
});
