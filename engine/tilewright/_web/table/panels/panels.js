// Shows the tabs beside the board. On a narrow screen they take turns with the dock and the players.

import { request } from "../common/api.js";
import { button, fill, html } from "../common/dom.js";
import { capital } from "../common/words.js";
import { aboutPanel } from "./about.js";
import { logPanel } from "./log.js";
import { scoresPanel } from "./scores.js";

const NARROW_TABS = ["play", "players"];
const TABS = [...NARROW_TABS, "log", "scores", "rules"];

export class Panels {
  tab = "play";
  filter = {};
  isLogWhole = false;
  offer = null;
  tabs = html("nav", { class: "tabs", "aria-label": "Panels" });
  element = html("section", { class: "panel" });

  constructor(table) {
    this.table = table;
  }

  show(tab) {
    this.tab = tab;
    this.element.scrollTop = 0;
    this.table.showPayment(null);
    if (tab === "rules" && !this.offer) this.table.run(async () => (this.offer = await request("GET", "rules")));
  }

  showScores(filter) {
    this.filter = filter;
    this.show("scores");
  }

  render() {
    const tabButton = (tab) =>
      button(
        { "data-key": tab, "data-tab": tab, "aria-pressed": tab === this.tab, onclick: () => this.show(tab) },
        capital(tab),
      );
    fill(this.tabs, TABS.map(tabButton));
    fill(this.element, this.content());
  }

  content() {
    if (this.tab === "scores") return scoresPanel(this.table, this.filter);
    if (this.tab === "rules") return aboutPanel(this.table, this.offer);
    return logPanel(this.table, this.isLogWhole, () => {
      this.isLogWhole = true;
      this.render();
    });
  }
}
