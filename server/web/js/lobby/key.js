/** @import {Player} from "./player.js" */
/** @import {PlayerProfile, Reply} from "../generated/replies.js" */
import { button, counted, h } from "../dom.js";
import { AsyncTask } from "../request_client.js";
import { playerKey, Socket } from "../socket.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { copyable, failure } from "../widgets/fields.js";

const TIMEOUT_MS = 20_000;

/** Whose key it is. It is tried on a socket of its own, so that a wrong one changes nothing. @param {string} key */
function holderOf(key) {
  /** @type {Socket} */
  let socket;
  return /** @type {Promise<PlayerProfile>} */ (
    new Promise((resolve, reject) => {
      const hear = (/** @type {Reply} */ reply) => {
        if (reply.type === "welcome") socket.send({ type: "read_profile" });
        else if (reply.type === "error") reject(new Error(reply.message));
        else if (reply.type === "profile" && reply.name) resolve(reply);
        else reject(new Error("No player on this server has that key. Check it for a slip."));
      };
      socket = new Socket(hear, () => key);
      setTimeout(() => reject(new Error("The server does not answer. Try again later.")), TIMEOUT_MS);
    })
  ).finally(() => socket.close());
}

/** Shows the player's key, and takes one from another device. */
export class KeyDialog {
  #player;
  #close;
  #task = new AsyncTask();
  #shown = false;
  #typed = "";
  /** @type {PlayerProfile | undefined} */
  #holder;

  /** @param {Player} player @param {() => void} close */
  constructor(player, close) {
    this.#player = player;
    this.#close = close;
  }

  draw() {
    return dialog(
      "Play on another device",
      this.#close,
      h(
        "p",
        {},
        "Your name, decks and games go with a secret key. Whoever has it can play as you. ",
        "Keep a copy: if this browser's data is cleared, nobody can get it back.",
      ),
      this.#shown ? copyable("Your key", playerKey() ?? "") : button("Show my key", () => this.#show()),
      this.#entry(),
      failure(this.#task.error),
      this.#holder && this.#offer(this.#holder),
      closeButton(this.#close),
    );
  }

  /** A stored name is how another device knows that the key was typed right. */
  #show() {
    this.#task.run(async () => {
      await this.#player.change({ type: "set_name", name: this.#player.name });
      this.#shown = true;
    });
  }

  #entry() {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#task.run(async () => (this.#holder = await holderOf(this.#typed.trim())));
    };
    const oninput = (/** @type {any} */ event) => ([this.#typed, this.#holder] = [event.target.value, undefined]);
    const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", maxlength: 64 };
    const input = h("input", { value: this.#typed, oninput, required: true, readonly: this.#task.busy, ...typing });
    return h(
      "form.share",
      { onsubmit },
      h("label", {}, "A key from another device", input),
      h("button", {}, "Look up"),
    );
  }

  /** @param {PlayerProfile} holder */
  #offer({ name, decks }) {
    const become = () => this.#player.become(this.#typed.trim());
    return h(
      "div.note",
      { key: "offer", role: "status" },
      h(
        "p",
        {},
        ["That is ", h("b", {}, name), `, with ${counted(decks.length, "saved deck")}. `],
        "It replaces this browser's key, so copy that first if you have decks or games here.",
      ),
      button(`Play as ${name}`, become, { class: "primary" }),
    );
  }
}
