// Runs the MCP reference server. It has no setting for its address, and would listen on every interface.
import { Server } from 'node:net';

const listenAnywhere = Server.prototype.listen;
Server.prototype.listen = function () {
  return listenAnywhere.call(this, { host: '127.0.0.1', port: 0 }, () => process.send(this.address()));
};
process.once('disconnect', () => process.exit());

await import('@modelcontextprotocol/server-everything/dist/transports/streamableHttp.js');
