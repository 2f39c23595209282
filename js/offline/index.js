/** @param {HTMLElement} status */
export function mountOffline(status) {
  status.textContent = "";
}
