/** The formats, as the server describes them. A page asks for a format's definition, and never for its name. */

/** @import {DeckFormat} from "./generated/replies.js" */
import { DEFINITIONS } from "./format_data.js";

/** Those that people can choose. */
export const FORMATS = /** @type {DeckFormat[]} */ (
  Object.keys(DEFINITIONS).filter((key) => !DEFINITIONS[key].from_pool)
);
export const USUAL_FORMAT = FORMATS[0];

/** @param {string} format */
export const definition = (format) => DEFINITIONS[format];

/** @param {string} format */
export const formatName = (format) => definition(format).title;

/** @param {string} format */
export const hasCommanders = (format) => Boolean(definition(format).commanders);

/** @param {string} noun */
export const withArticle = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
