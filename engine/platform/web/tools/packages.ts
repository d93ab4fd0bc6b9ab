// The npm packages lie in build-web/, outside the sources.
import { createRequire } from "node:module";
import { resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../../../..");
export const built = resolve(root, "build-web");

interface Packages {
  esbuild: typeof import("esbuild");
  fflate: typeof import("fflate");
  "playwright-core": typeof import("playwright-core");
}

export const load: <Name extends keyof Packages>(name: Name) => Packages[Name] = createRequire(`${built}/`);
