// A lesson's page: the state of Python, saving after every change, and the learner's place.

import { prefetch } from "./python.js";
import * as storage from "./storage.js";

const SAVE_AFTER = 400; // Milliseconds after a change.
const OFFER_STOP_AFTER = 10_000;
const RELOADED = "reloaded for the service worker";

const find = (selector) => document.querySelector(`#fd-bar ${selector}`);
const { mark, liveView } = document.getElementById("fd-bar").dataset;

function showPython(state, words) {
  document.getElementById("fd-bar").dataset.python = state;
  find(".fd-python").textContent = words;
}

const usualSaving = find(".fd-saving").textContent;
let lastingTrouble;

function showSaving(trouble = lastingTrouble) {
  Object.assign(find(".fd-saving"), {
    textContent: trouble ?? usualSaving,
    role: trouble ? "alert" : null,
  });
}

const showFailure = () =>
  showPython("failed", "Python could not load. Check your connection, and reload the page.");

// Python reaches the learner's files through JupyterLite's service worker, if that is there first.
async function hasServiceWorker(manager) {
  const workers = navigator.serviceWorker;
  if (
    !workers ||
    !(await manager.ready.then(
      () => true,
      () => false,
    ))
  )
    return false;
  const { active } = await workers.ready;
  if (!workers.controller && active.state === "activated") {
    // After a forced reload, the browser keeps the worker away until the next plain one.
    if (history.state === RELOADED) return false;
    history.replaceState(RELOADED, "");
    location.reload();
  }
  while (!workers.controller) {
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  }
  history.replaceState(null, "");
  return true;
}

// What the server's save hook does on a laptop: with no kernel behind it, a live view is an error.
function tidyOnSave(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model.type !== "notebook" || model.format !== "json") return save(path, model);
    const content = structuredClone(model.content);
    for (const cell of content.cells.filter((each) => each.outputs)) {
      cell.outputs = cell.outputs.filter((output) => !output.metadata?.[mark]);
      for (const { data } of cell.outputs) if (data?.[mark]) delete data[liveView];
    }
    // The name that the kernel has on a laptop, where the learner may take this file.
    content.metadata.kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
    return save(path, { ...model, content });
  };
}

// Returns a function that saves now. Reading alone saves nothing, so that lesson stays the site's.
function saveOnChange(context) {
  const cells = () => JSON.stringify(context.model.toJSON().cells);
  let saved = cells();
  let timer = null;
  let saving = Promise.resolve();
  async function saveIfChanged() {
    const now = cells();
    if (now !== saved) await context.save();
    saved = now;
    context.model.dirty = cells() !== saved;
  }
  function saveNow() {
    clearTimeout(timer);
    timer = null;
    saving = saving.then(saveIfChanged).then(
      () => showSaving(),
      () => showSaving("The last change is not saved. Copy your new code to somewhere safe."),
    );
    return saving;
  }
  context.model.contentChanged.connect(() => (timer ??= setTimeout(saveNow, SAVE_AFTER)));
  document.addEventListener("visibilitychange", saveNow);
  return saveNow;
}

function followKernel(session) {
  const stop = find(".fd-stop");
  let slow;
  session.statusChanged.connect((_, status) => {
    if (["idle", "busy"].includes(status)) showPython("ready", "Python is ready");
    if (status === "restarting")
      showPython("loading", "Python is restarting. Then run the cells again.");
    clearTimeout(slow);
    stop.hidden = true;
    if (status === "busy") slow = setTimeout(() => (stop.hidden = false), OFFER_STOP_AFTER);
  });
  // A browser's Python cannot be interrupted, so a restart is the way out of an endless loop.
  stop.onclick = () => session.restartKernel();
}

// Jupyter draws cells a few at a time, and finds only a heading that it has drawn.
async function showSection(notebook, section) {
  await Promise.all(notebook.widgets.map((cell) => cell.ready));
  await new Promise(requestAnimationFrame);
  await notebook.setFragment(section);
}

function keepPlace({ content: notebook, context }) {
  if (location.hash) return showSection(notebook, location.hash); // They only look something up.
  const place = storage.readPlace();
  if (place?.path === context.path && place.cell > 0) {
    notebook.activeCellIndex = place.cell;
    notebook.scrollToItem(notebook.activeCellIndex, "start");
  }
  const remember = () => storage.writePlace({ path: context.path, cell: notebook.activeCellIndex });
  remember();
  notebook.activeCellChanged.connect(remember);
}

// Jupyter opens a link to a notebook at its top, in a new tab with a Python of its own. A link
// inside a widget it leaves to the browser, which would find nothing at that address.
function followLinks(commands, panel, leaveFor) {
  function follow(path, section) {
    const address = storage.notebookAddress(path);
    if (path === panel.context.path) return panel.content.setFragment(section);
    return section ? window.open(address + section) : leaveFor(address);
  }
  const execute = commands.execute.bind(commands);
  commands.execute = async (command, given) =>
    command === "application:handle-local-link" && given.path.endsWith(".ipynb")
      ? follow(given.path, given.id)
      : execute(command, given);
  panel.node.addEventListener("click", (event) => {
    const found = event.target
      .closest("a")
      ?.getAttribute("href")
      ?.match(/^([^/:]+\.ipynb)(#.*)?$/);
    if (!found || event.defaultPrevented) return;
    event.preventDefault();
    follow(decodeURIComponent(found[1]), found[2] ?? "");
  });
}

async function adopt(app) {
  while (!app.shell.currentWidget?.context) {
    await new Promise((resolve) => app.shell.currentChanged.connect(resolve));
  }
  const panel = app.shell.currentWidget;
  followKernel(panel.sessionContext);
  await panel.context.ready;
  const saveNow = saveOnChange(panel.context);
  const leaveFor = (address) => saveNow().then(() => location.assign(address));
  find("a").onclick = (event) => {
    event.preventDefault();
    leaveFor(find("a").href);
  };
  followLinks(app.commands, panel, leaveFor);
  await panel.revealed;
  keepPlace(panel);
}

export const plugin = {
  id: "first-descent:lesson",
  autoStart: true,
  async activate(app, serviceWorker) {
    storage.holdFiles();
    navigator.storage?.persist(); // Or the browser may clear the files when its disk is short.
    tidyOnSave(app.serviceManager.contents);
    if (!(await hasServiceWorker(serviceWorker))) {
      lastingTrouble =
        "Scores cannot be kept here. Use an https address, and not a private window.";
      showSaving();
    }
    adopt(app);
  },
};

// Jupyter's own code has arrived by now, so the connection is free while Jupyter starts.
prefetch((fraction) => (find("progress").value = 0.9 * fraction)).catch(showFailure);
