/** Who has entered a tournament, and how they stand. */

/** @import {ShownStanding} from "../generated/replies.js" */
/** @import {Status, TournamentPage} from "./page.js" */
import { button, h } from "../dom.js";
import { longList, searchField } from "./long_list.js";

const PRESENCES = {
  active: "",
  expected: "not checked in",
  dropped: "dropped",
  absent: "did not come",
  removed: "removed",
};
const TIEBREAKS = /** @type {const} */ ([
  ["omw", "Opponents' match-win percentage"],
  ["gw", "Game-win percentage"],
  ["ogw", "Opponents' game-win percentage"],
]);

/** @param {TournamentPage} page @param {Status} status */
export function playersPanel(page, status) {
  const { standings, players } = status;
  const ranked = new Set(standings.map(({ entrant }) => entrant));
  const others = longList(
    page,
    [...players.keys()].filter((each) => !ranked.has(each)),
    (entrant) => [entrant],
  );
  const csv = () => page.download(() => page.server.ask({ type: "export_standings" }));
  const heading = standings.length ? (status.stage === "over" ? "Final standings" : "Standings") : "Players";
  return h(
    "section.panel",
    { key: "players" },
    h("div.top", {}, h("h2", {}, heading), searchField(page), standings.length > 0 && button("Download CSV", csv)),
    players.length === 0 && h("p.hint", {}, "Nobody has registered yet."),
    standings.length > 0 && table(page, status),
    standings.length > 0 && others.shown.length > 0 && h("h3.caption", {}, "Not playing"),
    others.shown.length > 0 &&
      h(
        "ul.rows.entrants",
        {},
        others.shown.map((entrant) =>
          h(
            "li",
            { key: entrant, class: entrant === page.own.entrant && "own" },
            h("div", {}, player(page, status, entrant)),
          ),
        ),
      ),
    others.more,
    page.own.organiser &&
      status.stage !== "over" &&
      players.length > 0 &&
      h("p.hint", {}, "Choose a name to remove that player, or to let them in."),
  );
}

/** @param {TournamentPage} page @param {Status} status */
function table(page, status) {
  const { shown, more } = longList(page, [...status.standings.entries()], ([, { entrant }]) => [entrant]);
  const scored = status.plan.structure !== "elimination";
  const column = (/** @type {string} */ name, /** @type {string} */ title) =>
    h("th", { scope: "col" }, h("abbr", { title }, name));
  const row = (/** @type {[number, ShownStanding]} */ [at, standing]) =>
    h(
      "tr",
      { key: standing.entrant, class: standing.entrant === page.own.entrant && "own" },
      h("td", {}, at + 1),
      h("th", { scope: "row" }, player(page, status, standing.entrant)),
      scored && [
        h("td.points", {}, standing.points),
        h("td", {}, `${standing.wins}–${standing.losses}–${standing.draws}`),
        TIEBREAKS.map(([key]) => h("td", {}, (100 * standing[key]).toFixed(1))),
      ],
    );
  const columns = [
    column("#", "Place"),
    h("th", { scope: "col" }, "Player"),
    scored && [
      column("Pts", "Points"),
      column("W–L–D", "Wins, losses and draws"),
      TIEBREAKS.map(([key, title]) => column(key.toUpperCase(), title)),
    ],
  ];
  return [
    h("table.standings", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, shown.map(row))),
    more,
    h(
      "p.hint",
      {},
      scored
        ? "Ties go by opponents' match wins (OMW), own game wins (GW), then opponents' game wins (OGW), in percent."
        : "Whoever gets further stands higher.",
    ),
  ];
}

/** @param {TournamentPage} page @param {Status} status @param {number} entrant */
function player(page, { players, stage }, entrant) {
  const { name, presence, bot } = players[entrant];
  const note = [bot && "bot", PRESENCES[presence]].filter(Boolean).join(", ");
  const manage = () =>
    page.open(name, (close) => {
      const set = (/** @type {string} */ label, /** @type {boolean} */ playing) =>
        button(label, () => page.act({ type: "set_playing", entrant, playing }), {
          class: playing ? "primary" : "danger",
        });
      return [
        h("p", {}, "A removed player is not paired again, and only you can let them back in. Their results stand."),
        h(
          "div.buttons",
          {},
          button("Cancel", close),
          presence !== "removed" && set("Remove", false),
          presence !== "active" && set(presence === "expected" ? "Check in" : "Let back in", true),
        ),
      ];
    });
  const shown = h("bdi", {}, name);
  const manages = page.own.organiser && stage !== "over";
  return [
    manages ? h("button.entrant", { type: "button", onclick: manage }, shown) : shown,
    note && h("small", {}, note),
  ];
}
