// For test_refusal_words.py: prints the English messages, and the page's words for its input.

import { readFileSync } from "node:fs";
import messages from "../../src/seabattle/web/languages/en.js";
import { refusalInWords, SHARED, WRAPPERS } from "../../src/seabattle/web/lib/refusals.js";
import { reasonInWords } from "../../src/seabattle/web/review/sentences.js";
import "./english.js";

const { errors = [], shots = [] } = JSON.parse(readFileSync(0, "utf8"));
const words = [...errors.map(refusalInWords), ...shots.map((shot) => reasonInWords({}, shot))];
console.log(JSON.stringify({ messages, shared: SHARED, wrappers: WRAPPERS, words }));
