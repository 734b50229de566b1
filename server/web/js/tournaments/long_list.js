/** @import {TournamentPage} from "./page.js" */
import { button, h } from "../dom.js";

const MOST_ROWS = 64;

/**
 * Those of the rows that are to be drawn, and a button for the rest.
 * @template T @param {TournamentPage} page @param {T[]} rows @param {(row: T) => number[]} entrants
 */
export function longList(page, rows, entrants) {
  const [sought, players] = [page.sought.trim().toLowerCase(), page.status?.players ?? []];
  const found = rows.filter((row) => entrants(row).some((each) => players[each]?.name.toLowerCase().includes(sought)));
  const own = (/** @type {T} */ row) => entrants(row).includes(page.own.entrant ?? -1);
  const shown = found.filter((row, at) => page.showAll || at < MOST_ROWS || own(row));
  return {
    shown,
    more: shown.length < found.length && button(`Show all ${found.length}`, () => (page.showAll = true)),
  };
}

/** @param {TournamentPage} page */
export function searchField(page) {
  const oninput = (/** @type {any} */ event) => (page.sought = event.target.value);
  const props = {
    type: "search",
    value: page.sought,
    oninput,
    placeholder: "Find a player",
    "aria-label": "Find a player",
  };
  return (page.status?.players.length ?? 0) > MOST_ROWS / 4 && h("input", props);
}
