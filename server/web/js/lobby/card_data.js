/** The cards that the server has, which can change while a page is open, and the offer to download them all. */

/** @import {CardDataStatus, DownloadProgress} from "../generated/replies.js" */
/** @import {RequestClient} from "../request_client.js" */
import { button, h } from "../dom.js";
import { checked } from "../protocol.js";
import { AsyncTask } from "../request_client.js";
import { failure } from "../widgets/fields.js";

const READ = checked({ type: "read_card_data" });
const FRESH_MS = 3000;
const PROGRESS_MS = 400;
/** @type {Record<string, string>} */
const STAGES = { cards: "Downloading the cards", rulings: "Downloading their rulings", storing: "Storing the cards" };

const starting = new AsyncTask();
/** @type {CardDataStatus | undefined} */
let known;

const underWay = () => (known?.download?.stage === "failed" ? undefined : known?.download);

/** Call it while drawing. When new cards have come, decks are checked and searches are made again. @param {RequestClient} server */
export function followCardData(server) {
  const status = server.cached(READ, underWay() ? PROGRESS_MS : FRESH_MS) ?? known;
  const changed = known && (known.cards !== status?.cards || known.updated !== status.updated);
  known = status;
  if (changed) server.expire();
  return status;
}

/** For wherever a card may not be found. Nothing, once the server has its cards. @param {RequestClient} server */
export function cardsOffer(server) {
  const status = followCardData(server);
  if (!status || status.cards) return null;
  const download = underWay();
  const content = download ? progress(download) : status.may_download ? offer(server, status.download) : advice();
  return h("div.note.cards-offer", { key: "cards-offer" }, content);
}

const command = (/** @type {string} */ options = "") => h("code", {}, `tapedeck cards update${options}`);

const advice = () =>
  h(
    "p",
    {},
    "This server has only the starter decks' cards. Whoever runs it gets all the others with ",
    command(),
    ". This page will notice when they have come.",
  );

/** @param {RequestClient} server @param {DownloadProgress | undefined} failed */
function offer(server, failed) {
  const start = async () => server.learn(READ, await server.ask({ type: "download_cards" }), PROGRESS_MS);
  return [
    failed
      ? [
          failure(`The download failed: ${failed.cause}`),
          h("p", {}, "If Scryfall stays out of reach, run ", command(" --source mtgjson"), "."),
        ]
      : h("p", {}, "This server has only the starter decks' cards. It can fetch all the others from Scryfall now."),
    !failed && failure(starting.error),
    button(failed ? "Try again" : "Download all cards", () => starting.run(start), { class: "primary" }),
  ];
}

/** @param {DownloadProgress} download */
function progress({ stage, received = 0, expected }) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  const amount = received > 0 && `${megabytes(received)}${expected ? ` of ${megabytes(expected)}` : ""} MB`;
  // A bar with no value only shows that something is going on.
  const share = expected ? { key: "share", max: expected, value: received } : {};
  return [
    h("p", {}, h("span", { role: "status" }, `${STAGES[stage]}… `), amount),
    h("progress", { "aria-label": "Card download", ...share }),
    h("p.hint", {}, "You can go on, or play a starter deck meanwhile."),
  ];
}
