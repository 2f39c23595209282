// Takes the next step towards the snapshot that a return visit starts from. Each step needs a Python of its own, and
// only the end of a worker frees one. It takes no messages, so the memory that it stores has never held a person's text.
import { Downloads } from "./downloads.js";
import { RUNTIME } from "./python.js";
import { forgetSnapshot, hasSnapshot, loadFiles, saveFiles, saveMemory } from "./snapshot-store.js";
import { installedFiles, warmMemory } from "./snapshot.js";

try {
  const downloads = new Downloads(RUNTIME, () => {});
  const manifest = await downloads.manifest();
  if (!(await hasSnapshot(manifest))) {
    const files = await loadFiles(manifest);
    if (files) await saveMemory(manifest, await warmMemory(files, manifest, downloads));
    else await saveFiles(manifest, await installedFiles(manifest, downloads));
  }
} catch {
  // Without one, the next visit is only slower.
  await forgetSnapshot();
}
postMessage("finished");
