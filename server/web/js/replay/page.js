/** @import {Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Place} from "./link.js" */
/** @import {Source, Viewpoint} from "./shapes.js" */
import { images } from "../cards/images.js";
import { button, h, redraw } from "../dom.js";
import { judgeToken } from "../judge/token.js";
import { lobby, wayBack } from "../lobby/page.js";
import { facts, provenance } from "../match/standing.js";
import { link } from "../seats.js";
import { focusOn } from "../table/focus.js";
import { Tabletop } from "../table/tabletop.js";
import { banner } from "../widgets/banner.js";
import { failure, select } from "../widgets/fields.js";
import { controlKeys, controls } from "./controls.js";
import { Courier } from "./courier.js";
import { forkDialog, libraryDialog, linkDialog, scenarioDialog, viewDialog } from "./dialogs.js";
import { FILE, filePicker, opened, pickFile } from "./files.js";
import { HistoryFinder } from "./history.js";
import { placeOf, positionAt, replayLink, sourceOf, viewpointNamed } from "./link.js";
import { inForce, otherHands, outcome } from "./panels.js";
import { Projector } from "./projector.js";
import { timeline } from "./timeline.js";
import { Why } from "./why.js";

const NEWS_MS = 3000;
/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 400;

/** A game on this server, or a file, to look through. */
export class ReplayPage {
  #courier;
  #projector;
  #top;
  #images;
  #why = new Why(
    () => this.#projector,
    (line) => this.#show(line),
  );
  #finder = new HistoryFinder((line) => (this.#show(line), this.#why.ofLine(line)));
  #error = "";
  #remark = "";
  #isFile;
  /** The latest that was asked for, while it loads. @type {Projector | undefined} */
  #coming;

  /** @param {Socket} socket @param {Record<string, string>} fields */
  constructor(socket, { replay: game, as, judge, turn, step, nth }) {
    this.#isFile = game === FILE || !game;
    this.#courier = new Courier(socket, this.#isFile ? opened : undefined);
    const source = this.#isFile ? {} : sourceOf(game, viewpointNamed(as));
    if (judge !== undefined) source.judge = judgeToken();
    this.#projector = new Projector(this.#ask, source);
    const send = (/** @type {any} */ request) => this.#ask(request).then(this.#images.receive, () => {});
    this.#images = images(/** @type {any} */ ({ send }));
    this.#top = new Tabletop([this.#addon()]);
    if (!this.#isFile || opened) this.#open(source, { turn, step, nth });
    const timers = [setInterval(() => this.#fetchNews(), NEWS_MS), setInterval(() => this.#noteAddress(), ADDRESS_MS)];
    addEventListener("hashchange", () => (timers.forEach(clearInterval), this.#projector.leave()), { once: true });
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") this.#images.receive?.(reply);
    this.#courier.receive(reply);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#projector.shown) this.#top.press(event);
  }

  draw() {
    const projector = this.#projector;
    const { shown, outline, history } = projector;
    if (!shown || !outline) return this.#antechamber();
    document.title = `${outline.players.join(" vs ")} · Replay`;
    const you = typeof outline.as === "number" ? outline.as : outline.as === "everything" ? (outline.you ?? 0) : null;
    return h(
      "div.replaying",
      { "data-position": shown.position },
      this.#top.draw({ view: shown.view, history, you }),
      h(
        "section.transport",
        { "aria-label": "Replay" },
        h("div", {}, controls(projector), this.#offers()),
        timeline(projector),
      ),
    );
  }

  #ask = (/** @type {any} */ request) => this.#courier.ask(request);

  #antechamber() {
    const error = this.#error || this.#projector.error;
    const sending =
      this.#isFile && opened && this.#courier.sent < 1 && `Sending ${Math.round(this.#courier.sent * 100)}%…`;
    const idle = error || (this.#isFile && !opened);
    const invitation = "Drop a .tape or .view file here. It is read by this server, and not kept.";
    return lobby(
      { error, class: "narrow" },
      h(
        "section.panel",
        {},
        h("h2", {}, (this.#isFile && opened?.name) || "Replay"),
        h("p", { role: "status" }, idle ? invitation : sending || "Reading the game…"),
        h("div.buttons", {}, idle && filePicker(), wayBack()),
      ),
    );
  }

  /** What is on show stays until the new one is ready. @param {Source} source @param {Place} place */
  async #open(source, place) {
    const projector = (this.#coming = new Projector(this.#ask, source));
    try {
      await projector.load();
      await projector.seek(positionAt(projector.stops, place));
      if (this.#coming !== projector) return;
      projector.speed = this.#projector.speed;
      this.#projector.leave();
      this.#why.close();
      [this.#projector, this.#error] = [projector, ""];
      this.#findImages();
    } catch (error) {
      if (Object(error).code === "forbidden" && source.as !== undefined && !this.#projector.shown) {
        this.#remark = `This is your own view of that moment: ${Object(error).message}.`;
        return void this.#open({ ...source, as: undefined }, place);
      }
      this.#error = Object(error).message;
    }
    redraw();
  }

  async #fetchNews() {
    const projector = this.#projector;
    if (!projector.outline?.live || document.hidden) return;
    await projector.load().catch((error) => (projector.error = error.message));
    this.#findImages();
  }

  #findImages() {
    this.#images.receive?.({ type: "snapshot", view: { faces: this.#projector.faces } });
  }

  #noteAddress() {
    const { source, stops, position, playing } = this.#projector;
    if (!source.game || !position || playing || !location.hash.includes("replay=")) return;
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
    this.#projector.pause();
    this.#projector.seek(this.#projector.positionOf(line));
  }

  /** @param {import("./dialogs.js").Dialog} dialog */
  #offer(dialog) {
    this.#projector.pause();
    this.#top.open(dialog);
  }

  #offers() {
    const projector = this.#projector;
    return h(
      "div.offers",
      {},
      !this.#isFile && button("Link", () => this.#offer(linkDialog(projector))),
      button("Save as a scenario", () => this.#offer(scenarioDialog(projector))),
      projector.outline?.forkable && button("Play on from here", () => this.#offer(forkDialog(projector, this.#ask))),
    );
  }

  #choices() {
    const { outline, source } = this.#projector;
    if (!outline) return null;
    const named = { spectator: "As a spectator", everything: "Everything shown" };
    const label = (/** @type {Viewpoint} */ who) =>
      typeof who === "number" ? `As ${outline.players[who]}` : named[who];
    const viewers = outline.viewpoints.map((who) => [`${who}`, label(who)]);
    const seeAs = (/** @type {string} */ who) => {
      this.#remark = "";
      this.#open({ ...source, as: viewpointNamed(who) }, placeOf(this.#projector.stops, this.#projector.position));
    };
    const games = outline.games?.map((game, at) => [game, `Game ${at + 1}`]) ?? [];
    return h(
      "div.finder",
      {},
      select("See it", viewers, `${outline.as}`, seeAs, { title: outline.withheld }),
      games.length > 1 && select("Game", games, outline.game, (game) => this.#open({ ...source, game }, {})),
    );
  }

  /** @returns {Addon} */
  #addon() {
    const [why, finder] = [this.#why, this.#finder];
    const toTable = () => location.assign(link({ table: `${this.#projector.outline?.game}`.split("-")[0] }));
    return {
      topPanel: () => [
        facts(...provenance(this.#projector.outline ?? {})),
        h("section.choices", { key: "choices" }, this.#choices(), finder.tools(this.#projector)),
      ],
      history: ({ view }) => finder.draw(this.#projector, view, why.line),
      banner: () =>
        this.#remark &&
        banner(
          "remark",
          this.#remark,
          button("OK", () => (this.#remark = "")),
        ),
      panel: (scene) => [
        otherHands(scene),
        inForce(scene.view, this.#projector.shown?.effects),
        failure(this.#error || this.#projector.error),
        why.draw(),
      ],
      notice: ({ view }) => outcome(view),
      entries: (id, { view }) => {
        const { shown, faces } = this.#projector;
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
        { label: "Save this view", run: () => this.#offer(viewDialog(this.#projector)) },
        { label: "Open a .tape file", run: pickFile },
        !this.#isFile && { label: "Go to the table", run: toTable },
      ],
      keys: () => [
        why.shortcut(),
        ...controlKeys(this.#projector),
        { key: "w", label: "Why did that happen?", run: () => why.ofLine(this.#projector.stop.lines) },
        { key: "/", label: "Search the history", run: () => document.getElementById("replay-search")?.focus() },
        { key: "l", label: "", run: () => focusOn(".history [aria-current]", ".history li") },
      ],
    };
  }
}
