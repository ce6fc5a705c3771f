// Fetches the viewer and the scene that `scarp site` put beside this script.

/** @import {Content, Files, Site} from "./types.js" */

const MAX_DOWNLOAD_SIZE = 32 << 20; // bytes; a larger file is read in ranges, as the view needs them

/** @param {string} path */
const beside = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), import.meta.url);

/** Fetches a URL or throws. The page's address may contain a secret, so the Referer is only its origin. @param {URL} url @param {AbortSignal} signal */
export async function get(url, signal) {
  const response = await fetch(url, { signal, cache: "no-cache", referrerPolicy: "strict-origin" }).catch(() => {
    throw new Error(`${url.pathname} could not be downloaded`);
  });
  if (!response.ok) throw new Error(`${url.pathname}: the server answers ${response.status} ${response.statusText}`.trim());
  return response;
}

/**
 * @param {(share: number) => void} progress From 0 to 1.
 * @param {AbortSignal} signal
 * @returns {Promise<{site: Site, module: WebAssembly.Module, files: Files}>}
 */
export async function download(progress, signal) {
  /** @type {Site} */
  const site = await (await get(beside("site.json"), signal)).json();
  const total = Object.values(site.files).reduce((sum, size) => sum + (size > MAX_DOWNLOAD_SIZE ? 0 : size), site.wasm);
  let received = 0;
  /** Fetches a file and counts its bytes. The host's Content-Length may be of compressed bytes, and its Content-Type may be wrong. @param {string} path @param {string} type */
  const counted = async (path, type) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        progress(Math.min((received += chunk.length) / total, 1));
        next.enqueue(chunk);
      },
    });
    return new Response((await get(beside(path), signal)).body?.pipeThrough(counter), { headers: { "Content-Type": type } });
  };
  /** @param {[string, number]} file @returns {Promise<[string, Content]>} */
  const content = async ([path, size]) => [path, size > MAX_DOWNLOAD_SIZE
    ? { url: beside(`scene/${path}`).href, size }
    : await (await counted(`scene/${path}`, "application/octet-stream")).blob()];
  const [module, ...files] = await Promise.all([
    WebAssembly.compileStreaming(counted("demo.wasm", "application/wasm")),
    ...Object.entries(site.files).map(content),
  ]);
  return { site, module, files };
}
