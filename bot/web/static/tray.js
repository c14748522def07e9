// The photos waiting to go with the next message.

import * as api from "./api.js";
import { $, announce, count, el, icon, queue, showProblem } from "./dom.js";
import { fill, picture } from "./photos.js";

const inTurn = queue(2);
let photos = [];
let limits;

export function setUpTray(given) {
  limits = given;
  $("clear-tray").addEventListener("click", () => {
    remove(...photos);
    $("text").focus();
  });
}

export const waiting = () => photos;

export function addFiles(files) {
  if (!limits.bytes) return showProblem("Please pick photos from the gallery.");
  const fitting = files.slice(0, Math.max(0, limits.photos - photos.length));
  if (fitting.length < files.length) refuseExtra(files.length - fitting.length);
  add(fitting.map((file) => entry(file.name, () => upload(file))));
}

/** Add the gallery photo at `path`, or take it out if it is here. `pick` is a study's number for it. */
export function togglePicked(path, name, pick) {
  const present = photos.find((photo) => photo.path === path);
  if (present) remove(present);
  else if (photos.length >= limits.photos) refuseExtra(1);
  else add([Object.assign(entry(name, () => api.getBlob(path)), { path, pick })]);
}

/** Empty the tray, and hand over what it held. */
export function takeAll() {
  const taken = photos;
  photos = [];
  draw();
  return taken;
}

export function putBack(taken) {
  photos = [...taken.filter((photo) => photo.blob), ...photos];
  draw();
}

function refuseExtra(extra) {
  showProblem(`A message holds up to ${limits.photos} photos, so I left out ${extra}.`);
}

async function upload(file) {
  if (file.size > limits.bytes) {
    throw new Error(`That file is too large: the limit is ${limits.bytes / 2 ** 20} MB.`);
  }
  // A dropped folder looks like a file until it is read.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error("I can’t open that. If it is a folder, add the photos inside it.");
  });
  return api.clean(file);
}

/** A photo whose `ready` settles once `blob` is there, or once it has been refused. */
function entry(name, fetchBlob) {
  const frame = picture();
  const photo = { name, caption: "" };
  const drop = () => {
    const neighbour = photo.node.nextSibling ?? photo.node.previousSibling;
    remove(photo);
    (neighbour?.querySelector("button") ?? $("text")).focus();
  };
  photo.node = el(
    "li",
    { title: name },
    frame,
    el("button", { class: "corner", "aria-label": `Remove ${name}`, onclick: drop }, icon("close")),
    el("input", {
      dir: "auto",
      placeholder: "Caption",
      "aria-label": `Caption for ${name}`,
      oninput: (event) => (photo.caption = event.target.value),
    }),
  );
  photo.ready = inTurn(async () => {
    if (photo.removed) return;
    photo.blob = await fetchBlob();
    fill(frame, photo.blob);
  }).catch((error) => {
    showProblem(`${name}: ${error.message}`);
    remove(photo);
  });
  return photo;
}

function add(added) {
  photos = [...photos, ...added];
  draw();
  $("tray-list").scrollLeft = $("tray-list").scrollWidth;
  announce(`${count(photos.length, "photo")} to send.`);
}

function remove(...removed) {
  for (const photo of removed) photo.removed = true;
  photos = photos.filter((photo) => !photo.removed);
  draw();
}

function draw() {
  const list = $("tray-list");
  const nodes = new Set(photos.map((photo) => photo.node));
  // Nodes that stay are left alone, so that a caption being typed keeps the focus.
  for (const node of [...list.children]) if (!nodes.has(node)) node.remove();
  [...nodes].forEach((node, place) => {
    if (list.children[place] !== node) list.insertBefore(node, list.children[place] ?? null);
  });
  $("tray").hidden = !photos.length;
  $("tray").classList.toggle("single", photos.length === 1 && !photos[0].caption);
  $("tray-summary").textContent = count(photos.length, "photo");
  dispatchEvent(new Event("tray-changed"));
}
