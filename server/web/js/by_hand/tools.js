/** Manual steps at any table: a player's in an assisted game, or a judge's corrections. */

/** @import {TableView} from "../generated/replies.js" */
/** @import {Addon, Entry} from "../table/addon.js" */
/** @import {TableUi} from "../table/table_ui.js" */
/** @import {Begun} from "./palette.js" */
/** @import {ManualStep, Tool} from "./steps.js" */
import { BY_HAND, rulesText } from "../cards/mana.js";
import { button } from "../dom.js";
import { mainKeys, promptPanel } from "../prompts/panel.js";
import { faceOf } from "../protocol.js";
import { Stored } from "../stored.js";
import { noteQuestion } from "../widgets/haste.js";
import { PickBuilder } from "./answer_builders.js";
import { fits, palette } from "./palette.js";

/**
 * List it before any addon that shows the game's own question.
 * @param {object} table
 * @param {TableUi} table.ui
 * @param {() => string | undefined} table.gameId
 * @param {(step: ManualStep, objects: number[], seat: number) => void} table.send
 * @param {() => number | undefined} table.seat Whom a step would be for, or nothing while none can be taken.
 * @param {boolean} [table.judge]
 * @returns {Addon}
 */
export function handTools({ ui, gameId, send, seat, judge }) {
  const label = judge ? "Correct…" : "By hand…";
  const view = () => /** @type {TableView} */ (ui.scene?.view);
  const usable = () => seat() !== undefined && !ui.scene?.past;
  /** @type {PickBuilder | undefined} */
  let picking;
  /** The latest step, and whether its dialog is open. @type {{begun: Begun, open: boolean} | undefined} */
  let latest;
  let restored = false;

  function stop() {
    if (picking) noteQuestion({ expected: false });
    picking = undefined;
  }

  /** @param {string} text @param {(id: number) => boolean} allowed @param {boolean | undefined} single @param {(ids: number[]) => void} done */
  function pick(text, allowed, single, done) {
    picking = new PickBuilder(text, view(), allowed, single, (ids) => (stop(), done(ids)));
    noteQuestion({ expected: true });
  }

  /** @param {Tool} tool @param {ManualStep} step @param {number} actor @param {number} [subject] */
  function complete(tool, step, actor, subject) {
    const { then } = tool;
    /** @param {number[]} first */
    function next(first) {
      if (!then) return send(step, first, actor);
      const other = (/** @type {number} */ id) =>
        id !== first[0] && (id in view().players || view().objects[id].zone === "battlefield");
      pick(then.question, other, then.single, (rest) => send(step, [...first, ...rest], actor));
    }
    const single = tool.single || Boolean(then);
    if (subject === undefined)
      pick(`${tool.name}: ${single ? "with which card" : "which"}?`, (id) => fits(tool, view(), id), single, next);
    else next([subject]);
  }

  /** @param {number} [subject] */
  function open(subject) {
    const actor = judge && subject !== undefined ? (view().objects[subject]?.controller ?? subject) : seat();
    show({ subject, people: { seat: `${actor ?? 0}`, player: `${actor ?? 0}` } });
  }

  /** @param {Begun} begun */
  function show(begun) {
    stop();
    const [step, draw] = [{ begun, open: true }, palette({ view, begun, judge, done: complete })];
    latest = step;
    ui.open((close) => draw(() => ((step.open = false), close())));
  }

  /** A reload comes back to the form of a step that has not been sent. */
  function keepUnsent() {
    /** @type {Stored<Begun>} */
    const stored = new Stored(`${judge ? "correction" : "by hand"}/${gameId()}`, sessionStorage);
    const left = restored ? undefined : stored.read();
    restored = true;
    const { subject = 0 } = left ?? {};
    if (left && usable() && (subject in view().players || subject in view().objects)) show(left);
    stored.write(latest?.open || picking ? latest?.begun : undefined);
  }

  /** @param {number} id @returns {Entry[]} */
  function abilities(id) {
    const object = view().objects[id];
    if (!object || object.zone === "stack") return [];
    const { name, abilities = [] } = faceOf(view(), object);
    return abilities.flatMap((text, line) => {
      const mark = BY_HAND.exec(text);
      if (!mark || mark[1].includes("resolves")) return [];
      const run = () => send({ do: "announce", line }, [id], (judge ? object.controller : seat()) ?? 0);
      const words = text.replace(BY_HAND, "");
      return {
        label: ["Put on the stack: ", rulesText(words.length > 70 ? `${words.slice(0, 69)}…` : words, name)],
        run,
      };
    });
  }

  return {
    builder: () => (picking = usable() ? picking : undefined),
    /** Every click and key is followed by a drawing. */
    panel: () => void keepUnsent(),
    notice: () => picking && promptPanel(picking, stop),
    tools: ({ builder }) => usable() && builder && button(label, () => open(), { "aria-keyshortcuts": "D" }),
    menu: () => [usable() && { label, key: "D", run: () => open() }],
    entries: (id) => (usable() ? [...abilities(id), { label, run: () => open(id) }] : []),
    keys: () => [
      picking && { key: "Escape", label: "", run: stop },
      ...(picking ? mainKeys(() => picking).map((shortcut) => ({ ...shortcut, label: "" })) : []),
      usable() && { key: "d", label: judge ? "Correct the game" : "Do something by hand", run: () => open() },
    ],
  };
}
