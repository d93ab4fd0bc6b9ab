// The system's Chromium, for the tests and the benchmark. CHROMIUM names another.
import { execFileSync } from "node:child_process";
import { load } from "./packages.ts";

export function launchChromium(...args: string[]) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return load("playwright-core").chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}
