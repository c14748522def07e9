// The steps that are read or filled in: consent, instructions, questions and the end.

import { copy, el } from "./dom.js";

const TITLES = {
  consent: "Before you begin",
  instructions: "Instructions",
  finished: "Thank you",
};
const AWAY = "You were away for a while. If the study still has a place, you can go on where you were.";

/** `turns` are those of this step, and `live` holds the ids of the buttons that still work. */
export function drawCard(view, turns, live, send) {
  const card = el("form", { class: "card", onsubmit: (event) => event.preventDefault() });
  const answer = async (message) => {
    card.inert = true;
    await send(message);
    card.inert = false;
  };
  card.append(...contents(view, turns, live, answer).filter(Boolean));
  return card;
}

function contents(view, turns, live, answer) {
  const replies = turns.flatMap((turn) => turn.replies);
  const [step, latest] = [replies[0], replies.at(-1)];
  const working = (reply) => reply?.buttons.filter(({ id }) => live.has(id)) ?? [];
  if (view.stage === "timed_out") {
    const buttons = [...working(latest), { text: "Go on" }];
    return [title("Welcome back"), prose(latest?.text ?? AWAY), choose(buttons, answer)];
  }
  if (!step) return [title(view.title)];
  const isStep = (reply) => reply.text === step.text;
  // Such as the question whether they really mean to withdraw.
  if (!isStep(latest) && working(latest).length) {
    return [title("One moment"), prose(latest.text), choose(working(latest), answer)];
  }
  const refusal = turns.at(-1).replies.find((reply) => reply.act === "refuse");
  const remark = refusal && el("p", { class: "message bad" }, refusal.text);
  const buttons = working(replies.findLast(isStep));
  const isStuck = !buttons.length && view.stage !== "finished" && !isTyped(view.question);
  if (isStuck) return [title("One moment"), remark, choose([{ text: "Go on" }], answer)];
  if (view.question) return [...question(view, buttons, answer), remark];
  const ending = el("div", { class: "actions" }, ...codeAndLink(view));
  return [
    title(TITLES[view.stage] ?? view.learner ?? "Your lesson"),
    prose(withoutCode(step.text, view).replace(`${view.title}\n\n`, "")),
    remark,
    view.stage === "finished" ? ending : choose(buttons, answer),
  ];
}

/** A closing text ends with a paragraph for its code and one for its link, which we draw apart. */
export function withoutCode(text, { code, link }) {
  const paragraphs = text.split(/\s*\n\n/);
  for (const last of [link, code]) if (last && paragraphs.at(-1).endsWith(last)) paragraphs.pop();
  return paragraphs.join("\n\n");
}

const isTyped = (question) => ["number", "text"].includes(question?.type);

const title = (text) => el("h2", { id: "card-title", tabindex: -1, dir: "auto" }, text);

const prose = (text) =>
  el("div", { class: "prose" }, ...text.split(/\n{2,}/).map((p) => el("p", { dir: "auto" }, p)));

/** Without an id, it asks for the step again. */
function pill({ id, text }, answer, kind = "") {
  // The second click of a double one would land on the next card's button.
  const onclick = ({ detail }) => detail < 2 && answer(id ? { press: id, text } : { text: "/start" });
  return el("button", { class: `pill ${kind}`, dir: "auto", onclick }, text);
}

/** Of two answers, such as to consent, neither is made to look like the right one. */
function choose(buttons, answer) {
  const kind = buttons.length === 1 ? "primary" : "";
  const pills = buttons.map((button) => pill(button, answer, kind));
  return pills.length > 0 && el("div", { class: "actions" }, ...pills);
}

function question({ question: asked, learner }, buttons, answer) {
  const options = asked.optional ? buttons.slice(0, -1) : buttons;
  const typed = isTyped(asked);
  const field = typed ? textField(asked) : radios(asked, options);
  const onclick = (event) => {
    event.preventDefault();
    const { form } = event.currentTarget;
    if (!form.reportValidity()) return;
    const { value } = form.elements.answer;
    answer(typed ? { text: value } : { press: value });
  };
  const skip = asked.optional && buttons.length > 0 && pill(buttons.at(-1), answer);
  const next = el("button", { class: "pill primary", type: "submit", onclick }, "Next");
  return [
    learner && el("p", { class: "hint" }, `About ${learner}`),
    title(asked.text),
    field,
    el("div", { class: "actions" }, next, skip),
  ];
}

function textField({ type, min, max }) {
  const common = { name: "answer", required: "", "aria-labelledby": "card-title" };
  if (type === "text") return el("textarea", { ...common, rows: 4, maxlength: 4096, dir: "auto" });
  const range = { min: min ?? "", max: max ?? "" };
  return el("input", { ...common, ...range, type: "number", step: "any", autocomplete: "off" });
}

function radios({ type, points, low, high }, options) {
  const isScale = type === "likert";
  const option = ({ id, text }, place) => {
    const end = { 0: low, [points - 1]: high }[place];
    const input = el("input", { type: "radio", name: "answer", value: id, required: "" });
    if (isScale && end) input.ariaLabel = `${place + 1}, ${end}`;
    return el("label", { dir: "auto" }, input, isScale ? String(place + 1) : text);
  };
  const ends = [low, high].map((words) => el("span", { dir: "auto" }, words));
  return el(
    "div",
    { role: "radiogroup", "aria-labelledby": "card-title" },
    el("div", { class: isScale ? "scale" : "options" }, ...options.map(option)),
    isScale && el("p", { class: "ends", "aria-hidden": true }, ...ends),
  );
}

/** What to take back to the recruiter. */
export function codeAndLink({ code, link }) {
  const shown = el(
    "p",
    { class: "code" },
    el("span", { class: "hint" }, "Your code"),
    el("code", {}, code),
    el("button", { class: "link", onclick: (event) => copy(event, code) }, "Copy"),
  );
  const isWeb = /^https?:\/\//i.test(link ?? "");
  const back = isWeb && el("a", { class: "pill primary", href: link }, `Return to ${hostOf(link)}`);
  return [code && shown, back].filter(Boolean);
}

const hostOf = (link) => el("a", { href: link }).hostname;
