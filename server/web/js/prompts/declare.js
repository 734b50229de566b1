/** @import {Declare} from "../generated/replies.js" */
/** @import {Mark} from "./answer_builder.js" */
import { button, h, listed } from "../dom.js";
import { faceOf, nameOf } from "../protocol.js";
import { teamOf } from "../teams.js";
import { AnswerBuilder } from "./answer_builder.js";

/** Creatures paired with what they attack or block. @extends {AnswerBuilder<Declare>} */
class DeclareBuilder extends AnswerBuilder {
  rows = this.prompt.combatants.map((row) => ({ ...row, candidates: this.prompt.foes[row.candidates] }));
  candidates = new Map(this.rows.map(({ creature, candidates }) => [creature, candidates]));
  /** Creature and foe. A creature may have as many pairs as it has rows in the prompt. @type {[number, number][]} */
  pairs = this.#first();
  /** Those that teammates have declared, and that stay so. */
  settled = new Set(
    this.#paired(this.prompt.proposed ?? []).flatMap(([id]) => (this.prompt.required?.includes(id) ? id : [])),
  );

  /** The default, but with a teammate's creatures as they have declared them. */
  #first() {
    const proposed = this.#paired(this.prompt.proposed ?? []);
    const theirs = new Map(proposed);
    return [...this.#paired(this.prompt.default ?? []).filter(([creature]) => !theirs.has(creature)), ...proposed];
  }

  /** @param {number[]} picks @returns {[number, number][]} */
  #paired(picks) {
    return picks.flatMap((pick, at) => {
      const foe = at % 2 ? undefined : this.rows[pick]?.candidates[picks[at + 1]];
      return foe === undefined ? [] : [[this.rows[pick].creature, foe]];
    });
  }

  draft() {
    const unplaced = Map.groupBy(this.pairs, ([creature]) => creature);
    return this.rows.flatMap(({ creature, candidates }, row) => {
      const foe = unplaced.get(creature)?.pop()?.[1];
      return foe === undefined ? [] : [row, candidates.indexOf(foe)];
    });
  }

  /** @param {number[]} picks */
  resume(picks) {
    this.pairs = this.#paired(picks);
  }

  /** @returns {Map<number, Mark>} */
  marks() {
    const declared = new Map(this.pairs);
    return new Map([...this.candidates.keys()].map((id) => [id, declared.has(id) ? "picked" : "offered"]));
  }

  get takesSeveral() {
    return true;
  }

  links() {
    return this.pairs;
  }

  /** @param {number} id */
  foes(id) {
    return this.pairs.filter(([creature]) => creature === id).map(([, foe]) => foe);
  }

  /** @param {number} id */
  withdraw(id) {
    this.pairs = this.pairs.filter(([creature]) => creature !== id || this.settled.has(id));
  }

  /** @param {number[]} creatures */
  power(creatures) {
    return creatures.reduce((sum, id) => sum + Math.max(0, faceOf(this.view, this.view.objects[id]).power ?? 0), 0);
  }

  obligations() {
    const hint = (/** @type {number[]} */ ids = [], /** @type {string} */ words) =>
      ids.length > 0 && h("p.hint", {}, `${listed([...new Set(ids.map((id) => nameOf(this.view, id)))])} ${words}.`);
    const verb = this.prompt.purpose === "attackers" ? "attack" : "block";
    const quotas = [...(this.prompt.restrictions ?? []), ...(this.prompt.requirements ?? [])];
    return [
      hint(
        this.prompt.required?.filter((id) => !this.settled.has(id)),
        `must ${verb}`,
      ),
      hint(this.prompt.not_alone, `cannot ${verb} alone`),
      [...new Set(quotas.map(({ text }) => text))].map((text) => h("p.hint", {}, text)),
    ];
  }

  /** @param {string} verb @param {string} none */
  declaration(verb, none) {
    const { size } = new Map(this.pairs);
    return { label: size ? `${verb} with ${size}` : none, picks: this.draft() };
  }
}

export class AttackBuilder extends DeclareBuilder {
  #defenders = [...new Set(this.prompt.foes.flat())];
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
    else if (this.foes(id).length) this.withdraw(id);
    else this.#send(id);
  }

  question() {
    return "Declare attackers";
  }

  controls() {
    const sent = (/** @type {number} */ id) => this.pairs.filter(([, foe]) => foe === id).map(([creature]) => creature);
    const choice = (/** @type {number} */ id) =>
      h(
        "button.option",
        { type: "button", class: id === this.#defender && "picked", onclick: () => (this.#defender = id) },
        h("span.name", {}, nameOf(this.view, id)),
        sent(id).length > 0 && h("span.hint", {}, ` ${this.power(sent(id))} power`),
      );
    const several = this.#defenders.length > 1;
    const at = several ? ` at ${nameOf(this.view, this.#defender)}` : "";
    const declared = new Map(this.pairs);
    const able = [...this.candidates].flatMap(([id, foes]) =>
      foes.includes(this.#defender) && !this.settled.has(id) ? id : [],
    );
    const rest = able.filter((id) => !declared.has(id));
    const splitting = rest.length > 0 && this.pairs.some(([, foe]) => foe !== this.#defender);
    return [
      !several && h("p.hint", {}, this.#hint()),
      several && declared.size === this.settled.size && h("p.hint", {}, "Pick whom to attack, then the creatures."),
      this.obligations(),
      several && h("div.options.defenders", {}, this.#defenders.map(choice)),
      h(
        "div.buttons.all-or-none",
        {},
        button(`All${at}`, () => this.#sendAll(able), { "aria-keyshortcuts": "A" }),
        splitting && button("The rest", () => this.#sendAll(rest), { key: "rest", "aria-label": `The rest${at}` }),
        (!several || declared.size > this.settled.size) &&
          button("None", () => (this.pairs = this.pairs.filter(([id]) => this.settled.has(id)))),
      ),
    ];
  }

  confirmation() {
    const { label, picks } = this.declaration("Attack", "No attack");
    const attacked = [...new Set(this.pairs.map(([, foe]) => foe))].map((id) => nameOf(this.view, id));
    const whom = attacked.length > 1 ? `, split ${attacked.length} ways` : `: ${attacked[0]}`;
    return { label: this.#defenders.length > 1 && attacked.length ? label + whom : label, picks };
  }

  /** Also those that were sent at somebody else. @param {number[]} creatures */
  #sendAll(creatures) {
    const sent = new Set(creatures);
    this.pairs = this.pairs.filter(([creature]) => !sent.has(creature));
    for (const creature of creatures) this.#send(creature);
  }

  #hint() {
    const attackers = this.pairs.map(([creature]) => creature);
    return attackers.length ? `${this.power(attackers)} power in all.` : "Pick the creatures that attack.";
  }

  /** @param {number} creature */
  #send(creature) {
    const candidates = this.candidates.get(creature) ?? [];
    this.pairs.push([creature, candidates.includes(this.#defender) ? this.#defender : candidates[0]]);
  }
}

export class BlockBuilder extends DeclareBuilder {
  /** The blockers, all alike, that wait for their attacker to be clicked. @type {number[]} */
  #blockers = [];

  marks() {
    const marks = super.marks();
    for (const id of this.#open(this.#blockers[0])) marks.set(id, "offered");
    for (const id of this.#blockers) marks.set(id, "focused");
    return marks;
  }

  /** @param {number} id */
  click(id) {
    this.clickAll([id]);
  }

  /** Several blockers gang up on one attacker, or take one each of a pile of attackers. @param {number[]} pile */
  clickAll(pile) {
    const [[id], blockers, open] = [pile, this.#blockers, this.#open(pile[0])];
    this.#blockers = [];
    if (!this.candidates.has(id)) blockers.forEach((blocker, at) => this.pairs.push([blocker, pile[at % pile.length]]));
    else if (blockers.includes(id) || !open.length) pile.forEach((blocker) => this.withdraw(blocker));
    else if (open.length === 1) pile.forEach((blocker) => this.pairs.push([blocker, open[0]]));
    else this.#blockers = pile;
  }

  back() {
    return this.#blockers.splice(0).length > 0;
  }

  /** The attackers that it could still block. @param {number} id */
  #open(id) {
    const foes = this.foes(id);
    const rows = this.rows.filter(({ creature }) => creature === id);
    return rows[foes.length]?.candidates.filter((attacker) => !foes.includes(attacker)) ?? [];
  }

  question() {
    return "Declare blockers";
  }

  controls() {
    const blocker = nameOf(this.view, this.#blockers[0]);
    const crowds = (this.prompt.crowds ?? []).map(({ attacker, least, most }) => {
      const size = most === undefined ? `${least} or more` : `${least} to ${most}`;
      return h("p.hint", {}, `${nameOf(this.view, attacker)} takes ${size} blockers.`);
    });
    const hint = blocker ? `Pick the attacker that ${blocker} blocks.` : "Pick a blocker, then an attacker.";
    const blocked = new Set(this.pairs.map(([, attacker]) => attacker));
    const { objects, players, status } = this.view;
    const defender = this.prompt.acting_for ?? status.waiting ?? 0;
    const team = teamOf(this.view, defender);
    const coming = Object.values(objects).filter(
      ({ id, attacking }) => team.includes(attacking ?? -1) && !blocked.has(id),
    );
    const [power, { life }] = [this.power(coming.map(({ id }) => id)), players[defender]];
    const danger = h(
      "p",
      {},
      `Unblocked power at ${team.length > 1 ? "your team" : "you"}: ${power}.`,
      power > 0 && power >= life && h("strong.lethal", {}, ` You are at ${life}.`),
    );
    return [h("p.hint", {}, hint), danger, this.obligations(), crowds];
  }

  confirmation() {
    return this.declaration("Block", "No blocks");
  }
}
