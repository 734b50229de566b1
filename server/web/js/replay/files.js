/** Opening a `.tape` or a `.view`, by dropping it on any page or by picking it. */

import { button } from "../dom.js";

export const FILE = "file";

/** A link cannot carry it, so it lasts as long as the tab does. @type {File | undefined} */
let opened;
export const openedFile = () => opened;

/** @param {File} file */
function openFile(file) {
  opened = file;
  if (location.hash === `#replay=${FILE}`) dispatchEvent(new Event("hashchange"));
  else location.hash = `replay=${FILE}`;
}

export function pickFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".tape,.view" });
  input.onchange = () => input.files?.[0] && openFile(input.files[0]);
  input.click();
}

export const filePicker = () =>
  button("Open a .tape file", pickFile, { class: "file", title: "Or drop it anywhere on the page" });

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented || Object(event.target).type === "file") return;
  // The browser would leave the page, and a game with it, to show any other file.
  event.preventDefault();
  if (/\.(tape|view)$/i.test(file.name) || location.hash.includes("replay=")) openFile(file);
});
