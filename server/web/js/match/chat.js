/** @import {ChatLine} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";
import { preferences } from "../preferences.js";

const LONGEST = 500;
const MOST_LINES = 200;

/** @param {ChatLine} line */
function said({ name, text, seat, at }) {
  const colour = { "--seat": seat === undefined ? "var(--faint)" : `var(--seat-${seat})` };
  return h("li", { title: new Date(at).toLocaleTimeString() }, h("bdi.who", colour, name), ": ", h("bdi", {}, text));
}

/** Players talk with players, and spectators with spectators. @param {Game} game @returns {Addon} */
export function chat(game) {
  /** @type {ReturnType<typeof said>[]} */
  let items = [];
  let typed = "";
  /** A spectator's own, if they have given one in the lobby. @type {string | undefined} */
  let name;
  const alone = () => game.you !== null && game.table?.seats.every(({ bot }, seat) => bot || seat === game.you);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const text = typed.trim();
    if (!text || game.send({ type: "say", text, name })) typed = "";
  }

  return {
    receive(reply) {
      if (reply.type === "snapshot" && game.you === null) game.send({ type: "read_profile" });
      if (reply.type === "profile") name = reply.name || undefined;
      if (reply.type === "chat") items = [...(reply.earlier ? [] : items), ...reply.lines.map(said)].slice(-MOST_LINES);
    },

    panel() {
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
        oninput: (/** @type {any} */ event) => (typed = event.target.value),
      });
      return h(
        "section.chat",
        { key: "chat" },
        h("div", { role: "log" }, h("ol", {}, items)),
        !game.judge && h("form", { onsubmit }, field, h("kbd", { title: "Gives the keys back to the table" }, "Esc")),
      );
    },

    keys: () => [!alone() && { key: "c", label: "Chat", run: () => document.getElementById("say")?.focus() }],
  };
}
