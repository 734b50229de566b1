/** How the lobby names players, ratings and kinds of match. */

/** @import {MatchKind, NamedPlayer} from "../generated/replies.js" */
import { h } from "../dom.js";
import { formatName } from "../formats.js";

/** @param {Partial<NamedPlayer>} person */
export const playerName = ({ name, claimed }) => h("bdi", { class: claimed && "claimed" }, name);

/** @param {{rating: number, provisional: boolean}} rated */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** Such as "Modern, best of three". @param {MatchKind} kind */
export const kindText = ({ format, seats = 2, best_of = 1 }) =>
  `${formatName(format)}, ${seats > 2 ? `${seats} players` : best_of > 1 ? "best of three" : "one game"}`;
