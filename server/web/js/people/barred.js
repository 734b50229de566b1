import { button, capitalized, h } from "../dom.js";
import { lobby } from "../lobby/page.js";
import { AsyncTask } from "../request_client.js";
import { playerKey } from "../socket.js";
import { failure } from "../widgets/fields.js";
import { field, moment, section, submitted } from "./parts.js";
import { goOnAs, SignIn, TYPING, withKey } from "./sign_in.js";

/** The refusals that no page can go on from. */
export const BARRING = ["signed_out", "banned", "not_invited"];

/** In place of any page, for somebody who is not let in. An invitation's link leads here too. */
export class BarredPage {
  #why;
  #message;
  #code;
  #task = new AsyncTask();
  #signIn = new SignIn();

  /** @param {string} why One of `BARRING`. @param {{message?: string, code?: string}} given */
  constructor(why, { message = "", code = "" }) {
    this.#why = why;
    this.#message = message;
    this.#code = code;
  }

  receive() {}

  draw() {
    const signIn = section("Sign in", this.#signIn.draw());
    const content =
      this.#why === "banned" ? this.#ban() : [this.#why === "signed_out" ? signedOut() : this.#invitation(), signIn];
    return lobby({ class: "narrow people" }, content);
  }

  #ban() {
    const words = capitalized(this.#message.replace(/\d{4}-\S+Z/, (until) => moment(Date.parse(until))));
    return section(
      "You cannot play here for now",
      h("p", { role: "alert" }, words),
      h("a.button", { href: "#account" }, "Account"),
    );
  }

  #invitation() {
    const accept = async () => {
      await withKey(playerKey(), (ask) => ask({ type: "accept_invitation", code: this.#code.trim() }));
      if (location.hash.includes("welcome=")) history.replaceState(null, "", location.pathname);
      location.reload();
    };
    const oninput = (/** @type {any} */ event) => (this.#code = event.target.value);
    return section(
      "This server is by invitation",
      h("p", {}, "Its moderators give invitations out. You need one only once."),
      h(
        "form.share",
        { onsubmit: submitted(() => this.#task.run(accept)) },
        field("Your invitation's code", "code", { ...TYPING, value: this.#code, oninput }),
        h("button.primary", {}, "Accept"),
      ),
      failure(this.#task.error),
    );
  }
}

const signedOut = () =>
  section(
    "This device has been signed out",
    h("p", { role: "alert" }, "Its key no longer works. If that was not your doing, sign in with your recovery code."),
    button("Go on as a new guest", () => goOnAs(null)),
  );
