// Starts cmd/demo's WebAssembly build, and shows what it reports.

/** @param {string} selector */
function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

const message = element("#message");
const help = element("#help");

/** @param {string} text Shown as text, since it can quote the URL. */
function fail(text) {
  if (message.classList.contains("failed")) return; // the first failure is the cause
  message.textContent = text;
  message.classList.add("failed");
  message.hidden = false;
  help.hidden = true;
}

/** @param {[string, string][]} controls Each gesture or key, and what it does. */
function ready(controls) {
  for (const [gesture, action] of controls) {
    element("#controls").append(
      Object.assign(document.createElement("dt"), { textContent: gesture }),
      Object.assign(document.createElement("dd"), { textContent: action }),
    );
  }
  message.hidden = true;
  help.hidden = false;
  help.toggleAttribute("open", matchMedia("(min-width: 700px) and (min-height: 500px)").matches);
}

/** Resolves once the page's present state is on the screen. */
function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

async function run() {
  if (!("gpu" in navigator)) {
    fail("This browser offers no WebGPU here. Use a recent Chrome, Edge, Firefox or Safari, " +
      "and open the page from localhost or over HTTPS.");
    return;
  }
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch("demo.wasm"), go.importObject);
  message.textContent = "Generating the landscape…";
  await painted(); // generating holds the page's only thread
  await go.run(instance);
  fail("The viewer stopped. The browser's console may say why.");
}

addEventListener("scarp-ready", (event) => ready(event.detail));
addEventListener("scarp-error", (event) => fail(event.detail));
help.addEventListener("pointerup", () => element("canvas").focus()); // keys go to what has the focus
run().catch((error) => fail(`The viewer could not run: ${error}`));
