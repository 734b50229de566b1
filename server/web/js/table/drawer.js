/** On a phone the history, the chat and the rest of the sidebar are put away until they are asked for. */

/** @import {ChatLine} from "../generated/replies.js" */
/** @import {Addon, Display} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {TableUi} from "./table_ui.js" */
import { h } from "../dom.js";
import { isMuted } from "../people/muting.js";
import { preferences } from "../preferences.js";
import { onPhone } from "../widgets/screen.js";
import { words } from "./history.js";

export class Drawer {
  #open = false;
  #past = false;
  /** @type {ChatLine[]} */
  #unread = [];

  get open() {
    return this.#open && onPhone();
  }

  set open(open) {
    this.#open = open;
    this.#unread = [];
  }

  /** @param {ChatLine[]} lines */
  hear(lines) {
    if (!this.#open && onPhone()) this.#unread.push(...lines);
  }

  /** Whoever looks back wants to see the table. @param {Display} display */
  follow({ past = false }) {
    if (past && !this.#past) this.#open = false;
    this.#past = past;
  }

  /** What was last said or else done, and the button. @param {Display | false} display None if its history runs ahead of it. */
  draw(display) {
    const [said, done] = [this.#unread.at(-1), display && display.history.at(-1)];
    const latest = said
      ? [h("bdi.who", { "--seat": `var(--seat-${said.seat})` }, said.name), ": ", h("bdi", {}, said.text)]
      : display && done && words(display.view, done.words);
    return [
      !this.open && h("p.latest", { class: said && "said", "aria-live": "polite" }, latest),
      h(
        "button",
        { type: "button", id: "drawer", "aria-expanded": `${this.open}`, onclick: () => (this.open = !this.open) },
        this.open ? "Back to the table" : said ? ["Chat ", h("b.unread", {}, this.#unread.length)] : "History",
      ),
    ];
  }
}

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export const unreadChat = (game, ui) => ({
  receive(reply) {
    if (reply.type !== "chat" || reply.earlier || preferences.muted) return;
    ui.drawer.hear(reply.lines.filter((line) => !isMuted(game.id, line)));
  },
});
