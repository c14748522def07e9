// The message box, and the ways of getting photos into it.

import { storage } from "./api.js";
import { openCamera } from "./camera.js";
import { importFolders, importZip, isZip } from "./carrying.js";
import { say, speaker } from "./conversation.js";
import { $, announce, clearProblems, count, isTouch, showProblem } from "./dom.js";
import { picture } from "./photos.js";
import * as tray from "./tray.js";

const text = $("text");
const kept = storage("sessionStorage");
let about = [];
let draft;

/** Unsent words are kept under `draftName`. */
export function setUpComposer(limits, draftName = "draft") {
  draft = draftName;
  tray.setUpTray(limits);
  setText(kept[draft] ?? "");
  $("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(limits);
  });
  text.addEventListener("input", textChanged);
  text.addEventListener("keydown", (event) => {
    // In an input method, Enter chooses a character. Safari marks that only by the key code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") setAbout([]);
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      submit(limits);
    }
  });
  $("skip").addEventListener("click", (event) => {
    event.preventDefault();
    $("text").focus();
  });
  $("dismiss").addEventListener("click", () => thenFocus(clearProblems));
  $("cancel-reply").addEventListener("click", () => thenFocus(() => setAbout([])));
  addEventListener("reply-to-photo", ({ detail: id }) => {
    thenFocus(() => setAbout([...new Set([...about, id])]));
    announce(`Replying to ${count(about.length, "photo")}.`);
  });
  addEventListener("tray-changed", suggest);
  addEventListener("chat-changed", suggest);
  addEventListener("beforeunload", (event) => {
    if (tray.waiting().length || $("pending").children.length) event.preventDefault();
  });
  acceptFiles();
  suggest();
}

export function setText(value) {
  text.value = value;
  textChanged();
}

/** Drop all that is unsent. */
export function clearComposer() {
  tray.takeAll();
  setText("");
  setAbout([]);
}

function textChanged() {
  kept[draft] = text.value;
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight}px`;
}

function thenFocus(change) {
  change();
  text.focus();
}

function setAbout(ids) {
  about = ids;
  $("about").hidden = !ids.length;
  $("about-photos").replaceChildren(...ids.map((id) => picture(`photos/${id}`)));
  suggest();
}

function suggest() {
  const photos = tray.waiting().length + about.length;
  const hints = [`Message ${speaker}`, "Name it, or ask", "Name them all, or ask"];
  text.placeholder = hints[Math.min(photos, 2)];
}

function submit(limits) {
  const words = text.value.trim();
  if (!words && !tray.waiting().length) return;
  clearProblems();
  const captions = tray.waiting().map((photo) => photo.caption);
  const longest = Math.max(...[words, ...captions].map((each) => [...each].length));
  if (longest > limits.text) {
    showProblem(`That is too long: ${longest} characters, and the limit is ${limits.text}.`);
    return;
  }
  if (!isTouch()) text.focus();
  const message = { text: words, about, photos: tray.takeAll() };
  setText("");
  setAbout([]);
  deliver(message);
}

async function deliver(message) {
  try {
    await say(message);
  } catch (error) {
    setText([message.text, text.value].filter(Boolean).join("\n"));
    setAbout([...new Set([...message.about, ...about])]);
    tray.putBack(message.photos);
    showProblem(`${error.message} Your message is back in the box below.`);
  }
}

function acceptFiles() {
  const add = (files) => {
    clearProblems();
    [...files].filter(isZip).forEach(importZip);
    const photos = [...files].filter((file) => !isZip(file));
    if (photos.length) tray.addFiles(photos);
    if (!isTouch()) text.focus();
  };
  $("pick").addEventListener("click", () => $("files").click());
  // A phone's own camera app takes better photos than a video frame.
  $("take").addEventListener("click", () => (isTouch() ? $("capture").click() : openCamera()));
  for (const input of [$("files"), $("capture")]) {
    input.addEventListener("change", () => {
      add(input.files);
      input.value = "";
    });
  }
  addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied words beside the words.
    if (!files.length || types.includes("text/rtf")) return;
    event.preventDefault();
    add(files);
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").hidden = false;
  });
  $("drop").addEventListener("dragleave", () => ($("drop").hidden = true));
  addEventListener("drop", (event) => {
    $("drop").hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const entries = items.map((item) => item.webkitGetAsEntry());
    add([...event.dataTransfer.files].filter((_, place) => !entries[place]?.isDirectory));
    const folders = entries.filter((entry) => entry?.isDirectory);
    if (folders.length) importFolders(folders);
  });
}
