// The conversation. It always shows what the server has committed, plus what is on its way.

import * as api from "./api.js";
import { $, announce, clearProblems, copy, el, queue, showProblem } from "./dom.js";
import { download } from "./download.js";
import { showConcepts } from "./knows.js";
import { fill, picture, retryMissing, storedPhoto } from "./photos.js";

const inOrder = queue(1);
const PHOTOS_AT_FIRST = 12;
let oldest = 0;
let newest = 0;
let loaded = false;
// A study shows one step at a time, and names the turn with which it began.
let since;
export let speaker = "Tutee";

$("earlier").addEventListener("click", () =>
  inOrder(showEarlier).catch((error) => showProblem(error.message)),
);

/** Fetch what is new, which may have come from another tab. */
export const refresh = () => inOrder(catchUp);

/**
 * Show a message at once, and send it after those before it. Its photos may still be
 * on their way through `api.clean`. Rejects if the message was not delivered.
 * `deliver` sends it some other way, and is given a function that changes the text shown.
 */
export function say(message, deliver) {
  const frames = (message.photos ?? []).map((photo) => {
    const frame = picture();
    photo.ready.then(() => photo.blob && fill(frame, photo.blob));
    return el("div", { class: "photo" }, frame);
  });
  const node = el("div", { class: "turn" }, ownBubble(message.text, frames, message.about ?? []));
  $("pending").append(node);
  $("thinking").hidden = false;
  scrollToEnd();
  const settle = () => {
    node.remove();
    $("thinking").hidden = !$("pending").children.length;
  };
  return inOrder(async () => {
    try {
      await Promise.all((message.photos ?? []).map((photo) => photo.ready));
      if (message.photos?.some((photo) => !photo.blob)) throw new Error("A photo was refused.");
      const outcome = deliver
        ? await deliver((text) => (node.querySelector("p").textContent = text))
        : await api.send(message.press ? { press: message.press } : message);
      const erased = outcome?.replies.find((reply) => reply.erased);
      if (erased) return startAfresh(erased);
      await catchUp().catch(() => showProblem("Sent, but the answer did not load. Reload to see it."));
    } finally {
      settle();
    }
  });
}

/** An erasure's reply is stored nowhere. Reloading drops all that the page holds, too. */
function startAfresh(reply) {
  sessionStorage.setItem("farewell", JSON.stringify(reply));
  location.reload();
}

function showFarewell() {
  const reply = JSON.parse(sessionStorage.getItem("farewell"));
  sessionStorage.removeItem("farewell");
  if (!reply) return;
  $("turns").append(drawTurn({ at: Date.now() / 1000, photos: [], replies: [reply] }));
  announceReply(reply);
}

async function catchUp() {
  const page = await api.getJson(`chat?after=${newest}`);
  speaker = page.view?.learner ?? "Tutee";
  if (!loaded || page.more || page.since !== since) {
    since = page.since;
    // More than a page behind, we start afresh from the newest.
    $("turns").replaceChildren();
    markOldest(page);
    showFarewell();
  }
  $("turns").append(...page.turns.map(drawTurn));
  newest = page.turns.at(-1)?.id ?? newest;
  showState(page);
  dispatchEvent(new CustomEvent("chat-changed", { detail: page }));
  if (loaded) page.turns.flatMap((turn) => turn.replies).forEach(announceReply);
  if (page.turns.length) scrollToEnd();
  loaded = true;
}

async function showEarlier() {
  const page = await api.getJson(`chat?before=${oldest}`);
  const nodes = page.turns.map(drawTurn);
  const position = $("scroller").scrollTop;
  $("turns").prepend(...nodes);
  markOldest(page);
  showState(page);
  nodes.at(-1)?.focus({ preventScroll: true });
  $("scroller").scrollTop = position;
}

function markOldest(page) {
  oldest = page.turns[0]?.id ?? oldest;
  $("earlier").hidden = !page.more;
  $("welcome").hidden = page.more;
}

function showState({ buttons, concepts, lesson }) {
  // The panels show photos under their names, which would give a lesson's answers away.
  $("app").classList.toggle("in-lesson", Boolean(lesson));
  const live = new Set(buttons);
  for (const button of $("turns").querySelectorAll("[data-press]")) {
    button.disabled = !live.has(button.dataset.press);
  }
  for (const time of $("turns").querySelectorAll("time")) {
    const previous = time.parentNode.previousSibling?.firstChild;
    time.hidden = previous?.textContent === time.textContent;
  }
  showConcepts(concepts);
  retryMissing();
}

function scrollToEnd() {
  // The scroller is laid out from the bottom, so 0 is the end.
  $("scroller").scrollTop = 0;
}

function drawTurn(turn) {
  const label = (place) => (turn.photos.length > 1 ? `your photo ${place + 1}` : "your photo");
  const numbered = turn.photos.length > 1;
  const photos = turn.photos.map((id, place) =>
    storedPhoto(id, label(place), numbered ? place + 1 : undefined),
  );
  const day = new Date(turn.at * 1000).toLocaleDateString("en", { dateStyle: "full" });
  return el(
    "div",
    { class: "turn", tabindex: -1 },
    el("time", {}, day),
    (turn.text || photos.length > 0) && ownBubble(turn.text, photos, turn.about),
    ...turn.replies.map(drawReply),
  );
}

function ownBubble(text, photos, about) {
  const quoted = about.map((id) => picture(`photos/${id}`));
  return el(
    "div",
    { class: "bubble mine" },
    el("span", { class: "unseen" }, "You: "),
    about.length > 0 && el("div", { class: "quote" }, "Replying to", ...quoted),
    grid(photos, PHOTOS_AT_FIRST),
    text && el("p", { dir: "auto" }, text),
  );
}

function drawReply(reply) {
  const photos = (reply.show ? reply.photos : []).map((id, place) => {
    const number = reply.numbers[place];
    return storedPhoto(id, number === undefined ? `${speaker}’s photo` : `photo ${number}`, number);
  });
  const buttons = reply.buttons.map((button) =>
    el(
      "button",
      { class: "pill", dir: "auto", "data-press": button.id, onclick: (e) => press(button, e) },
      button.text,
    ),
  );
  const offer = (text, onclick) => buttons.push(el("button", { class: "pill", onclick }, text));
  const zip = reply.personal ? "my-data" : "export";
  if (reply.export) offer("Download the zip", (event) => download(event, zip));
  const shared = reply.link ?? reply.code;
  if (shared) offer(reply.link ? "Copy the link" : "Copy the code", (event) => copy(event, shared));
  return el(
    "div",
    { class: reply.study ? "reply of-study" : "reply", "data-act": reply.act },
    el(
      "div",
      { class: "bubble theirs" },
      el("span", { class: "unseen" }, `${nameOf(reply)}: `),
      grid(photos, Infinity),
      el("p", { dir: "auto" }, reply.text),
    ),
    buttons.length > 0 &&
      el("div", { class: "buttons", role: "group", "aria-label": "Answers" }, ...buttons),
  );
}

function grid(photos, atFirst) {
  if (!photos.length) return null;
  const columns = photos.length === 4 ? 2 : Math.min(photos.length, photos.length > 9 ? 4 : 3);
  const node = el("div", { class: `photos across-${columns}` }, ...photos.slice(0, atFirst));
  if (photos.length > atFirst) {
    const showRest = ({ currentTarget }) => {
      currentTarget.replaceWith(...photos.slice(atFirst));
      photos[atFirst].querySelector("button")?.focus();
    };
    node.append(el("button", { class: "link", onclick: showRest }, `Show all ${photos.length}`));
  }
  return node;
}

async function press({ id, text }, event) {
  const offer = [...event.currentTarget.parentNode.children];
  // A disabled button drops the focus. A click made with a key has no count.
  (event.detail === 0 ? $("text") : $("scroller")).focus({ preventScroll: true });
  for (const button of offer) button.disabled = true;
  clearProblems();
  try {
    await say({ press: id, text });
  } catch (error) {
    for (const button of offer) button.disabled = false;
    showProblem(error.message);
  }
}

const nameOf = (reply) => (reply.study ? "Study" : speaker);

function announceReply(reply) {
  const answers = reply.buttons.map((button) => button.text).join(", ");
  announce(`${nameOf(reply)}: ${reply.text}${answers && ` Buttons: ${answers}.`}`);
}
