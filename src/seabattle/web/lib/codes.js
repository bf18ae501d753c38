// Game codes and passes, as people read them out and type them, and random ids.

/**
 * A code in groups of four, which are easier to read aloud. A tournament's six are two threes.
 * @param {string} code
 */
export function grouped(code) {
  const groups = code.length % 4 ? /^(...)(...)(....)?(....)?$/ : /^(....)(....)(....)?(....)?$/;
  return groups.exec(code)?.slice(1).filter(Boolean).join("-") ?? code;
}

/** @param {number} bytes */
export function randomHex(bytes) {
  const values = [...crypto.getRandomValues(new Uint8Array(bytes))];
  return values.map((value) => value.toString(16).padStart(2, "0")).join("");
}

/** @param {string} typed A code as a page's address has it. */
export function codeInAddress(typed) {
  // Unlike decodeURIComponent, this takes a stray % too.
  return plainCode(new URLSearchParams(`code=${typed}`).get("code") ?? "") || typed;
}

/** @param {string} text A code, with whatever spaces and punctuation came with it. */
export function plainCode(text) {
  return text
    .normalize("NFKC")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase();
}
