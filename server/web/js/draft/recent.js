/** The drafts that this browser has had a seat in, so that its player can go back to one. */

/** @import {DraftStatus} from "../generated/replies.js" */
import { Stored } from "../stored.js";

const MOST = 10;
/** @type {Stored<Pick<DraftStatus, "draft" | "title" | "stage">[]>} */
const stored = new Stored("drafts");

export const recentDrafts = () => stored.read() ?? [];

/** @param {DraftStatus} status */
export function noteDraft({ draft, title, stage }) {
  stored.write([{ draft, title, stage }, ...recentDrafts().filter((each) => each.draft !== draft)].slice(0, MOST));
}
