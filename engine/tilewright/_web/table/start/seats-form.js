// Lets the user give each seat a name, and a person or a bot.

import { button, fill, html, icon, iconButton, select } from "../common/dom.js";

const person = (name = "") => ({ name, bot: "" });

export class SeatsForm {
  element = html("div", { class: "seats" });

  constructor(offer) {
    this.offer = offer;
    this.seats = [person(), { name: "", bot: "greedy" }];
  }

  names = () => this.seats.map((seat, index) => seat.name.trim() || usualName(seat, index));
  bots = () => this.seats.map((seat) => seat.bot || null);

  allow([least, most]) {
    Object.assign(this, { least, most, seats: this.seats.slice(0, most) });
    while (this.seats.length < least) this.seats.push(person());
    this.render();
  }

  takeFrom({ players }) {
    const names = Array.isArray(players) ? players : Array.from({ length: players }, () => "");
    this.seats = names.map(person);
    this.allow([names.length, names.length]);
  }

  leaveToPeople() {
    for (const seat of this.seats) seat.bot = "";
    this.render();
  }

  render() {
    const add = () => {
      this.seats.push({ name: "", bot: this.seats.at(-1).bot });
      this.render();
    };
    fill(
      this.element,
      this.seats.map((seat, index) => this.row(seat, index)),
      this.seats.length < this.most &&
        button({ class: "quiet", "data-key": "add", onclick: add }, icon("plus"), "Add a player"),
    );
  }

  row(seat, index) {
    const number = index + 1;
    const name = html("input", {
      value: seat.name,
      placeholder: usualName(seat, index),
      maxlength: this.offer.limits.name_length,
      "aria-label": `Name of player ${number}`,
      oninput: () => (seat.name = name.value),
    });
    const onchange = ({ target }) => {
      seat.bot = target.value;
      name.placeholder = usualName(seat, index);
    };
    const remove = () => {
      this.seats.splice(index, 1);
      this.render();
    };
    const kinds = [["", "Person"], ...this.offer.bots.map((bot) => [bot, `Bot: ${bot}`])];
    return html(
      "div",
      { class: "row" },
      name,
      select({ "aria-label": `Who plays seat ${number}`, onchange }, kinds, seat.bot),
      iconButton("close", `Remove player ${number}`, { disabled: this.seats.length <= this.least, onclick: remove }),
    );
  }
}

const usualName = (seat, index) => `${seat.bot ? "Bot" : "Player"} ${index + 1}`;
