/** @import {Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, counted, h } from "../dom.js";
import { lobby, MAX_NAME } from "../lobby/page.js";
import { checked } from "../protocol.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { link } from "../seats.js";
import { fitted, planForm, planLabels, STAGES, usualPlan } from "./plan.js";

const FRESH_MS = 5000;

/** The player's own tournaments, the public ones, and making one. */
export class TournamentsPage {
  #server;
  #task = new AsyncTask();
  #plan = usualPlan();
  #title = "";
  /** For each list, where each page after the first began. @type {Record<string, string[]>} */
  #turned = { true: [], false: [] };

  /** @param {Socket} socket */
  constructor(socket) {
    this.#server = new RequestClient(socket);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    const lists = [
      this.#list(true, "Your tournaments", "Those that you run or enter will be here."),
      this.#list(false, "Open to anybody", "No tournament is listed. One by invitation is reached by its link."),
    ];
    return lobby(
      { error: this.#task.error, class: "tournament", tools: h("a.button", { href: "#" }, "First page") },
      h("div.halves", { key: "halves" }, h("div", {}, lists), h("div", {}, this.#form())),
    );
  }

  /** @param {boolean} own @param {string} heading @param {string} none */
  #list(own, heading, none) {
    const turned = this.#turned[`${own}`];
    const page = this.#server.cached(checked({ type: "list_tournaments", own, after: turned.at(-1) }), FRESH_MS);
    const rows = page?.tournaments.map(({ tournament, title, plan, stage, entries, opened }) => {
      const day = new Date(opened).toLocaleDateString([], { dateStyle: "medium" });
      const about = h("p.hint", {}, `${STAGES[stage]} · ${counted(entries, "player")} · ${day}`);
      const open = h("a.button", { href: link({ tournament }), "aria-label": `Open ${title}` }, "Open");
      return h("li", { key: tournament }, h("div", {}, h("b", {}, h("bdi", {}, title)), about, planLabels(plan)), open);
    });
    const next = page?.next;
    return h(
      "section.panel",
      {},
      h("h2", {}, heading),
      rows?.length === 0 ? h("p.hint", {}, none) : h("ul.rows", {}, rows),
      (next || turned.length > 0) &&
        h(
          "div.pages",
          {},
          button("Newer", () => turned.pop(), { disabled: !turned.length }),
          button("Older", () => next && turned.push(next), { disabled: !next }),
        ),
    );
  }

  #form() {
    const create = async () => {
      const title = this.#title.toWellFormed();
      const { tournament } = await this.#server.ask({ type: "create_tournament", title, plan: fitted(this.#plan) });
      location.assign(link({ tournament }));
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#task.run(create);
    };
    const oninput = (/** @type {any} */ event) => (this.#title = event.target.value);
    return h(
      "form.panel.new-tournament",
      { onsubmit },
      h("h2", {}, "Run a tournament"),
      h("label.title", {}, "Title", h("input", { value: this.#title, oninput, required: true, maxlength: MAX_NAME })),
      planForm(this.#plan),
      h("button.primary", { disabled: this.#task.busy }, "Open registration"),
    );
  }
}
