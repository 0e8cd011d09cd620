// Shows the scores by category, the payments behind them, and the terms of one payment.

import { button, html } from "../common/dom.js";
import { signed, spoken, title } from "../common/words.js";

/** `filter` has a `player`, a `category`, both or neither. */
export function scoresPanel(table, filter) {
  const { events, view } = table;
  const isWanted = (event) => Object.entries(filter).every(([key, value]) => event[key] === value);
  const payments = events.filter((event) => event.type === "score" && isWanted(event));
  const about = [view.players[filter.player], filter.category && spoken(filter.category)].filter(Boolean);
  return [
    scoreTable(table, filter),
    html(
      "h3",
      { class: "row" },
      ["Payments", ...about].join(" · "),
      about.length > 0 && button({ class: "quiet", onclick: () => table.panels.showScores({}) }, "Show all"),
    ),
    payments.length
      ? html(
          "ul",
          {},
          payments.reverse().map((payment) => html("li", {}, paymentRow(table, payment))),
        )
      : html("p", { class: "empty" }, "No points yet."),
  ];
}

function scoreTable(table, filter) {
  const { view, pieces, panels } = table;
  const cell = (category) => (points, player) => {
    const properties = {
      "aria-pressed": filter.player === player && filter.category === category,
      "data-key": `${category} ${player}`,
      onclick: () => panels.showScores(category ? { player, category } : { player }),
    };
    return html("td", {}, button(properties, points));
  };
  const row = (name, points, category) =>
    html("tr", {}, html("th", { scope: "row" }, name), points.map(cell(category)));
  const heads = view.players.map((name, seat) => html("th", { "aria-label": name, title: name }, pieces.badge(seat)));
  return html(
    "table",
    { class: "scores" },
    html("thead", {}, html("tr", {}, html("td"), heads)),
    html(
      "tbody",
      {},
      Object.entries(view.categories).map(([name, points]) => row(title(name), points, name)),
    ),
    html("tfoot", {}, row("Total", view.scores)),
  );
}

export function paymentRow(table, payment) {
  const { player, category, points, move, terms } = payment;
  const isOpen = table.payment === payment;
  const properties = {
    class: "payment",
    "aria-expanded": isOpen,
    "data-key": `payment ${table.state.events.indexOf(payment)}`,
    onclick: () => table.showPayment(isOpen ? null : payment),
  };
  return [
    button(
      properties,
      table.pieces.badge(player),
      html("span", {}, title(category)),
      html("small", {}, move ? `move ${move}` : "set-up"),
      html("b", {}, signed(points)),
    ),
    isOpen && (terms.length ? termList(terms, table.view.game) : html("p", { class: "terms" }, "A plain amount.")),
  ];
}

function termList(terms, game) {
  const name = ({ rule }) => rule.split(".").map(spoken).join(" › ");
  const items = terms.map((term) => {
    const before = term.replaced ?? term.dropped;
    const instead =
      before && `${term.dropped ? "drops" : "replaces"} ${before.points ?? "a term"} of ${title(before.by)}`;
    const source = (before || term.by !== game) && [title(term.by), instead].filter(Boolean).join(" ");
    return html(
      "li",
      {},
      html(
        "div",
        { class: "row", title: `${term.file}, line ${term.line}` },
        html("span", {}, name(term), source && html("em", {}, source)),
        html("b", {}, term.points ?? "–"),
      ),
      term.terms?.length > 0 && termList(term.terms, game),
    );
  });
  return html("ul", { class: "terms" }, items);
}
