// Takes a delivery or a workbook that is dropped on the page, shows what it would change, and applies it when that is confirmed.
import { byId, element, make } from "./dom.js";
import { sheet } from "./data.js";
import { post, refresh, toast } from "./desk.js";
import { showNewArt } from "./large.js";

/** @typedef {{path: string, file: File}} Dropped */

let ticket = "";

/** @param {number} bytes */
function mebibytes(bytes) {
  return `${Math.ceil(bytes / 2 ** 20)} MiB`;
}

/**
 * Returns the files of something that was dropped, at any depth.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
    return [{ path: entry.fullPath.replace(/^\//, ""), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Dropped[][]} */
  const found = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

/** @param {File} file */
function asDropped(file) {
  return { path: file.webkitRelativePath || file.name, file };
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [asDropped(file)] : [];
  });
  return (await Promise.all(lists)).flat();
}

/** @param {Pick<import("./desk.js").Answer, "messages" | "preview">} answer */
function showPreview({ messages, preview }) {
  ticket = preview?.ticket ?? "";
  const rows = document.createDocumentFragment();
  for (const [id, what] of preview?.changes ?? []) rows.append(make("tr", {}, make("th", {}, id), make("td", {}, what)));
  byId("upload-summary").textContent = preview?.summary ?? "";
  byId("upload-messages").replaceChildren(...messages.map((text) => make("li", {}, text)));
  byId("upload-changes").replaceChildren(rows);
  for (const label of byId("upload-choices").querySelectorAll("label")) label.hidden = label.dataset.kind !== preview?.kind;
  const confirm = element("confirm", HTMLButtonElement);
  confirm.disabled = !preview?.possible;
  confirm.focus();
}

/** @param {string} text */
function showWaiting(text) {
  byId("upload-summary").textContent = text;
  element("confirm", HTMLButtonElement).disabled = true;
}

/** @param {Dropped[]} files */
async function upload(files) {
  if (files.length === 0) return;
  const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  byId("upload-title").textContent = tops.length > 3 ? `${tops.length} files and folders` : tops.join(", ");
  element("upload-choices", HTMLFormElement).reset();
  element("upload", HTMLDialogElement).showModal();
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  const limit = sheet.desk?.uploadLimit ?? 0;
  if (size > limit) {
    showPreview({ messages: [`This is ${mebibytes(size)}, over the limit of ${mebibytes(limit)}. Use propmaster catalog merge for it.`] });
    return;
  }
  const form = new FormData();
  for (const { path, file } of files) form.append(encodeURIComponent(path), file);
  showPreview({ messages: [] });
  showWaiting("Checking…");
  showPreview(await post("upload", () => form));
}

function choices() {
  return {
    ticket,
    replace: element("replace", HTMLInputElement).checked,
    prefer: element("prefer", HTMLSelectElement).value,
    trust: element("trust", HTMLInputElement).checked,
  };
}

async function confirmUpload() {
  showWaiting("Writing…");
  const answer = await post("confirm", choices);
  if (!answer.ok) {
    showPreview(answer);
    return;
  }
  await refresh().catch(() => false);
  element("upload", HTMLDialogElement).close();
  showNewArt();
  const advice = answer.preview?.kind === "workbook" ? " Download the workbook again before you edit more." : "";
  toast(`Done: ${answer.preview?.summary}.${advice}`);
}

export function startUploads() {
  byId("limit").textContent = mebibytes(sheet.desk?.uploadLimit ?? 0);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(upload, (error) => toast(`That cannot be read: ${error.message}`, true));
  });
  for (const name of ["files", "folder"]) {
    const input = element(name, HTMLInputElement);
    byId(`choose-${name}`).addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      await upload([...(input.files ?? [])].map(asDropped));
      input.value = "";
    });
  }
  byId("upload-choices").addEventListener("change", async () => {
    showWaiting("Checking…");
    showPreview(await post("preview", choices));
  });
  byId("confirm").addEventListener("click", confirmUpload);
  byId("cancel").addEventListener("click", () => element("upload", HTMLDialogElement).close());
}
