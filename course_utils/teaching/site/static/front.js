// The front page: the learner's progress, and the buttons that move their work in and out.

import { fetched, prefetch } from "./python.js";
import * as storage from "./storage.js";

const course = JSON.parse(document.getElementById("course").textContent);
const find = (selector, within = document) => within.querySelector(selector);
const report = find("#report");

function attempt(work, otherwise) {
  try {
    return work() ?? otherwise;
  } catch {
    return otherwise;
  }
}

async function show() {
  const models = await storage.readModels();
  const histories = attempt(() => storage.jsonOf(models.get(course.progressFile)).exercises, {});
  const isDone = (id) => ["passed", "saved"].includes(histories[id]?.status);
  for (const [index, lesson] of course.lessons.entries()) {
    const row = find("#lessons").children[index];
    const done = lesson.exercises.filter(isDone).length;
    find("progress", row).value = done;
    find(".done", row).textContent = done;
    const edition = attempt(
      () => storage.jsonOf(models.get(lesson.path)).metadata[course.editionKey],
      lesson.edition,
    );
    find(".newer", row).hidden = edition === lesson.edition;
    find(".newer button", row).onclick = () => busy("", () => renew(lesson.path));
  }
  const unfinished = (lesson) => !lesson.exercises.every(isDone);
  const last = course.lessons.find((lesson) => lesson.path === storage.readPlace()?.path);
  if (last || models.size) {
    const next = last ?? course.lessons.find(unfinished) ?? course.lessons[0];
    Object.assign(find("#continue"), {
      href: storage.notebookAddress(next.path),
      textContent: `Continue: ${next.title}`,
    });
  }
}

// With the learner's copy out of the way, JupyterLite shows the site's.
const renew = (path) =>
  storage.withLessonsClosed(async () => {
    const models = await storage.readModels();
    let kept = `old_${path}`;
    while (models.has(kept)) kept = `old_${kept}`;
    await storage.writeFiles([[kept, storage.bytesOf(models.get(path))]], [path]);
    return `You have the new version. Your answers carry over. Your code is under Files, in ${kept}: copy it across.`;
  });

const ownFiles = async () =>
  new Map([...(await storage.readModels())].map(([path, model]) => [path, storage.bytesOf(model)]));

// The folder as it would be on a laptop: with the lessons and data that the learner has not changed.
async function wholeFolder() {
  const files = await ownFiles();
  const untouched = course.files.filter((path) => !files.has(path));
  await Promise.all(
    untouched.map(async (path) => {
      const address = new URL(
        `files/${path.split("/").map(encodeURIComponent).join("/")}`,
        storage.ROOT,
      );
      files.set(path, new Uint8Array(await (await fetched(address)).arrayBuffer()));
    }),
  );
  return files;
}

async function inPython(action, files, ...given) {
  const worker = new Worker(new URL("work.js", import.meta.url), { type: "module" });
  const [text, made] = await new Promise((resolve) => {
    worker.onmessage = (message) => resolve(message.data);
    worker.onerror = () => resolve([null, []]);
    worker.postMessage({ action, files, given });
  });
  worker.terminate();
  if (text === null)
    throw new Error(
      "Python could not finish that. Your work is unchanged. Check your connection and try again.",
    );
  return { text, made };
}

async function give(action, files) {
  const { text, made } = await inPython(action, files);
  for (const [name, bytes] of made) storage.offerDownload(name, bytes);
  return text;
}

async function download() {
  const files = await ownFiles();
  return files.size ? give("download", files) : "There is no work in this browser yet.";
}

const restore = (file) =>
  storage.withLessonsClosed(async () => {
    if (file.size > course.largestRestore)
      return `${file.name} is too large to be your work. Choose the file that Download gave.`;
    const { text, made } = await inPython(
      "restore",
      await ownFiles(),
      file.name,
      new Uint8Array(await file.arrayBuffer()),
    );
    await storage.writeFiles(made);
    return text;
  });

async function busy(meanwhile, work) {
  const buttons = document.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  report.textContent = meanwhile;
  report.ariaBusy = "true";
  const text = await work().catch((error) => error.message);
  await show();
  for (const button of buttons) button.disabled = false;
  report.textContent = text;
  report.ariaBusy = "false";
  report.scrollIntoView({ block: "nearest" });
}

const chooser = find("input[type=file]");
find("#download").onclick = () => busy("Packing your work…", download);
find("#hand-in").onclick = () =>
  busy("Running your notebooks as the grader will…", async () =>
    give("hand_in", await wholeFolder()),
  );
find("#restore").onclick = () => chooser.click();
chooser.onchange = () => {
  const [file] = chooser.files;
  chooser.value = "";
  busy("Restoring your work…", () => restore(file));
};

find("#insecure").hidden = "serviceWorker" in navigator;
addEventListener("pageshow", show); // Also on coming back with the Back button.
addEventListener("focus", show);
prefetch(() => {}).catch(console.warn); // Python arrives while the learner reads this page.
