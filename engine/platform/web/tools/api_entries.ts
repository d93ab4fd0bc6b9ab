// Reads the names of the Lua API, and their help, from the annotations in scripts/meta/.

export interface ApiEntry {
  /** A global such as "draw.rect", or a member of `owner`. */
  name: string;
  owner?: string;
  usage: string;
  help: string;
}

// A type may hold spaces inside brackets or after a colon, as in `fun(a: number): number`.
const FIELD = /^---@field (\w+)\?? ((?:<[^>]*>|\([^)]*\)|\{[^}]*\}|: |\S)+) ?(.*)/;

function entriesOfBlock(lines: string[]): ApiEntry[] {
  const help = lines.flatMap((line) => line.match(/^---([^@].*)/)?.[1]?.trim() ?? []).join(" ");
  const owner = lines.join("\n").match(/^---@class (?:\(\w+\) )?(\w+)/m)?.[1];
  return lines.flatMap((line): ApiEntry[] => {
    const [, field, type, fieldHelp = ""] = line.match(FIELD) ?? [];
    const [, usage, receiver, method] = line.match(/^function ((?:(\w+):)?([\w.]+)\(.*\)) end/) ?? [];
    const [, table] = line.match(/^(\w+) = /) ?? [];
    if (field) return [{ name: field, owner, usage: `${owner}.${field}: ${type}`, help: fieldHelp }];
    if (usage && method) return [{ name: method, owner: receiver, usage, help }];
    return table ? [{ name: table, usage: table, help }] : [];
  });
}

export function apiEntries(annotations: string): ApiEntry[] {
  return annotations.split("\n\n").flatMap((block) => entriesOfBlock(block.split("\n")));
}
