// Adds paramemd's hot memory to the prompt. The daemon decides whether the conversation may have it.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";

const NAME = "PARAMEMD.md";
// Only a daemon that is stuck takes this long. One that is down refuses at once.
const LONGEST_WAIT_MS = 750;

export default async function addMemory(event) {
  try {
    const { workspaceDir, cfg, bootstrapFiles } = event.context;
    const { workspace, socket } = JSON.parse(readFileSync(new URL("link.json", import.meta.url), "utf8"));
    if (realpathSync(workspaceDir) !== workspace || statSync(socket).uid !== process.getuid()) return;
    const { session, bindings, channels, commands } = cfg;
    const params = { session_key: event.sessionKey, config: { session, bindings, channels, commands } };
    const reply = await ask(socket, { jsonrpc: "2.0", id: 1, method: "bootstrap", params, workspace });
    const content = JSON.parse(reply).result.text;
    if (content) bootstrapFiles.push({ name: NAME, path: join(workspaceDir, NAME), content, missing: false });
  } catch {
    // Whatever is wrong, the agent goes on without memory. `paramemd doctor` tells why.
  }
}

function ask(path, request) {
  const line = JSON.stringify(request, withoutSecrets);
  const connection = connect({ path, signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
  return new Promise((resolve, reject) => {
    createInterface(connection.on("error", reject)).on("line", resolve).on("error", reject).on("close", reject);
    connection.write(`${line}\n`);
  }).finally(() => connection.destroy());
}

// A channel's settings hold its login, which paramemd has no use for.
function withoutSecrets(key, value) {
  const secret = typeof value === "string" && /token|secret|password|credential|(api|private)key/i.test(key);
  return secret || value === null ? undefined : value;
}
