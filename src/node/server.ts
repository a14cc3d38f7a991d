import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { InputError } from "../rules/errors.js";

const LOOPBACK = "127.0.0.1";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".txt": "text/plain; charset=utf-8",
};

/**
 * Z3 needs shared memory, which a browser gives only to a page that the first two isolate from other origins.
 * Firefox then counts the sandbox's frame, which has no origin, as foreign, and loads it only with the third.
 */
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  "cross-origin-resource-policy": "cross-origin",
};

/** The package leaves the page's copy of these out, as z3-solver is installed beside it. */
const Z3_FILES = ["z3-built.js", "z3-built.wasm"];

interface Asset {
  readonly type: string;
  readonly body: Buffer;
}

export interface PageServer {
  readonly url: string;
  close(): Promise<void>;
}

/** The page is read once, so a request's path is only ever a key of this map and never reaches the file system. */
function readAssets(folder: string, path = "/", assets = new Map<string, Asset>()): Map<string, Asset> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const file = join(folder, entry.name);
    const type = TYPES[extname(entry.name)];
    if (entry.isDirectory()) readAssets(file, `${path}${entry.name}/`, assets);
    else if (entry.isFile() && type) assets.set(path + entry.name, { type, body: readFileSync(file) });
  }
  return assets;
}

function respond(assets: Map<string, Asset>, request: IncomingMessage, response: ServerResponse): void {
  const path = (request.url ?? "/").split("?")[0];
  const asset = assets.get(path === "/" ? "/index.html" : path);
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.writeHead(405, { allow: "GET, HEAD", "content-type": TYPES[".txt"] }).end("Method not allowed\n");
  } else if (!asset) {
    response.writeHead(404, { "content-type": TYPES[".txt"] }).end("Not found\n");
  } else {
    response.writeHead(200, {
      "content-type": asset.type,
      "content-length": asset.body.length,
      "cache-control": "no-cache",
      "x-content-type-options": "nosniff",
      ...ISOLATION,
    });
    response.end(asset.body);
  }
}

function refusal(error: NodeJS.ErrnoException, port: number): Error {
  const cause = { EADDRINUSE: "is in use", EACCES: "needs rights that you do not have" }[error.code ?? ""];
  return cause ? new InputError(`port ${port} ${cause}. Give another with --port, or --port 0 for a free one.`) : error;
}

/** Serves the built page in `folder` with Z3, and nothing else, on loopback. Port 0 picks a free one. */
export async function servePage(folder: string, port: number): Promise<PageServer> {
  if (!existsSync(join(folder, "index.html"))) {
    throw new InputError(`the playground is not built: ${folder} has no index.html. Run \`npm run build\` first.`);
  }
  const assets = readAssets(folder);
  for (const name of Z3_FILES) {
    const body = readFileSync(createRequire(import.meta.url).resolve(`z3-solver/build/${name}`));
    assets.set(`/z3/${name}`, { type: TYPES[extname(name)], body });
  }
  const server = createServer((request, response) => respond(assets, request, response));
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    throw refusal(error as NodeJS.ErrnoException, port);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
