/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";
import { banner } from "../widgets/banner.js";
import { countdown } from "./time.js";

/** The time for sideboarding runs while the last game is still on show. @param {Game} game @returns {Addon} */
export const nextGame = (game) => ({
  banner() {
    const { table, you } = game;
    if (table?.stage !== "sideboarding" || table.ends_in == null) return null;
    const time = h("b", { role: "timer" }, countdown(table.ends_in, table));
    if (you === null || table.seats[you].ready) return banner("next-game", ["The next game begins within ", time, "."]);
    const awaited = table.seats.every((seat, at) => seat.ready || at === you);
    return banner("next-game", ["You have ", time, " to sideboard.", awaited && " Your opponent is ready."]);
  },
});
