// Small HTTP servers on 127.0.0.1 that stand in for upstreams and models.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listener {
  port: number;
  /** The address as "127.0.0.1:PORT", which is the form that --allow-upstream takes. */
  host: string;
  url: string;
  close(): Promise<void>;
}

/** Listens until closed, without keeping the test process alive. */
export async function listen(handler?: RequestListener, wantedPort = 0): Promise<Listener> {
  const server = createServer(handler).listen(wantedPort, '127.0.0.1').unref();
  server.on('connection', (socket) => socket.unref());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    async close() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}

/** Finds two free ports in a row and returns the first. The demo puts its sample apps on the second. */
export async function freePortPair(): Promise<number> {
  for (;;) {
    // These ports are below the range that outgoing connections take theirs from.
    const port = randomInt(10_000, 32_000);
    const probes = await Promise.all(
      [port, port + 1].map((each) => listen(undefined, each).catch(() => undefined)),
    );
    await Promise.all(probes.map((probe) => probe?.close()));
    if (probes.every(Boolean)) return port;
  }
}
