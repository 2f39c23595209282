// Wires the first screen. Everything that shows results is loaded later.
import { byId } from "./dom.js";
import { engine } from "./engine/client.js";
import { transcript } from "./input/box.js";
import { watchFiles } from "./input/files.js";
import { cancel, followEngine, read, showResultsWith } from "./input/reading.js";
import { showNotice } from "./input/status.js";
import { t } from "./wording.js";

showResultsWith(() => import("./results/index.js"));
engine.watch(followEngine);
engine.start();
watchFiles((files) => read({ files }));
// It waits for the reader anyway, so it need not come before help.
new Promise((resolve) => engine.watch(({ state }) => state !== "loading" && resolve(import("./offline/index.js"))))
  .then(({ mountOffline }) => mountOffline(byId("offline")), () => {});

// The database exists only where the person chose to keep work.
globalThis.indexedDB?.databases?.().then(
  async (all) => all.some(({ name }) => name === "secondlook-work") && (await import("./results/kept.js")).offer(),
  () => {},
);

if (location.hash === "#cleared") {
  history.replaceState(null, "", location.pathname);
  showNotice("cleared", t("Everything is cleared. Only files that you saved yourself remain."));
}

byId("analyze").addEventListener("click", () => read({ text: transcript.value, typed: transcript.typed }));
byId("cancel").addEventListener("click", cancel);
byId("sample").addEventListener("click", async () => {
  const { SAMPLE } = await import("./input/sample.js");
  // Whatever the person has already pasted is theirs, and stays.
  if (!transcript.value.trim()) transcript.value = SAMPLE;
  read({ text: SAMPLE });
  showNotice("sample", t("This sample conversation is invented."));
});
