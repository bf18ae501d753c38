// Keeps a list's elements while they are unchanged, so that no focus, press or animation is lost.

/** @type {WeakMap<Element, Map<string, Element>>} */
const drawn = new WeakMap();

/**
 * @template Item
 * @param {Element} list
 * @param {Item[]} items Each different, and with all that its element shows.
 * @param {(item: Item) => Element} draw
 */
export function redraw(list, items, draw) {
  const before = drawn.get(list);
  const now = new Map(
    items.map((item) => {
      const key = JSON.stringify(item);
      return [key, before?.get(key) ?? draw(item)];
    }),
  );
  drawn.set(list, now);
  for (const [key, element] of before ?? []) if (!now.has(key)) element.remove();
  [...now.values()].forEach((element, index) => {
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
}
