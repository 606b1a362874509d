// Sends a file in pieces, each when the kernel asks for it. See upload.py.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.style.width = "auto";
  button.textContent = model.get("description");
  button.onclick = () => input.click();
  el.append(button, input);

  let file, id;
  input.onchange = () => {
    if (!input.files.length) return;
    [file] = input.files;
    id = String(Math.random());
    input.value = ""; // so that the same file can be chosen again once it is mended
    model.send({ do: "start", id, name: file.name, size: file.size });
  };

  async function reply(request) {
    if (request.id !== id) return;
    button.textContent = model.get("description");
    if (request.stop === undefined) return;
    if (request.start) button.textContent = `${Math.round((100 * request.start) / file.size)}% sent`;
    try {
      const piece = await file.slice(request.start, request.stop).arrayBuffer();
      model.send({ do: "piece", id: request.id }, undefined, [piece]);
    } catch {
      model.send({ do: "fail", id: request.id });
    }
  }
  model.on("msg:custom", reply);
  return () => model.off("msg:custom", reply);
}

export default { render };
