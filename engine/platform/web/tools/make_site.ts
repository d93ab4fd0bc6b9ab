// make_site.ts FOLDER writes the static site there, with the page that `pipit export` fills in.
// The engine must have been built.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { apiEntries } from "./api_entries.ts";
import { built, load, root } from "./packages.ts";

const site = resolve(process.argv[2] ?? ".");
const web = resolve(import.meta.dirname, "..");
const engine = join(built, "engine");
const text = (...path: string[]) => readFileSync(join(...path), "utf8");

function write(path: string, contents: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile() && !relative(root, path).includes("/.")).sort();
}

// Data.

function zipOf(base: string, paths: string[]): Uint8Array {
  const entries = Object.fromEntries(paths.map((path) => [relative(base, path), readFileSync(path)]));
  return load("fflate").zipSync(entries, { level: 9, mtime: "2000-01-01" });
}

// The rest of assets/ is fetched when it is needed. Levels are read as the scripts are.
const EARLY_FOLDERS = ["scripts", "assets/levels"];
const assetFolders = readdirSync(join(root, "assets")).filter(
  (name) => statSync(join(root, "assets", name)).isDirectory() && !["source", "package", "levels"].includes(name),
);

const data = new Map<string, Uint8Array>([
  ["engine", gzipSync(readFileSync(join(engine, "pipit.wasm")), { level: 9 })],
  [
    "scripts",
    zipOf(
      root,
      EARLY_FOLDERS.flatMap((folder) => filesIn(join(root, folder))),
    ),
  ],
]);
for (const name of assetFolders) {
  const folder = join(root, "assets", name);
  data.set(`assets-${name}`, zipOf(folder, filesIn(folder)));
}
const base64 = (name: string) => Buffer.from(data.get(name) as Uint8Array).toString("base64");

// Code.

const covers = join(root, "assets/covers");
const hash = createHash("sha256");
for (const bytes of [...data.values(), ...filesIn(web).map((path) => readFileSync(path))]) hash.update(bytes);
const constants = {
  BUILD: hash.digest("hex").slice(0, 10),
  ASSET_FOLDERS: assetFolders,
  COVERS: filesIn(covers).map((path) => relative(covers, path).replace(".jpg", "")),
  API_ENTRIES: filesIn(join(root, "scripts/meta")).flatMap((path) => apiEntries(text(path))),
};

/** The npm packages that the bundles so far have drawn on. */
const packages = new Set<string>();

async function bundle(entry: string): Promise<string> {
  const { outputFiles, metafile } = await load("esbuild").build({
    entryPoints: [join(web, entry)],
    alias: { "engine-loader": join(built, "engine-loader.cjs") },
    nodePaths: [join(built, "node_modules")],
    tsconfigRaw: {},
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    loader: { ".woff2": "dataurl" },
    target: ["chrome99", "firefox113", "safari16.4"],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs))
    packages.add(input.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? "");
  packages.delete("");
  return outputFiles[0]?.text ?? "";
}

function notices(): string {
  const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { encoding: "utf8" }).trim();
  const licences = [
    ["Emscripten", join(emscripten, "LICENSE")],
    ["musl", join(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    ...[...packages].sort().map((name) => [name, join(built, "node_modules", name, "LICENSE")]),
  ] as [string, string][];
  return [text(built, "engine/NOTICES.txt"), ...licences.map(([name, path]) => `== ${name}\n\n${text(path)}`)].join(
    "\n\n",
  );
}

function page(template: string, style: string, scripts: string): string {
  const check = `<script>${text(web, "page/too_old.js")}</script>`;
  const parts: Record<string, string> = { style, stage: text(web, "page/stage.html"), scripts: check + scripts };
  return text(web, template).replace(/<!-- (\w+) -->/g, (_, name: string) => parts[name] as string);
}

const ifItCanRun = (script: string) => `if(window.pipitCanRun){${script}}`;

async function playerPage(): Promise<string> {
  const style = `<style>${await bundle("page/stage.css")}</style>`;
  const scripts = [
    `<script id="engine" type="application/octet-stream">${base64("engine")}</script>`,
    `<script>${ifItCanRun(await bundle("page/player.ts"))}</script>`,
    `<script id="notices" type="text/plain">\n${notices()}</script>`,
  ];
  return page("page/player.html", style, scripts.join("\n"));
}

async function writeSite(): Promise<void> {
  const { BUILD } = constants;
  const style = `<link rel="stylesheet" href="site.css?${BUILD}">`;
  const early = ["data/engine.js", "data/scripts.js"].map(
    (name) => `<link rel="preload" as="script" href="${name}?${BUILD}">`,
  );
  const failed = "document.getElementById('message-heading').textContent='Pipit could not be loaded'";
  const script = `<script src="site.js?${BUILD}" onerror="${failed}"></script>`;
  write(join(site, "index.html"), page("site/index.html", style + early.join(""), script));
  write(join(site, "site.js"), ifItCanRun(await bundle("site/site.ts")));
  write(join(site, "site.css"), await bundle("site/site.css"));
  write(join(site, "editor.js"), await bundle("site/editor.ts"));
  write(join(site, "NOTICES.txt"), notices());
  for (const name of data.keys()) write(join(site, `data/${name}.js`), `pipitData["${name}"]="${base64(name)}";\n`);
  cpSync(covers, join(site, "covers"), { recursive: true });
  cpSync(join(root, "assets/icon.svg"), join(site, "icon.svg"));
}

cpSync(join(engine, "pipit.js"), join(built, "engine-loader.cjs"));
write(join(site, "player.html"), await playerPage());
await writeSite();
