// Fills in a message. The syntax is the part of ICU's MessageFormat that the page needs:
//   {name}   {count, plural, =0 {...} one {# ship} other {# ships}}   {kind, select, a {...} other {...}}
// A number is written, and an array is listed, as the locale does it.

/** @typedef {Record<string, unknown>} Values */
/** @typedef {string | {name: string, type?: string, branches: Record<string, Part[]>}} Part */

/** @type {(message: string) => Part[]} */
export function parse(message) {
  const tokens = message.split(/([{}])/);
  const next = () => tokens.shift() ?? "";

  /** The parts up to the brace that closes them. */
  function parts() {
    /** @type {Part[]} */
    const found = [next()];
    while (next() === "{") found.push(placeholder(), next());
    return found;
  }

  function placeholder() {
    const [name, type, first] = next()
      .split(",")
      .map((word) => word.trim());
    /** @type {Record<string, Part[]>} */
    const branches = {};
    for (let label = first; next() === "{"; label = next().trim()) branches[label] = parts();
    return { name, type, branches };
  }

  return parts();
}

/** @param {string} locale */
export function formatter(locale) {
  const [numbers, plurals] = [new Intl.NumberFormat(locale), new Intl.PluralRules(locale)];
  const lists = new Intl.ListFormat(locale);

  /**
   * Any value but a number or an array stays as it is, so it may be an element.
   * @type {(parts: Part[], values: Values, count?: number) => unknown[]}
   */
  function format(parts, values, count) {
    return parts.flatMap((part) => {
      if (typeof part === "string")
        return count === undefined ? part : part.replaceAll("#", numbers.format(count));
      const { name, type, branches } = part;
      const value = values[name];
      if (type === "select") return format(branches[String(value)] ?? branches.other, values);
      if (type === "plural") {
        const number = Number(value);
        const branch = branches[`=${number}`] ?? branches[plurals.select(number)];
        return format(branch ?? branches.other, values, number);
      }
      if (Array.isArray(value)) return lists.format(value.map(String));
      return typeof value === "number" ? numbers.format(value) : value;
    });
  }

  return format;
}
