/**
 * Scryfall's images, at the addresses in the server's card data. They come from its image host, which has no rate
 * limit, and never from its API. A card's image is only ever shown whole, with its artist and copyright line. Art is
 * shown without them only on tiles, whose cards name the artist when they are read.
 */

/** @import {Art, Characteristics, Reply} from "../generated/replies.js" */
/** @import {FindImages} from "../generated/requests.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h, redraw } from "../dom.js";
import { preferences } from "../preferences.js";

const NAMES_IN_A_REQUEST = 200;

/** By name: an address, or "" for a card that has none or whose image failed to load. @type {Map<string, string>} */
const addresses = new Map();

/** By name, until it fails to load. @type {Map<string, Art>} */
const illustrations = new Map();

/** @param {Characteristics} face */
export const hasImage = ({ name = "" }) => preferences.images && Boolean(addresses.get(name));

/** @param {Characteristics} face */
export const artOf = ({ name = "" }) => (preferences.images ? illustrations.get(name) : undefined);

/** It lies over what stands in for it, which shows until it has loaded. @param {string} kind @param {string | undefined} src @param {() => void} forget */
const picture = (kind, src, forget) =>
  h("img", {
    class: kind,
    key: src,
    loading: "lazy",
    draggable: "false",
    alt: "",
    onerror: () => (forget(), redraw()),
    src,
  });

/** The whole card. @param {Characteristics} face */
export function image(face) {
  const { name = "" } = face;
  return hasImage(face) && picture("card-image", addresses.get(name), () => addresses.set(name, ""));
}

/** @param {Characteristics} face */
export function artImage(face) {
  const art = artOf(face);
  return art && picture("art-image", art.link, () => illustrations.delete(face.name ?? ""));
}

/** @param {Characteristics} face */
export function credit(face) {
  const art = artOf(face);
  return art && h("small.artist", {}, `Art by ${art.artist}, © Wizards of the Coast`);
}

/** Asks for the address of each card as this viewer first sees it. */
export class ImageFinder {
  #available = false;
  #asked = new Set();
  #send;

  /** @param {(request: FindImages) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") [this.#available, this.#asked] = [Boolean(reply.images), new Set(addresses.keys())];
    if (reply.type === "images") for (const name in reply.images) addresses.set(name, reply.images[name]);
    if (reply.type === "images") for (const name in reply.art) illustrations.set(name, reply.art[name]);
    if (reply.type !== "snapshot" && reply.type !== "update") return;
    const { faces = [] } = reply.type === "snapshot" ? reply.view : reply.patch;
    const options = reply.prompt && "options" in reply.prompt ? reply.prompt.options : [];
    this.find([...faces, ...options.flatMap(({ card }) => card ?? [])]);
  }

  /** @param {Characteristics[]} faces */
  find(faces) {
    if (!this.#available) return;
    const names = [...new Set(faces.flatMap(({ name }) => name ?? []))].filter((name) => !this.#asked.has(name));
    for (const name of names) this.#asked.add(name);
    while (names.length) this.#send({ type: "find_images", names: names.splice(0, NAMES_IN_A_REQUEST) });
  }
}

/** @param {Game} game @returns {Addon} */
export const images = (game) => new ImageFinder((request) => game.send(request));
