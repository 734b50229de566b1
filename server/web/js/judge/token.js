const KEY = "judge/token";

/** The token that this browser has signed in with, if any. It is never put in a link. */
export const judgeToken = () => localStorage.getItem(KEY) ?? "";

/** An empty one signs out. @param {string} token */
export const keepToken = (token) => (token ? localStorage.setItem(KEY, token) : localStorage.removeItem(KEY));
