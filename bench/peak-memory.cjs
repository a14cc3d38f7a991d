// Preloaded into a measured Node process: writes its peak resident memory, in kilobytes, as it ends.
const { readFileSync, writeFileSync } = require("node:fs");

const { PEAK_MEMORY_FILE: file, PEAK_MEMORY_PID: measured = String(process.pid) } = process.env;
process.env.PEAK_MEMORY_PID = measured;

// On Linux, maxRSS starts from the size of the parent that forked us; VmHWM does not.
function size(field) {
  if (process.platform !== "linux") return process.resourceUsage().maxRSS;
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync("/proc/self/status", "utf8"))[1]);
}

// A child process ends first. Its parent then adds its own memory, but not Node's code, which the two share.
process.on("exit", () => {
  const child = measured === String(process.pid) ? Number(readFileSync(file, { encoding: "utf8", flag: "a+" })) : 0;
  writeFileSync(file, String(child ? child + size("RssAnon") : size("VmHWM")));
});
