/** @import {RequestClient} from "../request_client.js" */
/** @import {PlayerProfile} from "../generated/replies.js" */
/** @import {RequestOf} from "../protocol.js" */
import { h } from "../dom.js";
import { checked } from "../protocol.js";
import { AsyncTask } from "../request_client.js";
import { MAX_NAME } from "./page.js";
import { typedName } from "./typed_name.js";

const READ = checked({ type: "read_profile" });
const FRESH_MS = 15_000;
const NAMELESS = "Wanderer";

/** This browser's player, as the server keeps them. */
export class Player {
  renaming = new AsyncTask();
  #server;
  #typed = typedName.read();

  /** @param {RequestClient} server */
  constructor(server) {
    this.#server = server;
  }

  /** @returns {PlayerProfile | undefined} */
  get profile() {
    return this.#server.cached(READ, FRESH_MS);
  }

  get name() {
    if (this.profile?.claimed) return this.profile.name ?? "";
    return (this.#typed ?? this.profile?.name)?.trim().toWellFormed() || NAMELESS;
  }

  /** @param {RequestOf<"read_profile" | "set_name" | "claim_name" | "save_deck" | "delete_deck">} request */
  async change(request) {
    this.#server.learn(READ, await this.#server.ask(request), FRESH_MS);
  }

  /** @param {string | null} name None gives up the claim. */
  async claim(name) {
    await this.change({ type: "claim_name", name });
    typedName.write((this.#typed = undefined));
  }

  /** Stores what was typed, if anything was. */
  async keepName() {
    const typed = this.#typed;
    if (typed === undefined) return;
    await this.change({ type: "set_name", name: this.name });
    if (this.#typed === typed) typedName.write((this.#typed = undefined));
  }

  /** @param {string} [fixed] The name that an organiser has given. */
  draw(fixed) {
    if (this.profile?.claimed) fixed ||= this.name;
    const name = h("input", {
      value: fixed || (this.#typed ?? this.profile?.name ?? ""),
      readonly: Boolean(fixed),
      maxlength: MAX_NAME,
      placeholder: NAMELESS,
      autocomplete: "nickname",
      oninput: (/** @type {any} */ event) => typedName.write((this.#typed = event.target.value)),
      onchange: () => this.renaming.run(() => this.keepName()),
    });
    return [h("label", {}, "Your name", name), h("a.button", { href: "#account" }, "Account")];
  }
}
