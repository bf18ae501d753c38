// Line icons on a 24-unit square. They are decoration: a control's name comes from its text.

import { button, svg } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const FACE = "M12 3a9 9 0 1 0 .01 0zM9 9.5v.6M15 9.5v.6";
const PATHS = {
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  sound: `${SPEAKER}M15.5 9.5q1.8 2.5 0 5M18.2 7q3.8 5 0 10`,
  silent: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  language: "M3 6h10M8 3.5V6M11 6q-1.5 6-7.5 9M5.5 9q2 3.5 6 5.5M12.5 21l4.2-10L21 21M14 17.5h5.5",
  play: "M8 5l11 7-11 7z",
  again:
    "M4.5 11a7.5 7.5 0 0 1 13.7-3.5M19 3.5V8h-4.5M19.5 13a7.5 7.5 0 0 1-13.7 3.5M5 20.5V16h4.5",
  mute: "M4 5h16v11H10l-4 4v-4H4zM9.5 8l5 5m0-5l-5 5",
  two: "M7.5 5a3 3 0 1 0 .01 0zM1.8 19.5c0-7.5 11.4-7.5 11.4 0zM17.5 9a2.4 2.4 0 1 0 .01 0zM16 19.5h6.2c0-4-4-5.5-7-4",
  swap: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
  anchor:
    "M12 3a2 2 0 1 0 .01 0zM12 7v14M8.5 10.5h7M4.5 14q.8 7 7.5 7t7.5-7M3 16l1.5-2 2.3 1.2M21 16l-1.5-2-2.3 1.2",
  fish: "M21.5 12Q15 1.5 6.5 12q8.5 10.5 15 0zM6.5 12l-4-4v8zM16.8 11v.1M13.5 9q-1.5 3 0 6",
  boat: "M3 16h18l-3 4.5H6zM12 16V3l7 10h-7M9.5 7L5 13h4.5z",
  hourglass: "M6 3h12M6 21h12M7.5 3c0 7 9 11 9 18M16.5 3c0 7-9 11-9 18M10 18.5h4",
  sinking:
    "M3.8 15.7L22 7.5L20.6 14.2L16.5 16M7.9 13.8L6.3 10.2L14.5 6.5L16.1 10.2M9 9L7.4 5.3L10.1 4.1L11.7 7.7M1.5 18q2.6 2.5 5.2 0t5.3 0 5.2 0 5.3 0M4 22q2.6 1.5 5.3 0t5.3 0 5.3 0",
  happy: `${FACE}M8 14q4 5 8 0`,
  sad: `${FACE}M8.5 16.5q3.5-4 7 0`,
  "eye-shut": "M3 9q9 10 18 0M6 12l-2 3M10 13.8L9.2 17M14 13.8l.8 3.2M18 12l2 3",
  enlarge: "M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5",
  theme: "M19.5 14A8 8 0 1 1 10 4.5 6.8 6.8 0 0 0 19.5 14z",
  send: "M12 19V5M6 11l6-6 6 6",
  flag: "M6 21V4q3-1.5 6 0t7 0v9q-4 1.5-7 0t-6 0",
  hint: "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  rotate: "M19 13.5a7.2 7.2 0 1 1-1.2-6L20 10M20 4.5V10h-5.5",
  mirror: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  target: "M12 5a7 7 0 1 0 .01 0zM12 2v6M12 16v6M2 12h6M16 12h6",
  pencil: "M4 20l1-4.5L16.5 4l3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  copy: "M9 9h11v11H9zM15 5.5V4H4v11h1.5",
  share: "M12 15V3.5M8 7l4-4 4 4M8 11H5v9.5h14V11h-3",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  file: "M6 3h8l4 4v14H6zM13.5 3.5v4h4",
  friend: "M10 4a3.7 3.7 0 1 0 .01 0zM3 20c0-7 14-7 14 0M19.5 7v6M16.5 10h6",
  computer: "M6 6h12v12H6zM10 10h4v4h-4zM9.5 3v3m5-3v3m-5 12v3m5-3v3M3 9.5h3m-3 5h3m12-5h3m-3 5h3",
  phone: "M7 3h10v18H7zM11 17.5h2",
  globe: "M12 3a9 9 0 1 0 .01 0zM3 12h18M12 3q-7 9 0 18q7-9 0-18",
  bell: "M5 17q1.5-1.5 1.5-6.5a5.5 5.5 0 0 1 11 0q0 5 1.5 6.5zM10.5 20.5h3",
  eye: "M2.5 12q9.5-12 19 0-9.5 12-19 0zM12 9.5a2.5 2.5 0 1 0 .01 0z",
  rules: "M12 3a9 9 0 1 0 .01 0zM12 11v5.5M12 7.6v.1",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  chart: "M4 4v16h16M8 15l3.5-5 3 3L19 7",
  seal: "M12 3l7.5 3v6q0 6.5-7.5 9-7.5-2.5-7.5-9V6zM8.8 12l2.3 2.3 4.2-4.6",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4q0 5 3.3 5.5M17 6h3q0 5-3.3 5.5M12 15v5M8 20.5h8",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  ship: "M2.5 14h19L18 19H5zM7 14v-3.5h8V14M10.5 10.5V6M15 12l4.5-2",
  salvo: "M3 19v-8l2-4 2 4v8zM10 19V9l2-4 2 4v10zM17 19v-8l2-4 2 4v8z",
  apart: "M3.5 4.5h7v5h-7zM13.5 14.5h7v5h-7zM15 7h.01M19 7h.01M5 17h.01M9 17h.01",
  bent: "M3.5 6h17v6h-11v6h-6zM9.5 6v6h-6M15 6v6",
  island:
    "M3 20q9-7 18 0zM12 16q1.5-4 0-8M12 8Q8 5 5 9M12 8q4-3 7 1M12 8q-1-4-4-4.5M12 8q1-4 4-4.5",
  fog: "M4 8q4-3 8 0t8 0M4 12.5q4-3 8 0t8 0M4 17q4-3 8 0t8 0",
  bomb: "M10.5 7.5a6.7 6.7 0 1 0 .01 0zM15.3 9.4l2.2-2.2q1-3 3.5-3.2M7 14q.3-2.7 3-3",
  torpedo: "M8 9h10q4 1 4 3t-4 3H8l-3-3zM5 12L2.5 8.5v7zM17 9v6",
  radar: "M19.8 7.5A9 9 0 1 1 16.5 4.2M16.5 12A4.5 4.5 0 1 1 12 7.5M12 12l6.5-6.5",
  mine: "M12 6.5a5.5 5.5 0 1 0 .01 0zM12 3v3.5m0 11V21M3 12h3.5m11 0H21M5.6 5.6L8 8m8 8l2.4 2.4m0-12.8L16 8m-8 8l-2.4 2.4",
  grid: "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}

/**
 * A round button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "icon-button", "aria-label": label, title: label });
}
