// What the console's scripts share.

import { request } from "./api.js";

/** Send an object as JSON, or a Blob or FormData as it is. Resolves to the answer, parsed if it is
 * JSON. A refusal rejects with the server's sentence as its message, and its `status`. */
export async function post(path, body = {}) {
  const headers = { "X-CSRF-Token": document.querySelector("meta[name=csrf]").content };
  if (![Blob, FormData, URLSearchParams].some((kind) => body instanceof kind)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  return call(path, { method: "POST", headers, body });
}

export const get = (path) => call(path);

async function call(path, options) {
  const response = await request(path, options);
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}
