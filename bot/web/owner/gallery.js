// The gallery panel.

import { getJson } from "./api.js";
import { $, el } from "./dom.js";
import { markPicked, tile } from "./tiles.js";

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

$("gallery-choice").addEventListener("change", draw);
