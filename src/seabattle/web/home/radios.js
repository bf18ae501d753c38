// Radio buttons that remember their choice.

import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";

/**
 * They are drawn as tiles.
 * @param {string} key
 * @param {[value: string, ...face: Child[]][]} options
 * @param {string} usual
 * @param {(value: string) => void} show Called with the first value and with each new one.
 */
export function radios(key, options, usual, show) {
  const remembered = device.get(key);
  const first = options.some(([value]) => value === remembered) ? remembered : usual;
  show(first);
  return options.map(([value, ...face]) => {
    const onchange = () => {
      device.set(key, value);
      show(value);
    };
    const input = h("input", { type: "radio", name: key, value, onchange });
    input.checked = value === first;
    return h("label.choice", input, h("span.choice-face", ...face));
  });
}
