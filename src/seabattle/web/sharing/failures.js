// Why sharing failed. What a provider or the system said is shown as it is.

import { h } from "../lib/dom.js";
import { has, rich, sentences, t } from "../lib/language.js";

/**
 * @typedef {{provider: string, cause: string, reason?: string,
 *   values?: Record<string, string | number>}} Failure
 */

/** @param {Failure} failure */
export function failureItem(failure) {
  const who = failure.reason?.startsWith("local_") ? t("sharing.this_computer") : failure.provider;
  return h(
    "li",
    ...rich("sharing.failure", { who: h("strong", who), cause: causeInWords(failure) }),
  );
}

/** @param {Failure} failure */
function causeInWords({ cause, reason, values = {} }) {
  const [key, why] = [`sharing.cause.${reason}`, `sharing.why.${values.why}`];
  if (!has(key)) return cause;
  const { detail, said } = values;
  return sentences(
    t(key, values),
    has(why) ? t(why, values) : detail && t("sharing.detail", { detail }),
    said && t("sharing.said", { said }),
  );
}
