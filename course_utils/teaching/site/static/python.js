// Python for the site. JupyterLite takes this module for Pyodide, and calls its loadPyodide.

const FOLDER = new URL("../python/", import.meta.url);
const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
const LARGEST_CACHED = 6e6; // Bytes. A guest window keeps no larger file, so it would come twice.

export async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status}).`);
  return response;
}

async function cache(url) {
  const response = await fetched(url, { priority: "low" });
  const fits = Number(response.headers.get("Content-Length")) < LARGEST_CACHED;
  await (fits ? response.arrayBuffer() : response.body.cancel());
}

// Where Pyodide is, every package that it may load, and which to load at the start or later.
async function readPlan() {
  // This file alone keeps its name from one version of the site to the next.
  const site = await (await fetched(new URL("site.json", FOLDER), { cache: "no-cache" })).json();
  const indexURL = new URL(site.pyodide, FOLDER).href;
  const lock = await (await fetched(`${indexURL}pyodide-lock.json`)).json();
  for (const [entries, base] of [
    [lock.packages, indexURL],
    [site.packages, FOLDER],
  ]) {
    for (const [name, entry] of Object.entries(entries)) {
      lock.packages[name] = { ...entry, file_name: new URL(entry.file_name, base).href };
    }
  }
  function withDependencies(names) {
    const found = new Set(names);
    for (const name of found) {
      for (const needed of lock.packages[name].depends) found.add(needed.replaceAll("_", "-"));
    }
    return [...found];
  }
  const later = withDependencies(site.later);
  const imported = Object.keys(lock.packages).filter(
    (name) =>
      !later.includes(name) && lock.packages[name].imports.some((i) => site.imports.includes(i)),
  );
  const atStart = withDependencies([...site.atStart, ...imported]);
  return { indexURL, lock, atStart, later: later.filter((name) => !atStart.includes(name)) };
}

// Fill the browser's cache with all that Python starts with, telling what fraction is there.
export async function prefetch(onProgress) {
  const { indexURL, lock, atStart } = await readPlan();
  const groups = [
    RUNTIME.map((name) => indexURL + name),
    atStart.map((name) => lock.packages[name].file_name),
  ];
  let fraction = 0;
  // One file at a time, which leaves most of the connection to the lesson's text.
  for (const group of groups) {
    for (const url of group) {
      await cache(url);
      onProgress((fraction += 1 / group.length / groups.length));
    }
  }
}

export async function loadPyodide(options = {}) {
  const { indexURL, lock, atStart, later } = await readPlan();
  // These come one by one as they are imported. Pyodide would fetch all their dependencies too.
  const addresses = {};
  for (const name of later) {
    const entry = lock.packages[name];
    for (const module of entry.imports.splice(0)) addresses[module] = entry.file_name;
  }
  const pyodide = await (
    await import(`${indexURL}pyodide.mjs`)
  ).loadPyodide({
    ...options,
    indexURL,
    lockFileContents: lock,
    packageBaseUrl: indexURL,
    packages: atStart,
  });
  const missing = atStart.filter((name) => !pyodide.loadedPackages[lock.packages[name].name]);
  if (missing.length) throw new Error(`These packages did not arrive: ${missing.join(", ")}.`);
  pyodide.pyimport("in_pyodide.start").prepare(JSON.stringify(addresses));
  return pyodide;
}
