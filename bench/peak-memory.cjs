// Preloaded into a measured Node process: writes its peak resident memory, in kilobytes, as it ends.
const { readFileSync, writeFileSync } = require("node:fs");

// On Linux, maxRSS starts from the size of the parent that forked us; VmHWM does not.
function peak() {
  if (process.platform !== "linux") return String(process.resourceUsage().maxRSS);
  return /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
}

process.on("exit", () => writeFileSync(process.env.PEAK_MEMORY_FILE, peak()));
