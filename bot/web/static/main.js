// Starting the page.

import * as api from "./api.js";
import { setUpCarrying } from "./carrying.js";
import { setText, setUpComposer } from "./composer.js";
import { refresh } from "./conversation.js";
import { $, count, el, isTouch, showProblem } from "./dom.js";
import { galleryPath, refreshGalleries } from "./gallery.js";
import { picture } from "./photos.js";
import * as tray from "./tray.js";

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

/** On a narrow screen, a side panel moves into a dialog while it is open. */
function setUpDialogs() {
  const sheet = $("sheet");
  for (const button of document.querySelectorAll("[data-opens]")) {
    const panel = $(button.dataset.opens);
    button.addEventListener("click", () => {
      sheet.setAttribute("aria-labelledby", panel.getAttribute("aria-labelledby"));
      sheet.prepend(panel);
      sheet.showModal();
    });
  }
  sheet.addEventListener("close", () => sheet.open || $("app").append($("gallery"), $("knows")));
  addEventListener("tray-changed", () => {
    const picked = tray.waiting().length;
    $("sheet-done").textContent = picked ? `Done (${count(picked, "photo")})` : "Done";
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    // Its content fills a dialog, so only a click on the backdrop lands on the dialog itself.
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener("close", () => document.body.append($("spoken")));
  }
}

function showNotice(error) {
  const locked = error.status === 401;
  $("notice-title").textContent = locked ? "This chat is private" : "Tutee did not answer";
  $("notice-text").textContent = error.message;
  $("notice").hidden = false;
}

function start(limits) {
  api.keepKey();
  $("app").hidden = false;
  $("starters").append(...STARTERS.map(starter));
  $("skip").addEventListener("click", (event) => {
    event.preventDefault();
    $("text").focus();
  });
  setUpComposer(limits);
  setUpCarrying(limits);
  setUpDialogs();
  if (!isTouch()) $("text").focus();
  const update = () => Promise.all([refresh(), refreshGalleries()]);
  update().catch((error) => showProblem(error.message));
  // Coming back to the tab asks for nothing, so a failure here is not worth a message.
  addEventListener("focus", () => update().catch(() => {}));
}

api.getJson("limits").then(start, showNotice);
