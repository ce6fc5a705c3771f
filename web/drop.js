// Takes files from a drop or a picker.

import { find } from "./dom.js";

/** @import {Files} from "./types.js" */

/** @param {FileSystemEntry} entry @returns {Promise<Files>} */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Files} */
  let files = [];
  for (;;) { // a folder comes in batches
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files = files.concat(...await Promise.all(batch.map(filesIn)));
  }
}

/** @param {(files: Files) => void} take @param {(error: Error) => void} fail */
export function watchForFiles(take, fail) {
  for (const picker of [find("#files", HTMLInputElement), find("#folder", HTMLInputElement)]) {
    picker.onchange = () => {
      if (picker.files?.length) take([...picker.files].map((file) => [file.webkitRelativePath || file.name, file]));
      picker.value = ""; // so that the same file can be chosen again
    };
  }
  const target = find("#drop");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener("dragleave", (event) => { if (!event.relatedTarget) target.hidden = true; });
  addEventListener("drop", (event) => {
    const items = [...event.dataTransfer?.items ?? []].filter((item) => item.kind === "file");
    target.hidden = true;
    if (items.length === 0) return;
    event.preventDefault();
    /** @param {DataTransferItem} item @returns {Promise<Files> | Files} */
    const contents = (item) => {
      const entry = item.webkitGetAsEntry(), file = item.getAsFile();
      return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file]] : [];
    };
    Promise.all(items.map(contents)).then((lists) => {
      if (lists.flat().length === 0) throw new Error("The folder is empty.");
      take(lists.flat());
    }).catch(fail);
  });
}
