import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** Copies sandbox.html, with the hash by which its policy allows its one script and no other. */
function sandboxPage(): Plugin {
  return {
    name: "sandbox-page",
    generateBundle(): void {
      // Browsers hash the script after they have made every line break a line feed.
      const page = readFileSync(path("sandbox.html"), "utf8").replaceAll("\r\n", "\n");
      const script = page.slice(page.indexOf("<script>") + "<script>".length, page.indexOf("</script>"));
      const hash = createHash("sha256").update(script).digest("base64");
      this.emitFile({ type: "asset", fileName: "sandbox.html", source: page.replace("SCRIPT_HASH", hash) });
    },
  };
}

/** The folders of the packages that are bundled or copied. Vite's own list of licences leaves out those of a worker. */
const packages = new Set([path("../node_modules/z3-solver")]);

function notePackages(): Plugin {
  return {
    name: "note-packages",
    renderChunk(_, { moduleIds }): void {
      for (const id of moduleIds) {
        const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.[0];
        if (folder) packages.add(folder);
      }
    },
  };
}

function licenses(): Plugin {
  const noticeOf = (folder: string): string => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  };
  return {
    name: "licenses",
    generateBundle(): void {
      const source = [path(".."), ...[...packages].sort()].map(noticeOf).join("\n\n");
      this.emitFile({ type: "asset", fileName: "licenses.txt", source });
    },
  };
}

export default defineConfig({
  root: path("."),
  base: "./",
  resolve: {
    alias: [
      { find: "#prover", replacement: path("../src/tasks/prove/no-prover.ts") },
      { find: /^whowins$/, replacement: path("../src/index.ts") },
    ],
  },
  plugins: [sandboxPage(), notePackages(), licenses()],
  // One file with no imports, as a worker in the sandbox may load nothing.
  worker: { format: "iife", plugins: () => [notePackages()] },
  build: {
    outDir: path("../dist/web"),
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { bundlerTimings: false } },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
