// Talking to the server, with the secret from the link.

export class Refusal extends Error {
  /** `status` is 0 when the server could not be reached. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const keyInLink = () => new URLSearchParams(location.hash.slice(1)).get("key");

/** Storage by name, or a stand-in where the browser forbids it. */
export function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

let key = "";
let troubles = {
  unreachable: "Can’t reach Tutee. Is it still running?",
  failed: "Something went wrong in Tutee. Its terminal has the details.",
};

export const useKey = (given) => (key = given);

/** For a page whose reader does not run the server. */
export const wordTroubles = (given) => (troubles = given);

// Pasting the link into a tab that is already here changes only the fragment.
addEventListener("hashchange", () => keyInLink() && location.reload());

/** Once the secret has worked, keep it under `name` and take it out of the address bar. */
export function keepKey(kept, name) {
  kept[name] = key;
  if (kept instanceof Storage) history.replaceState(null, "", location.pathname + location.search);
}

/** The address is relative, so that a page finds its own API under any prefix. */
export function call(path, options = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(key)}` };
  return request(`api/${path}`, { ...options, headers });
}

/** Like `fetch`, but any trouble rejects with a `Refusal` that can be shown. */
export async function request(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Refusal(troubles.unreachable, 0);
  }
  if (response.ok) return response;
  // Our refusals are plain sentences. Any other is a proxy's page.
  const ours = response.status < 500 && response.headers.get("Content-Type")?.includes("plain");
  const other = response.status === 413 ? "That is too large for this server." : troubles.failed;
  throw new Refusal(ours ? await response.text() : other, response.status);
}

export const getJson = async (path) => (await call(path)).json();
export const getBlob = async (path) => (await call(path)).blob();

export async function getFile(path) {
  const response = await call(path);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  return { name, blob: await response.blob() };
}

export const upload = (name, zip) =>
  call(`import?${new URLSearchParams({ name })}`, { method: "POST", body: zip });

/** The photo in `file`, as Tutee would store it. */
export const clean = async (file) => (await call("clean", { method: "POST", body: file })).blob();

export async function send({ text, press, about, photos = [] }) {
  const picks = photos.map(({ pick }) => pick).filter(Boolean);
  const encoded = await Promise.all(
    photos
      .filter(({ pick }) => !pick)
      .map(async ({ blob, caption, name }) => ({ data: await base64(blob), caption, name })),
  );
  const body = JSON.stringify({ text, press, about, picks, photos: encoded });
  return (await call("messages", { method: "POST", body })).json();
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
