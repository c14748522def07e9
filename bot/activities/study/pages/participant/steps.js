// Showing the step that a participant is at: a card, or a chat with its task above it.

import { drawCard } from "./cards.js";
import { setUpCarrying } from "./carrying.js";
import { clearComposer, setUpComposer } from "./composer.js";
import { refresh, say } from "./conversation.js";
import { setUpDialogs } from "./dialogs.js";
import { $, clearProblems, count, el, showProblem } from "./dom.js";
import { download } from "./download.js";
import { markPicked, tile } from "./tiles.js";

const PHASES = { learning: "Teach", testing: "Test", tested: "Test" };
const OF_A_LESSON = { learning: "Lesson", testing: "Test" };
const QUERIES = {
  label: "“What is this?”",
  confirmation: "“Is this a …?”",
  demonstration: "“Which is a …?”",
};
let since;
let step;
let turns = [];
// How many of them came before the place lapsed, if it has.
let lapsed;
let offered = "";

export async function takePart(limits, draftName) {
  setUpComposer(limits, draftName);
  setUpCarrying(limits);
  setUpDialogs();
  $("app").classList.toggle("knowing", limits.knowledge);
  $("pick").hidden = $("take").hidden = !limits.bytes;
  $("carrying").hidden = !limits.zip;
  $("export").hidden = $("share").hidden = true;
  $("finish").addEventListener("click", () => send({ text: "/done" }));
  $("withdraw").addEventListener("click", () => send({ text: "/withdraw" }));
  $("my-data").addEventListener("click", (event) => download(event, "my-data"));
  // The second click of a double one would answer a lesson's next question unseen.
  const once = (event) => event.detail > 1 && event.target.dataset.press && event.stopPropagation();
  $("turns").addEventListener("click", once, { capture: true });
  addEventListener("chat-changed", ({ detail }) => show(detail));
  await refresh();
  if (!turns.length) await say({ text: "/start" });
  // Coming back to the tab asks for nothing, so a failure here is not worth a message.
  addEventListener("focus", () => refresh().catch(() => {}));
}

async function send(message) {
  clearProblems();
  await say(message).catch((error) => showProblem(error.message));
}

function show(page) {
  const { view } = page;
  const isFirst = since === undefined;
  const moved = page.since !== since;
  const stepped = view.step !== step;
  since = page.since;
  step = view.step;
  turns = moved ? page.turns : [...turns, ...page.turns];
  lapsed = view.stage === "timed_out" ? (lapsed ?? turns.length) : undefined;
  const chatting = view.stage in PHASES || view.stage === "lesson";
  document.title = $("title").textContent = view.title;
  Object.assign($("progress"), { max: view.steps - 1, value: view.step });
  $("notice").hidden = true;
  $("app").hidden = false;
  $("app").dataset.stage = view.stage;
  $("app").classList.toggle("chatting", chatting);
  $("app").classList.toggle("picking", chatting && view.gallery.length > 0);
  $("task").hidden = !chatting;
  $("stage").hidden = chatting;
  $("rights").hidden = view.stage === "consent";
  if (moved && stepped && !isFirst) clearComposer();
  showGallery(view.gallery, page.used);
  if (chatting) {
    showTask(view);
    if (moved && stepped) $("task-title").focus();
    // On a small screen, the feedback must be seen before the question below it.
    if (moved && view.lesson) requestAnimationFrame(() => $("turns").scrollIntoView());
  } else if (moved || page.turns.length || view.stage === "timed_out") {
    $("stage").replaceChildren(drawCard(view, turns.slice(lapsed), new Set(page.buttons), send));
    $("stage").scrollTop = 0;
    $("stage").querySelector("h2").focus({ preventScroll: true });
  }
}

function showTask(view) {
  const learning = view.stage === "learning";
  const photos = view.budget ? `${view.named} of ${view.budget} photos` : count(view.named, "photo");
  const { lesson } = view;
  const heading = lesson ? OF_A_LESSON[lesson.phase] : `${PHASES[view.stage]} ${view.learner}`;
  $("task-title").textContent = heading;
  const names = view.taught > view.classes ? view.taught : `${view.taught} of ${view.classes}`;
  const named = learning ? `${names} names · ${photos} named` : "";
  const counted = lesson ? `Photo ${lesson.done + 1} of ${lesson.photos}` : named;
  // Set anew, it would be read out again.
  if ($("counter").textContent !== counted) $("counter").textContent = counted;
  $("finish").hidden = !learning || Boolean(view.budget);
  $("instructions").hidden = !view.instructions;
  $("instructions-text").textContent = view.instructions;
  const kinds = learning || lesson ? [] : Object.entries(view.checklist);
  const item = ([kind, [done, wanted]]) =>
    el("li", { class: done < wanted ? "" : "done" }, QUERIES[kind], el("b", {}, ` ${done} of ${wanted}`));
  $("checklist").replaceChildren(...kinds.map(item));
}

function showGallery(numbers, used) {
  const root = $("gallery-classes");
  if (numbers.join() !== offered) {
    offered = numbers.join();
    root.replaceChildren(...numbers.map((n) => tile(`gallery/${n}`, `Photo ${n}`, n)));
    root.firstChild?.setAttribute("tabindex", 0);
    markPicked();
  }
  numbers.forEach((number, place) => {
    const isUsed = used.includes(number);
    root.children[place].classList.toggle("used", isUsed);
    root.children[place].ariaLabel = `Photo ${number}${isUsed ? ", used" : ""}`;
  });
}
