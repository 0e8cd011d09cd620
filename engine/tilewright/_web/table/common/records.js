// Reads records from files, and saves them.

import { html } from "./dom.js";

async function textOf(file) {
  let bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    const unpacked = file.stream().pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
  }
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function valuesIn(text) {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
  }
}

const isText = (value) => [value].flat().every((item) => typeof item === "string");

/** Checks just enough of a record to show it. The server checks the rest. */
function looksLikeRecord(value) {
  const players = value?.players;
  const hasSeats = Array.isArray(players) ? isText(players) : Number.isInteger(players) && players > 0 && players < 99;
  return hasSeats && isText(value.rules) && Array.isArray(value.moves);
}

export async function recordsIn(file) {
  const values = await textOf(file)
    .then(valuesIn)
    .catch(() => []);
  const records = values.filter(looksLikeRecord);
  if (records.length) return records;
  throw new Error(`${file.name} holds no record of a game. A record is JSON with rules, players and moves.`);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
