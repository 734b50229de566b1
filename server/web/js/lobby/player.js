/** @import {RequestClient} from "../request_client.js" */
/** @import {PlayerProfile} from "../generated/replies.js" */
/** @import {RequestOf} from "../protocol.js" */
import { button, h } from "../dom.js";
import { checked } from "../protocol.js";
import { AsyncTask } from "../request_client.js";
import { becomePlayer } from "../socket.js";
import { Stored } from "../stored.js";
import { KeyDialog } from "./key.js";
import { MAX_NAME } from "./page.js";
import { forgetTable } from "./resume.js";

const READ = checked({ type: "read_profile" });
const FRESH_MS = 15_000;
const NAMELESS = "Wanderer";
/** @type {Stored<string>} */
const draft = new Stored("typed name");

/** This browser's player, as the server keeps them. */
export class Player {
  renaming = new AsyncTask();
  #server;
  /** A name that the server does not have yet. */
  #typed = draft.read();
  /** @type {KeyDialog | undefined} */
  #dialog;

  /** @param {RequestClient} server */
  constructor(server) {
    this.#server = server;
  }

  /** @returns {PlayerProfile | undefined} */
  get profile() {
    return this.#server.cached(READ, FRESH_MS);
  }

  get name() {
    return (this.#typed ?? this.profile?.name)?.trim().toWellFormed() || NAMELESS;
  }

  /** @param {RequestOf<"read_profile" | "set_name" | "save_deck" | "delete_deck">} request */
  async change(request) {
    this.#server.learn(READ, await this.#server.ask(request), FRESH_MS);
  }

  /** Goes on as the player who has that key. @param {string} key */
  become(key) {
    becomePlayer(key);
    draft.write(undefined);
    forgetTable();
    location.reload();
  }

  /** Stores what was typed, if anything was. */
  async keepName() {
    const typed = this.#typed;
    if (typed === undefined) return;
    await this.change({ type: "set_name", name: this.name });
    if (this.#typed === typed) draft.write((this.#typed = undefined));
  }

  /** @param {string} [fixed] The name that an organiser has given. */
  draw(fixed) {
    const name = h("input", {
      value: fixed || (this.#typed ?? this.profile?.name ?? ""),
      readonly: Boolean(fixed),
      maxlength: MAX_NAME,
      placeholder: NAMELESS,
      autocomplete: "nickname",
      oninput: (/** @type {any} */ event) => draft.write((this.#typed = event.target.value)),
      onchange: () => this.renaming.run(() => this.keepName()),
    });
    const open = () => (this.#dialog = new KeyDialog(this, () => (this.#dialog = undefined)));
    return [h("label", {}, "Your name", name), button("Other devices", open), this.#dialog?.draw()];
  }
}
