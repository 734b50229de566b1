/** What a person has begun and not finished, kept in this browser so that a reload does not lose it. */

/** @template T */
export class Stored {
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  /** @returns {T | undefined} */
  read() {
    return JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? undefined;
  }

  /** @param {T | undefined} value Nothing is kept of `undefined`. */
  write(value) {
    try {
      if (value === undefined) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify(value));
    } catch (error) {
      // The page still holds it, and a full storage must not stop the game.
      if (Object(error).name !== "QuotaExceededError") throw error;
    }
  }
}
