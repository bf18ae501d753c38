// Rule files, to and from this device. The server reads and writes their text.

import { api } from "../lib/api.js";
import { download } from "../lib/download.js";

// Far above the server's limit, so a film chosen by mistake is refused without being uploaded.
const MOST_SENT = 2 ** 20;

/** @param {File} file */
export async function readRuleFile(file) {
  // Reading first tells a file that can't be opened from a server that can't be reached.
  const bytes = await file.slice(0, MOST_SENT).arrayBuffer();
  return api.checkRuleFile(new Blob([bytes]));
}

/**
 * @param {CheckedRules} checked
 * @returns {string} The file's name.
 */
export function saveRuleFile({ rules, file }) {
  const words = rules.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["rules"];
  const name = `${words.join("-")}.toml`;
  download(name, new Blob([file], { type: "application/toml" }));
  return name;
}
