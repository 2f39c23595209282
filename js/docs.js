// The script of the pages built from docs/.
import { el } from "./dom.js";
import { mountOffline } from "./offline/index.js";

mountOffline(el("span"));
