// Fetches a review, which comes as lines of JSON while the server works it out.

import { api, Refusal, unreachable } from "../lib/api.js";
import { t } from "../lib/language.js";

/**
 * @typedef {{type: "progress", stage: "shots" | "hiding", done: number}
 *   | {type: "review", review: Review}
 *   | {type: "hiding", hiding: (Hiding | null)[]}} Line
 */

/**
 * Ends after the `hiding` line, or throws a Refusal.
 * @param {ReviewSource} source
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Line>}
 */
export async function* reviewLines(source, signal) {
  const response = await ("file" in source
    ? api.reviewRecord(source.file, signal)
    : api.reviewGame(source.game, signal));
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const chunk = await reader.read().catch(() => null);
    if (!chunk || chunk.done) break;
    const texts = chunk.value.split("\n");
    texts[0] = unfinished + texts[0];
    unfinished = texts.pop() ?? "";
    for (const line of texts.map((text) => JSON.parse(text))) {
      if (line.type === "error") throw new Refusal(line);
      yield line;
      if (line.type === "hiding") return;
    }
  }
  throw unreachable(t("review.broken"));
}
