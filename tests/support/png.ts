// Makes images for the tests.
import { randomBytes } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';

function uint32(value: number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data = Buffer.alloc(0)) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

/** Makes a square of grey noise. It does not compress, so it takes about one byte for each pixel. */
export function noisePng(side: number) {
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  const eightBitGrey = Buffer.of(8, 0, 0, 0, 0);
  const unfilteredRow = () => Buffer.concat([Buffer.of(0), randomBytes(side)]);
  return Buffer.concat([
    signature,
    chunk('IHDR', Buffer.concat([uint32(side), uint32(side), eightBitGrey])),
    chunk('IDAT', deflateSync(Buffer.concat(Array.from({ length: side }, unfilteredRow)))),
    chunk('IEND'),
  ]);
}
