// Preloaded into the command: its supervisor and its worker each add their process's peak size, in kilobytes, to `peaks`.
const { appendFileSync, readFileSync } = require("node:fs");

// On Linux, maxRSS starts from the size of the parent that forked us; VmHWM does not.
function peak() {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
}

process.on("exit", () => appendFileSync("peaks", `${peak()}\n`));
