// What the playground needs from its page. The Rust side of each call is in src/platform/browser.rs.

const cover = document.getElementById("cover");
const picker = document.getElementById("picker");
// Each entry holds the files that the user picked or dropped together.
const arrivals = [];
let largestFile = Infinity;

export const canvas = () => document.getElementById("view");
export const query = (name) => new URLSearchParams(location.search).get(name);
export const fail = (message) => window.fail(message);
export const takeFiles = () => arrivals.shift();

export function limitFileSize(bytes) {
  largestFile = bytes;
}

export function showFrame(status) {
  if (!window.playground && !cover.classList.contains("failed")) {
    cover.hidden = true;
    canvas().focus();
  }
  window.playground = JSON.parse(status);
}

export function download(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  link.click();
}

export function pickFiles(accept) {
  picker.accept = accept;
  picker.click();
}

async function read(file) {
  const name = file.name;
  if (file.size > largestFile) {
    return { name, error: `it has ${file.size} bytes, and the limit is ${largestFile}` };
  }
  try {
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name, error: error.message };
  }
}

async function receive(files) {
  canvas().focus();
  if (files.length > 0) arrivals.push(await Promise.all(files.map(read)));
}

picker.addEventListener("change", () => {
  receive([...picker.files]);
  // Without this, picking the same file again after a new export would raise no event.
  picker.value = "";
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    receive([...event.dataTransfer.files]);
  },
  { capture: true },
);
canvas().addEventListener("webglcontextlost", () => fail("The browser took the graphics context away."));
