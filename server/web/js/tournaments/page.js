/** @import {Content} from "../dom.js" */
/** @import {Reply, TournamentFile, TournamentStatus} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { afterDrawing, button, counted, h, redraw } from "../dom.js";
import { USUAL_FORMAT } from "../formats.js";
import { bytesOf, save } from "../downloads.js";
import { shareable } from "../lobby/host.js";
import { lobby } from "../lobby/page.js";
import { SeatForm } from "../lobby/seat_form.js";
import { USUAL } from "../lobby/settings.js";
import { countdown } from "../match/time.js";
import { link } from "../seats.js";
import { notify } from "../table/notifications.js";
import { dialog } from "../widgets/dialogs.js";
import { failure, warning } from "../widgets/fields.js";
import { Follower, roundName } from "./follower.js";
import { organiserPanel } from "./organiser.js";
import { ownPanel } from "./own_entry.js";
import { pairingsPanel } from "./pairings.js";
import { planLabels, STAGES } from "./plan.js";
import { playersPanel } from "./standings.js";

/** @typedef {TournamentStatus & Arrival} Status */

const REFUSED = "This tournament does not allow assisted cards, which you would play partly by hand.";
const RESTORED =
  "The server was restored from a backup. Results may have been lost, and pairings and lists may no longer be secret. This tournament's audit will say “unverified”.";
const DRAFT_RESTORED =
  "The server was restored from a backup during the draft, so its packs may have been known. This tournament's audit will say “unverified”.";

/** One tournament, for its organiser, its players and the public. */
export class TournamentPage extends Follower {
  seatForm;
  choosingDeck = false;
  /** An earlier round that is being looked at. @type {number | undefined} */
  shownRound;
  /** Only names with this in them are listed. */
  sought = "";
  showAll = false;
  /** @type {(() => Content) | undefined} */
  #dialog;
  #socket;
  #id;
  #refusal = "";

  /** @param {Socket} socket @param {string} id */
  constructor(socket, id) {
    super();
    this.#socket = socket;
    this.#id = id;
    const terms = () => this.status?.plan ?? { format: USUAL_FORMAT, settings: USUAL };
    this.seatForm = new SeatForm(socket, terms, () => ({ text: REFUSED }));
  }

  get server() {
    return this.seatForm.server;
  }

  /** @param {Reply} reply */
  receive(reply) {
    const [table, round] = [this.newTable, this.status?.round?.number];
    super.receive(reply);
    this.server.receive(reply);
    if (reply.type === "welcome") {
      const joined = this.server.ask({ type: "join_tournament", tournament: this.#id });
      joined.catch(({ code, message }) => {
        this.#refusal = message;
        if (code === "unavailable") this.#socket.restart();
      });
    }
    if (this.status?.round?.number !== round) this.shownRound = undefined;
    if (this.status) document.title = `${this.newTable ? "● Your match" : this.status.title} · Tapedeck`;
    if (this.newTable && this.newTable !== table && !document.hasFocus()) notify("Your match is ready");
  }

  /** Sends a request, and closes any dialog if it is accepted. @param {Parameters<typeof this.server.ask>[0]} request */
  act(request) {
    this.seatForm.task.run(async () => {
      await this.server.ask(request);
      this.#dialog = undefined;
    });
  }

  /** @param {string} title @param {(close: () => void) => Content} content */
  open(title, content) {
    const close = () => (this.#dialog = undefined);
    this.seatForm.task.error = "";
    this.#dialog = () => dialog(title, close, failure(this.seatForm.task.error), content(close));
  }

  /** @param {string} title @param {string} text @param {string} verb @param {Parameters<typeof this.act>[0]} request */
  confirm(title, text, verb, request) {
    const go = () => button(verb, () => this.act(request), { class: "danger" });
    this.open(title, (close) => [h("p", {}, text), h("div.buttons", {}, button("Cancel", close), go())]);
  }

  goToTable() {
    const { seatForm, status, own } = this;
    const table = own.table;
    if (status && table) seatForm.task.run(() => seatForm.takeSeatWith(table, "", status.plan));
  }

  /** @param {(part: number) => Promise<TournamentFile>} read */
  download(read) {
    this.seatForm.task.run(async () => {
      const parts = [];
      let file = await read(0);
      for (parts.push(bytesOf(file.content)); file.next != null; parts.push(bytesOf(file.content))) {
        file = await this.#patiently(read, file.next);
      }
      save(file.name, new Blob(parts));
    });
  }

  /**
   * A large archive takes more requests than a client may make at once.
   * @param {(part: number) => Promise<TournamentFile>} read @param {number} part @returns {Promise<TournamentFile>}
   */
  async #patiently(read, part) {
    try {
      return await read(part);
    } catch (error) {
      if (Object(error).code !== "rate_limited") throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return this.#patiently(read, part);
    }
  }

  draw() {
    const { status, seatForm } = this;
    const all = h("a.button", { href: "#tournaments" }, "All tournaments");
    if (!status) return lobby({ error: this.#refusal, class: "narrow" }, this.#refusal && all);
    // A hidden page is not drawn, so nobody is seated while they are away.
    if (this.newTable && !seatForm.task.busy) {
      this.noteBrought();
      afterDrawing(() => (this.goToTable(), redraw()));
    }
    const choosing = this.choosingDeck && Boolean(this.own.admitted) && !this.own.deck_locked;
    const own = ownPanel(this, status, choosing);
    return lobby(
      { error: this.#dialog ? "" : seatForm.error, class: "tournament", tools: all },
      heading(status),
      warning("restored", status.restored ? RESTORED : status.foreseeable_packs && DRAFT_RESTORED),
      choosing
        ? [seatForm.draw(), own]
        : h(
            "div.halves",
            { key: "halves" },
            h("div", {}, this.own.organiser && organiserPanel(this, status), own, pairingsPanel(this, status)),
            h("div", {}, playersPanel(this, status), this.#about(status)),
          ),
      this.#dialog?.(),
    );
  }

  /** @param {Status} status */
  #about({ tournament, stage, commitment, head }) {
    const { organiser, deck_locked: played } = this.own;
    const archive = () => this.download((part) => this.server.ask({ type: "export_tournament", part }));
    const disabled = this.seatForm.task.busy;
    return h(
      "section.panel",
      { key: "about" },
      shareable("Link to this tournament", link({ tournament })),
      stage === "over" && (organiser || played) && button("Download the archive", archive, { disabled }),
      h(
        "details.proof",
        {},
        h("summary", {}, "How to check this tournament"),
        h(
          "p",
          {},
          "The pairings are drawn from a secret that was fixed before anybody entered. When the tournament ends, its ",
          "organiser and players get an archive with that secret, every list and every game. This command checks it ",
          "all, and that nothing up to now was rewritten:",
        ),
        h("code", {}, `tapedeck tournament audit tournament-${tournament}.tar --head ${head}`),
        h("p.hint", {}, "The secret's SHA-256 is ", h("code", {}, commitment)),
      ),
    );
  }
}

/** @param {Status} status */
function heading(status) {
  const { title, plan, stage, round, players } = status;
  const running = round?.elimination
    ? round.pairings.flatMap((each) => each.players).map((at) => players[at])
    : players;
  const playing = running.filter(({ presence }) => presence === "active" || presence === "expected").length;
  const where = stage === "playing" && round ? roundName(status, round.number) : STAGES[stage];
  return h(
    "section.tournament-heading",
    { key: "heading" },
    h("div", {}, h("h2", {}, h("bdi", {}, title)), planLabels(plan, true)),
    h(
      "p.current-round",
      {},
      h("b", { role: "status" }, where),
      h("span", {}, timing(status) ?? counted(playing, "player")),
    ),
  );
}

/** @param {Status} status */
function timing(status) {
  const { ends_in: ends, goes_on_in: goesOn, more_rounds: more, stage, standings, players } = status;
  if (stage === "over")
    return standings.length ? ["Won by ", h("bdi", {}, players[standings[0].entrant].name)] : "Cancelled";
  if (goesOn != null) return `${more ? "Next round" : "Ends"} in ${countdown(goesOn, status)}`;
  if (ends == null) return undefined;
  return countdown(ends, status) === "0:00" ? "Time has been called" : `${countdown(ends, status)} left`;
}
