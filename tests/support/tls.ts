// A private certificate authority, and HTTPS on loopback with its certificates.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { temporaryFolder } from './server.ts';

function newCertificate(name: string, ...more: string[]) {
  const folder = temporaryFolder();
  const files = { cert: join(folder, 'cert.pem'), key: join(folder, 'key.pem') };
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', files.key];
  execFileSync('openssl', ['req', '-x509', ...key, '-out', files.cert, '-subj', `/CN=${name}`, ...more], {
    stdio: 'pipe',
  });
  return files;
}

export function newAuthority() {
  const root = newCertificate('Test authority');
  const ca = readFileSync(root.cert);

  /** Issues a certificate, and returns the paths of it and its key. */
  function issue(name = 'Test server') {
    const names = 'subjectAltName=IP:127.0.0.1,IP:127.0.0.2,DNS:localhost,DNS:api.test';
    const extensions = ['-addext', names, '-addext', 'basicConstraints=CA:FALSE'];
    return newCertificate(name, '-CA', root.cert, '-CAkey', root.key, ...extensions);
  }

  return {
    file: root.cert,
    ca,
    issue,

    /** Listens without keeping the test process alive. */
    async listen(handler: RequestListener, address = '127.0.0.1') {
      const { cert, key } = issue();
      const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, handler);
      server.on('connection', (socket) => socket.unref());
      await once(server.listen(0, address).unref(), 'listening');
      const { port } = server.address();
      return { port, host: `${address}:${port}`, url: `https://${address}:${port}` };
    },

    /** Sends one request on a new connection. The result's `subject` is the name on the server's certificate. */
    async send(url: string, { body, ...options } = {}) {
      const [response] = await once(request(url, { ca, agent: false, ...options }).end(body), 'response');
      const subject = response.socket.getPeerCertificate().subject.CN;
      return { status: response.statusCode, headers: response.headers, subject, body: await text(response) };
    },
  };
}
