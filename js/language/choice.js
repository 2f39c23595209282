// The language that the person chose, which follow.js reads.

/**
 * @param {string} code
 * @returns {boolean} False where storage is switched off.
 */
export function rememberLanguage(code) {
  try {
    if (code) localStorage.setItem("language", code);
    else localStorage.removeItem("language");
    return true;
  } catch {
    return false;
  }
}

export const forgetLanguage = () => rememberLanguage("");
