// The panel of what Tutee knows.

import { $, count, el } from "./dom.js";
import { picture, storedPhoto } from "./photos.js";

const FILTER_FROM = 12;
// Rows by their content, so that only those that changed are drawn and fetched again.
let rows = new Map();

export function showConcepts(concepts) {
  const photos = concepts.reduce((sum, concept) => sum + concept.count, 0);
  $("knows-badge").textContent = concepts.length;
  $("export").disabled = $("share").disabled = !concepts.length;
  $("knows-summary").textContent = concepts.length
    ? `${count(concepts.length, "name")}, from ${count(photos, "photo")}.`
    : "Nothing yet. Each name you teach will appear here.";
  $("knows-filter").hidden = concepts.length < FILTER_FROM && !$("knows-filter").value;
  const keys = concepts.map((concept) => JSON.stringify(concept));
  if (keys.join() === [...rows.keys()].join()) return;
  rows = new Map(keys.map((key, place) => [key, rows.get(key) ?? row(concepts[place])]));
  $("concepts").replaceChildren(...rows.values());
  filter();
}

function row({ name, count: examples, photos }) {
  const summary = el(
    "summary",
    {},
    picture(`photos/${photos[0]}`),
    el("span", { class: "name", dir: "auto" }, name),
    el("span", { class: "hint" }, count(examples, "photo")),
  );
  const details = el("details", {}, summary);
  const showExamples = () => {
    const shown = photos.map((id, place) => storedPhoto(id, `${name}, example ${place + 1}`));
    details.append(el("div", { class: "photos across-3" }, ...shown));
    if (examples > photos.length) {
      details.append(el("p", { class: "hint" }, `The newest ${photos.length} of ${examples}.`));
    }
  };
  details.addEventListener("toggle", showExamples, { once: true });
  return el("li", { "data-name": name }, details);
}

function filter() {
  const wanted = $("knows-filter").value.trim().toLowerCase();
  for (const node of rows.values()) node.hidden = !node.dataset.name.toLowerCase().includes(wanted);
}

$("knows-filter").addEventListener("input", filter);
