// The engine's files, which Emscripten keeps in memory.

export type Bytes = Uint8Array<ArrayBuffer>;

interface FileNode {
  mode: number;
  /** A folder's entries. */
  contents: Record<string, FileNode>;
  mounted?: unknown;
  node_ops: {
    lookup(parent: FileNode, name: string): FileNode;
    readdir(folder: FileNode): string[];
  };
}

export interface EmscriptenFiles {
  root: FileNode;
  lookupPath(path: string, options?: { parent?: boolean }): { path: string; node: FileNode };
  analyzePath(path: string): { exists: boolean; object: FileNode };
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  readdir(path: string): string[];
  readFile(path: string): Bytes;
  writeFile(path: string, bytes: Bytes): void;
  mkdirTree(path: string): void;
  chmod(path: string, mode: number): void;
  unlink(path: string): void;
  rmdir(path: string): void;
}

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/"));
export const stemOf = (path: string) => nameOf(path).replace(/\.[^.]*$/, "");
export const isInside = (path: string, folder: string) => path.startsWith(`${folder}/`);
export const sameBytes = (a: Bytes, b: Bytes) => a.length === b.length && a.every((byte, i) => byte === b[i]);

/** The file or folder at an absolute path that has no link, mount, "." or ".." in it. */
function plainNode(files: EmscriptenFiles, path: string): FileNode | undefined {
  if (!path.startsWith("/")) return undefined;
  let node = files.root;
  for (const name of path.slice(1).split("/")) {
    if (!files.isDir(node.mode) || !Object.hasOwn(node.contents, name)) return undefined;
    node = node.contents[name] as FileNode;
    if (node.mounted) return undefined;
  }
  return files.isDir(node.mode) || files.isFile(node.mode) ? node : undefined;
}

export class Disk {
  readonly #files: EmscriptenFiles;

  constructor(files: EmscriptenFiles) {
    this.#files = files;
    // Emscripten normalises the whole path again at each of its parts, which is most of the cost of any use of a file.
    const { lookupPath } = files;
    files.lookupPath = (path, options) => {
      const node = options?.parent ? undefined : plainNode(files, path);
      return node ? { path, node } : lookupPath(path, options);
    };
  }

  has(path: string): boolean {
    return Boolean(plainNode(this.#files, path)) || this.#files.analyzePath(path).exists;
  }

  #isFolder(path: string): boolean {
    return this.#files.isDir(this.#files.lookupPath(path).node.mode);
  }

  #children(folder: string): string[] {
    const names = this.#files.readdir(folder).filter((name) => name !== "." && name !== "..");
    return names.sort().map((name) => `${folder}/${name}`);
  }

  /** Every file under the folder, apart from hidden ones. */
  list(folder: string): string[] {
    if (!this.has(folder)) return [];
    const shown = this.#children(folder).filter((path) => !nameOf(path).startsWith("."));
    return shown.flatMap((path) => (this.#isFolder(path) ? this.list(path) : [path]));
  }

  /** Differs after any write. */
  stamp(path: string): string {
    const { ino, size, mtime } = this.#files.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  read(path: string): Bytes {
    return this.#files.readFile(path);
  }

  /** It makes a new file, so that even two writes in one millisecond have different stamps. */
  write(path: string, bytes: Bytes): void {
    this.#files.mkdirTree(folderOf(path));
    if (this.has(path)) this.#files.unlink(path);
    this.#files.writeFile(path, bytes);
  }

  protect(path: string): void {
    this.#files.chmod(path, 0o444);
  }

  remove(path: string): void {
    if (!this.has(path)) return;
    if (!this.#isFolder(path)) {
      this.#files.unlink(path);
      return;
    }
    for (const child of this.#children(path)) this.remove(child);
    this.#files.rmdir(path);
  }

  /** `stem` + `ending`, with a number between them if that is taken. */
  freePath(stem: string, ending = ""): string {
    let path = stem + ending;
    for (let number = 2; this.has(path); number++) path = `${stem}-${number}${ending}`;
    return path;
  }

  /** Makes an empty folder, and calls `missed` whenever it is listed or searched in vain. */
  makeWatchedFolder(path: string, missed: () => void): void {
    this.#files.mkdirTree(path);
    const node = this.#files.analyzePath(path).object;
    const { lookup, readdir } = node.node_ops;
    const telling =
      <Values extends unknown[], Result>(operation: (...values: Values) => Result) =>
      (...values: Values) => {
        missed();
        return operation(...values);
      };
    node.node_ops = { ...node.node_ops, lookup: telling(lookup), readdir: telling(readdir) };
  }
}
