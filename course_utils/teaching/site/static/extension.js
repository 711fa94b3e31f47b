// The form in which JupyterLab loads an extension, by hand, since this one needs no bundler.

(window._JUPYTERLAB ??= {})["first-descent"] = {
  init(shared) {
    this.shared = shared;
  },
  async get() {
    const [version] = Object.values(this.shared["@jupyterlite/apputils"]);
    const [{ plugin }, apputils] = await Promise.all([import("./lesson.js"), version.get()]);
    return () => ({ ...plugin, requires: [apputils().IServiceWorkerManager] });
  },
};
