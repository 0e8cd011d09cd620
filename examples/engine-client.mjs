// Plays a whole game through `tilewright engine`, knowing none of its rules.
//
//   node examples/engine-client.mjs [RULES [COMMAND...]]

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [rules = "carcassonne+village", command = "tilewright", ...words] = process.argv.slice(2);
const engine = spawn(command, words.length ? words : ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();

// Answers come in the order of the requests.
async function call(op, fields) {
  engine.stdin.write(JSON.stringify({ op, ...fields }) + "\n");
  const { value, done } = await answers.next();
  if (done) throw new Error("The engine has stopped.");
  const { result, error } = JSON.parse(value);
  if (error) throw new Error(error.message);
  return result;
}

try {
  const { game, seats } = await call("create", { rules, players: ["Node", "Bot"], bots: [null, "random"] });
  const seat = { game, token: seats[0] };
  let state = await call("view", seat);
  while (!state.view.is_over) {
    const move = state.moves[Math.floor(Math.random() * state.moves.length)];
    state = await call("play", { ...seat, position: state.position, move: move.text });
    for (const { type, player, points, category } of state.events) {
      if (type === "score") console.error(`${state.view.players[player]} scores ${points} for ${category}`);
    }
  }
  console.log(JSON.stringify({ scores: state.view.scores, record: await call("record", seat) }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  engine.stdin.end();
}
