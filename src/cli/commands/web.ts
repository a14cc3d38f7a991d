import { fileURLToPath } from "node:url";
import { plainCommand } from "../command.js";
import { integer, withDefault } from "../flags.js";

const DEFAULT_PORT = 7357;

export default plainCommand({
  flags: {
    port: withDefault(integer("n", "the port on 127.0.0.1; 0 picks a free one", { max: 65535 }), DEFAULT_PORT),
  },
  examples: ["web", "web --port 0"],
  json: false,
  async run({ flags, print, note }) {
    const { servePage } = await import("../../node/server.js");
    const { url } = await servePage(fileURLToPath(new URL("../../web", import.meta.url)), flags.port);
    print(url);
    note("Open that address in a browser. Ctrl-C stops the server.");
    await new Promise<never>(() => {});
  },
});
