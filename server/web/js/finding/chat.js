/** @import {LobbyLine, NamedPlayer, Reply} from "../generated/replies.js" */
/** @import {FindingPage} from "./page.js" */
import { h } from "../dom.js";
import { isMuted, setMuted } from "../people/muting.js";
import { AsyncTask } from "../request_client.js";
import { Stored } from "../stored.js";
import { failure } from "../widgets/fields.js";
import { playerName } from "./words.js";

const LONGEST = 500;
const MOST_LINES = 200;
/** @type {Stored<string>} */
const draft = new Stored("lobby line", sessionStorage);

/** Names need not be unique here, so it goes by the id. @param {NamedPlayer} person */
export const isMutedInLobby = ({ player }) => isMuted("lobby", { name: player });

/** @param {NamedPlayer} person @param {boolean} mute */
export const muteInLobby = ({ player }, mute) => setMuted("lobby", { name: player }, mute);

export class LobbyChat {
  /** @type {LobbyLine[]} */
  #lines = [];
  #typed = draft.read() ?? "";
  #sending = new AsyncTask();

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "lobby_chat")
      this.#lines = [...(reply.earlier ? [] : this.#lines), ...reply.lines].slice(-MOST_LINES);
  }

  /** The line stays in its field until the server has it. @param {FindingPage} page */
  async #send(page) {
    const typed = this.#typed;
    if (!typed.trim()) return;
    await page.askByName({ type: "say_in_lobby", text: typed.toWellFormed() });
    if (this.#typed.startsWith(typed)) draft.write((this.#typed = this.#typed.slice(typed.length)));
  }

  /** @param {FindingPage} page */
  draw(page) {
    const lines = this.#lines
      .filter(({ by }) => !isMutedInLobby(by))
      .map(({ by, text, at }) =>
        h(
          "li",
          { key: `${by.player} ${at}`, title: new Date(at).toLocaleString() },
          h("button.speaker", { type: "button", onclick: () => page.show(by) }, playerName(by)),
          " ",
          h("bdi", {}, text),
        ),
      );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#sending.run(() => this.#send(page));
    };
    const field = h("input", {
      value: this.#typed,
      maxlength: LONGEST,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: "Say something",
      "aria-label": "Chat",
      oninput: (/** @type {any} */ event) => draft.write((this.#typed = event.target.value)),
    });
    return h(
      "section.panel.lobby-chat",
      { key: "chat" },
      h("h2", {}, "Lobby chat"),
      h(
        "div.lines",
        { role: "log", "aria-label": "What was said", tabindex: 0 },
        lines.length ? h("ol", {}, lines) : h("p.hint", {}, "Nobody has said anything yet."),
      ),
      failure(this.#sending.error),
      h("form", { onsubmit }, field, h("button", {}, "Send")),
    );
  }
}
