// Drawing photos. An <img> cannot send the secret, so each is fetched when it scrolls into view.

import { getBlob } from "./api.js";
import { $, el, icon, queue } from "./dom.js";

// Browsers open six connections to a server. Leave some for messages.
const inTurn = queue(3);

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) load(target);
});

async function load(frame) {
  watcher.unobserve(frame);
  try {
    fill(frame, await inTurn(() => getBlob(frame.dataset.path)));
  } catch (error) {
    frame.classList.add("missing");
    frame.replaceChildren(error.status === 404 ? "Forgotten" : "Not loaded");
  }
}

export function fill(frame, blob) {
  const image = el("img", { alt: "", draggable: false, src: URL.createObjectURL(blob) });
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  frame.blob = blob;
  frame.classList.remove("missing");
  frame.replaceChildren(image);
}

/** A box that keeps its size while the photo at `path`, if any, loads. */
export function picture(path) {
  const frame = el("span", { class: "picture" });
  if (path) {
    frame.dataset.path = path;
    watcher.observe(frame);
  }
  return frame;
}

/** Try again for photos that did not load: the server may be back, or a forgetting undone. */
export function retryMissing() {
  for (const frame of document.querySelectorAll(".picture.missing")) watcher.observe(frame);
}

/** One of Tutee's photos, which can be enlarged or replied to. */
export function storedPhoto(id, label, number) {
  const frame = picture(`photos/${id}`);
  const reply = () => {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    dispatchEvent(new CustomEvent("reply-to-photo", { detail: id }));
  };
  const enlarge = () => {
    if (!frame.blob) return;
    URL.revokeObjectURL($("viewer-photo").src);
    Object.assign($("viewer-photo"), { src: URL.createObjectURL(frame.blob), alt: label });
    $("viewer-reply").onclick = reply;
    $("viewer").showModal();
  };
  return el(
    "div",
    { class: "photo" },
    el("button", { class: "enlarge", "aria-label": `Enlarge ${label}`, onclick: enlarge }, frame),
    number !== undefined && el("span", { class: "number", "aria-hidden": true }, String(number)),
    el(
      "button",
      { class: "corner", "aria-label": `Reply to ${label}`, title: "Reply", onclick: reply },
      icon("reply"),
    ),
  );
}
