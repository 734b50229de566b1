/**
 * Scryfall's images, at the addresses in the server's card data. They come from its image host, which has no rate
 * limit, and never from its API. An image is only ever shown whole, with its artist and copyright line.
 */

/** @import {Characteristics, Reply} from "../generated/replies.js" */
/** @import {FindImages} from "../generated/requests.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h, redraw } from "../dom.js";
import { preferences } from "../preferences.js";

const NAMES_IN_A_REQUEST = 200;

/** By name: an address, or "" for a card that has none or whose image failed to load. @type {Map<string, string>} */
const addresses = new Map();

/** @param {Characteristics} face */
export const hasImage = ({ name = "" }) => preferences.images && Boolean(addresses.get(name));

/** It lies over the text frame, which shows until the image has loaded. @param {Characteristics} face */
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
