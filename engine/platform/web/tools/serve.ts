// serve.ts FOLDER serves a static site to this machine alone, and prints its address.
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

const USUAL_PORT = 8000;
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".jpg": "image/jpeg",
  ".wasm": "application/wasm",
};

async function contentsOf(folder: string, address: string) {
  const path = normalize(decodeURIComponent(new URL(address, "http://localhost").pathname)).replace(
    /\/$/,
    "/index.html",
  );
  return { type: TYPES[extname(path)] ?? "application/octet-stream", bytes: await readFile(join(folder, path)) };
}

/** Port 0 is any that is free. Real hosts are `compressing`. */
export function serve(folder: string, port = 0, compressing = false): Promise<{ server: Server; address: string }> {
  const server = createServer((request, response) => {
    contentsOf(folder, request.url ?? "/").then(
      ({ type, bytes }) => {
        const compresses =
          compressing && type.startsWith("text/") && request.headers["accept-encoding"]?.includes("gzip");
        if (compresses) response.setHeader("content-encoding", "gzip");
        response.writeHead(200, { "content-type": type, "cache-control": "no-cache" });
        response.end(compresses ? gzipSync(bytes) : bytes);
      },
      () => response.writeHead(404).end("There is no such file.\n"),
    );
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` });
    });
  });
}

// A browser keeps work for each address, so the port stays the same unless it is taken.
if (import.meta.main) {
  const folder = process.argv[2] ?? ".";
  const port = Number(process.env.PORT ?? USUAL_PORT);
  const { address } = await serve(folder, port, true).catch((problem) => {
    console.error(`port ${port} cannot be used (${problem.code}), so another is`);
    return serve(folder, 0, true);
  });
  console.log(address);
}
