/** @import {ChatLine} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";
import { isMuted } from "../people/muting.js";
import { preferences } from "../preferences.js";
import { Stored } from "../stored.js";

/** @typedef {{text: string, name?: string, after: number}} Unheard A line that was sent and has not come back yet. */

const LONGEST = 500;
const MOST_LINES = 200;
/** The ways in which a line can be refused. */
const REFUSALS = ["rate_limited", "malformed", "forbidden", "name_taken"];

/** @param {ChatLine} line */
function said({ name, text, seat, at }) {
  const colour = { "--seat": seat === undefined ? "var(--faint)" : `var(--seat-${seat})` };
  return h("li", { title: new Date(at).toLocaleTimeString() }, h("bdi.who", colour, name), ": ", h("bdi", {}, text));
}

/** Players talk with players, and spectators with spectators. @param {Game} game @returns {Addon} */
export function chat(game) {
  /** @type {{line: ChatLine, item: ReturnType<typeof said>}[]} */
  let items = [];
  let typed = "";
  /** @type {Unheard[]} */
  let unheard = [];
  let lastAt = 0;
  let joined = false;
  /** @type {Stored<{typed: string, unheard: Unheard[]}> | undefined} */
  let stored;
  const keep = () => stored?.write(typed || unheard.length ? { typed, unheard } : undefined);
  /** A spectator's own, if they have given one in the lobby. @type {string | undefined} */
  let name;
  const alone = () => game.you !== null && game.table?.seats.every(({ bot }, seat) => bot || seat === game.you);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // As the server will have it.
    const text = typed.trim().replace(/\s+/g, " ").toWellFormed();
    if (text) unheard.push({ text, name, after: lastAt });
    if (text && joined) game.send({ type: "say", text, name });
    typed = "";
    keep();
  }

  /** On each new connection, since the last one may have swallowed a line. */
  function sendAgain() {
    if (!stored) {
      stored = new Stored(`chat/${game.id}/${game.you}`);
      ({ typed, unheard } = stored.read() ?? { typed, unheard });
    }
    for (const { text, name, after } of unheard) game.send({ type: "say", text, name, unless_said_after: after });
  }

  /** @param {ChatLine[]} lines @param {boolean} [earlier] */
  function hear(lines, earlier) {
    items = [...(earlier ? [] : items), ...lines.map((line) => ({ line, item: said(line) }))].slice(-MOST_LINES);
    for (const line of lines) {
      const mine = (line.seat ?? null) === game.you;
      const at = unheard.findIndex(({ text, after }) => mine && text === line.text && (!earlier || line.at > after));
      if (at >= 0) unheard.splice(at, 1);
      lastAt = Math.max(lastAt, line.at);
    }
    keep();
  }

  /** The oldest goes back into the field, beside the error that says why. */
  function takeBack() {
    typed = [unheard.shift()?.text, typed].filter(Boolean).join(" ");
    keep();
  }

  function panel() {
    if (preferences.muted || ((alone() || game.judge) && !items.length)) return null;
    const label = game.you === null ? "Chat with other spectators" : "Chat";
    const field = h("input", {
      id: "say",
      value: typed,
      maxlength: LONGEST,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: label,
      "aria-label": label,
      oninput: (/** @type {any} */ event) => ((typed = event.target.value), keep()),
    });
    const heard = items.filter(({ line }) => !isMuted(game.id, line)).map(({ item }) => item);
    const waiting = unheard.map(({ text }) => h("p.hint.unheard", {}, "Sending: ", h("bdi", {}, text)));
    return h(
      "section.chat",
      { key: "chat" },
      h("div", { role: "log" }, h("ol", {}, heard)),
      waiting,
      !game.judge && h("form", { onsubmit }, field, h("kbd", { title: "Gives the keys back to the table" }, "Esc")),
    );
  }

  return {
    receive(reply) {
      if (reply.type === "snapshot" && game.you === null) game.send({ type: "read_profile" });
      if (reply.type === "profile") name = reply.name || undefined;
      if (reply.type === "chat") hear(reply.lines, reply.earlier);
      if (reply.type === "error" && REFUSALS.includes(reply.code) && unheard.length) takeBack();
      if (reply.type === "table" && !joined) sendAgain();
      if (reply.type === "table" || reply.type === "welcome") joined = reply.type === "table";
    },

    panel,
    chat: panel,

    keys: () => [!alone() && { key: "c", label: "Chat", run: () => document.getElementById("say")?.focus() }],
  };
}
