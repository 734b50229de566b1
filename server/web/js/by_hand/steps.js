/** The manual steps, each with the form that describes it. The server judges them. */

/** @import {ObjectView, TableView, Zone} from "../generated/replies.js" */
/** @import {Put, TakeStep, Verb} from "../generated/requests.js" */
import { printedFaces } from "../protocol.js";

/**
 * @typedef {TakeStep["step"]} ManualStep
 * @typedef {Record<string, any>} Values
 *
 * @typedef {object} Field Its kind is that of `value`, unless it has `options`.
 * @property {string} name
 * @property {string} label
 * @property {string | number | boolean} value
 * @property {(view: TableView, object?: ObjectView) => string[][]} [options] Values and their names.
 * @property {string[]} [suggestions]
 * @property {string} [example]
 * @property {number} [min]
 * @property {boolean} [optional]
 * @property {(values: Values) => unknown} [when]
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {(object: ObjectView) => boolean} [fits] The objects that it can act on.
 * @property {boolean} [players] It can act on players.
 * @property {boolean} [single]
 * @property {{question: string, single?: boolean}} [then] More to pick, after the one object.
 * @property {string} [hint]
 * @property {Field[]} [fields]
 * @property {(values: Values) => ManualStep} step
 */

/** @param {ObjectView} object */
const permanent = (object) => object.zone === "battlefield";
/** @param {ObjectView} object */
const playable = (object) => !object.kind && !["battlefield", "stack"].includes(object.zone);
const anything = () => true;

/** @type {Record<string, [string, Pick<Put, "zone" | "depth">]>} */
const PLACES = {
  hand: ["Hand", { zone: "hand" }],
  battlefield: ["Battlefield", { zone: "battlefield" }],
  graveyard: ["Graveyard", { zone: "graveyard" }],
  exile: ["Exile", { zone: "exile" }],
  top: ["Top of the library", { zone: "library" }],
  bottom: ["Bottom of the library", { zone: "library", depth: -1 }],
  command: ["Command zone", { zone: "command" }],
};
const places = () => Object.entries(PLACES).map(([value, [label]]) => [value, label]);

/** @param {string} value @returns {Field[]} */
const destination = (value) => [
  { name: "to", label: "To", value, options: places },
  { name: "depth", label: "Under so many cards", value: 0, min: 0, when: ({ to }) => to === "top" },
  { name: "tapped", label: "Tapped", value: false, when: ({ to }) => to === "battlefield" },
  { name: "yours", label: "Under your control", value: false, when: ({ to }) => to === "battlefield" },
  { name: "face_down", label: "Face down", value: false, when: ({ to }) => ["battlefield", "exile"].includes(to) },
];

/** @param {Values} values @param {Verb} [verb] How a card gets from where it is to the graveyard. @returns {Put} */
const put = ({ to, depth, tapped, yours, face_down }, verb) => ({
  do: "put",
  depth,
  tapped,
  yours,
  face_down,
  verb: to === "graveyard" ? verb : undefined,
  ...PLACES[to][1],
});

/** @param {string} name @param {Verb} verb @param {Zone} zone @returns {Tool} */
const disposal = (name, verb, zone) => ({
  name,
  fits: (object) => object.zone === zone,
  step: () => put({ to: "graveyard" }, verb),
});

/** Lets `tsc` find a misspelt field, as `checked` does for a request. @param {ManualStep} step */
const manual = (step) => step;

/** @param {string} name @param {string} label @param {number} [value] @returns {Field} */
const count = (name, label, value = 1) => ({ name, label, value, min: 1 });
const LASTING = { name: "lasting", label: "Beyond this turn", value: false };
const REVEAL = { name: "reveal", label: "Reveal to everybody", value: false };
const COUNTERS = ["+1/+1", "-1/-1", "loyalty", "charge", "energy", "poison", "stun", "shield", "time", "lore"];
const KEYWORDS = ["flying", "haste", "trample", "lifelink", "deathtouch", "indestructible", "hexproof", "vigilance"];
const INSTRUCTIONS = [
  "Scry 2.",
  "Surveil 1.",
  "Each opponent sacrifices a creature.",
  "~ becomes a copy of target creature.",
  "Exile target player's graveyard.",
  "Target creature can't block this turn.",
  "You become the monarch.",
  "Take an extra turn after this one.",
  "Flip a coin.",
  "Roll a d20.",
];

/** @type {Tool[]} */
const CARDS = [
  { name: "Move", fits: anything, fields: destination("graveyard"), step: (values) => put(values) },
  disposal("Destroy", "destroy", "battlefield"),
  disposal("Sacrifice", "sacrifice", "battlefield"),
  disposal("Discard", "discard", "hand"),
  disposal("Counter", "counter", "stack"),
  {
    name: "Reveal",
    fits: ({ zone, face_down }) => zone === "hand" || Boolean(face_down),
    step: () => manual({ do: "reveal" }),
  },
  {
    name: "Cast or play",
    fits: playable,
    single: true,
    hint: "From where it is and at any time, for its mana cost or another.",
    fields: [
      { name: "mana", label: "For", value: "", example: "Its mana cost, or such as {0}", optional: true },
      {
        name: "face",
        label: "As",
        value: "0",
        options: (view, object) =>
          (object ? printedFaces(view, object).map(({ name }) => name ?? "") : ["Its first face", "Its second"]).map(
            (name, face) => [`${face}`, name],
          ),
      },
    ],
    step: ({ mana, face }) => manual({ do: "play", mana: mana ? braced(mana) : undefined, face: Number(face ?? 0) }),
  },
  {
    name: "Copy",
    fits: anything,
    single: true,
    fields: [count("count", "Copies")],
    step: ({ count }) => manual({ do: "copy", count }),
  },
];

/** @type {Tool[]} */
const HIDDEN = [
  {
    name: "Draw",
    players: true,
    fields: [count("count", "Cards")],
    step: ({ count }) => manual({ do: "draw", count }),
  },
  {
    name: "Search a library",
    players: true,
    hint: "It is shuffled afterwards.",
    fields: [count("most", "Find up to"), ...destination("hand"), REVEAL],
    step: (values) =>
      manual({ do: "search", zone: "library", most: values.most, reveal: values.reveal, to: put(values) }),
  },
  {
    name: "Pick from the top",
    players: true,
    hint: "To reorder the cards, pick them all for the top of the library.",
    fields: [
      count("top", "Look at the top", 3),
      count("most", "Pick up to"),
      ...destination("hand"),
      REVEAL,
      { name: "rest", label: "The rest to", value: "", options: () => [["", "Stay as they are"], ...places()] },
    ],
    step: ({ top, most, reveal, rest, ...values }) =>
      manual({
        do: "search",
        zone: "library",
        top,
        most,
        reveal,
        to: put(values),
        rest: rest ? put({ to: rest }) : undefined,
      }),
  },
  {
    name: "Mill or exile the top",
    players: true,
    fields: [count("count", "Cards"), ...destination("graveyard")],
    step: (values) => manual({ do: "take", count: values.count, to: put(values, "mill") }),
  },
  {
    name: "Look at the top",
    players: true,
    fields: [count("top", "Cards"), REVEAL],
    step: ({ top, reveal }) => manual({ do: "look", top, reveal }),
  },
  {
    name: "Look at a hand",
    players: true,
    fields: [REVEAL],
    step: ({ top, reveal }) => manual({ do: "look", top, reveal }),
  },
  {
    name: "Pick from a hand",
    players: true,
    fields: [
      count("most", "Cards"),
      { name: "theirs", label: "They pick, unseen", value: false },
      ...destination("graveyard"),
    ],
    step: ({ most, theirs, ...values }) =>
      manual({ do: "search", zone: "hand", most, theirs, to: put(values, "discard") }),
  },
  { name: "Shuffle", players: true, step: () => manual({ do: "shuffle" }) },
];

/** @type {Tool[]} */
const PERMANENTS = [
  { name: "Tap", fits: (object) => permanent(object) && !object.tapped, step: () => manual({ do: "tap" }) },
  {
    name: "Untap",
    fits: (object) => permanent(object) && Boolean(object.tapped),
    step: () => manual({ do: "tap", untap: true }),
  },
  {
    name: "Power and toughness",
    fits: permanent,
    fields: [
      { name: "power", label: "Power", value: 1 },
      { name: "toughness", label: "Toughness", value: 1 },
      { name: "base", label: "Set them, instead of adding", value: false },
      LASTING,
    ],
    step: ({ power, toughness, base, lasting }) => manual({ do: "resize", power, toughness, base, lasting }),
  },
  {
    name: "Abilities",
    fits: permanent,
    fields: [
      { name: "ability", label: "Keyword or text", value: "", suggestions: [...KEYWORDS, "all abilities"] },
      { name: "lose", label: "Lose it, instead of gaining", value: false },
      LASTING,
    ],
    step: ({ ability, lose, lasting }) => manual({ do: "grant", ability, lose, lasting }),
  },
  {
    name: "Control",
    fits: permanent,
    fields: [{ name: "player", label: "Goes to", value: "", options: seats }, LASTING],
    step: ({ player, lasting }) => manual({ do: "control", player: Number(player), lasting }),
  },
  { name: "End manual effects", fits: permanent, step: () => manual({ do: "restore" }) },
  {
    name: "Attach",
    fits: permanent,
    then: { question: "Attach it to what?", single: true },
    step: () => manual({ do: "attach" }),
  },
  {
    name: "Unattach",
    fits: (object) => object.attached_to !== undefined,
    single: true,
    step: () => manual({ do: "attach" }),
  },
  { name: "Turn over", fits: permanent, single: true, step: () => manual({ do: "turn_over" }) },
];

/** @param {Values} values */
const described = ({ kind }) => !kind;
const MANA = { name: "mana", label: "Mana", value: "", example: "Such as RR, or {2}{G}" };

/** @type {Tool[]} */
const REST = [
  {
    name: "Life",
    players: true,
    fields: [{ name: "change", label: "Gain, or lose if negative", value: 1 }],
    step: ({ change }) => manual({ do: "life", change }),
  },
  {
    name: "Deal damage",
    fits: anything,
    then: { question: "Deal the damage to what?" },
    fields: [count("amount", "To each")],
    step: ({ amount }) => manual({ do: "damage", amount }),
  },
  {
    name: "Counters",
    fits: anything,
    players: true,
    fields: [
      { name: "kind", label: "Kind", value: "+1/+1", suggestions: COUNTERS },
      { name: "change", label: "Add, or remove if negative", value: 1 },
    ],
    step: ({ kind, change }) => manual({ do: "counters", kind: kind.trim().toLowerCase(), change }),
  },
  {
    name: "Tokens",
    players: true,
    fields: [
      count("count", "How many"),
      {
        name: "kind",
        label: "Kind",
        value: "",
        options: () => [
          ["", "Described here"],
          ...["Treasure", "Food", "Clue", "Blood", "Map"].map((name) => [name, name]),
        ],
      },
      { name: "type_line", label: "Type line", value: "Creature — Soldier", when: described },
      { name: "size", label: "Size", value: "1/1", optional: true, when: described },
      { name: "colors", label: "Colours", value: "", example: "Letters of WUBRG", optional: true, when: described },
      { name: "text", label: "Text", value: "", example: "Such as Flying", optional: true, when: described },
      { name: "name", label: "Name", value: "", example: "If it has its own", optional: true, when: described },
      { name: "tapped", label: "Tapped", value: false },
    ],
    step({ kind, size = "", colors = "", name, count, type_line, text, tapped }) {
      const [power, toughness] = size.match(/-?\d+/g)?.map(Number) ?? [];
      return manual({
        do: "tokens",
        count,
        name: kind || name,
        type_line,
        colors: colors.toUpperCase(),
        power,
        toughness,
        text,
        tapped,
      });
    },
  },
  {
    name: "Add mana",
    fits: anything,
    single: true,
    fields: [MANA],
    step: ({ mana }) => manual({ do: "add_mana", mana: braced(mana) }),
  },
  {
    name: "Pay mana",
    fits: anything,
    single: true,
    fields: [MANA],
    step: ({ mana }) => manual({ do: "pay", mana: braced(mana) }),
  },
  {
    name: "Any instruction",
    fits: anything,
    single: true,
    hint: "Word it as a card would, with ~ for the card that says it.",
    fields: [{ name: "text", label: "Text", value: "", suggestions: INSTRUCTIONS }],
    step: ({ text }) => manual({ do: "instruct", text }),
  },
];

export const TOOLS = { Cards: CARDS, "Libraries and hands": HIDDEN, Permanents: PERMANENTS, Other: REST };

/** The players who are still in the game. @param {TableView} view */
export function seats(view) {
  return Object.values(view.players).flatMap(({ seat, name, lost }) => (lost ? [] : [[`${seat}`, name]]));
}

/** `2rr` is `{2}{R}{R}`. @param {string} typed */
function braced(typed) {
  const mana = typed.toUpperCase().replaceAll(" ", "");
  return mana.includes("{") ? mana : mana.replace(/\d+|./g, "{$&}");
}
