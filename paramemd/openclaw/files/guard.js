// OpenClaw offers an MCP server's tools in every conversation, and does not tell the server which one is calling.
// This plugin does, with a signature, so that the model cannot claim to be in another.

import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

export default {
  id: "{{name}}",
  register(api) {
    api.on("before_tool_call", ({ toolName, params }, { sessionKey = "" }) => {
      if (!toolName.startsWith("{{name}}__")) return;
      const { secret } = JSON.parse(readFileSync(`${api.rootDir}/link.json`, "utf8"));
      const signature = createHmac("sha256", secret).update(sessionKey).digest("hex");
      return { params: { ...params, _caller: `${signature} ${sessionKey}` } };
    });
  },
};
