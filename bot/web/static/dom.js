// Small helpers for the page. Strings only ever become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

/** Make an element. Keys that start with "on" are listeners; the rest are attributes. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (tag === "button") node.type = "button";
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#i-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const isTouch = () => matchMedia("(pointer: coarse)").matches;

/** Tell a screen reader. The conversation is not a live region: paging would read it all out. */
export function announce(text) {
  const line = el("p", {}, text);
  // A modal dialog silences everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append($("spoken"));
  $("spoken").append(line);
  setTimeout(() => line.remove(), 5000);
}

/** In place of the page. */
export function showNotice(title, text) {
  $("notice-title").textContent = title;
  $("notice-text").textContent = text;
  $("notice").hidden = false;
  $("notice-title").focus();
}

export function showProblem(text) {
  const shown = [...$("problem-list").children].some((item) => item.textContent === text);
  if (!shown) $("problem-list").append(el("li", {}, text));
  $("problems").hidden = false;
  announce(text);
}

export function clearProblems() {
  $("problem-list").replaceChildren();
  $("problems").hidden = true;
}

/** For a button's click. Browsers have no clipboard for a page served without TLS. */
export async function copy({ currentTarget: button }, text) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    showProblem("The browser would not copy it. Select it and copy it yourself.");
  }
}

/** A function that runs the jobs given to it in order, `width` at a time. */
export function queue(width) {
  const lanes = Array.from({ length: width }, () => Promise.resolve());
  return (job) => {
    const result = lanes.shift().then(job);
    lanes.push(result.catch(() => {}));
    return result;
  };
}
