/** What a person has begun and not finished, kept in this browser so that a reload does not lose it. */

/** @template T */
export class Stored {
  #key;
  #storage;

  /** @param {string} key @param {Storage} [storage] `sessionStorage` keeps it for this tab alone. */
  constructor(key, storage = localStorage) {
    this.#key = key;
    this.#storage = storage;
  }

  /** @returns {T | undefined} */
  read() {
    return JSON.parse(this.#storage.getItem(this.#key) ?? "null") ?? undefined;
  }

  /** @param {T | undefined} value Nothing is kept of `undefined`. */
  write(value) {
    try {
      if (value === undefined) this.#storage.removeItem(this.#key);
      else this.#storage.setItem(this.#key, JSON.stringify(value));
    } catch (error) {
      // The page still holds it, and a full storage must not stop the game.
      if (Object(error).name !== "QuotaExceededError") throw error;
    }
  }
}
