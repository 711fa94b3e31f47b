// The learner's files, in the store where JupyterLite keeps them, and their place in the course.

export const ROOT = new URL("..", import.meta.url);
// JupyterLite's own name for it. The path keeps two courses on one host apart.
export const STORAGE = `JupyterLite Storage - ${ROOT.pathname}`;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function withFiles(mode, work) {
  const opening = indexedDB.open(STORAGE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await settled(opening);
  try {
    const transaction = database.transaction("files", mode);
    const request = work(transaction.objectStore("files"));
    await settled(transaction);
    return request?.result;
  } finally {
    database.close();
  }
}

// Jupyter's model of each file that the learner has saved, by path. An unopened lesson has none.
export async function readModels() {
  const models = await withFiles("readonly", (files) => files.getAll());
  return new Map(
    models.filter((model) => model.type !== "directory").map((model) => [model.path, model]),
  );
}

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export const jsonOf = (model) => JSON.parse(new TextDecoder().decode(bytesOf(model)));

function* modelsOf(path, bytes) {
  const now = new Date().toISOString();
  const common = {
    created: now,
    last_modified: now,
    writable: true,
    mimetype: "",
    size: bytes.length,
  };
  const parts = path.split("/");
  const at = (depth) => ({
    ...common,
    name: parts[depth - 1],
    path: parts.slice(0, depth).join("/"),
  });
  for (let depth = 1; depth < parts.length; depth++) {
    yield { ...at(depth), type: "directory", format: "json", content: null };
  }
  let letters = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    letters += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  const content = btoa(letters);
  yield {
    ...at(parts.length),
    type: path.endsWith(".ipynb") ? "notebook" : "file",
    format: "base64",
    content,
  };
}

// Write these files, a map from path to bytes, and remove those paths. All of it happens or none.
export function writeFiles(written, removed = []) {
  const models = [...written].flatMap(([path, bytes]) => [...modelsOf(path, bytes)]);
  return withFiles("readwrite", (files) => {
    for (const path of removed) files.delete(path);
    for (const model of models) files.put(model, model.path);
  });
}

// An open lesson would save over a change made to its file, so each holds a share of this lock.
export const holdFiles = () =>
  navigator.locks?.request(STORAGE, { mode: "shared" }, () => new Promise(() => {}));

export async function withLessonsClosed(work) {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  if (held.some((lock) => lock.name === STORAGE)) {
    throw new Error("A lesson is open in another tab. Close that tab first, and try again.");
  }
  return work();
}

export const readPlace = () => JSON.parse(localStorage.getItem(`${STORAGE} place`));
export const writePlace = (place) =>
  localStorage.setItem(`${STORAGE} place`, JSON.stringify(place));

export const notebookAddress = (path) =>
  new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, ROOT).href;

export function offerDownload(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
