// Game codes and passes, as people read them out and type them, and random ids.

const CODE_LENGTH = 8;

/**
 * A code in groups of four, which are easier to read aloud.
 * @param {string} code
 */
export function grouped(code) {
  return code.replace(/(.{4})(?=.)/g, "$1-");
}

/** @param {number} bytes */
export function randomHex(bytes) {
  const values = [...crypto.getRandomValues(new Uint8Array(bytes))];
  return values.map((value) => value.toString(16).padStart(2, "0")).join("");
}

/** @param {string} text */
export function plainCode(text) {
  return text
    .normalize("NFKC")
    .replace(/[\s\u2010-\u2015-]/g, "")
    .toUpperCase();
}

/**
 * The game and the address's fragment in a typed code, a code and a pass, or a pasted link.
 * @param {string} text
 */
export function parseGameCode(text) {
  const link = /\/g\/([\w-]+)\/?(?:\?[^#\s]*)?(#[\w=/-]+)?/.exec(text);
  if (link) return { game: plainCode(link[1]), fragment: link[2] ?? "" };
  const typed = plainCode(text);
  if (!/^[A-Z0-9]+$/.test(typed) || typed.length < CODE_LENGTH) return null;
  const pass = typed.slice(CODE_LENGTH);
  return { game: typed.slice(0, CODE_LENGTH), fragment: pass && `#pass=${pass}` };
}
