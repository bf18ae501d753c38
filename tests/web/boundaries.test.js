import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const WEB = new URL("../../src/seabattle/web/", import.meta.url);

/** The page's modules whose text matches `pattern`. */
function modulesWith(pattern) {
  return readdirSync(WEB, { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.endsWith(".js"))
    .filter((name) => pattern.test(readFileSync(new URL(name, WEB), "utf8")));
}

test("one module names the server's routes and makes its requests", () => {
  const talksToServer = /\/api(?!\.js)\b|\/healthz|\bfetch\(|new (WebSocket|XMLHttpRequest)/;
  assert.deepEqual(modulesWith(talksToServer), ["lib/api.js"]);
});

test("the game's state touches no DOM, storage, network or clock", () => {
  const outside =
    /\b(document|window|performance|Date|setTimeout)\b|\/(dom|storage|api)\.js|\/ui\//;
  assert.deepEqual(
    modulesWith(outside).filter((name) => name.startsWith("game/state/")),
    [],
  );
});
