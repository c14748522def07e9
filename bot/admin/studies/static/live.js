// The experimenter's live page.

import { get, post } from "../admin.js";
import { $, announce, el, queue } from "../dom.js";

const EVERY_MS = 3000;
const COUNTS = {
  completed: "Completed",
  active: "Under way",
  places_left: "Places left",
  arrived: "At consent",
  timed_out: "Dropped out",
  declined: "Declined",
  withdrew: "Withdrew",
  left: "Left at consent",
  failed_checks: "Failed a check",
  excluded: "Excluded",
};
const TALLY = ["active", "completed", "dropped_out", "excluded"];
const HEADINGS = ["Pseudonym", "Phase", "Arm", "Order", "Last seen", "Failed checks", "Exclusion"];
const PHASES = { question: "questionnaire", tested: "testing", finished: "completed" };

const here = location.pathname;
// So that a slow refresh cannot draw over the result of an exclusion.
const inOrder = queue(1);
const load = (request) => inOrder(async () => show(await request()));
const setExclusion = (fields) => load(() => post(`${here}/exclusion`, new URLSearchParams(fields)));
let rows = new Map();
let chosen;

function show(study) {
  $("state").textContent = `${study.closed ? "Closed" : "Open"} · ${study.places} places`;
  const count = ([key, name]) => el("div", {}, el("dt", {}, name), el("dd", {}, `${study[key]}`));
  redraw($("counts"), ...Object.entries(COUNTS).map(count));
  redraw($("arms"), tallies("Arm", study.arms));
  redraw($("orders"), tallies("Order", study.orders));
  $("orders").hidden = !study.orders.length;
  showPeople(study.participants);
}

/** Only on a change, which keeps a selection, and a screen reader's place. */
function redraw(node, ...children) {
  const text = (nodes) => [...nodes].map((each) => each.textContent).join();
  if (text(node.childNodes) !== text(children)) node.replaceChildren(...children);
}

function say(id, text = "") {
  redraw($(id), new Text(text));
  $(id).hidden = !text;
}

const heading = (text) => el("th", { scope: "col" }, text);

function tallies(kind, groups) {
  const share = (group, key) =>
    ["completed", "dropped_out"].includes(key) && group.began
      ? ` (${Math.round((100 * group[key]) / group.began)}%)`
      : "";
  const row = (group) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, group.name),
      ...["began", ...TALLY].map((key) => el("td", {}, `${group[key]}${share(group, key)}`)),
    );
  const names = [kind, "Began", "Under way", "Completed", "Dropped out", "Excluded"];
  return el(
    "table",
    {},
    el("caption", {}, `By ${kind.toLowerCase()}`),
    el("thead", {}, el("tr", {}, ...names.map(heading))),
    el("tbody", {}, ...groups.map(row)),
  );
}

/** A row stays where it is, so that no button moves from under the pointer or loses the focus. */
function showPeople(people) {
  const present = new Map(people.map(({ pseudonym: who }) => [who, rows.get(who) ?? addRow(who)]));
  for (const [who, row] of rows) if (!present.has(who)) row.remove();
  rows = present;
  for (const person of people) fillRow(rows.get(person.pseudonym), person);
  $("nobody").hidden = people.length > 0;
}

function addRow(pseudonym) {
  const cells = HEADINGS.slice(1, -1).map((name) => el("td", { "data-name": name }));
  const last = el("td", {}, el("button", { class: "link" }), el("span", { dir: "auto" }));
  return $("rows").appendChild(el("tr", {}, el("th", { scope: "row" }, pseudonym), ...cells, last));
}

function fillRow(row, person) {
  const phase = PHASES[person.stage] ?? person.stage;
  const texts = [
    person.status === "timed_out" ? `dropped out (${phase})` : phase,
    person.arm ?? "",
    person.order.join(", then "),
    ago(person.silent_seconds),
    person.failed_checks.join(", "),
  ];
  texts.forEach((text, place) => redraw(row.cells[place + 1], ...(text ? [new Text(text)] : [])));
  const [button, reason] = row.lastChild.children;
  const isOut = person.excluded !== null;
  row.className = isOut ? "excluded" : person.status;
  redraw(reason, new Text(person.excluded ?? ""));
  redraw(button, new Text(isOut ? "Take back" : "Exclude"));
  button.ariaLabel = `${button.textContent} ${person.pseudonym}`;
  button.onclick = () => (isOut ? takeBack : askReason)(person.pseudonym);
}

function ago(seconds) {
  const [unit, size] = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]].find(
    ([, each]) => seconds >= each || each === 1,
  );
  return new Intl.RelativeTimeFormat("en", { style: "short" }).format(-Math.floor(seconds / size), unit);
}

function askReason(pseudonym) {
  chosen = pseudonym;
  $("excluding-title").textContent = `Exclude ${pseudonym}`;
  $("reason").value = "";
  say("refusal");
  $("excluding").showModal();
}

const takeBack = (pseudonym) =>
  setExclusion({ who: pseudonym }).then(
    () => announce(`${pseudonym} counts again.`),
    (error) => say("trouble", error.message),
  );

$("cancel").addEventListener("click", () => $("excluding").close());
$("exclusion").addEventListener("submit", (event) => {
  event.preventDefault();
  setExclusion({ who: chosen, reason: $("reason").value }).then(
    () => $("excluding").close(),
    (error) => say("refusal", error.message),
  );
});

async function keepFresh() {
  if (!document.hidden) {
    await load(() => get(`${here}/now`)).then(
      () => say("trouble"),
      (error) => say("trouble", `${error.message} These numbers may be out of date.`),
    );
  }
  setTimeout(keepFresh, EVERY_MS);
}

$("headings").append(...HEADINGS.map(heading));
keepFresh();
