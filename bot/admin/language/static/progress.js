// Follows a model that is being trained, and shows the result when there is one.

const box = document.querySelector("[data-progress]");

function finish() {
  const fields = [...document.querySelectorAll("textarea, input")];
  if (fields.every((field) => field.value === field.defaultValue)) return location.reload();
  // Reloading would lose what is being typed.
  box.querySelector("[data-doing]").textContent = "Finished. Reload to see the result.";
  box.querySelector("progress").value = 1;
}

async function follow() {
  // The server may be restarting, after which the training goes on.
  const answer = await fetch(box.dataset.progress).catch(() => null);
  if (answer && answer.status < 500) {
    const state = answer.ok ? await answer.json() : { done: true };
    if (state.done) return finish();
    box.querySelector("progress").value = state.share;
    const doing = box.querySelector("[data-doing]");
    if (state.doing && doing.textContent !== state.doing) doing.textContent = state.doing;
  }
  setTimeout(follow, 700);
}

if (box) follow();
