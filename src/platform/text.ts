/** Bytes to text, whatever program saved them, a chunk at a time. */
import { isAscii } from 'node:buffer';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

interface Decoder {
  write(bytes: Buffer): string;
}

async function decoderFor(sample: Uint8Array): Promise<Decoder> {
  const [{ analyse }, { default: iconv }] = await Promise.all([import('chardet'), import('iconv-lite')]);
  return iconv.getDecoder(
    analyse(sample).find(({ name }) => /^UTF-(8|16)/.test(name))?.name ?? 'windows-1252',
  );
}

/** Takes UTF-8, UTF-16 and Latin-1. ASCII says nothing of which it is, so the first other chunk is the sample. */
export async function* decoded(chunks: Chunks): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (!decoder && !isAscii(bytes)) decoder = await decoderFor(bytes);
    yield decoder?.write(bytes) ?? bytes.toString();
  }
}
