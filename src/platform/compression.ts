/** Streams that may be compressed. Their first bytes say how, whatever the file is called. */
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Chunks } from './text.ts';

type Unpack = (chunks: Chunks) => AsyncIterable<Uint8Array>;

/** A few bytes of zstd can stand for 128 kB, and all that one push stands for is held at once. */
const ZSTD_PUSH_BYTES = 16;

const gunzip: Unpack = (chunks) =>
  pipeline(Readable.from(chunks, { objectMode: false }), createGunzip(), () => undefined);

async function* unzstd(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const blocks: Uint8Array[] = [];
  const stream = new Decompress((block) => blocks.push(block));
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += ZSTD_PUSH_BYTES) {
      stream.push(chunk.subarray(at, at + ZSTD_PUSH_BYTES));
      if (blocks.length > 0) yield* blocks.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* blocks;
}

/** The signatures are in hexadecimal. Parallel zstd, which packs the Lichess database, starts with a frame to skip. */
const FORMATS: readonly { readonly name: string; readonly signature: RegExp; readonly unpack?: Unpack }[] = [
  { name: 'gzip', signature: /^1f8b/, unpack: gunzip },
  { name: 'zstd', signature: /^(28b52ffd|5.2a4d18)/, unpack: unzstd },
  { name: 'zip', signature: /^504b0304/ },
  { name: 'bzip2', signature: /^425a68/ },
  { name: 'xz', signature: /^fd377a58/ },
  { name: '7-Zip', signature: /^377abcaf/ },
];
const SIGNATURE_BYTES = 4;

async function* joined(first: Uint8Array, rest: Chunks): AsyncGenerator<Uint8Array> {
  yield first;
  yield* rest;
}

async function* streamOf(chunks: Chunks): AsyncGenerator<Uint8Array> {
  yield* chunks;
}

/** @throws Error with the cause, for a format that is not read and for damaged data. */
export async function* unpacked(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const stream = streamOf(chunks);
  let head = Buffer.alloc(0);
  while (head.length < SIGNATURE_BYTES) {
    const next = await stream.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  const format = FORMATS.find(({ signature }) => signature.test(head.toString('hex', 0, SIGNATURE_BYTES)));
  try {
    if (format && !format.unpack)
      throw new Error(`it is packed with ${format.name}; unpack it, or use gzip or zstd`);
    yield* format?.unpack?.(joined(head, stream)) ?? joined(head, stream);
  } catch (cause) {
    if (!format?.unpack || !(cause instanceof Error) || 'syscall' in cause) throw cause;
    throw new Error(`its ${format.name} data is damaged or cut short (${cause.message})`, { cause });
  } finally {
    void stream.return(undefined);
  }
}
