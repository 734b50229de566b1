/**
 * Scryfall's images, at the addresses in the server's card data. They come from its image host, which has no rate
 * limit, and never from its API. An image is only ever shown whole, with its artist and copyright line.
 */

/** @import {Face} from "../protocol.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h, redraw } from "../dom.js";
import { preferences } from "../preferences.js";

const NAMES_IN_A_REQUEST = 200;

/** By name: an address, or "" for a card that has none or whose image failed to load. @type {Map<string, string>} */
const addresses = new Map();

/** @param {Face} face */
export const hasImage = ({ name = "" }) => preferences.images && Boolean(addresses.get(name));

/** It lies over the text frame, which shows until the image has loaded. @param {Face} face */
export function image(face) {
  const { name = "" } = face;
  const onerror = () => {
    addresses.set(name, "");
    redraw();
  };
  return (
    hasImage(face) &&
    h("img.card-image", { key: name, loading: "lazy", draggable: "false", alt: "", onerror, src: addresses.get(name) })
  );
}

/** Asks for the address of each card as this viewer first sees it. @param {Game} game @returns {Addon} */
export function images(game) {
  let available = false;
  let asked = new Set();
  return {
    receive(reply) {
      if (reply.type === "welcome") [available, asked] = [Boolean(reply.images), new Set(addresses.keys())];
      if (reply.type === "images") for (const name in reply.images) addresses.set(name, reply.images[name]);
      if (!available || (reply.type !== "snapshot" && reply.type !== "update")) return;
      const offered = reply.prompt?.options?.flatMap((/** @type {{card?: Face}} */ option) => option.card ?? []) ?? [];
      /** @type {Face[]} */
      const faces = [...((reply.view ?? reply.patch).faces ?? []), ...offered];
      const names = [...new Set(faces.flatMap(({ name }) => name ?? []))].filter((name) => !asked.has(name));
      for (const name of names) asked.add(name);
      while (names.length) game.send({ type: "find_images", names: names.splice(0, NAMES_IN_A_REQUEST) });
    },
  };
}
