/** @import {CommanderView, ObjectView, TableView} from "../generated/replies.js" */
import { faceOf } from "../protocol.js";

/** @param {TableView} view @param {ObjectView} object */
export const commanderOf = (view, object) =>
  view.commanders?.find(({ owner, card }) => owner === object.owner && card.name === faceOf(view, object).name);

/** @param {CommanderView} commander */
const shortName = ({ card }) => card.name.split(/,| the | of /)[0];

/** As little as tells it from the game's other commanders. @param {TableView} view @param {CommanderView} commander */
function commanderLabel({ commanders = [], players }, commander) {
  const [short, owner] = [shortName(commander), players[commander.owner].name];
  const alike = commanders.filter((other) => other !== commander && shortName(other) === short);
  if (!alike.length) return short;
  const partners = commanders.filter((other) => other !== commander && other.owner === commander.owner);
  // A bot is named after its deck, and so often after its commander.
  if (!partners.length && owner.includes(short)) return owner;
  return `${owner}'s ${partners.some((other) => alike.includes(other)) ? commander.card.name : short}`;
}

/** What each commander has dealt to a player in combat (CR 903.10a). @param {TableView} view @param {number} seat */
export const commanderDamage = (view, seat) =>
  (view.commanders ?? []).flatMap((commander) => {
    const { owner, card, damage = [], lethal = 21 } = commander;
    const count = damage.find((tally) => tally.of.seat === seat)?.count;
    const sentence = `${count} of ${lethal} combat damage from ${view.players[owner].name}'s ${card.name}`;
    return count ? { owner, count, lethal, from: commanderLabel(view, commander), sentence } : [];
  });
