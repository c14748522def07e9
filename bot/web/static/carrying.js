// Export, import and share: the side panel's buttons, and zips or folders that are dropped.

import * as api from "./api.js";
import { say } from "./conversation.js";
import { $, clearProblems, showProblem } from "./dom.js";
import { download } from "./download.js";
import { zip } from "./zip.js";

let limits;

export const isZip = (file) => /\.zip$/i.test(file.name);

export function setUpCarrying(given) {
  limits = given;
  $("export").addEventListener("click", download);
  $("share").addEventListener("click", () => {
    showChat();
    say({ text: "/share" }).catch((error) => showProblem(error.message));
  });
  $("import-zip").addEventListener("click", () => $("zips").click());
  $("import-folder").addEventListener("click", () => $("folder").click());
  whenPicked($("zips"), (files) => files.forEach(importZip));
  whenPicked($("folder"), (files) => {
    const steps = (file) => file.webkitRelativePath.split("/");
    const inside = files.map((file) => ({ path: steps(file).slice(1).join("/"), file }));
    if (files.length) takeIn(steps(files[0])[0], () => pack(inside));
  });
}

export const importZip = (file) => takeIn(file.name, () => file);

/** One dropped folder holds a folder per name. Several are a name each. */
export function importFolders(folders) {
  takeIn(folders.map((folder) => folder.name).join(", "), async () => {
    const files = [];
    for (const folder of folders) await walk(folder, folders[1] ? `${folder.name}/` : "", files);
    return pack(files);
  });
}

function whenPicked(input, take) {
  input.addEventListener("change", () => {
    showChat();
    take([...input.files]);
    input.value = "";
  });
}

function showChat() {
  clearProblems();
  $("sheet").close();
}

async function takeIn(name, getZip) {
  if (!limits.zip) return showProblem("Zips and folders can’t be imported here.");
  const deliver = async (show) => {
    const body = await getZip();
    checkSize(body.size);
    const showProgress = ({ done, total }) =>
      total && show(`Importing ${name}: photo ${done} of ${total}`);
    const poll = () => api.getJson("import/progress").then(showProgress, () => {});
    const timer = setInterval(poll, 700);
    await api.upload(name, body).finally(() => clearInterval(timer));
  };
  await say({ text: `Importing ${name}` }, deliver).catch((error) =>
    showProblem(`${name}: ${error.message}`),
  );
}

async function walk(folder, path, files) {
  const reader = folder.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await more(); entries.length; entries = await more()) {
    for (const entry of entries) {
      if (entry.isDirectory) await walk(entry, `${path}${entry.name}/`, files);
      else files.push({ path: path + entry.name, file: await new Promise(entry.file.bind(entry)) });
    }
    checkCount(files);
  }
}

function pack(files) {
  checkCount(files);
  checkSize(files.reduce((sum, { file }) => sum + file.size, 0));
  return zip(files);
}

function checkCount(files) {
  if (files.length <= limits.entries) return;
  throw new Error(`It holds more than ${limits.entries} files, which is the limit.`);
}

function checkSize(bytes) {
  if (bytes > limits.zip) throw new Error(`It is too large: the limit is ${limits.zip / 1e9} GB.`);
}
