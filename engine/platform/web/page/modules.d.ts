// What tools/make_site.ts supplies.

declare module "engine-loader" {
  export default function createModule(module: object): Promise<unknown>;
}

/** Differs for each build, so that no cache mixes the files of two. */
declare const BUILD: string;
/** The folders of assets/ that are fetched when they are needed. */
declare const ASSET_FOLDERS: string[];
/** The shipped games that have a picture. */
declare const COVERS: string[];
declare const API_ENTRIES: import("../tools/api_entries.ts").ApiEntry[];
