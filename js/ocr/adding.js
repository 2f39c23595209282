// Screenshots come a few at a time, and a clipboard holds only one. These ways add them to the conversation.
import { el } from "../dom.js";
import { latestFiles, read } from "../input/reading.js";
import { linkButton, showNotice } from "../input/status.js";
import { t, tn } from "../wording.js";

/** @type {File[]} */
let lastAdded = [];

/** @param {File[]} files */
export function addPictures(files) {
  lastAdded = files;
  const earlier = latestFiles().filter((file) => file.type.startsWith("image/"));
  return read({ files: [...earlier, ...files] });
}

/** @param {File[]} pictures Those being read as one conversation. */
export function offerMore(pictures) {
  if (!pictures.length) return;
  const chooser = el("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length) addPictures(files);
  };
  const added = pictures.filter((file) => lastAdded.includes(file));
  const isMixed = added.length > 0 && added.length < pictures.length;
  showNotice(
    "pictures",
    el("p", {}, tn("{count} picture was read.", "{count} pictures were read as one conversation.", { count: pictures.length })),
    el(
      "p",
      { class: "actions" },
      linkButton(t("Add more screenshots"), () => chooser.click()),
      isMixed && linkButton(t("Read only what was just added"), () => read({ files: added })),
      chooser,
    ),
  );
}
