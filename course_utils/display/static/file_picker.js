// Jupyter closes the connection on a message over 10 MiB, so a file travels in pieces.
const PIECE = 1024 * 1024;

function render({ model, el }) {
  const label = document.createElement("label");
  label.className = "fd-file-picker";
  const input = document.createElement("input");
  input.type = "file";
  const status = document.createElement("span");
  status.setAttribute("role", "status");
  label.append(model.get("label"), input);
  el.append(label, status);

  const sendFrom = async (file, start) => {
    const name = file.name;
    if (file.size > model.get("most_bytes")) {
      model.send({ name, size: file.size, start: 0 });
      return;
    }
    status.textContent = `Reading… ${Math.round((100 * start) / (file.size || 1))}%`;
    try {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      model.send({ name, size: file.size, start }, undefined, [piece]);
    } catch {
      status.textContent = "The browser could not read that file. Choose it again.";
    }
  };

  let chosen = null;
  input.addEventListener("change", () => {
    chosen = input.files[0] ?? null;
    if (chosen) sendFrom(chosen, 0);
  });
  // Without this, choosing the same file again after correcting it would do nothing.
  input.addEventListener("click", () => {
    input.value = "";
  });

  // The kernel asks for each piece in turn, so that pieces never pile up on the way.
  const answer = ({ next }) => {
    if (typeof next === "number") {
      sendFrom(chosen, next);
    } else {
      chosen = null;
      status.textContent = "";
    }
  };
  model.on("msg:custom", (message) => chosen && answer(message));
  return claimKeys(() => el.closest(".fd-upload")); // From keys.js, which is put in front.
}

export default { render };
