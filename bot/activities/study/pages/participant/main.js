// Starting a participant's page: who they are, and whether they have begun.

import * as api from "./api.js";
import { codeAndLink, withoutCode } from "./cards.js";
import { $, el, showNotice } from "./dom.js";
import { takePart } from "./steps.js";

const code = location.pathname.split("/").at(-1);
const door = `door/${code}${location.search}`;
const inTab = api.storage("sessionStorage");
// What this tab remembers is bound to its link, so another id opened here starts afresh.
const here = (what) => `${what} ${code}${location.search}`;

api.wordTroubles({
  unreachable: "The study can’t be reached. Check your connection and try again.",
  failed: "The study did not answer. Your progress is kept, so please try again in a moment.",
});

/** False if the server does not know the key. */
async function resume(key, name) {
  if (!key) return false;
  api.useKey(key);
  try {
    await takePart(await api.getJson("limits"), `draft ${name}`);
    return true;
  } catch (error) {
    if (error.status !== 401) throw error;
    return false;
  }
}

/** Declining or withdrawing reloads the page, with a reply that the server no longer has. */
function farewell(isReload) {
  if (inTab.farewell) inTab[here("farewell")] = inTab.farewell;
  else if (!isReload) delete inTab[here("farewell")];
  delete inTab.farewell;
  return JSON.parse(inTab[here("farewell")] ?? "null");
}

function markPreview({ arm }, name) {
  $("preview-text").textContent = `Preview${arm ? ` of the arm “${arm}”` : ""}, not counted.`;
  $("preview").hidden = false;
  $("again").addEventListener("click", () => {
    for (const each of [name, `draft ${name}`, here("farewell")]) delete inTab[each];
    location.reload();
  });
}

function offerToBegin(visit, kept, name) {
  const begin = async () => {
    button.disabled = true;
    try {
      // Another tab may have begun meanwhile.
      if (await resume(kept[name], name)) return;
      kept[name] = (await (await api.call(door, { method: "POST" })).json()).token;
      await resume(kept[name], name);
    } catch (error) {
      refuse(error);
    }
  };
  const button = el("button", { class: "pill primary", onclick: begin }, "Begin");
  const who = visit.id ? `Your participant id is ${visit.id}. ` : "";
  showNotice(visit.title, `${who}You can read about the study before you agree to take part.`);
  $("notice-more").replaceChildren(button);
}

function refuse(error) {
  const passing = [0, 429].includes(error.status) || error.status >= 500;
  $("app").hidden = true;
  const retry = el("button", { class: "pill", onclick: () => location.reload() }, "Try again");
  showNotice(passing ? "Please try again" : "You can’t take part with this link", error.message);
  $("notice-more").replaceChildren(...(passing ? [retry] : []));
}

async function start() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const goodbye = farewell(isReload);
  const personal = api.keyInLink() ?? inTab[here("key")];
  const visit = personal ? null : await api.getJson(door);
  const name = visit ? `participant ${code} ${visit.id ?? visit.arm ?? ""}` : here("key");
  const isPreview = visit?.purpose === "preview";
  const kept = visit && !isPreview ? api.storage("localStorage") : inTab;
  if (isPreview) markPreview(visit, name);
  if (goodbye || (isPreview && !isReload)) {
    delete kept[name];
    delete inTab[`draft ${name}`];
  }
  if (goodbye) {
    showNotice("Goodbye", withoutCode(goodbye.text, goodbye));
    $("notice-more").replaceChildren(...codeAndLink(goodbye));
  } else if (await resume(personal ?? kept[name], name)) {
    if (personal) api.keepKey(kept, name);
  } else if (visit) {
    document.title = visit.title;
    offerToBegin(visit, kept, name);
  } else {
    delete kept[name];
    refuse(new Error("The study holds nothing under this personal link. Was all of it copied?"));
  }
}

start().catch(refuse);
