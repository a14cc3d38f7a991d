// Compiles the AssemblyScript to WebAssembly and embeds it in modules, so that no file is fetched at run time.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const FLAGS = [
  ["--optimizeLevel", "3", "--shrinkLevel", "0", "--noAssert", "--runtime", "stub", "--use", "abort="],
  ["--enable", "simd,threads", "--importMemory", "--noExportMemory", "--initialMemory", "1"],
  ["--maximumMemory", "65536"],
].flat();

// `builds` gives the further flags of each export. A module says whether its memory is shared, and not every page
// may share memory, so the heap kernels are built both ways.
const KERNELS = [
  {
    folder: "src/theory/heaps/assembly",
    imports: ["src/theory/heaps/layout.ts"],
    output: "src/theory/heaps/kernels.generated.ts",
    builds: { PLAIN: [], SHARED: ["--sharedMemory"] },
  },
  {
    folder: "src/theory/boards/assembly",
    imports: [],
    output: "src/theory/boards/kernel.generated.ts",
    builds: { PLAIN: [] },
  },
];

async function compile(folder, flags) {
  const { default: asc } = await import("assemblyscript/asc");
  let binary;
  const { error, stderr } = await asc.main([`${folder}/index.ts`, "--outFile", "kernel.wasm", ...FLAGS, ...flags], {
    writeFile: (_name, contents) => (binary = contents),
  });
  if (error) throw new Error(`${folder} does not compile:\n${stderr}`);
  return Buffer.from(binary).toString("base64");
}

for (const { folder, imports, output, builds } of KERNELS) {
  if (!existsSync(folder)) continue;
  const sources = ["scripts/build-kernels.mjs", ...imports, ...readdirSync(folder).map((name) => `${folder}/${name}`)];
  const hash = sources.reduce((sum, path) => sum.update(readFileSync(path)), createHash("sha256")).digest("hex");
  let text = `// Written by scripts/build-kernels.mjs from sources with the hash ${hash}.\n`;
  if (existsSync(output) && readFileSync(output, "utf8").startsWith(text)) continue;
  for (const [name, flags] of Object.entries(builds)) {
    text += `export const ${name}: string = "${await compile(folder, flags)}";\n`;
  }
  writeFileSync(output, text);
}
