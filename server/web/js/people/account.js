/** @import {Content} from "../dom.js" */
/** @import {AccountStatus, DataPart, DeviceStatus, Reply} from "../generated/replies.js" */
/** @import {RequestOf} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";
import { save } from "../downloads.js";
import { homeLink, lobby, MAX_NAME } from "../lobby/page.js";
import { Player } from "../lobby/player.js";
import { checked } from "../protocol.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { becomePlayer, playerKey } from "../socket.js";
import { copyable, failure } from "../widgets/fields.js";
import { day, field, formDialog, row, section, submitted } from "./parts.js";
import { goOnAs, SignIn, TYPING } from "./sign_in.js";

const READ = checked({ type: "read_account" });
const FRESH_MS = 15_000;
const AFTER_A_REFUSAL_MS = 1000;

/** A player's name, devices, recovery code, blocks and data. Those who are banned can still use it. */
export class AccountPage {
  #socket;
  #server;
  #player;
  #signIn = new SignIn();
  #task = new AsyncTask();
  /** The section or dialog that the task is of, and so shows its error. */
  #at = "";
  /** @type {"change key" | "new code" | "erase" | undefined} */
  #dialog;
  #keyShown = false;
  #code = "";
  /** @type {string | undefined} */
  #typedName;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#server = new RequestClient(socket);
    this.#player = new Player(this.#server);
    document.title = "Account · Tapedeck";
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    const account = this.#server.cached(READ, FRESH_MS);
    const tools = [account?.moderator && h("a.button", { href: "#moderate" }, "Moderate"), homeLink()];
    const replaces = "It replaces this browser's player, so copy your key first if you have decks or games here.";
    return lobby(
      { error: this.#server.refusal(READ), tools, class: "people" },
      account &&
        h(
          "div.sections",
          { key: "sections" },
          h("div", {}, this.#name(account), this.#devices(account), section("Sign in", this.#signIn.draw(replaces))),
          h("div", {}, this.#recovery(account), this.#blocked(account), this.#data(account)),
        ),
    );
  }

  /** @param {string} at @param {() => Promise<unknown>} task */
  #run(at, task) {
    this.#at = at;
    this.#task.run(task);
  }

  /** @param {string} at */
  #error(at) {
    return this.#at === at && failure(this.#task.error);
  }

  /** @param {string} title @param {...Content} content */
  #section(title, ...content) {
    return section(title, ...content, this.#error(title));
  }

  /** @param {RequestOf<"read_account" | "sign_out" | "unblock">} request */
  async #change(request) {
    this.#server.learn(READ, await this.#server.ask(request), FRESH_MS);
  }

  #close = () => ([this.#dialog, this.#at] = [undefined, ""]);

  /** @param {AccountStatus} account */
  #name({ player }) {
    const { name, claimed } = this.#player.profile ?? {};
    const claim = (/** @type {string | null} */ wanted) =>
      this.#run("Name", async () => {
        await this.#player.claim(wanted);
        this.#typedName = undefined;
      });
    const oninput = (/** @type {any} */ event) => (this.#typedName = event.target.value);
    const value = this.#typedName ?? name ?? "";
    return this.#section(
      "Name",
      h(
        "p",
        { role: "status" },
        claimed
          ? [h("b.claimed", {}, h("bdi", {}, name)), " is yours alone, and so is every name that looks like it."]
          : "Claim a name, and nobody else on this server can play under it or under one that looks like it.",
      ),
      h(
        "form.share",
        { onsubmit: submitted(() => claim(value.toWellFormed())) },
        field("Name to claim", "name", { value, oninput, maxlength: MAX_NAME, autocomplete: "nickname" }),
        claimed && value === name
          ? button("Give it up", () => claim(null), { key: "give up" })
          : h("button.primary", { key: "claim" }, "Claim"),
      ),
      h("p.hint", {}, "Your id, which is no secret and never changes: ", h("code", {}, player)),
    );
  }

  /** @param {AccountStatus} account */
  #devices({ devices }) {
    // A stored name is how another device knows that the key was typed right.
    const show = async () => {
      if (!this.#player.profile?.name) await this.#player.change({ type: "set_name", name: this.#player.name });
      this.#keyShown = true;
    };
    return this.#section(
      "Devices",
      h(
        "ul.item-list",
        {},
        devices.map((device) => this.#device(device)),
      ),
      this.#keyShown && copyable("Your key", playerKey() ?? "", true),
      h("p.hint", {}, "To add a device, enter your key on its Account page. Whoever has the key can play as you."),
      h(
        "div.buttons",
        { key: "buttons" },
        !this.#keyShown && button("Show my key", () => this.#run("Devices", show), { key: "show" }),
        button("Change my key…", () => (this.#dialog = "change key"), { key: "change" }),
      ),
      this.#dialog === "change key" &&
        formDialog(
          { title: "Change my key", verb: "Change it" },
          this.#close,
          () => this.#run("change key", () => this.#changeKey()),
          h("p", {}, "This device gets a new key, and all others are signed out. Your name, decks and games stay."),
          this.#error("change key"),
        ),
    );
  }

  /** @param {DeviceStatus} device */
  #device({ id, label, added, used, this: here }) {
    const signOut = async () => {
      await this.#change({ type: "sign_out", device: id });
      if (here) goOnAs(null);
    };
    const name = label || (added ? "A device" : "Your first device");
    const about = [here && "This device", added && `Added ${day(added)}`, !here && used && `Last used ${day(used)}`];
    const props = { "aria-label": `Sign out ${here ? "this device" : name}` };
    const out = button("Sign out", () => this.#run("Devices", signOut), props);
    return row(id, h("bdi", {}, name), about.filter(Boolean).join(" · "), out);
  }

  /** The old key ends only once this browser has kept the new one, so a broken connection locks nobody out. */
  async #changeKey() {
    await this.#change({ type: "sign_out" });
    becomePlayer((await this.#server.ask({ type: "add_device" })).key);
    this.#socket.identify();
    await this.#change({ type: "sign_out" });
    this.#keyShown = true;
    this.#close();
  }

  /** @param {AccountStatus} account */
  #recovery({ code_made }) {
    const make = async (/** @type {string | undefined} */ replaces) => {
      this.#code = (await this.#server.ask({ type: "make_recovery_code", replaces })).code;
      this.#close();
      await this.#change(READ);
    };
    const words = code_made
      ? `You made one on ${day(code_made)}. It gets you back in if you lose your devices or somebody takes your key.`
      : "You have none. If this browser's data is cleared, a code gets your name, decks and games back.";
    return this.#section(
      "Recovery code",
      h("p", {}, words),
      this.#code && copyable("Your recovery code", this.#code, true),
      this.#code && h("p.note", { role: "status" }, "Keep it away from this device. It is not shown again."),
      code_made
        ? button("Replace it…", () => (this.#dialog = "new code"), { key: "make" })
        : button("Make a recovery code", () => this.#run("Recovery code", () => make(undefined)), { key: "make" }),
      this.#dialog === "new code" &&
        formDialog(
          { title: "Replace my recovery code", verb: "Replace it" },
          this.#close,
          ({ old }) => this.#run("new code", () => make(old.trim() || undefined)),
          h("p", {}, "Give your old code, and it ends now. Otherwise it works for 7 more days."),
          field("Your old code, if you have it", "old", { ...TYPING, required: false }),
          this.#error("new code"),
        ),
    );
  }

  /** @param {AccountStatus} account */
  #data({ player }) {
    const erase = async () => {
      await this.#server.ask({ type: "erase_player", player });
      localStorage.clear();
      goOnAs(null);
    };
    const busy = this.#task.busy && this.#at === "Your data";
    return this.#section(
      "Your data",
      h("p", {}, "The download has your name, devices, decks, tables, chat and reports."),
      h(
        "div.buttons",
        {},
        button(busy ? "Downloading…" : "Download my data", () => this.#run("Your data", () => this.#download())),
        button("Erase me…", () => (this.#dialog = "erase"), { class: "danger" }),
      ),
      this.#dialog === "erase" &&
        formDialog(
          { title: "Erase me", verb: "Erase me for good", danger: true },
          this.#close,
          () => this.#run("erase", erase),
          h(
            "p",
            {},
            "Your name, saved decks and chat leave this server, and your keys and receipts leave this browser.",
          ),
          h("p", {}, "Your games stay, with the cards that you played. So does any tape that somebody has downloaded."),
          field("This cannot be undone. Type ERASE to go on.", "word", { pattern: "[Ee][Rr][Aa][Ss][Ee]" }),
          this.#error("erase"),
        ),
    );
  }

  async #download() {
    const parts = [];
    /** @type {string | null | undefined} */
    let after = null;
    while (after !== undefined) {
      try {
        /** @type {DataPart} */
        const part = await this.#server.ask({ type: "download_data", after });
        parts.push(part.lines);
        after = part.next ?? undefined;
      } catch (error) {
        if (Object(error).code !== "rate_limited") throw error;
        await new Promise((resolve) => setTimeout(resolve, AFTER_A_REFUSAL_MS));
      }
    }
    save("tapedeck-data.jsonl", new Blob(parts));
  }

  /** @param {AccountStatus} account */
  #blocked({ blocked = [] }) {
    const rows = blocked.map(({ player, name, since }) => {
      const unblock = () => this.#run("Blocked players", () => this.#change({ type: "unblock", player }));
      const undo = button("Unblock", unblock, { "aria-label": `Unblock ${name ?? "a guest"}` });
      return row(player, h("bdi", {}, name ?? "A guest"), `Since ${day(since)}`, undo);
    });
    const none = "Nobody. To mute, block or report somebody, choose Players at your table.";
    return this.#section("Blocked players", rows.length ? h("ul.item-list", {}, rows) : h("p.hint", {}, none));
  }
}
