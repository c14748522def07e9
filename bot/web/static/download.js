// Saving the export. A plain link cannot send the secret, so the zip is fetched first.

import * as api from "./api.js";
import { announce, el, showProblem } from "./dom.js";

/** For a button's click. */
export async function download({ currentTarget: button }, path = "export") {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    const { name, blob } = await api.getFile(path);
    const href = URL.createObjectURL(blob);
    el("a", { href, download: name }).click();
    announce(`Downloading ${name}.`);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    button.closest("dialog")?.close();
    showProblem(error.message);
  } finally {
    button.ariaBusy = "false";
  }
}
