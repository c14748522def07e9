// Follows work that takes a while, and shows the result when there is one.

import { get } from "./admin.js";

const box = document.querySelector("[data-progress]");

function finish() {
  if (box.dataset.then) return location.replace(box.dataset.then);
  const fields = [...document.querySelectorAll("textarea, input")];
  if (fields.every((field) => field.value === field.defaultValue)) return location.reload();
  // Reloading would lose what is being typed.
  box.querySelector("[data-doing]").textContent = "Finished. Reload to see the result.";
  box.querySelector("progress").value = 1;
}

async function follow() {
  // The server may be restarting, after which the work goes on.
  const isGone = ({ status }) => status > 0 && status < 500 && { done: true };
  const state = await get(box.dataset.progress).catch(isGone);
  if (state) {
    if (state.done) return finish();
    box.querySelector("progress").value = state.share;
    const doing = box.querySelector("[data-doing]");
    if (state.doing && doing.textContent !== state.doing) doing.textContent = state.doing;
  }
  setTimeout(follow, 700);
}

follow();
