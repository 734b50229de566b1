/** Picks the page from the address's fragment, which the browser never sends to a server. */

/** @import {Reply} from "./generated/replies.js" */
/** @import {Content} from "./dom.js" */
import { refreshPreview } from "./cards/preview.js";
import { byId, h, onRedraw, redraw, render } from "./dom.js";
import { DraftPage } from "./draft/page.js";
import { DraftSetupPage } from "./draft/setup.js";
import { FindingPage } from "./finding/page.js";
import { ProfilePage } from "./finding/profile.js";
import { judgePage } from "./judge/calls_page.js";
import { RecordPage } from "./lab/record_page.js";
import { HomePage } from "./lobby/home.js";
import { noteWelcome } from "./lobby/host.js";
import { InvitationPage } from "./lobby/invitation.js";
import { forgetTable, noteTable, resumeLink } from "./lobby/resume.js";
import { AccountPage } from "./people/account.js";
import { BarredPage, BARRING } from "./people/barred.js";
import { ModeratingPage } from "./people/moderating.js";
import { PROTOCOL_VERSION } from "./protocol.js";
import { ReplayPage } from "./replay/page.js";
import { keptSeat } from "./seats.js";
import { Socket } from "./socket.js";
import { drawArrows } from "./table/arrows.js";
import { fitRows } from "./table/fit.js";
import { TablePage } from "./table/page.js";
import { TournamentsPage } from "./tournaments/list_page.js";
import { TournamentPage } from "./tournaments/page.js";

/**
 * @typedef {object} Page
 * @property {(reply: Reply) => void} receive
 * @property {() => Content} draw
 * @property {(event: KeyboardEvent) => void} [press]
 */

/**
 * The first of these fields that the fragment has picks the page.
 * @type {Record<string, (socket: Socket, fields: Record<string, string>) => Page>}
 */
const ROUTES = {
  replay: (socket, fields) => new ReplayPage(socket, fields),
  judge: judgePage,
  limited: (socket) => new DraftSetupPage(socket),
  draft: (socket, fields) => new DraftPage(socket, fields),
  tournaments: (socket) => new TournamentsPage(socket),
  tournament: (socket, { tournament }) => new TournamentPage(socket, tournament),
  find: (socket, { challenge }) => new FindingPage(socket, challenge),
  player: (socket, { player }) => new ProfilePage(socket, player),
  account: (socket) => new AccountPage(socket),
  moderate: (socket) => new ModeratingPage(socket),
  welcome: (_, { welcome }) => new BarredPage("not_invited", { code: welcome }),
  record: (socket) => new RecordPage(socket),
  invitation: (socket, { table = "", invitation }) => new InvitationPage(socket, table, invitation),
  table: (socket, { table, seat }) => new TablePage(socket, table, keptSeat(table, seat)),
};

/** @type {Page} */
let page;
/** @type {Socket | undefined} */
let socket;
let outdated = false;

function route() {
  if (location.hash === "#resume") history.replaceState(null, "", resumeLink());
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  socket?.close();
  socket = new Socket((reply) => {
    if (reply.type === "welcome") outdated = noteWelcome(reply).protocol !== PROTOCOL_VERSION;
    if (reply.type === "table") noteTable(reply);
    page.receive(reply);
    if (reply.type !== "error" || !BARRING.includes(reply.code) || page instanceof BarredPage) return;
    if (page instanceof AccountPage && reply.code !== "signed_out") return;
    page = new BarredPage(reply.code, { message: reply.message });
  });
  document.title = "Tapedeck";
  const name = Object.keys(ROUTES).find((name) => name in fields);
  if (!name && page instanceof TablePage) forgetTable();
  page = name ? ROUTES[name](socket, fields) : new HomePage(socket);
  // Nothing of the last page is kept, such as a half-typed field or the place that it was scrolled to.
  render(byId("page"));
  redraw();
}

onRedraw(() => {
  const warning = outdated ? "The server was upgraded. Reload this page." : socket?.lost && "Reconnecting…";
  render(byId("page"), page.draw(), warning && h("div.connection", { key: "connection", role: "alert" }, warning));
  for (const dialog of document.querySelectorAll("dialog")) if (!dialog.open) dialog.showModal();
  fitRows();
  drawArrows();
  refreshPreview();
});
addEventListener("hashchange", route);
addEventListener("resize", redraw);
addEventListener("scroll", drawArrows, { capture: true, passive: true });
addEventListener("keydown", (event) => page.press?.(event));
route();
