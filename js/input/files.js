// Files, chosen, or dropped or pasted anywhere on the page.
import { byId } from "../dom.js";

/** @param {(files: File[]) => void} onFiles */
export function watchFiles(onFiles) {
  const input = /** @type {HTMLInputElement} */ (byId("file"));
  const takeChosen = () => {
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be chosen again.
    input.value = "";
    if (files.length) onFiles(files);
  };
  input.addEventListener("change", takeChosen);
  // On a slow connection, a file may have been chosen before this script arrived.
  takeChosen();

  /** @param {File[]} files */
  const addPictures = (files) => import("../ocr/adding.js").then((adding) => adding.addPictures(files), () => onFiles(files));
  const isPicture = (/** @type {File} */ file) => file.type.startsWith("image/");

  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    // A word processor puts a picture of the text beside the text. A file manager puts the file's name.
    if (!files.some(isPicture) || (text && !text.includes(files[0].name))) return;
    event.preventDefault();
    addPictures(files);
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const files = [...event.dataTransfer.files];
      if (type === "drop" && files.length) (files.every(isPicture) ? addPictures : onFiles)(files);
    });
  }
}
