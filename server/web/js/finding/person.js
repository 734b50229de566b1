/** @import {NamedPlayer} from "../generated/replies.js" */
/** @import {FindingPage} from "./page.js" */
import { button, h } from "../dom.js";
import { field, formDialog } from "../people/parts.js";
import { AsyncTask } from "../request_client.js";
import { link } from "../seats.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { failure } from "../widgets/fields.js";
import { isMutedInLobby, muteInLobby } from "./chat.js";
import { Profile } from "./profile.js";
import { kindText } from "./words.js";

/** Somebody in the lobby: their ratings, and challenging, muting, blocking and reporting them. */
export class PersonDialog {
  #page;
  #person;
  #profile;
  #close;
  #task = new AsyncTask();
  #reporting = false;
  #done = "";

  /** @param {FindingPage} page @param {NamedPlayer} person @param {() => void} close */
  constructor(page, person, close) {
    this.#page = page;
    this.#person = person;
    this.#close = close;
    this.#profile = new Profile(page.server, person.player);
  }

  /** @param {() => Promise<string>} task It says what was done. */
  #run(task) {
    this.#done = "";
    this.#task.run(async () => (this.#done = await task()));
  }

  #reportForm() {
    const { player, name } = this.#person;
    const report = async (/** @type {string} */ reason) => {
      await this.#page.server.ask({ type: "report_in_lobby", player, reason: reason.toWellFormed() });
      this.#reporting = false;
      return `Your report about ${name} was sent.`;
    };
    return formDialog(
      { title: `Report ${name}`, verb: "Send the report" },
      () => (this.#reporting = false),
      ({ reason }) => this.#run(() => report(reason)),
      h("p", {}, "The moderators get the lobby's chat with it. The player is not told."),
      field("What happened?", "reason", { autofocus: true }),
      failure(this.#task.error),
    );
  }

  #actions() {
    const [page, person] = [this.#page, this.#person];
    const muted = isMutedInLobby(person);
    const challenge = async () => {
      await page.challenge(person.player);
      this.#close();
      return "";
    };
    const block = async () => {
      await page.server.ask({ type: "block_in_lobby", player: person.player });
      return `${person.name} is blocked. You can undo that on your Account page.`;
    };
    const label = `Challenge: ${kindText(page.duel)}`;
    return [
      button(label, () => this.#run(challenge), { class: "primary", disabled: !page.canChallenge }),
      h(
        "div.buttons",
        {},
        button(muted ? "Unmute" : "Mute", () => muteInLobby(person, !muted)),
        button("Block", () => this.#run(block)),
        button("Report", () => ([this.#reporting, this.#done, this.#task.error] = [true, "", ""])),
      ),
      h("p.hint", {}, "Mute hides their lines here. Block also hides their challenges, and you are never paired."),
    ];
  }

  draw() {
    if (this.#reporting) return this.#reportForm();
    const { player, name, claimed } = this.#person;
    const close = () => this.#reporting || this.#close();
    const page = h("a", { href: link({ player }), target: "_blank" }, "Open the whole profile");
    return dialog(
      name,
      close,
      h("p.hint.whose", {}, claimed ? "A claimed name. " : "A guest's name, which others can use too. ", page),
      this.#profile.drawLadders(),
      player !== this.#page.own?.player && this.#actions(),
      this.#done && h("p.confirmation", { key: "done", role: "status" }, this.#done),
      failure(this.#task.error),
      closeButton(close),
    );
  }
}
