/** What the server said of itself when it was last reached. */

/** @import {Welcome} from "../generated/replies.js" */
import { copyable } from "../widgets/fields.js";

/** @type {Welcome | undefined} */
let welcome;

/** @param {Welcome} reply */
export const noteWelcome = (reply) => (welcome = reply);

export const latestWelcome = () => welcome;

/** The same page, at the address by which others reach the server. @param {string} address */
export const publicLink = (address) =>
  welcome?.public_url ? `${welcome.public_url}/${new URL(address).hash}` : address;

/** A link to pass on. @param {string} label @param {string} address */
export const shareable = (label, address) => copyable(label, publicLink(address));

/** @param {string} address */
export const onlyHere = (address) => /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(address).hostname);
