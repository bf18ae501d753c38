// Holds each language to English, and English to the code.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as acorn from "acorn";
import { ancestor } from "acorn-walk";
import { IntlMessageFormat } from "intl-messageformat";
import english from "../../src/seabattle/web/languages/en.js";
import { matchLanguage } from "../../src/seabattle/web/lib/language.js";
import { formatter, parse } from "../../src/seabattle/web/lib/message-format.js";

const SOURCE = new URL("../../src/seabattle/", import.meta.url);
const read = (name) => readFileSync(new URL(name, SOURCE), "utf8");
const FILES = readdirSync(SOURCE, { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => /\.(js|py|toml)$/.test(name) && !name.startsWith("web/languages/"));
const LANGUAGES = readdirSync(new URL("web/languages/", SOURCE)).map((name) => name.slice(0, -3));
const COUNTS = [0, 1, 2, 5, 21, 1234];

/** A message's placeholders, with those inside its branches. */
const placeholders = (parts) =>
  parts
    .filter((part) => typeof part !== "string")
    .flatMap((part) => [part, ...Object.values(part.branches).flatMap(placeholders)]);
const namesIn = (message) =>
  [...new Set(placeholders(parse(message)).map(({ name }) => name))].sort();

/** The choices that each `select` tells apart, by its name. */
const choicesIn = (message) =>
  Object.fromEntries(
    placeholders(parse(message))
      .filter(({ type }) => type === "select")
      .map(({ name, branches }) => [name, Object.keys(branches).sort()]),
  );

function faultsOf(language, message, original) {
  const plurals = new Intl.PluralRules(language);
  const forms = new Set(Array.from({ length: 200 }, (_, count) => plurals.select(count)));
  const parts = placeholders(parse(message));
  const counted = parts.filter(({ type }) => type === "plural");
  const values = (count) =>
    Object.fromEntries([
      ...parts.map(({ name }) => [name, `<${name}>`]),
      ...counted.map(({ name }) => [name, count]),
    ]);
  const faults = [];
  if (String(namesIn(message)) !== String(namesIn(original)))
    faults.push(`its placeholders should be: ${namesIn(original)}`);
  for (const [name, choices] of Object.entries(choicesIn(original)))
    if (String(choicesIn(message)[name]) !== String(choices))
      faults.push(`${name} should select among ${choices}`);
  for (const { name, branches } of counted) {
    // `other` alone is right where the words are the same for every number.
    const named = Object.keys(branches).filter((label) => !/^(other|=\d+)$/.test(label));
    const missing = [...forms].filter((form) => named.length && !branches[form]);
    const foreign = named.filter(
      (form) => !plurals.resolvedOptions().pluralCategories.includes(form),
    );
    if (missing.length || foreign.length)
      faults.push(`${name} should have the forms ${[...forms]}`);
  }
  try {
    const [ours, icu] = [
      formatter(language),
      new IntlMessageFormat(message, language, undefined, { ignoreTag: true }),
    ];
    const written = (count) => ours(parse(message), values(count)).join("");
    // Unlike ICU, the page groups the digits of a bare number too.
    const plain = (text) => text.replace(/1\D?234/g, "1234");
    if (COUNTS.some((count) => plain(written(count)) !== plain(icu.format(values(count)))))
      faults.push("ICU reads it differently");
  } catch (error) {
    faults.push(`it is not valid: ${error.message}`);
  }
  return faults;
}

for (const language of LANGUAGES) {
  test(`${language} has every message, with the right placeholders`, async () => {
    const { default: messages } = await import(new URL(`web/languages/${language}.js`, SOURCE));
    const faults = Object.keys({ ...english, ...messages }).flatMap((key) => {
      if (!messages[key] && messages[key] !== "") return `${key}: it is missing`;
      if (!(key in english)) return `${key}: English has no such key`;
      return faultsOf(language, messages[key], english[key]).map((fault) => `${key}: ${fault}`);
    });
    assert.deepEqual(faults, []);
  });
}

test("a wrong placeholder, form, choice or brace is found", () => {
  const original =
    "{name}: {n, plural, one {# ship} other {# ships}} {w, select, bomb {a} other {b}}";
  assert.deepEqual(faultsOf("de", original, original), []);
  for (const [language, message, fault] of [
    ["de", original.replace("name", "Name"), /placeholders/],
    ["ru", original, /forms/],
    ["ja", original, /forms/],
    ["de", original.replace("bomb", "Bombe"), /select among/],
    ["fr", `l'${original}`, /differently|not valid/],
    ["de", original.slice(0, -1), /not valid/],
  ])
    assert.match(String(faultsOf(language, message, original)), fault);
});

/** Each string and template in the page's code, with the nodes round it, the nearest first. */
const TEXTS = FILES.filter((name) => name.endsWith(".js")).flatMap((file) => {
  const found = [];
  const note = (pieces, nodes) =>
    found.push({ file, pieces, round: nodes.slice(0, -1).reverse(), node: nodes.at(-1) });
  ancestor(acorn.parse(read(file), { ecmaVersion: "latest", sourceType: "module" }), {
    Literal: ({ value }, _, nodes) => typeof value === "string" && note([value], nodes),
    TemplateLiteral: ({ quasis }, _, nodes) =>
      note(
        quasis.map(({ value }) => value.cooked),
        nodes,
      ),
  });
  return found;
});
const CALLS = TEXTS.filter(
  ({ node, round: [call] }) =>
    ["t", "rich"].includes(call.callee?.name) && call.arguments[0] === node,
);

/** The keys that a text can be. What fills a template must be a word that the source has. */
function keysOf({ pieces }) {
  if (pieces.length === 1) return pieces[0] in english ? pieces : [];
  if (!/^[a-z_]+\./.test(pieces[0])) return [];
  const pattern = new RegExp(
    `^${pieces.map((piece) => piece.replaceAll(".", "\\.")).join("(.+)")}$`,
  );
  return Object.keys(english).filter((key) =>
    pattern
      .exec(key)
      ?.slice(1)
      .flatMap((filling) => filling.split("."))
      .every((word) => WORDS.has(word)),
  );
}
const WORDS = new Set(
  FILES.flatMap((file) => [
    ...read(file).matchAll(/"([\w -]+)"|\b(\w+)(?==|: |\b(?<=true|false))/g),
  ]).map((found) => found[1] ?? found[2]),
);

test("every message is used", () => {
  const used = new Set(TEXTS.flatMap(keysOf));
  assert.deepEqual(
    Object.keys(english).filter((key) => !used.has(key)),
    [],
  );
});

test("every call has its message, and gives all its placeholders", () => {
  const faults = CALLS.flatMap((text) => {
    const { file, pieces, round } = text;
    if (!keysOf(text).length) return `${file}: no message ${pieces}`;
    if (!round.some(({ type }) => type.includes("Function")))
      return `${file}: ${pieces} is read before any language is loaded`;
    const { properties = null } = round[0].arguments[1] ?? { properties: [] };
    const given = properties?.map(({ key }) => key?.name);
    if (!given || given.includes(undefined)) return []; // the server's values, which Python checks
    // A template stands for the keys of its family that no other call names.
    const lacking = keysOf(text)
      .filter((key) => pieces.length === 1 || !CALLS.some((other) => other.pieces[0] === key))
      .flatMap((key) => namesIn(english[key]))
      .filter((name) => !given.includes(name));
    return lacking.length ? `${file}: ${pieces} lacks ${lacking}` : [];
  });
  assert.deepEqual(faults, []);
});

test("no words for a player are written in the code", () => {
  const wordy = /^[A-Z][a-z]+(?![\w-])|[a-z]{2} [a-z]+[.?!:…]($| )/;
  // Keys, headers, and names that only choose a drawing or belong to the sealed text.
  const technical =
    /^(Seabattle|Enter|Escape|Home|End|Bearer |Authorization|Notification|Mines|Destroyer|Battleship|Carrier|Cruiser|Submarine)$/;
  const found = TEXTS.flatMap(({ file, pieces }) =>
    pieces
      .filter((piece) => wordy.test(piece) && !technical.test(piece))
      .map((piece) => `${file}: ${piece}`),
  );
  assert.deepEqual(found, []);
});

test("the browser's first language that there is gets chosen, whatever its region", () => {
  const available = ["en", "pt", "pt-PT", "zh-Hans"];
  const wishes = [["nl", "pt-BR", "en"], ["pt-PT"], ["zh-CN"], ["nl", ""]];
  assert.deepEqual(
    wishes.map((wanted) => matchLanguage(wanted, available)),
    ["pt", "pt-PT", "zh-Hans", undefined],
  );
});
