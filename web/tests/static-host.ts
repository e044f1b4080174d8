// A plain static host on loopback, which a test can break and whose traffic it can read.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const BASE = "/some/sub-path/";
const TEXT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Gives a file's content, or undefined for a 404. `read` gives what the site has under a name. */
export type Serve = (
  name: string,
  read: (name: string) => Promise<Buffer | undefined>,
) => Promise<Buffer | string | undefined>;

export interface Host {
  url: string;
  /** Every request so far: its path within the site, and the size of the body sent. */
  log: { name: string; bytes: number }[];
  serve: Serve;
  stop(): Promise<void>;
}

export const asBuilt: Serve = (name, read) => read(name);

/** Serves a built site from a sub-path. Like many hosts it gzips only text and allows ten minutes of caching. */
export async function startHost(directory: string): Promise<Host> {
  const read = (name: string) => readFile(join(directory, name)).catch(() => undefined);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", host.url).pathname;
    const name = path.startsWith(BASE) ? path.slice(BASE.length) || "index.html" : path;
    const content = path.startsWith(BASE) ? await host.serve(name, read) : undefined;
    const type = TEXT_TYPES[extname(name)];
    const body = content !== undefined && type ? gzipSync(content) : content;
    host.log.push({ name, bytes: body?.length ?? 0 });
    if (body === undefined) return void response.writeHead(404).end();
    const headers = type ? { "content-type": type, "content-encoding": "gzip" } : {};
    response.writeHead(200, { ...headers, "cache-control": "max-age=600" }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const host: Host = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    log: [],
    serve: asBuilt,
    stop: () =>
      new Promise((stopped) => {
        server.close(() => stopped());
        server.closeAllConnections();
      }),
  };
  return host;
}
