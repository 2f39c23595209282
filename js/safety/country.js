// Which country's helplines to show. It is guessed on the device, and a choice lasts as long as the tab.

const KEY = "helplines";

/** @type {string | null} */
let chosen = null;

/** Storage may be switched off, and a choice then lasts for this page. @type {<T>(use: (storage: Storage) => T) => T | null} */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {string} code Empty for a country that is not listed. */
export function chooseCountry(code) {
  chosen = code;
  stored((storage) => storage.setItem(KEY, code));
  document.dispatchEvent(new Event("country-chosen"));
}

export const forgetCountry = () => stored((storage) => storage.removeItem(KEY));

/**
 * A country's code, "" for a place with no lines listed, or null if nothing tells.
 * @param {Record<string, {zones: string}>} countries
 */
export function currentCountry(countries) {
  const choice = chosen ?? stored((storage) => storage.getItem(KEY));
  if (choice !== null) return choice;
  // The zone says where a person is, and most numbers work only there. The language says only what they read.
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  if (!/^(Etc\/|UTC|GMT|[+-]|$)/.test(zone)) {
    return Object.keys(countries).find((code) => new RegExp(countries[code].zones).test(zone)) ?? "";
  }
  const region = (/-([A-Z]{2})\b/i.exec(navigator.language)?.[1] ?? navigator.language).toUpperCase();
  return region in countries ? region : navigator.language.includes("-") ? "" : null;
}
