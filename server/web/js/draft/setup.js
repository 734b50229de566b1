/** Opening a draft: in one click from the first page, or with every choice on a page of its own. */

/** @import {Reply} from "../generated/replies.js" */
/** @import {DraftRules} from "../generated/requests.js" */
/** @import {Socket} from "../socket.js" */
import { button, h, list, redraw } from "../dom.js";
import { lobby, MAX_NAME } from "../lobby/page.js";
import { Player } from "../lobby/player.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { Stored } from "../stored.js";
import { failure, select } from "../widgets/fields.js";
import { recentDrafts } from "./recent.js";
import { leftOut } from "./seating.js";

const [STARTER, OTHER, CUBE] = ["starter cube", "other set", "own cube"];
const STAGES = {
  seating: "not begun",
  shuffling: "picking",
  picking: "picking",
  building: "building",
  playing: "drafted",
};

/** @typedef {{source?: string, code: string, cube: string, title: string, rules: DraftRules}} Choices */
/** @type {Stored<Choices>} */
const stored = new Stored("draft choices");

export class DraftSetup {
  #server;
  #player;
  #task = new AsyncTask();
  /** @type {Choices} */
  #chosen = stored.read() ?? { code: "", cube: "", title: "Cube", rules: {} };
  /** What the server would leave out, until the player agrees. @type {{faults: string[], alone: boolean} | undefined} */
  #doubt;

  /** @param {RequestClient} server @param {Player} player */
  constructor(server, player) {
    this.#server = server;
    this.#player = player;
  }

  get #sets() {
    return this.#server.cached({ type: "list_sets" })?.sets;
  }

  get #source() {
    return this.#chosen.source ?? this.#sets?.[0]?.code ?? STARTER;
  }

  /** @param {Partial<Choices>} change */
  #choose(change) {
    stored.write((this.#chosen = { ...this.#chosen, ...change }));
    [this.#doubt, this.#task.error] = [undefined, ""];
  }

  /** @param {boolean} alone @param {boolean} [leave_out] */
  #open(alone, leave_out = false) {
    this.#task.run(async () => {
      const [source, { code, cube, title, rules }] = [this.#source, this.#chosen];
      const named = { [STARTER]: null, [OTHER]: code, [CUBE]: { text: cube.toWellFormed(), title } };
      await this.#player.keepName();
      const cards = source in named ? named[source] : source;
      const { draft, left_out } = await this.#server.ask({ type: "open_draft", cards, rules, leave_out });
      if (draft) location.hash = `draft=${draft}${alone ? "&alone" : "&sit"}`;
      else this.#doubt = { faults: left_out, alone };
    });
  }

  /** @param {boolean} whole With every choice. */
  draw(whole) {
    const [source, doubt, busy] = [this.#source, this.#doubt, this.#task.busy];
    const sources = [
      ...(this.#sets ?? []).map(({ code, name }) => [code, name]),
      [STARTER, "Starter cube"],
      [OTHER, "Another set…"],
      [CUBE, "Your own cube…"],
    ];
    const alone = this.#chosen.rules.kind === "sealed" ? "Play sealed with bots" : "Draft with bots";
    const unready = busy || !this.#sets;
    const recent = recentDrafts()
      .filter(({ stage }) => whole || stage !== "playing")
      .slice(0, whole ? undefined : 2)
      .map(({ draft, title, stage }) =>
        h("a.button", { href: `#draft=${draft}` }, title, h("small", {}, STAGES[stage])),
      );
    return h(
      "section.panel.draft-setup",
      { key: "draft" },
      h("h2", {}, "Draft and sealed"),
      h(
        "div.buttons",
        {},
        select("Set or cube", sources, source, (source) => this.#choose({ source })),
        !whole && button(alone, () => this.#open(true), { disabled: unready }),
        !whole && h("a.button", { href: "#limited" }, "Friends and options"),
      ),
      source === OTHER && this.#codeField(),
      source === CUBE && this.#cubeFields(),
      whole && this.#ruleFields(),
      whole &&
        h(
          "div.buttons",
          {},
          button(alone, () => this.#open(true), { class: "primary", disabled: unready }),
          button("Invite friends", () => this.#open(false), { disabled: unready }),
        ),
      busy && h("p.hint", { role: "status" }, "Getting the cards ready…"),
      failure(this.#task.error),
      doubt && [leftOut(doubt.faults, true), button("Go on without them", () => this.#open(doubt.alone, true))],
      recent.length > 0 && list("ul.recent-drafts", recent, { "aria-label": "Your drafts" }),
    );
  }

  #codeField() {
    const oninput = (/** @type {any} */ event) => this.#choose({ code: event.target.value });
    const field = h("input", { value: this.#chosen.code, maxlength: 8, placeholder: "FDN", oninput });
    return h("label.setting", { key: "code" }, "The set's code", field);
  }

  #cubeFields() {
    const oninput = (/** @type {any} */ event) => this.#choose({ cube: event.target.value });
    const onchange = (/** @type {any} */ { target: { files } }) =>
      this.#task.run(async () => {
        if (!files[0]) return;
        const title = files[0].name.replace(/\..*/, "").slice(0, MAX_NAME).trim().toWellFormed() || "Cube";
        this.#choose({ cube: await files[0].text(), title });
        redraw();
      });
    const placeholder = "Paste a list of cards or CubeCobra's CSV, or choose its file.";
    return [
      h("textarea", { value: this.#chosen.cube, oninput, rows: 5, wrap: "off", placeholder, "aria-label": "Cube" }),
      h("input", { type: "file", accept: ".txt,.csv,.dek,.dck,.cod", onchange, "aria-label": "The cube's file" }),
    ];
  }

  #ruleFields() {
    const { rules } = this.#chosen;
    /** @param {string} label @param {keyof DraftRules} name @param {[string | number | null, string][]} options The usual one first. */
    const field = (label, name, options) => {
      const set = (/** @type {string} */ value) => this.#choose({ rules: { ...rules, [name]: JSON.parse(value) } });
      const written = options.map(([value, words]) => [JSON.stringify(value), words]);
      return h("label", {}, label, select(label, written, JSON.stringify(rules[name] ?? options[0][0]), set));
    };
    /** @param {number[]} values @returns {[number, string][]} */
    const numbers = (values, unit = "") => values.map((value) => [value, `${value}${unit}`]);
    const upTo = (/** @type {number} */ most) => numbers(Array.from({ length: most }, (_, at) => at + 1));
    return h(
      "div.draft-rules",
      { key: "rules" },
      field("Kind", "kind", [
        ["draft", "Draft"],
        ["sealed", "Sealed"],
      ]),
      field("Seats", "seats", upTo(8).slice(1).reverse()),
      field("Packs", "packs", [[null, "As usual"], ...upTo(12)]),
      field("Cards in a pack", "pack_size", [[null, "As usual"], ...upTo(30)]),
      field("Time for a pick", "pick_seconds", [[null, "No timer"], ...numbers([15, 30, 45, 60, 90, 120], " s")]),
      field("Best of", "best_of", numbers([3, 1])),
    );
  }
}

export class DraftSetupPage {
  #server;
  #player;
  #setup;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#server = new RequestClient(socket);
    this.#player = new Player(this.#server);
    this.#setup = new DraftSetup(this.#server, this.#player);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    return lobby({ class: "narrow", tools: this.#player.draw() }, this.#setup.draw(true));
  }
}
