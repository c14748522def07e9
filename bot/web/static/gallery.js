// The gallery panel. It is one stop for the Tab key, and the arrows move within it.

import { getJson } from "./api.js";
import { $, el, icon } from "./dom.js";
import { picture } from "./photos.js";
import { togglePicked, waiting } from "./tray.js";

const ACROSS = 4;
const MORE_AT_ONCE = 24;
const root = $("gallery-classes");
let galleries = [];

export const galleryPath = (gallery, name, index) =>
  `galleries/photo?${new URLSearchParams({ gallery, class: name, index })}`;

/** Look for galleries, which can be installed while the page is open. */
export async function refreshGalleries() {
  const found = await getJson("galleries");
  if (JSON.stringify(found) === JSON.stringify(galleries)) return;
  galleries = found;
  const options = galleries.map(({ name }) => el("option", { value: name }, name));
  $("gallery-choice").replaceChildren(...options);
  $("gallery-choice").hidden = galleries.length < 2;
  draw();
}

function draw() {
  const gallery = galleries[$("gallery-choice").selectedIndex];
  root.replaceChildren(...gallery.classes.map(([name, size]) => drawClass(gallery, name, size)));
  root.querySelector("button")?.setAttribute("tabindex", 0);
  markPicked();
}

function drawClass(gallery, name, size) {
  const tiles = el("div", { class: "tiles" });
  const showMore = () => {
    const first = tiles.children.length;
    extend(MORE_AT_ONCE);
    tiles.children[first].focus();
    markPicked();
  };
  const label = `More of ${name}`;
  const more = el("button", { class: "link", tabindex: -1, "aria-label": label, onclick: showMore });
  const extend = (by) => {
    const end = Math.min(size, tiles.children.length + by);
    for (let index = tiles.children.length; index < end; index++) {
      tiles.append(tile(galleryPath(gallery.name, name, index), `${name} ${index + 1}`));
    }
    more.textContent = `${size - end} more`;
    more.hidden = end === size;
  };
  extend(ACROSS);
  return el("div", { class: "class" }, el("h3", { dir: "auto" }, name), tiles, more);
}

function tile(path, name) {
  const onclick = () => togglePicked(path, name);
  const attributes = { class: "tile", tabindex: -1, "aria-label": name, "data-pick": path, onclick };
  return el("button", attributes, picture(path), el("span", { class: "corner" }, icon("check")));
}

function markPicked() {
  const picked = new Set(waiting().map((photo) => photo.path));
  for (const node of root.querySelectorAll(".tile")) {
    node.setAttribute("aria-pressed", picked.has(node.dataset.pick));
  }
}

addEventListener("tray-changed", markPicked);
$("gallery-choice").addEventListener("change", draw);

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
