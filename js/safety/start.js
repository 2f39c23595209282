// Every page runs this as a script of its own, so that help works even if nothing else does.

import { mountHelp, watchText } from "./index.js";

mountHelp();
for (const box of document.querySelectorAll("textarea")) watchText(box);
