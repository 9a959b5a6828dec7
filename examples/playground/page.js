// What the playground needs from its page. The Rust side of each call is in src/platform/browser.rs.

/** @typedef {{ name: string, bytes?: Uint8Array, error?: string }} Upload */

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
/** @type {Upload[][]} Each entry holds the files that the user picked or dropped together. */
const arrivals = [];
let largestFile = Infinity;

export const canvas = () => /** @type {HTMLCanvasElement} */ (document.getElementById("view"));
export const hasTouchScreen = () => matchMedia("(pointer: coarse)").matches;
export const takeFiles = () => arrivals.shift();
/** @param {string} name */
export const query = (name) => new URLSearchParams(location.search).get(name);
/** @param {string} message */
export const fail = (message) => window.fail(message);

/** @param {number} bytes */
export function limitFileSize(bytes) {
  largestFile = bytes;
}

/** @param {string} status */
export function showFrame(status) {
  const last = window.playground;
  if (!last && !cover.classList.contains("failed")) {
    cover.hidden = true;
    canvas().focus();
  }
  const now = (window.playground = JSON.parse(status));
  if (now.station !== last?.station) showInAddress(now.station);
}

/** @param {string | null} station */
function showInAddress(station) {
  const address = new URL(location.href);
  if (station) address.searchParams.set("station", station.toLowerCase().replaceAll(" ", "-"));
  else address.searchParams.delete("station");
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame may not change its address, and Safari limits how often a page may.
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  link.click();
}

/** @param {string} accept */
export function pickFiles(accept) {
  // A phone's picker greys out every file whose extension it does not know.
  picker.accept = hasTouchScreen() ? "" : accept;
  picker.click();
}

/** @param {File} file @returns {Promise<Upload>} */
async function read(file) {
  const name = file.name;
  if (file.size > largestFile) {
    return { name, error: `it has ${file.size} bytes, and the limit is ${largestFile}` };
  }
  try {
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name, error: /** @type {DOMException} */ (error).message };
  }
}

/** @param {FileList | null | undefined} files */
async function receive(files) {
  canvas().focus();
  if (files?.length) arrivals.push(await Promise.all([...files].map(read)));
}

picker.addEventListener("change", () => {
  receive(picker.files);
  // Without this, picking the same file again after a new export would raise no event.
  picker.value = "";
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files);
  },
  { capture: true },
);
// An element stays the active one while its window is in the background, so eframe would miss that the keys have gone.
window.addEventListener("blur", () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
window.addEventListener("focus", () => canvas().focus());
canvas().addEventListener("webglcontextlost", () => fail("The browser took the graphics context away."));
