// The forms work without this. It adds dropping, a list of what was chosen, and live progress.
"use strict";

for (const form of document.querySelectorAll("[data-confirm]")) {
  form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
}

// A file that misses its slot would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, failed) => entry.file(done, failed));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (!batch.length) return found;
    for (const inner of batch) found.push(...(await filesOf(inner)));
  }
}

function enhance(slot, form, waiting) {
  const list = slot.querySelector(".chosen");

  function row(text) {
    const item = list.appendChild(document.createElement("li"));
    item.appendChild(document.createElement("span")).append(text);
    return item;
  }

  function add(name, files) {
    list.querySelector(".warning")?.remove();
    const all = [...waiting].flatMap((batch) => batch.files).concat(files);
    const bytes = all.reduce((sum, [, file]) => sum + file.size, 0);
    if (bytes > form.dataset.bytes || all.length > form.dataset.files) {
      row(`Not added: ${name}. ${form.dataset.limit}`).className = "warning";
      return;
    }
    const batch = { slot: slot.id, files };
    const item = row(files.length === 1 ? files[0][0] : `${name} (${files.length} files)`);
    const button = item.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", className: "quiet", textContent: "Remove", ariaLabel: `Remove ${name}` });
    button.addEventListener("click", () => {
      waiting.delete(batch);
      item.remove();
      slot.querySelector("[type=file]").focus();
    });
    waiting.add(batch);
  }

  function addLoose(files) {
    if (files.length > 8) add("Single files", files);
    else files.forEach((file) => add(file[0], [file]));
  }

  slot.classList.add("enhanced");
  slot.querySelector(".invitation").hidden = false;
  for (const input of slot.querySelectorAll("[type=file]")) {
    input.addEventListener("change", () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      if (input.webkitdirectory && files.length) add(files[0][0].split("/")[0], files);
      else addLoose(files);
      input.value = "";
    });
  }
  slot.addEventListener("dragover", () => slot.classList.add("over"));
  slot.addEventListener("dragleave", () => slot.classList.remove("over"));
  slot.addEventListener("drop", async (event) => {
    slot.classList.remove("over");
    slot.querySelector(".more")?.setAttribute("open", "");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    addLoose(dropped.filter(([entry]) => !entry?.isDirectory).map(([, file]) => [file.name, file]));
    for (const [entry] of dropped) {
      if (entry?.isDirectory) add(entry.name, await filesOf(entry));
    }
  });
}

const form = document.querySelector("#case");
if (form) {
  const waiting = new Set();
  for (const slot of form.querySelectorAll(".slot:has(.drop)")) enhance(slot, form, waiting);
  form.addEventListener("formdata", ({ formData }) => {
    for (const { slot, files } of waiting) {
      for (const [path, file] of files) formData.append(slot, file, path);
    }
  });
  form.addEventListener("submit", () => (form.querySelector("#sending").textContent = "One moment…"));
}

async function watch(bar) {
  const stage = document.querySelector("#stage");
  for (;;) {
    const now = await (await fetch(bar.dataset.watch)).json();
    if (!now.busy) return;
    if (now.label && now.label !== stage.textContent) stage.textContent = now.label;
    document.querySelector("#count").textContent = now.total ? `${now.done} of ${now.total}` : "";
    if (now.total && now.done < now.total) Object.assign(bar, { max: now.total, value: now.done });
    else bar.removeAttribute("value");
  }
}

const bar = document.querySelector("[data-watch]");
if (bar) watch(bar).finally(() => location.reload());
