// Turns the names of the rules into words for people.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Writes a name as words, without the name of the variant that it belongs to. */
export const spoken = (name) => name.split(".").at(-1).replaceAll("_", " ");

export const title = (name) => capital(spoken(name));

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const listed = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

/** Writes an error or a refusal for a player. If its message names seats, `parts` says where, and names go there. */
export const withNames = ({ message, parts = [{ text: message }] }, players) =>
  parts.map(({ text, player }) => players[player] ?? text.replaceAll("`", "")).join("");

export const ruleItems = (rules) => (Array.isArray(rules) ? rules : rules.split("+"));

/** Returns the name in an item of the rules. A variant that is not installed goes by the name of its file. */
export const plainName = (item) => item.replace(/^.*\/|\.rules$/g, "");

export function rulesTitle(rules) {
  const [game, ...others] = ruleItems(rules)
    .filter((item) => !item.includes("="))
    .map((item) => title(plainName(item)));
  return others.length ? `${game} with ${listed(others)}` : game;
}

export function effectWords(effect) {
  const plain = effect
    .replace(/([a-z])\.(?=[a-z])/g, "$1’s ")
    .replace(/(\w)\(/g, "$1 (")
    .replaceAll("_", " ")
    .replaceAll("*", "×");
  return capital(plain.replace(/^add /, "adds to "));
}

/** Tells whether a fact or a piece of state says anything. */
export function isTelling(value) {
  return value && typeof value === "object" ? Object.values(value).some(isTelling) : Boolean(value);
}

export function valueWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null || typeof value !== "object") return String(value ?? "none").replaceAll("_", " ");
  if (Array.isArray(value)) {
    return value.map((item) => (Array.isArray(item) ? innerWords(item) : valueWords(item))).join(", ");
  }
  return tellingEntries(value)
    .map(([name, item]) => `${spoken(name)} ${valueWords(item)}`)
    .join(", ");
}

/** A list within a list is a cell, or a choice. */
const innerWords = (items) => (typeof items[0] === "number" ? `(${items})` : items.map(valueWords).join(" or "));

export const tellingEntries = (state) => Object.entries(state ?? {}).filter(([, value]) => isTelling(value));
