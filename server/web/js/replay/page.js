/** @import {Reply} from "../generated/replies.js" */
/** @import {LineAt, Source} from "../generated/requests.js" */
/** @import {Ask} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Place, Viewpoint} from "./link.js" */
import { ImageFinder } from "../cards/images.js";
import { button, h, redraw } from "../dom.js";
import { judgeToken } from "../judge/token.js";
import { lobby, homeLink } from "../lobby/page.js";
import { facts, provenance } from "../match/seat_status.js";
import { ReviewPanel } from "../review/panel.js";
import { link } from "../seats.js";
import { focusOn } from "../table/focus.js";
import { TableUi } from "../table/table_ui.js";
import { banner } from "../widgets/banner.js";
import { failure, select } from "../widgets/fields.js";
import { onPhone } from "../widgets/screen.js";
import { controlKeys, controls } from "./controls.js";
import { RetryingClient } from "./retrying_client.js";
import { forkDialog, libraryDialog, linkDialog, scenarioDialog, viewDialog } from "./dialogs.js";
import { FILE, filePicker, openedFile, pickFile } from "./files.js";
import { HistorySearch } from "./history.js";
import { placeOf, positionAt, replayLink, sourceOf, viewpointNamed } from "./link.js";
import { caption, inForce, otherHands, outcome } from "./panels.js";
import { Playback } from "./playback.js";
import { timeline } from "./timeline.js";
import { Why } from "./why.js";

const NEWS_MS = 3000;
/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 400;

/** A game on this server, or a file, to look through. */
export class ReplayPage {
  #client;
  #playback;
  #ui;
  /** @type {ImageFinder} */
  #images;
  #why = new Why(
    () => this.#playback,
    (line) => (this.#show(line), (this.#ui.drawer.open = false)),
  );
  #historySearch = new HistorySearch((line) => (this.#show(line), this.#why.ofLine(line)));
  #review = new ReviewPanel({
    playback: () => this.#playback,
    go: (event, seat, line) => this.#showEverything(event, seat, line),
    explain: (line) => this.#why.ofLine(line),
    offerFork: (seat) => this.#offer(forkDialog(this.#playback, seat)),
  });
  /** With everything shown, the seat whose decision the review has led to. @type {number | undefined} */
  #near;
  #error = "";
  #remark = "";
  #isFile;
  /** The latest that was asked for, while it loads. @type {Playback | undefined} */
  #coming;

  /** @param {Socket} socket @param {Record<string, string>} fields */
  constructor(socket, { replay: game, as, judge, turn, step, after, nth, review }) {
    this.#isFile = game === FILE || !game;
    this.#client = new RetryingClient(socket, this.#isFile ? openedFile() : undefined);
    const source = this.#isFile ? {} : sourceOf(game, viewpointNamed(as));
    if (judge !== undefined) source.judge = judgeToken();
    this.#playback = new Playback(this.#ask, source);
    this.#images = new ImageFinder((request) =>
      this.#ask(request).then(
        (reply) => this.#images.receive(reply),
        () => {},
      ),
    );
    this.#ui = new TableUi([this.#addon()]);
    const begin = () => review !== undefined && (this.#review.begin(), redraw());
    if (!this.#isFile || openedFile()) this.#open(source, { turn, step, after, nth }).then(begin);
    const timers = [setInterval(() => this.#fetchNews(), NEWS_MS), setInterval(() => this.#noteAddress(), ADDRESS_MS)];
    addEventListener(
      "hashchange",
      () => (timers.forEach(clearInterval), this.#playback.leave(), this.#review.forget()),
      { once: true },
    );
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") this.#images.receive(reply);
    this.#client.receive(reply);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#playback.shown) this.#ui.press(event);
  }

  draw() {
    const playback = this.#playback;
    const { shown, outline, history } = playback;
    if (!shown || !outline) return this.#loadingPage();
    document.title = `${outline.players.join(" vs ")} · Replay`;
    const near = this.#near ?? outline.you ?? 0;
    const you = typeof outline.as === "number" ? outline.as : outline.as === "everything" ? near : null;
    const offers = this.#offers().map((offer) => offer && button(offer.label, offer.run));
    return h(
      "div.replaying",
      { "data-position": shown.position },
      this.#ui.draw({ view: shown.view, history, you, past: Boolean(playback.source.line) }),
      h(
        "section.playback-bar",
        { "aria-label": "Replay" },
        h("div", {}, controls(playback), !onPhone() && h("div.offers", {}, offers)),
        timeline(playback),
      ),
    );
  }

  /** @type {Ask} */
  #ask = (request) => this.#client.ask(request);

  #loadingPage() {
    const error = this.#error || this.#playback.error;
    const sending =
      this.#isFile && openedFile() && this.#client.sent < 1 && `Sending ${Math.round(this.#client.sent * 100)}%…`;
    const idle = error || (this.#isFile && !openedFile());
    const invitation = "Drop a .tape or .view file here. It is read by this server, and not kept.";
    return lobby(
      { error, class: "narrow" },
      h(
        "section.panel",
        {},
        h("h2", {}, (this.#isFile && openedFile()?.name) || "Replay"),
        h("p", { role: "status" }, idle ? invitation : sending || "Reading the game…"),
        h("div.buttons", {}, idle && filePicker(), homeLink()),
      ),
    );
  }

  /** What is on show stays until the new one is ready. @param {Source} source @param {Place} place */
  async #open(source, place) {
    const playback = (this.#coming = new Playback(this.#ask, source));
    try {
      await playback.load();
      await playback.seek(positionAt(playback.stops, place));
      if (this.#coming !== playback) return;
      playback.speed = this.#playback.speed;
      if (playback.outline?.game !== this.#playback.outline?.game) this.#review.forget();
      this.#playback.leave();
      this.#why.close();
      [this.#playback, this.#error] = [playback, ""];
      this.#findImages();
    } catch (error) {
      if (Object(error).code === "forbidden" && source.as !== undefined && !this.#playback.shown) {
        this.#remark = `This is your own view of that moment: ${Object(error).message}.`;
        return void this.#open({ ...source, as: undefined }, place);
      }
      this.#error = Object(error).message;
    }
    redraw();
  }

  /** @param {number} [event] @param {number} [seat] @param {LineAt} [line] */
  async #showEverything(event, seat, line) {
    const playback = this.#playback;
    const { source, stops, position } = playback;
    const place = event === undefined ? placeOf(stops, position) : { event };
    playback.pause();
    this.#near = seat ?? this.#near;
    if (source.as !== "everything" || source.line || line)
      await this.#open({ ...source, as: "everything", line }, place);
    else await playback.seek(positionAt(stops, place));
    redraw();
  }

  async #fetchNews() {
    const playback = this.#playback;
    if (!playback.outline?.live || document.hidden) return;
    await playback.load().catch((error) => (playback.error = error.message));
    this.#findImages();
  }

  #findImages() {
    this.#images.find(this.#playback.faces);
  }

  #noteAddress() {
    const { source, stops, position, playing } = this.#playback;
    if (!source.game || source.line || !position || playing || !location.hash.includes("replay=")) return;
    const address = replayLink({
      game: source.game,
      as: source.as,
      judge: !!source.judge,
      ...placeOf(stops, position),
    });
    if (address !== location.href) history.replaceState(null, "", address);
  }

  /** @param {number} line */
  #show(line) {
    this.#playback.pause();
    this.#playback.seek(this.#playback.positionOf(line));
  }

  /** @param {import("./dialogs.js").Dialog} dialog */
  #offer(dialog) {
    this.#playback.pause();
    this.#ui.open(dialog);
  }

  #offers() {
    const playback = this.#playback;
    return [
      playback.outline?.reviewable && { label: "Review", run: () => this.#review.begin() },
      !this.#isFile && !playback.source.line && { label: "Link", run: () => this.#offer(linkDialog(playback)) },
      { label: "Save as a scenario", run: () => this.#offer(scenarioDialog(playback)) },
      playback.outline?.forkable && { label: "Play on from here", run: () => this.#offer(forkDialog(playback)) },
    ];
  }

  #choices() {
    const { outline, source } = this.#playback;
    if (!outline) return null;
    const named = { spectator: "As a spectator", everything: "Everything shown" };
    const label = (/** @type {Viewpoint} */ who) =>
      typeof who === "number" ? `As ${outline.players[who]}` : named[who];
    const viewers = outline.viewpoints.map((who) => [`${who}`, label(who)]);
    const seeAs = (/** @type {string} */ who) => {
      this.#remark = "";
      this.#open({ ...source, as: viewpointNamed(who) }, placeOf(this.#playback.stops, this.#playback.position));
    };
    const games = outline.games?.map((game, at) => [game, `Game ${at + 1}`]) ?? [];
    return h(
      "div.history-filters",
      {},
      select("See it", viewers, `${outline.as}`, seeAs, { title: outline.withheld }),
      games.length > 1 && select("Game", games, outline.game, (game) => this.#open({ ...source, game }, {})),
    );
  }

  /** @returns {Addon} */
  #addon() {
    const [why, historySearch] = [this.#why, this.#historySearch];
    const toTable = () => {
      const { outline, source } = this.#playback;
      location.assign(link({ ...(source.judge && { judge: "" }), table: `${outline?.game}`.split("-")[0] }));
    };
    return {
      topPanel: () => [
        facts(...provenance((!this.#playback.source.line && this.#playback.outline) || {})),
        h("section.choices", { key: "choices" }, this.#choices(), historySearch.tools(this.#playback)),
      ],
      history: ({ view }) => historySearch.draw(this.#playback, view, why.line, !onPhone() || this.#ui.drawer.open),
      banner: () => [
        this.#review.banner(),
        this.#remark &&
          banner(
            "remark",
            this.#remark,
            button("OK", () => (this.#remark = "")),
          ),
      ],
      panel: (scene) => [
        otherHands(scene),
        inForce(scene.view, this.#playback.shown?.effects),
        failure(this.#error || this.#playback.error),
        why.draw() || this.#review.draw(),
      ],
      notice: ({ view }) =>
        outcome(view, this.#playback.outline?.result) ??
        (onPhone() && !this.#ui.drawer.open && caption(this.#playback, view, (line) => why.ofLine(line))),
      entries: (id, { view }) => {
        const { shown, faces } = this.#playback;
        const library = shown?.libraries?.[id]?.map((face) => faces[face]);
        return [
          why.entry(view, id, shown?.position),
          library && {
            label: "Library, in order",
            run: () => this.#offer(libraryDialog(view.players[id].name, library)),
          },
        ];
      },
      menu: () => [
        ...(onPhone() ? this.#offers() : []),
        { label: "Save this view", run: () => this.#offer(viewDialog(this.#playback)) },
        { label: "Open a .tape file", run: pickFile },
        !this.#isFile && { label: "Go to the table", run: toTable },
      ],
      keys: () => [
        why.shortcut(),
        ...this.#review.shortcuts(),
        ...controlKeys(this.#playback),
        { key: "w", label: "Why did that happen?", run: () => why.ofLine(this.#playback.stop.lines) },
        { key: "/", label: "Search the history", run: () => document.getElementById("replay-search")?.focus() },
        { key: "l", label: "", run: () => focusOn(".history [aria-current]", ".history li") },
      ],
    };
  }
}
