/** @import {DeckChecked, ListedCard, Section} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {DeckCollection, Terms} from "../lobby/deck_collection.js" */
/** @import {Remedy} from "../lobby/findings.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Change} from "./listing.js" */
import { isSignatureSpell } from "../decks/cards.js";
import { curveChart } from "../decks/curve.js";
import { written } from "../decks/forms.js";
import { SampleHand } from "../decks/sample_hand.js";
import { sourcesChart } from "../decks/sources.js";
import { button, h } from "../dom.js";
import { definition, hasCommanders } from "../formats.js";
import { canBeTested, TestDialog } from "../lab/test_dialog.js";
import { cardsOffer } from "../lobby/card_data.js";
import { asText, titleOf } from "../lobby/deck_collection.js";
import { assistedOffer, findings, verdict } from "../lobby/findings.js";
import { MAX_NAME } from "../lobby/page.js";
import { checkbox, failure } from "../widgets/fields.js";
import { DeckExport } from "./export.js";
import { Leaving } from "./leaving.js";
import { CardListing, changed } from "./listing.js";
import { PointedCard } from "./pointed.js";
import { CardSearch } from "./search.js";
import { ListText } from "./text.js";

const ABOUT =
  "Paste a list or open a file from Arena, Magic Online, Moxfield, Archidekt, MTGGoldfish, TappedOut, Deckstats, " +
  "Cockatrice, Forge, XMage, MWS or Scryfall, or add cards from the search. It is checked as it changes.";
const UNKEPT = "This browser's storage is full, so a reload would lose your changes. Press Done to save them.";

/** A laptop shows all three, a phone on its side the deck and one other, and an upright phone one. */
const PANES = /** @type {const} */ (["Search", "Deck", "Check"]);
/** Of the deck's pane. */
const VIEWS = /** @type {const} */ (["Cards", "Text", "Sample hand", "Export"]);

/** A dialog in which a list is pasted, opened or built, and checked as it changes. */
export class ListEditor {
  #collection;
  #draft;
  #terms;
  #remedy;
  #leaving;
  #text;
  #search;
  #cards;
  #pointed;
  #hand = new SampleHand();
  #export = new DeckExport();
  /** @type {TestDialog | undefined} */
  #test;
  /** @type {(typeof PANES)[number]} */
  #pane = "Deck";
  /** @type {(typeof VIEWS)[number]} */
  #view;
  /** It stays on show while a newer one is on its way. @type {DeckChecked | undefined} */
  #report;
  /** The cards of a text, if all its lines were read. @type {{text: string, cards: ListedCard[] | undefined}} */
  #listing = { text: "", cards: [] };

  /**
   * @param {DeckCollection} collection @param {Draft} draft @param {() => Terms} terms
   * @param {() => Remedy} remedy @param {(kept?: string) => void} done Is given the id of a deck that is kept.
   */
  constructor(collection, draft, terms, remedy, done) {
    this.#collection = collection;
    this.#draft = draft;
    this.#terms = terms;
    this.#remedy = remedy;
    this.#leaving = new Leaving(collection, draft, done);
    this.#text = new ListText(draft);
    this.#pointed = new PointedCard(collection.server);
    this.#cards = new CardListing(this.#change.bind(this), this.#pointed);
    this.#search = new CardSearch(collection.server, this.#change.bind(this), this.#pointed);
    this.#view = draft.empty ? "Text" : "Cards";
  }

  draw() {
    const [draft, terms] = [this.#draft, this.#terms()];
    const waiting = draft.empty || this.#text.typing;
    const fresh = waiting ? undefined : this.#collection.report(asText(draft.list, terms.format), terms);
    if (draft.empty) [this.#report, this.#listing] = [undefined, { text: draft.list.text, cards: [] }];
    else if (fresh) this.#learn(fresh);
    const cards = this.#listing.text === draft.list.text ? this.#listing.cards : undefined;
    // A phone shows one pane, so the offer goes where the cards are missed.
    const [offer, lacking] = [cardsOffer(this.#collection.server), Boolean(this.#report?.unknown?.length)];
    // A change that is made while the deck is being saved would be lost.
    const inert = this.#leaving.task.busy;
    const panes = PANES.map((pane) => {
      const faulty = pane === "Check" && this.#report?.playable === false;
      return button(pane, () => (this.#pane = pane), { ...pressed(pane === this.#pane), class: faulty && "faulty" });
    });
    return h(
      "dialog.editor",
      { key: "editor", "aria-label": "Deck builder", "data-pane": this.#pane, inert, onclose: () => this.#save() },
      this.#heading(),
      failure(this.#text.error || this.#leaving.task.error || (draft.unkept ? UNKEPT : "")),
      this.#search.draw(terms.format, cards, !lacking && offer),
      this.#deck(cards, lacking && offer),
      this.#check(!draft.empty && !fresh),
      this.#pointed.draw(),
      h("nav.panes", { key: "panes", "aria-label": "Parts of the builder" }, panes),
      this.#leaving.draw(),
      this.#test?.draw(),
    );
  }

  /** @param {DeckChecked} report Of the list as it is now. */
  #learn(report) {
    this.#report = report;
    this.#listing = { text: this.#draft.list.text, cards: report.listing };
    this.#text.offerTitle(report.title ?? "");
    if (!report.listing && this.#view !== "Export") this.#view = "Text";
  }

  #heading() {
    const draft = this.#draft;
    const oninput = (/** @type {any} */ event) => draft.update({ title: event.target.value });
    const title = { value: draft.list.title, oninput, maxlength: MAX_NAME, placeholder: "My deck" };
    return h(
      "div.top",
      {},
      h("h2", {}, "Deck builder"),
      h("input.title", { ...title, "aria-label": "Title" }),
      draft.empty ? h("p.verdict", { role: "status" }, "No cards yet") : verdict(this.#report, this.#terms().format),
      button("Undo", () => draft.undo(), { disabled: !draft.canUndo }),
      button("Done", () => this.#save(), { class: "primary" }),
    );
  }

  /** @param {ListedCard[] | undefined} cards Undefined while they are not known. @param {Content} notice */
  #deck(cards, notice) {
    const [view, draft, latest] = [this.#view, this.#draft, this.#listing.cards];
    const unusable = { Cards: !latest, Text: false, "Sample hand": !this.#section("main").length, Export: draft.empty };
    const tabs = VIEWS.map((each) =>
      button(each, () => (this.#view = each), {
        ...pressed(each === view),
        disabled: unusable[each],
        title: !latest && unusable[each] && "First put right the lines that could not be read",
      }),
    );
    if (view === "Sample hand") this.#pointed.findImages(this.#section("main"));
    const saved = draft.before.revision !== null;
    return h(
      "section.source",
      { key: "deck", "aria-label": "Deck" },
      h("div.tabs", {}, tabs),
      notice,
      this.#text.draw(view === "Text"),
      view === "Cards" && this.#cards.draw(latest ?? [], this.#report, this.#terms().format, !cards),
      view === "Sample hand" && this.#hand.draw(this.#section("main")),
      view === "Export" && this.#export.draw(cards, titleOf(draft.list), draft.list.text),
      h(
        "div.deck-tools",
        { key: "tools" },
        view === "Cards" && this.#cards.groupingField(),
        view === "Text" && this.#text.fileButton(),
        button("Discard changes", () => this.#leaving.discard(), { key: "discard" }),
        saved && button("Delete", () => this.#leaving.remove(), { key: "delete", class: "danger" }),
      ),
    );
  }

  /** @param {boolean} busy */
  #check(busy) {
    const [report, main, commanders] = [this.#report, this.#section("main"), this.#section("commander")];
    const show = (/** @type {number} */ line) => {
      [this.#pane, this.#view] = ["Deck", "Text"];
      this.#text.select(line);
    };
    const testable = report?.playable && canBeTested(this.#terms().format);
    const editor = { show, correct: this.#text.correction.bind(this.#text) };
    return h(
      "section.results",
      { key: "check", "aria-label": "Check", "aria-busy": `${busy}`, tabindex: 0 },
      this.#draft.empty && h("p.hint", {}, ABOUT),
      report && [this.#commanders(report), assistedOffer(report, this.#remedy()), findings(report, editor)],
      testable && button("Test this deck", () => this.#openTest(), { key: "test", class: "test-deck" }),
      main.length > 0 && [curveChart([...main, ...commanders]), sourcesChart(main, commanders)],
    );
  }

  /** As it is now, saved or not. */
  #openTest() {
    const [{ list, before, changed }, { format }] = [this.#draft, this.#terms()];
    const id = before.revision === null ? undefined : list.id;
    const subject = { deck: asText(list, format), title: titleOf(list), format, id, changed };
    this.#test = new TestDialog(this.#collection, subject, () => (this.#test = undefined));
  }

  /** @param {Section} section */
  #section(section) {
    return this.#listing.cards?.filter((card) => card.section === section) ?? [];
  }

  /** The text is written afresh, and now marks the commanders itself. @param {...Change} changes */
  #change(...changes) {
    const cards = changed(this.#listing.cards ?? [], changes);
    this.#listing = { text: written(cards), cards };
    this.#draft.mark();
    this.#draft.update({ text: this.#listing.text, ...(hasCommanders(this.#terms().format) && { commanders: [] }) });
    this.#view = "Cards";
  }

  /** @param {DeckChecked} report */
  #commanders({ candidates = [], commanders = [], listing = [] }) {
    const [own, { format }] = [this.#draft.list.commanders, this.#terms()];
    const rules = definition(format).commanders;
    if (!rules) return null;
    const chosen = own.length ? own : commanders;
    // A choice that has since left the list must still be there to be unticked.
    const names = [...new Set([...candidates, ...own])];
    const spells = new Set(listing.filter((card) => isSignatureSpell(card, format)).map((card) => card.name));
    /** @param {string} question @param {boolean} spell */
    const group = (question, spell) => {
      const alike = (/** @type {string} */ name) => spells.has(name) === spell;
      const choices = names.filter(alike).map((name) =>
        checkbox(name, chosen.includes(name), (ticked) => {
          const others = chosen.filter((other) => other !== name && alike(other));
          const ticks = ticked ? [...others, name].slice(-2) : others;
          const rest = chosen.filter((other) => !alike(other));
          this.#draft.update({ commanders: spell ? [...rest, ...ticks] : [...ticks, ...rest] });
        }),
      );
      return choices.length > 0 && h("fieldset", { key: question }, h("legend", {}, question), choices);
    };
    return [
      group(`Which card is the ${rules.title}? Tick two for partners.`, false),
      group("Which card is the signature spell?", true),
    ];
  }

  /** However the dialog is closed, the list is saved. If it cannot be, the dialog stays. */
  #save() {
    this.#leaving.save(async () => {
      const terms = this.#terms();
      const { colors, title = "" } = await this.#collection.check(asText(this.#draft.list, terms.format), terms);
      this.#text.offerTitle(title);
      this.#draft.update({ colors });
    });
  }
}

/** @param {boolean} on */
const pressed = (on) => ({ "aria-pressed": `${on}` });
