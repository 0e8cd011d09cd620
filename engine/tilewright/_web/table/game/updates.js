// Keeps a WebSocket open to a game, and opens another when it breaks.

const LONGEST_WAIT = 8000;

export function followUpdates({ game, token, signal, onState, onConnection, onError }) {
  let socket;
  let wait = 250;

  function connect() {
    if (signal.aborted) return;
    let isRefused = false;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/games/${encodeURIComponent(game)}/updates`);
    // With no `since`, all events come again, whatever was undone in the meantime.
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.error) {
        isRefused = message.error.code !== "full";
        return onError(message.error);
      }
      wait = 250;
      onConnection(true);
      onState(message);
    };
    socket.onclose = () => {
      if (signal.aborted || isRefused) return;
      onConnection(false);
      setTimeout(connect, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT);
    };
  }

  signal.addEventListener("abort", () => socket?.close());
  connect();
}
