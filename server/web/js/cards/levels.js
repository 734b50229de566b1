/** Abilities that a card has only at some level are written "As long as CONDITION | ABILITY". */

/** @import {Characteristics, ObjectView} from "../generated/replies.js" */

/** @typedef {{text: string, stage?: string, reached: boolean}} Paragraph */

const LEVEL = /^As long as ~ is level (\d+) or greater \| /;
const COUNTERS =
  /^As long as ~ has (\d+) or more (level|charge) counters on it(?: and ~ has (\d+) or fewer level counters on it)?(?: \| |, )/;
const AS_IT_RESOLVES = "Instead of putting ~ into its owner's graveyard as it resolves,";
const CHAPTER = /^([IVX]+(?:, [IVX]+)*) — /;

/**
 * A face's text as it is printed, and whether each part applies to the permanent, if one is given.
 * @param {Characteristics} face @param {ObjectView} [permanent] @returns {Paragraph[]}
 */
export function paragraphs({ abilities = [] }, permanent) {
  const have = Object.fromEntries([...(permanent?.counters ?? []), ...(permanent?.designations ?? [])]);
  /** @param {string} text @returns {Paragraph} */
  const paragraph = (text) => {
    const [start, least, kind = "level", most] = LEVEL.exec(text) ?? COUNTERS.exec(text) ?? [];
    if (!start) return { text: text.replace(CHAPTER, ""), stage: CHAPTER.exec(text)?.[1], reached: true };
    const range = most ? `${least}–${most}` : LEVEL.test(text) ? least : `${least}+`;
    const count = have[kind] ?? 0;
    return {
      text: text.slice(start.length).replace(/^~ has base power and toughness (.*)\.$/, "$1"),
      stage: kind === "level" ? `Level ${range}` : range,
      reached: !permanent || (count >= +least && count <= +(most ?? Infinity)),
    };
  };
  // What an Adventure's frame says without words is a line of its own.
  const printed = abilities.filter((text) => !text.startsWith(AS_IT_RESOLVES));
  const all = printed.flatMap((text) => text.split(/\n| (?=•)/)).map(paragraph);
  // A permanent that has reached a level has its abilities twice: as printed, and as gained.
  return all.filter(({ text, stage }) => stage || !all.some((other) => other.stage && other.text === text));
}
