// A file chooser that checks the size first: a larger message would cut the link to the kernel.

export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.setAttribute("aria-label", "A file of predictions");
    input.style.cssText = "color: transparent; width: 10em"; // Python names the loaded file.
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const content = file.size <= model.get("most") ? [await file.arrayBuffer()] : [];
      model.send({ name: file.name, size: file.size }, undefined, content);
      input.value = ""; // So that the same file, once mended, can be chosen again.
    };
    el.append(input);
  },
};
