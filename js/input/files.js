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

  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    // A word processor puts a picture of the text beside the text. A file manager puts the file's name.
    if (!files[0]?.type.startsWith("image/") || (text && !text.includes(files[0].name))) return;
    event.preventDefault();
    import("../ocr/adding.js").then(({ addPictures }) => addPictures(files), () => onFiles(files));
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
    });
  }
}
