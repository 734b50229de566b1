/** @import {Content} from "../dom.js" */
import { h } from "../dom.js";

/** A strip across the board, for what nobody may miss. @param {string} kind @param {Content} words @param {...Content} controls */
export const banner = (kind, words, ...controls) =>
  h("section.banner", { key: kind, class: kind }, h("p", {}, words), controls);

/** Words that a screen reader says at once. @param {...Content} words */
export const alert = (...words) => h("span", { role: "alert" }, words);
