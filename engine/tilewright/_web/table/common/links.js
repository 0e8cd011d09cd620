// Shows the dialog from which the host hands out the seats.

import { button, html } from "./dom.js";
import { addressOf } from "./recent.js";

const isLoopback = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

function linkRow(badge, name, place) {
  const href = `${location.origin}/${addressOf(place)}`;
  const field = html("input", { readonly: true, value: href, "aria-label": `Link for ${name}` });
  const onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(href);
      copy.textContent = "Copied";
    } catch {
      // Over plain HTTP there is no `clipboard`.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  };
  const copy = button({ onclick }, "Copy");
  const open = html("a", { class: "button", href, target: "_blank", rel: "noopener" }, "Open");
  return html("li", {}, html("b", { class: "row" }, badge, name), html("div", { class: "row" }, field, copy, open));
}

export function showLinks({ element, state, view, pieces }, tokens) {
  const { game } = state;
  const seats = tokens.map(
    (token, seat) => !state.bots[seat] && linkRow(pieces.badge(seat), view.players[seat], { game, token }),
  );
  const dialog = html(
    "dialog",
    { class: "links sheet", "aria-label": "Links", onclose: () => dialog.remove() },
    html("h2", {}, "A link for each seat"),
    html("p", {}, "Send each player their link, and open your own. Whoever has a link plays that seat."),
    html("ul", {}, seats, linkRow(null, "Onlookers", { game, watch: true })),
    isLoopback() &&
      html(
        "small",
        {},
        "These links work only on this machine. For other devices, start the server with --host 0.0.0.0, " +
          "and put this machine's address in the links.",
      ),
    button({ class: "primary", autofocus: true, onclick: () => dialog.close() }, "Done"),
  );
  element.append(dialog);
  dialog.showModal();
}
