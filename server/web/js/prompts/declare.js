/** @import {Declare} from "../protocol.js" */
/** @import {Mark} from "./draft.js" */
import { button, h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { Draft } from "./draft.js";

/** Creatures paired with what they attack or block. @extends {Draft<Declare>} */
class DeclareDraft extends Draft {
  candidates = new Map(this.prompt.combatants.map(({ creature, candidates }) => [creature, candidates]));
  /** @type {Map<number, number>} */
  pairs = new Map(
    (this.prompt.default ?? []).flatMap((pick, at, picks) => {
      const row = this.prompt.combatants[pick];
      return at % 2 ? [] : [[row.creature, row.candidates[picks[at + 1]]]];
    }),
  );

  /** @returns {Map<number, Mark>} */
  marks() {
    return new Map([...this.candidates.keys()].map((id) => [id, this.pairs.has(id) ? "picked" : "offered"]));
  }

  links() {
    return [...this.pairs];
  }

  /** @param {string} verb @param {string} none */
  declaration(verb, none) {
    const picks = this.prompt.combatants.flatMap(({ creature, candidates }, row) =>
      this.pairs.has(creature) ? [row, candidates.indexOf(this.pairs.get(creature) ?? -1)] : [],
    );
    return { label: this.pairs.size ? `${verb} with ${this.pairs.size}` : none, picks };
  }
}

export class AttackDraft extends DeclareDraft {
  #defenders = [...new Set([...this.candidates.values()].flat())];
  /** Whom the next creatures to be clicked attack. */
  #defender = this.#defenders[0];

  marks() {
    const marks = super.marks();
    if (this.#defenders.length > 1) {
      for (const id of this.#defenders) if (!marks.has(id)) marks.set(id, id === this.#defender ? "focused" : "usable");
    }
    return marks;
  }

  /** @param {number} id */
  click(id) {
    if (!this.candidates.has(id)) this.#defender = id;
    else if (!this.pairs.delete(id)) this.#send(id);
  }

  question() {
    return "Declare attackers";
  }

  controls() {
    const choice = (/** @type {number} */ id) =>
      button(nameOf(this.view, id), () => (this.#defender = id), { class: id === this.#defender && "picked" });
    const several = this.#defenders.length > 1;
    const all = () => [...this.candidates.keys()].filter((id) => !this.pairs.has(id)).forEach((id) => this.#send(id));
    return [
      h("p.hint", {}, several ? "Pick whom to attack, then click creatures." : "Click the creatures that attack."),
      several && h("div.buttons.defenders", {}, this.#defenders.map(choice)),
      h(
        "div.buttons",
        {},
        button("All", all),
        button("None", () => this.pairs.clear()),
      ),
    ];
  }

  confirmation() {
    return this.declaration("Attack", "No attack");
  }

  /** @param {number} creature */
  #send(creature) {
    const candidates = this.candidates.get(creature) ?? [];
    this.pairs.set(creature, candidates.includes(this.#defender) ? this.#defender : candidates[0]);
  }
}

export class BlockDraft extends DeclareDraft {
  /** The blocker that waits for its attacker to be clicked. */
  #blocker = -1;

  marks() {
    const marks = super.marks();
    for (const id of this.candidates.get(this.#blocker) ?? []) marks.set(id, "offered");
    if (this.#blocker >= 0) marks.set(this.#blocker, "focused");
    return marks;
  }

  /** @param {number} id */
  click(id) {
    const candidates = this.candidates.get(id);
    const blocker = this.#blocker;
    this.#blocker = -1;
    if (!candidates) this.pairs.set(blocker, id);
    else if (this.pairs.delete(id) || id === blocker) return;
    else if (candidates.length === 1) this.pairs.set(id, candidates[0]);
    else this.#blocker = id;
  }

  question() {
    return "Declare blockers";
  }

  controls() {
    const blocker = nameOf(this.view, this.#blocker);
    const crowds = (this.prompt.crowds ?? []).map(({ attacker, least, most }) => {
      const size = most === undefined ? `${least} or more` : `${least} to ${most}`;
      return h("p.hint", {}, `${nameOf(this.view, attacker)} takes ${size} blockers.`);
    });
    const hint = blocker ? `Click the attacker that ${blocker} blocks.` : "Click a blocker, then an attacker.";
    return [h("p.hint", {}, hint), crowds];
  }

  confirmation() {
    return this.declaration("Block", "No blocks");
  }
}
