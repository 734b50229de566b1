/** A phone opens the installed client at `#resume`, and often has to: it closes pages that are out of sight. */

/** @import {TableStatus} from "../generated/replies.js" */
import { link } from "../seats.js";
import { Stored } from "../stored.js";

/** The match that this browser's player is in the middle of. @type {Stored<{table: string, seat: string}>} */
const current = new Stored("current table");

/** @param {TableStatus} status */
export function noteTable({ table, you, stage }) {
  if (you != null && stage !== "over") current.write({ table, seat: `${you}` });
  else if (current.read()?.table === table) current.write(undefined);
}

/** The player has gone to the first page by choice, so that is where they come back to. */
export const forgetTable = () => current.write(undefined);

export const resumeLink = () => link(current.read() ?? {});
