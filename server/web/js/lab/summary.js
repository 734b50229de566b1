/** Draws the tables and charts of a deck's test or a player's record. The server has done the sums and the wording. */

/** @import {BarChart, Rate, RateRow, RateTable, Summary} from "../generated/replies.js" */
import { symbol } from "../cards/mana.js";
import { counted, h } from "../dom.js";

/** @param {Summary} summary @param {"h2" | "h3"} heading */
export function summaryOf({ findings, sections }, heading) {
  const section = (/** @type {RateTable | BarChart} */ each) =>
    h(
      "section",
      { key: each.title, class: each.kind === "rates" && each.columns.length > 2 && "wide" },
      h(heading, {}, each.title),
      each.kind === "rates" ? table(each) : chart(each),
      each.note && h("p.hint", {}, each.note),
    );
  return h(
    "div.figures",
    { key: "figures" },
    h(
      "div.headlines",
      {},
      findings.map((finding) => h("p", {}, finding)),
    ),
    sections.map(section),
  );
}

/** @param {RateTable} section */
function table({ title, columns, rows }) {
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  return h("table", { "aria-label": title }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(row)));
}

/** @param {RateRow} row */
function row({ label, rate, cells = [], colors = "" }) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("bdi", {}, label), colors && h("span.colors", {}, [...colors].map(symbol))),
    h("td", {}, rate.of ? plotted(rate) : "–"),
    cells.map((cell) => h("td", {}, cell)),
  );
}

/** @param {Rate} rate */
function plotted({ count, of, low, high }) {
  const percent = (/** @type {number} */ share) => Math.round(100 * share);
  return h(
    "div.rate",
    {},
    h("b", {}, `${percent(count / of)}%`),
    h("span.plot", { "--low": low, "--high": high, "--rate": count / of }),
    h("small", {}, `${percent(low)}–${percent(high)}%`),
    h("small.count", {}, `${count} of ${of}`),
  );
}

/** @param {BarChart} section */
function chart({ bars }) {
  const tallest = Math.max(1, ...bars.map((bar) => bar.count));
  const columns = bars.map(({ label, count }) =>
    h(
      "div",
      { role: "img", "aria-label": `${label}: ${counted(count, "game")}` },
      h("b", {}, count || ""),
      h("i", { "--height": count / tallest }),
      h("span", {}, label),
    ),
  );
  return h("div.bars", {}, columns);
}
