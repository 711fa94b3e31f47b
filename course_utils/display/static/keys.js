// Jupyter would take arrows, letters and digits in a widget as commands. This keeps them for the
// controls inside `findRoot()`, until the function that it returns is called.
function claimKeys(findRoot) {
  const keep = (event) => event.stopPropagation();
  function claim({ target, key, ctrlKey, metaKey, shiftKey }) {
    const root = findRoot();
    if (!root?.contains(target)) return;
    // Saving, running and leaving stay with Jupyter.
    const command = ctrlKey || metaKey || (shiftKey && key === "Enter") || key === "Escape";
    target.toggleAttribute("data-lm-suppress-shortcuts", !command);
    if (key === "Escape") root.closest(".jp-Cell")?.focus();
    if (command) root.removeEventListener("keydown", keep);
    else root.addEventListener("keydown", keep);
  }
  // Notebook 7 sees a key before we do, unless we listen on the window.
  window.addEventListener("keydown", claim, true);
  return () => window.removeEventListener("keydown", claim, true);
}
