// What tools/make_site.ts supplies, and what only newer browsers have.

declare module "engine-loader" {
  export default function createModule(module: object): Promise<unknown>;
}

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}

/** Differs for each build, so that no cache mixes the files of two. */
declare const BUILD: string;
/** The folders of assets/ that are fetched when they are needed. */
declare const ASSET_FOLDERS: string[];
/** The shipped games that have a picture. */
declare const COVERS: string[];
declare const API_ENTRIES: import("../tools/api_entries.ts").ApiEntry[];
