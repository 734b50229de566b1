/** The dialog in which a manual step is chosen and described. */

/** @import {Content} from "../dom.js" */
/** @import {TableView} from "../generated/replies.js" */
/** @import {Field, ManualStep, Tool, Values} from "./steps.js" */
import { afterDrawing, button, h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { checkbox, select } from "../widgets/fields.js";
import { seats, TOOLS } from "./steps.js";

const MOST = 1000;
const LONGEST = 200;

/** What was last entered for each tool, so that a step that was refused can be put right. @type {Map<Tool, Values>} */
const entered = new Map();

/** @param {Tool} tool @param {TableView} view @param {number} id */
export const fits = (tool, view, id) =>
  id in view.players
    ? Boolean(tool.players) && !view.players[id].lost
    : id in view.objects && !view.objects[id].phased_out && Boolean(tool.fits?.(view.objects[id]));

/**
 * A step as far as it has been described. The dialog changes it in place.
 * @typedef {object} Begun
 * @property {number} [subject] The player or object that it is about, if that is settled.
 * @property {{seat: string, player: string}} people Whom it is for, and whom it is done to.
 * @property {string} [tool] The name of the one that is chosen.
 * @property {Values} [values] That tool's.
 */

/**
 * @typedef {object} Purpose
 * @property {() => TableView} view
 * @property {Begun} begun
 * @property {boolean} [judge] It may be for anybody.
 * @property {(tool: Tool, step: ManualStep, seat: number, subject?: number) => void} done
 */

/** @param {Purpose} purpose @returns {(close: () => void) => Content} */
export function palette({ view, begun, judge, done }) {
  const { subject, people } = begun;
  let chosen = Object.values(TOOLS)
    .flat()
    .find(({ name }) => name === begun.tool);
  if (chosen && begun.values) entered.set(chosen, begun.values);
  /** @param {Tool} tool */
  const asksWhom = (tool) => subject === undefined && !tool.fits;
  /** @param {Field} field */
  const optionsOf = (field) => field.options?.(view(), view().objects[subject ?? -1]);

  /** @param {Tool} tool */
  function valuesOf(tool) {
    const values = entered.get(tool) ?? Object.fromEntries((tool.fields ?? []).map(({ name, value }) => [name, value]));
    entered.set(tool, values);
    for (const field of tool.fields ?? []) {
      const options = optionsOf(field);
      if (options && !options.some(([value]) => value === values[field.name])) values[field.name] = options[0]?.[0];
    }
    return values;
  }

  /** @param {Tool} tool */
  const shown = (tool) =>
    (tool.fields ?? []).filter((field) => (field.when?.(valuesOf(tool)) ?? true) && optionsOf(field)?.length !== 0);

  /** @param {Tool} tool @param {() => void} close */
  function finish(tool, close) {
    const typed = valuesOf(tool);
    const values = Object.fromEntries(
      shown(tool).map(({ name, value }) => [name, typeof value === "number" ? Number(typed[name]) : typed[name]]),
    );
    close();
    done(tool, tool.step(values), Number(people.seat), asksWhom(tool) ? Number(people.player) : subject);
  }

  /** @param {Tool} tool @param {() => void} close */
  function choose(tool, close) {
    Object.assign(begun, { tool: tool.name, values: valuesOf(tool) });
    if (!tool.fields && !asksWhom(tool) && !judge) return finish(tool, close);
    chosen = tool;
    afterDrawing(() => /** @type {HTMLElement} */ (document.querySelector(".hand-form :is(input, select)"))?.focus());
  }

  /** @param {"seat" | "player"} role @param {string} label */
  const person = (role, label) =>
    h(
      "label",
      { key: role },
      label,
      select(label, seats(view()), people[role], (value) => (people[role] = value)),
    );

  /** @param {Tool} tool @param {() => void} close */
  function form(tool, close) {
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), finish(tool, close));
    const more = tool.then || (subject === undefined && tool.fits);
    return h(
      "form.hand-form",
      { key: tool.name, onsubmit },
      h("h3", {}, tool.name),
      tool.hint && h("p.hint", {}, tool.hint),
      asksWhom(tool) && person("player", "Player"),
      shown(tool).map((field) => control(field, valuesOf(tool), optionsOf(field))),
      judge && person("seat", "On behalf of"),
      h("button.primary", { key: "go" }, more ? "Next: pick on the table" : "Do it"),
    );
  }

  return (close) => {
    const groups = Object.entries(TOOLS).map(([title, all]) => {
      const tools = all.filter((tool) => subject === undefined || fits(tool, view(), subject));
      const buttons = tools.map((tool) =>
        button(tool.name, () => choose(tool, close), {
          class: tool === chosen && "picked",
          "aria-pressed": `${tool === chosen}`,
        }),
      );
      return tools.length > 0 && h("section", { "aria-label": title }, h("h3", {}, title), h("div", {}, buttons));
    });
    const title = judge ? "Correct" : "By hand";
    const hint = h("p.hint.hand-form", {}, "Choose a step. Everybody sees it in the history, under your name.");
    return dialog(
      subject === undefined ? title : `${title}: ${nameOf(view(), subject)}`,
      close,
      h("div.hand-palette", {}, h("div.hand-tools", {}, groups), chosen ? form(chosen, close) : hint),
      closeButton(close),
    );
  };
}

/** @param {Field} field @param {Values} values @param {string[][]} [options] */
function control({ name, label, value, suggestions, example, min = -MOST, optional }, values, options) {
  const set = (/** @type {unknown} */ entry) => (values[name] = entry);
  if (typeof value === "boolean") return checkbox(label, values[name], set);
  if (options) return h("label", { key: name }, label, select(label, options, values[name], set));
  const numeric = typeof value === "number";
  const kind = numeric
    ? { type: "number", min, max: MOST }
    : { maxlength: LONGEST, placeholder: example, list: suggestions && `hand-${name}`, autocomplete: "off" };
  const input = h("input", {
    ...kind,
    required: !optional,
    value: `${values[name]}`,
    oninput: (/** @type {any} */ { target }) => set(target.value),
  });
  const list = suggestions?.map((text) => h("option", { value: text }));
  return h("label", { key: name }, label, input, list && h("datalist", { id: `hand-${name}` }, list));
}
