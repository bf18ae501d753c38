// Fetches a review, which comes as lines of JSON while the server works it out.

import { api, Refusal, unreachable } from "../lib/api.js";
import { t } from "../lib/language.js";

/**
 * @typedef {{type: "progress", done: number, so_far?: Review}
 *   | {type: "review", review: Review}} Line
 */

/**
 * Ends after the `review` line, or throws a Refusal.
 * @param {ReviewSource} source
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Line>}
 */
export async function* reviewLines(source, signal) {
  const response = await ("file" in source
    ? api.reviewRecord(source.file, signal)
    : "daily" in source
      ? api.reviewDaily(source.daily, signal)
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
      // The page has no use for `admiral`'s games against the fleets, and hanging up stops them.
      if (line.type === "review") reader.cancel().catch(() => {});
      yield line;
      if (line.type === "review") return;
    }
  }
  throw unreachable(t("review.broken"));
}
