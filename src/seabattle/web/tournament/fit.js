// Nobody scrolls a projector, so its type is as large as will fit the screen.

// In hundredths of the screen's width.
const SMALLEST = 0.7;
const LARGEST = 1.7;
const STEPS = 5;

/** @param {HTMLElement} screen Its sizes must be in em. */
export function fitToScreen(screen) {
  const setSize = (/** @type {number} */ size) => screen.style.setProperty("--type", `${size}vw`);
  let [fits, overflows] = [SMALLEST, LARGEST];
  for (let step = 0; step < STEPS; step++) {
    const size = (fits + overflows) / 2;
    setSize(size);
    if (screen.getBoundingClientRect().bottom + scrollY <= innerHeight) fits = size;
    else overflows = size;
  }
  setSize(fits);
}
