// Makes the snapshot that a return visit starts from. This worker takes no messages, so the memory that it
// stores has never held a person's text.
import { Downloads } from "./downloads.js";
import { RUNTIME } from "./python.js";
import { forgetSnapshot, hasSnapshot, saveSnapshot } from "./snapshot-store.js";
import { takeSnapshot } from "./snapshot.js";

try {
  const downloads = new Downloads(RUNTIME, () => {});
  const manifest = await downloads.manifest();
  if (!(await hasSnapshot(manifest))) await saveSnapshot(manifest, await takeSnapshot(manifest, downloads));
} catch {
  // Without one, the next visit is only slower.
  await forgetSnapshot();
}
postMessage("finished");
