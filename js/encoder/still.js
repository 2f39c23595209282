// Keeps what a person is reading in its place while the page around it is drawn again.

/** @param {Element} element */
const heightInPage = (element) => element.getBoundingClientRect().top + scrollY;

/** The keys and places of what lies nearest the middle of the screen. */
function landmarks() {
  const middle = scrollY + innerHeight / 2;
  return [...document.querySelectorAll("[data-key]")]
    .filter((element) => element.getClientRects().length)
    .map((element) => ({ key: CSS.escape(element.getAttribute("data-key") ?? ""), top: heightInPage(element) }))
    .sort((one, other) => Math.abs(one.top - middle) - Math.abs(other.top - middle));
}

/** @param {() => Promise<unknown>} redraw */
export async function holdingStill(redraw) {
  let before = landmarks();
  function follow() {
    for (const { key, top } of before) {
      const successor = document.querySelector(`[data-key="${key}"]`);
      if (!successor?.getClientRects().length) continue;
      scrollBy({ top: heightInPage(successor) - top, behavior: "instant" });
      break;
    }
    before = landmarks();
  }
  // An observer runs before the change is painted. The browser's own anchoring would move the page twice.
  const observer = new MutationObserver(follow);
  observer.observe(document.body, { childList: true, subtree: true });
  document.body.style.overflowAnchor = "none";
  try {
    await redraw();
  } finally {
    follow();
    observer.disconnect();
    document.body.style.overflowAnchor = "";
  }
}
