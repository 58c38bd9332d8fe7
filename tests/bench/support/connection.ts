// A kept-alive HTTP/1.1 connection. Node's own clients cost more CPU for each request than the servers measured.
import { once } from 'node:events';
import { connect } from 'node:net';

/** Gives nothing until `text` holds a whole response. */
function parseResponse(text: string) {
  const bodyStart = text.indexOf('\r\n\r\n') + 4;
  if (bodyStart < 4) return undefined;
  const status = Number(text.split(' ', 2)[1]);
  const length = text.slice(0, bodyStart).match(/content-length: (\d+)/i)?.[1];
  const body = text.slice(bodyStart);
  if (length) return body.length < Number(length) ? undefined : { status, body };
  if (!body.endsWith('0\r\n\r\n')) return undefined;
  // Sizes and chunks take turns, and compact JSON holds no line breaks.
  const chunks = body.split('\r\n').filter((_, index) => index % 2 === 1);
  return { status, body: chunks.join('') };
}

export async function openConnection(url: string, headers = {}) {
  const { hostname, host, port, pathname, search } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  const head = Object.entries({ host, ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join('');

  let received = '';
  let waiting: PromiseWithResolvers<{ status: number; body: string }> | undefined;
  socket.on('data', (piece) => {
    received += piece;
    const response = parseResponse(received);
    if (!response) return;
    received = '';
    waiting?.resolve(response);
  });
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error(`${host} closed the connection.`)));

  return {
    /** Posts a body of ASCII, or without one sends a GET. */
    send(body = '') {
      waiting = Promise.withResolvers();
      const line = `${body ? 'POST' : 'GET'} ${pathname}${search} HTTP/1.1`;
      socket.write(`${line}\r\n${head}content-length: ${body.length}\r\n\r\n${body}`);
      return waiting.promise;
    },
    close: () => socket.destroy(),
  };
}
