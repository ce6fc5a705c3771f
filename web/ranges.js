// Reads a site's large files by range requests, by the same rules of RFC 9110 as terrain/internal/remote.

/** @import {Remote} from "./types.js" */

const MAX_WAIT = 60_000; // ms that one read spends in all on a server's Retry-After

/** Its text tells the user about a wait for the server. It dispatches "change" when that changes. */
export const waiting = Object.assign(new EventTarget(), { text: "" });
let notBefore = 0; // when the server will answer again, by performance.now()

/** @param {string} text */
function say(text) {
  if (text === waiting.text) return;
  waiting.text = text;
  waiting.dispatchEvent(new Event("change"));
}

/** Waits for as long as the server has asked. @param {number} deadline */
async function awaitServer(deadline) {
  try {
    for (let left = notBefore - performance.now(); left > 0; left = notBefore - performance.now()) {
      if (notBefore > deadline) throw new Error("the server asks for a wait of over a minute");
      say(`${location.host} is busy; trying again in ${Math.ceil(left / 1000)} s`);
      await new Promise((resolve) => setTimeout(resolve, left % 1000 + 1));
    }
  } finally {
    say("");
  }
}

/** The milliseconds that a response asks us to wait, or NaN. A date is measured by the server's own clock. @param {Headers} headers */
function retryAfter(headers) {
  const text = headers.get("Retry-After") ?? "";
  return /^\d+$/.test(text) ? 1000 * Number(text) : Date.parse(text) - (Date.parse(headers.get("Date") ?? "") || Date.now());
}

/** @param {string} url @param {string} range */
async function request(url, range) {
  for (let deadline = performance.now() + MAX_WAIT, first = true; ; first = false) {
    await awaitServer(deadline);
    // The browser's cache could hold parts of an earlier version of the site.
    const response = await fetch(url, { headers: { Range: range }, cache: "no-cache" });
    if (response.ok) return response;
    await response.body?.cancel();
    const delay = retryAfter(response.headers), now = performance.now();
    if (![429, 503].includes(response.status) || !(delay > 0)) throw new Error(`the server answers ${response.status}`);
    if (first) deadline = now + MAX_WAIT;
    notBefore = Math.max(notBefore, now + delay);
  }
}

/**
 * Equal strong ETags prove that two responses are of one version. Otherwise the date decides, since mirrors each make their own tags.
 * @param {Headers} first @param {Headers} later
 */
function sameVersion(first, later) {
  const [tags, dates] = ["ETag", "Last-Modified"].map((name) => [first.get(name) ?? "", later.get(name) ?? ""]);
  if (tags[0] && tags[0] === tags[1] && !tags[0].startsWith("W/")) return true;
  if (dates[0] && dates[1]) return Date.parse(dates[0]) === Date.parse(dates[1]) || dates[0] === dates[1];
  return !tags[0] || !tags[1] || tags[0].replace("W/", "") === tags[1].replace("W/", "");
}

/** Returns a file's bytes from start up to end, or rejects. @param {Remote} file @param {number} start @param {number} end */
export async function readRange(file, start, end) {
  const bytes = new Uint8Array(end - start);
  for (let at = start; at < end && !file.whole;) { // a server may send less than it is asked for
    const response = await request(file.url, `bytes=${at}-${end - 1}`);
    file.version ??= response.headers;
    if (!sameVersion(file.version, response.headers)) throw new Error("the file has changed on the server");
    if (response.status !== 206) { // the host does not support ranges
      if (file.whole) await response.body?.cancel();
      file.whole ??= response.blob();
      break;
    }
    const [, first, size] = /^bytes (\d+)-\d+\/(\d+|\*)$/i.exec(response.headers.get("Content-Range") ?? "") ?? [];
    if (size !== "*" && Number(size) !== file.size) throw new Error("the file has changed on the server");
    const part = new Uint8Array(await response.arrayBuffer()).subarray(0, end - at);
    if (Number(first) !== at || part.length === 0) throw new Error("the server sends another range");
    bytes.set(part, at - start);
    at += part.length;
    if (at === end) return bytes;
  }
  const whole = await file.whole;
  if (whole?.size !== file.size) throw new Error("the file has changed on the server");
  return new Uint8Array(await whole.slice(start, end).arrayBuffer());
}
