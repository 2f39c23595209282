// What the page says about its own state: banners, progress and announcements.
import { byId, el } from "../dom.js";

/** @param {"loading" | "ready" | "working" | "done" | "error"} state */
export function setState(state) {
  document.body.dataset.state = state;
}

/**
 * Set one banner in #notice. With no children, remove it.
 * @param {string} id
 * @param {...import("../dom.js").Child} children
 */
export function showNotice(id, ...children) {
  const notices = byId("notice");
  const old = notices.querySelector(`[data-notice="${CSS.escape(id)}"]`);
  if (!children.length) return old?.remove();
  const banner = el("div", { class: "banner", "data-notice": id }, children);
  if (old) old.replaceWith(banner);
  else notices.append(banner);
}

export function clearNotices() {
  byId("notice").replaceChildren();
}

/**
 * @param {string} label An empty label hides the bar.
 * @param {number} [fraction]
 */
export function showProgress(label, fraction = 0) {
  byId("progress").hidden = !label;
  byId("progress-label").textContent = label;
  byId("progress-bar").setAttribute("value", String(fraction));
}

/** @param {string} message For screen readers. */
export function announce(message) {
  byId("announcer").textContent = message;
}

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 */
export function linkButton(label, onclick) {
  return el("button", { class: "link", type: "button", onclick }, label);
}
