// Starting the page.

import * as api from "./api.js";
import { setUpCarrying } from "./carrying.js";
import { setText, setUpComposer } from "./composer.js";
import { refresh } from "./conversation.js";
import { setUpDialogs } from "./dialogs.js";
import { $, el, isTouch, showNotice, showProblem } from "./dom.js";
import { galleryPath, refreshGalleries } from "./gallery.js";
import { picture } from "./photos.js";
import * as tray from "./tray.js";

// Unlike a cookie, localStorage belongs to this port alone.
const kept = api.storage("localStorage");

const STARTERS = [
  { step: "1. Teach", name: "mibble", index: 0, words: "this is a mibble" },
  { step: "2. Teach", name: "snerl", index: 0, words: "this is a snerl" },
  { step: "3. Quiz", name: "mibble", index: 1, words: "what is this?" },
];
const pathOf = ({ name, index }) => galleryPath("toys", name, index);

/** A first step for a newcomer. It fills the message box, and leaves the sending to them. */
function starter({ step, name, index, words }) {
  const path = pathOf({ name, index });
  const onclick = () => {
    const others = tray.waiting().filter((photo) => STARTERS.map(pathOf).includes(photo.path));
    for (const photo of others) tray.togglePicked(photo.path);
    tray.togglePicked(path, `${name} ${index + 1}`);
    const typed = $("text").value;
    if (!typed.trim() || STARTERS.some((other) => other.words === typed)) setText(words);
    (isTouch() ? $("send") : $("text")).focus();
  };
  const label = el("span", {}, el("b", {}, step), ` “${words}”`);
  return el("li", {}, el("button", { onclick }, picture(path), label));
}

function refuse({ status, message }) {
  showNotice(status === 401 ? "This chat is private" : "Tutee did not answer", message);
}

function start(limits) {
  api.keepKey(kept, "secret");
  $("app").hidden = false;
  $("starters").append(...STARTERS.map(starter));
  setUpComposer(limits);
  setUpCarrying(limits);
  setUpDialogs();
  if (!isTouch()) $("text").focus();
  const update = () => Promise.all([refresh(), refreshGalleries()]);
  update().catch((error) => showProblem(error.message));
  // Coming back to the tab asks for nothing, so a failure here is not worth a message.
  addEventListener("focus", () => update().catch(() => {}));
  // A reminder comes with no message of ours to answer.
  setInterval(() => refresh().catch(() => {}), 60_000);
}

api.useKey(api.keyInLink() ?? kept.secret ?? "");
api.getJson("limits").then(start, refuse);
