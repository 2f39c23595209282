// A change redraws the page under the finger, so the second half of a double tap would land on something else.

const DOUBLE_MS = 450;
const NEAR_PX = 16;

/** @type {MouseEvent | undefined} The click that is being handled. */
let latest;
/** @type {MouseEvent | undefined} */
let changing;

/** Call while handling a click that changes the work. */
export function ignoreSecondTap() {
  changing = latest ?? changing;
}

document.addEventListener(
  "click",
  (event) => {
    // The keyboard has no place on the screen.
    if (!event.detail) return;
    const isNear = changing && Math.hypot(event.clientX - changing.clientX, event.clientY - changing.clientY) < NEAR_PX;
    // Safari does not count taps.
    const isTouch = /** @type {PointerEvent} */ (event).pointerType !== "mouse";
    const isSecond = changing && (event.detail > 1 || (isTouch && event.timeStamp - changing.timeStamp < DOUBLE_MS));
    if (isNear && isSecond && !(event.target instanceof Element && event.target.closest("a, dialog"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      [latest, changing] = [event, undefined];
      setTimeout(() => latest === event && (latest = undefined));
    }
  },
  { capture: true },
);
