// The dialogs of a chat page.

import { $, count } from "./dom.js";
import * as tray from "./tray.js";

/** On a narrow screen, a side panel moves into a dialog while it is open. */
export function setUpDialogs() {
  const sheet = $("sheet");
  for (const button of document.querySelectorAll("[data-opens]")) {
    const panel = $(button.dataset.opens);
    button.addEventListener("click", () => {
      sheet.setAttribute("aria-labelledby", panel.getAttribute("aria-labelledby"));
      sheet.prepend(panel);
      sheet.showModal();
    });
  }
  sheet.addEventListener("close", () => sheet.open || $("app").append($("gallery"), $("knows")));
  addEventListener("tray-changed", () => {
    const picked = tray.waiting().length;
    $("sheet-done").textContent = picked ? `Done (${count(picked, "photo")})` : "Done";
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    // Its content fills a dialog, so only a click on the backdrop lands on the dialog itself.
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener("close", () => document.body.append($("spoken")));
  }
}
