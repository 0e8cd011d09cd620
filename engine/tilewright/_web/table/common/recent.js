// Remembers this browser's games and their tokens. Each has its own key, so that tabs cannot overwrite each other.

const PREFIX = "tilewright:";
const unsaved = new Map(); // for as long as the page is open, where storage is off or full
const keyOf = ({ game, token }) => `${PREFIX}${game}:${token ?? ""}`;

/** A host's address holds no token, so that passing it on gives nothing away. */
export function addressOf({ game, token, watch }) {
  return `#${new URLSearchParams({ game, ...(token && { token }), ...(watch && { watch: 1 }) })}`;
}

export function recentGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .sort((one, other) => other.when - one.when);
  } catch {
    return []; // storage is switched off
  }
}

export const recalled = (place) =>
  unsaved.get(keyOf(place)) ?? recentGames().find((entry) => keyOf(entry) === keyOf(place));

/** Stores a game, and returns false if the browser would not keep it. */
export function remember(entry) {
  const whole = { ...recalled(entry), ...entry, when: Date.now() };
  try {
    localStorage.setItem(keyOf(entry), JSON.stringify(whole));
    return true;
  } catch {
    unsaved.set(keyOf(entry), whole);
    return false;
  }
}

export const forget = (entry) => localStorage.removeItem(keyOf(entry));
