/** @import {Content} from "../dom.js" */
/** @import {Ask} from "../protocol.js" */
/** @import {PlayerProfile} from "../generated/replies.js" */
import { button, counted, h } from "../dom.js";
import { forgetTable } from "../lobby/resume.js";
import { typedName } from "../lobby/typed_name.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { becomePlayer, Socket } from "../socket.js";
import { failure } from "../widgets/fields.js";

const TIMEOUT_MS = 20_000;
const LETTERS_OF_A_CODE = 40;

/** For a field that takes a key or a code. */
export const TYPING = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", maxlength: 64 };

/**
 * Asks on a socket of its own, so that a wrong key changes nothing.
 * @template T @param {string | null} key None for a passing guest's. @param {(ask: Ask) => Promise<T>} task
 * @returns {Promise<T>}
 */
export function withKey(key, task) {
  /** @type {Socket} */
  let socket;
  return new Promise((resolve, reject) => {
    socket = new Socket(
      (reply) => {
        server.receive(reply);
        if (reply.type === "welcome") task((request) => server.ask(request)).then(resolve, reject);
      },
      () => key,
    );
    const server = new RequestClient(socket);
    setTimeout(() => reject(new Error("The server does not answer. Try again later.")), TIMEOUT_MS);
  }).finally(() => socket.close());
}

/** Starts again from the first page. @param {string | null} key None to be a new guest. */
export function goOnAs(key) {
  becomePlayer(key);
  typedName.write(undefined);
  forgetTable();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** Takes a key from another device, or a recovery code. Either way this device gets a key of its own. */
export class SignIn {
  #task = new AsyncTask();
  #typed = "";
  /** @type {PlayerProfile | "code" | undefined} */
  #found;

  /** @param {string} [warning] What signing in costs this browser. */
  draw(warning) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#task.run(() => this.#lookUp());
    };
    const oninput = (/** @type {any} */ event) => ([this.#typed, this.#found] = [event.target.value, undefined]);
    const input = h("input", { value: this.#typed, oninput, required: true, readonly: this.#task.busy, ...TYPING });
    const label = h("label", {}, "A key from another device, or a recovery code", input);
    return [
      h("form.share", { key: "sign-in", onsubmit }, label, h("button", {}, "Look up")),
      failure(this.#task.error),
      this.#offer(warning),
    ];
  }

  async #lookUp() {
    if (this.#typed.replace(/[-\s]/g, "").length === LETTERS_OF_A_CODE) return (this.#found = "code");
    const holder = await withKey(this.#typed.trim(), (ask) => ask({ type: "read_profile" }));
    if (!holder.name) throw new Error("No player on this server has that key. Check it for a slip.");
    return (this.#found = holder);
  }

  /** @param {string} [warning] */
  #offer(warning) {
    const [found, typed] = [this.#found, this.#typed.trim()];
    /** @param {Content} words @param {string} verb @param {() => Promise<{key: string}>} issue */
    const note = (words, verb, issue) =>
      h(
        "div.note",
        { key: "offer", role: "status" },
        h("p", {}, words, " ", warning),
        button(verb, () => this.#task.run(async () => goOnAs((await issue()).key)), { class: "primary" }),
      );
    if (found === "code") {
      const recover = () => withKey(null, (ask) => ask({ type: "recover", code: typed }));
      return note("A recovery code signs out all of its player's other devices.", "Recover", recover);
    }
    if (!found) return null;
    const words = ["That is ", h("b", {}, found.name), `, with ${counted(found.decks.length, "saved deck")}.`];
    return note(words, `Play as ${found.name}`, () => withKey(typed, (ask) => ask({ type: "add_device" })));
  }
}
