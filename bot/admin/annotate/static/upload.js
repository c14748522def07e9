// Sends the file from a script, so that it stays chosen if Tutee has to ask for the column.

import { post } from "/admin/static/admin.js";

const form = document.querySelector("#upload");
const [problem, asking, button] = ["[role=alert]", "#asking", "button"].map((s) => form.querySelector(s));

function say(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

form.elements.file.addEventListener("change", () => {
  form.elements.column.replaceChildren();
  asking.hidden = true;
  say("");
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [limit, file] = [Number(form.dataset.limit), form.elements.file.files[0]];
  if (file.size > limit) return say(`${file.name} is over ${limit / 1e6} MB. Split it into parts.`);
  button.disabled = true;
  try {
    const { page, question, columns } = await post(form.action, new FormData(form));
    if (page) return location.assign(page);
    const options = columns.map(([name, sample]) => new Option(sample ? `${name}: ${sample}` : name, name));
    form.elements.column.replaceChildren(...options);
    asking.hidden = false;
    form.elements.column.focus();
    say(question);
  } catch (error) {
    say(error.message);
  } finally {
    button.disabled = false;
  }
});
