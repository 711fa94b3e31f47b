// What ipywidgets' controls lack for the keyboard. keys.js is put in front of it.

function render({ el }) {
  const findRoot = () => el.closest(".fd-question");
  // Radio buttons without a shared name are not a group, and the arrow keys pass them by.
  const name = `fd-${Math.random().toString(36).slice(2)}`;
  function group() {
    for (const radio of findRoot()?.querySelectorAll("input[type=radio]") ?? []) radio.name = name;
  }
  window.addEventListener("focusin", group);
  const releaseKeys = claimKeys(findRoot);
  return () => {
    window.removeEventListener("focusin", group);
    releaseKeys();
  };
}

export default { render };
