// SHA-256 (FIPS 180-4). Browsers withhold their own from pages on plain http.

/** @param {number} count */
function primes(count) {
  /** @type {number[]} */
  const found = [];
  for (let n = 2; found.length < count; n++) {
    if (found.every((prime) => n % prime)) found.push(n);
  }
  return found;
}

/**
 * The first 32 bits after the point of a prime's root. Integers keep it the same in every engine.
 * @param {number} prime
 * @param {bigint} degree
 */
function rootBits(prime, degree) {
  const target = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 40n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= target) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const START = primes(8).map((prime) => rootBits(prime, 2n));
const ROUNDS = primes(64).map((prime) => rootBits(prime, 3n));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * The hash of a text's UTF-8, in hex.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const data = new DataView(padded.buffer);
  data.setBigUint64(padded.length - 8, BigInt(bytes.length) * 8n);

  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, i) => data.getInt32(block + 4 * i));
    for (let i = 16; i < 64; i++) {
      const [far, near] = [words[i - 15], words[i - 2]];
      const low = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
      const high = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
      words.push((words[i - 16] + low + words[i - 7] + high) | 0);
    }
    const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority =
        (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const carried = h + choice + ROUNDS[i] + word;
      return [(carried + majority) | 0, a, b, c, (d + carried) | 0, e, f, g];
    }, state);
    state = state.map((word, i) => (word + mixed[i]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
