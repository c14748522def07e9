// The keyboard on a set's page. Every key presses a control that is on the screen.

// The second of a double key press would otherwise answer a screen that nobody has read.
const SETTLE_MILLISECONDS = 400;

const form = document.querySelector("#screen");
const label = document.querySelector("#label");
const boxes = [...document.querySelectorAll("#screen [name=yes][type=checkbox]")];
let shownAt = performance.now();
let sent = false;

const isSettled = () => !sent && performance.now() - shownAt > SETTLE_MILLISECONDS;
const settle = () => setTimeout(() => (document.body.dataset.ready = ""), SETTLE_MILLISECONDS + 10);

function move(by) {
  const at = boxes.indexOf(document.activeElement);
  boxes.at(at < 0 && by < 0 ? -1 : (at + by) % boxes.length)?.focus();
}

function setAll() {
  const wanted = !boxes.some((box) => box.checked);
  for (const box of boxes) box.checked = wanted;
}

function commandFor(key) {
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (control?.matches("textarea, #label")) return () => (control.focus(), control.select());
  if (control) return () => control.click();
  const down = () => move(1);
  const up = () => move(-1);
  return boxes.length > 1 && { j: down, ArrowDown: down, k: up, ArrowUp: up, a: setAll }[key];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("textarea, select, input:not([type=checkbox])");
  if (event.isComposing || event.altKey) return;
  if (key === "Escape") return target.blur();
  if (event.ctrlKey || event.metaKey) {
    if (key === "Enter" && target.matches("textarea")) target.form.requestSubmit();
    return;
  }
  if (key === "Enter") {
    if (target !== label && (typing || target.matches("a, button, summary"))) return;
    // In the label's box the browser submits, or first takes the completion that was picked.
    const hasty = event.repeat || !isSettled();
    if (hasty || target !== label) event.preventDefault();
    if (!hasty && target !== label) form?.requestSubmit(form.querySelector(".primary"));
    return;
  }
  const command = !typing && commandFor(key);
  if (!command) return;
  event.preventDefault();
  if (key.startsWith("Arrow") || (!event.repeat && (isSettled() || !"sum".includes(key)))) command();
});

label?.addEventListener("input", () => {
  const fresh = document.querySelector("[name=for]");
  if (fresh) fresh.value = label.value;
});

document.addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
  delete document.body.dataset.ready;
});

addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  [sent, shownAt] = [false, performance.now()];
  settle();
});
settle();
