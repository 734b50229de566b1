/** Fewer clicks: passing the turn, always yielding, holding priority and repeating a loop. The server does each of them. */

/** @import {ObjectView, Step, Stops, TableView} from "../generated/replies.js" */
/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {TableUi} from "./table_ui.js" */
import { rulesText } from "../cards/mana.js";
import { button, counted, h } from "../dom.js";
import { faceOf } from "../protocol.js";
import { isActive } from "../teams.js";
import { closeButton, dialog, numberDialog } from "../widgets/dialogs.js";
import { unlessHasty } from "../widgets/haste.js";

const MOST_YIELDS = 32;
const LONGEST_YIELD = 200;
const MOST_REPEATS = 1000;

/** How `Stops.yields` names what is on the stack. @param {TableView} view @param {ObjectView} object */
function yieldTo(view, object) {
  const { name = "", abilities = [] } = view.faces[object.face ?? -1] ?? {};
  return [...`${name}: ${abilities[0] ?? ""}`].slice(0, LONGEST_YIELD).join("");
}

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function passing(game, ui) {
  const hasPriority = () => game.builder?.prompt.purpose === "priority" && ui.scene?.builder === game.builder;
  const turn = () => game.live?.view.status.turn ?? 0;
  const skipping = () => turn() > 0 && game.stops?.pass_turn === turn();

  /** Passes with the change if it can, in one move. @param {Partial<Stops>} change */
  function passWith(change) {
    if (hasPriority()) game.answer({ picks: [], stops: { ...game.stops, ...change } });
    else if (!game.builder) game.changeStops(change);
  }

  /** @param {Step | null} until */
  const skip = (until) =>
    skipping() ? game.changeStops({ pass_turn: 0 }) : passWith({ pass_turn: turn(), pass_until: until });
  const hold = () => game.changeStops({ hold_priority: !game.stops?.hold_priority });
  const askRecent = () => hasPriority() && game.send({ type: "recent" });

  /** @param {TableView} view @param {number} [id] */
  function yielding(view, id = view.stack.at(-1)) {
    const [object, others] = [view.objects[id ?? -1], game.stops?.yields];
    if (object?.zone !== "stack" || !others) return undefined;
    const named = yieldTo(view, object);
    if (others.includes(named)) {
      return {
        label: "Stop yielding to this",
        run: () => game.changeStops({ yields: others.filter((one) => one !== named) }),
      };
    }
    const change = { yields: [...others, named].slice(-MOST_YIELDS) };
    const run = () => (id === view.stack.at(-1) && hasPriority() ? passWith(change) : game.changeStops(change));
    return { label: `Always yield to ${object.kind ? "this" : faceOf(view, object).name}`, key: "i", run };
  }

  /** @param {string[]} actions This player's in this step, oldest first. */
  function offerRepeat(actions) {
    if (!actions.length) {
      const hint = "Go through the loop once, by hand and within one step. Then you can repeat it.";
      return ui.open((close) => dialog("Nothing to repeat yet", close, h("p", {}, hint), closeButton(close)));
    }
    const prompt = game.builder?.prompt.number;
    let first = actions.length - 1;
    const start = (/** @type {string} */ action, /** @type {number} */ at) =>
      h(
        "label.setting",
        { class: at < first && "hint" },
        h("input", { type: "radio", name: "first", checked: at === first, onchange: () => (first = at) }),
        h("span", {}, rulesText(action)),
      );
    const repeat = (/** @type {number} */ times) =>
      prompt !== undefined && game.move({ type: "repeat", prompt, actions: actions.length - first, times });
    ui.open((close) => {
      const loop = h("fieldset.loop", {}, h("legend", {}, "The loop begins with"), actions.map(start));
      const hint = `Your last ${counted(actions.length - first, "action")} will be made again with the same choices. Opponents may still respond, and it stops if anything differs.`;
      return numberDialog("Repeat a loop", "Repeat", MOST_REPEATS, repeat, [loop, h("p.hint", {}, hint)])(close);
    });
  }

  return {
    receive: (reply) => reply.type === "recent" && offerRepeat(reply.actions),

    tools({ view, builder }) {
      if (!game.stops || !turn() || (builder && builder.prompt.purpose !== "priority")) return null;
      if (skipping()) return button("Stop skipping this turn", () => skip(null), { class: "picked" });
      const ability = view.objects[view.stack.at(-1) ?? -1]?.kind && builder && yielding(view);
      const ownTurn = isActive(view, game.you);
      const held = game.stops.hold_priority;
      return [
        button("Hold priority", hold, {
          class: held && "picked",
          "aria-pressed": `${held}`,
          title: "Be asked after your own spells and abilities (F)",
        }),
        ability
          ? button(ability.key ? "Always yield" : "Stop yielding", ability.run, {
              title: "Let this ability resolve every time (I)",
            })
          : button(ownTurn ? "End turn" : "Skip turn", () => skip(null), {
              title:
                "Skip your stops for the rest of this turn. You are still asked about spells, abilities and combat (E)",
            }),
      ];
    },

    entries: (id, { view, past }) => [!past && yielding(view, id)],

    menu: () =>
      game.playing
        ? [
            { label: "Skip to the end step", key: "s", run: () => skip("end"), disabled: !hasPriority() },
            { label: "Repeat a loop…", key: "r", run: askRecent, disabled: !hasPriority() },
            Boolean(game.stops?.yields.length) && {
              label: `Stop all yielding (${game.stops?.yields.length})`,
              run: () => game.changeStops({ yields: [] }),
            },
          ]
        : [],

    keys: () =>
      game.playing
        ? [
            { key: "e", label: "Pass until the end of the turn, or stop doing so", run: unlessHasty(() => skip(null)) },
            { key: "s", label: "Pass until the end step", run: unlessHasty(() => skip("end")) },
            { key: "f", label: "Hold priority, or stop holding it", run: hold },
            {
              key: "i",
              label: "Always yield to what is on top of the stack",
              run: unlessHasty(() => game.live && yielding(game.live.view)?.run()),
            },
            { key: "r", label: "Repeat a loop", run: askRecent },
          ]
        : [],
  };
}
