/** A circuit as text that can stand inside an HTML file: JSON, gzipped, in base 64. */
import type { SignalLayout } from '../../../compiler/simulator/program.ts';
import type { Circuit } from './circuit.ts';

type Packed = Omit<Circuit, 'program'> & { wasm: string; signals: [string, SignalLayout][]; waited: number };

const CHARACTERS_A_CALL = 8192;

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHARACTERS_A_CALL) {
    binary += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_A_CALL));
  }
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function through(stream: CompressionStream | DecompressionStream, data: BlobPart): Response {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

export async function packCircuit({ program, ...rest }: Circuit): Promise<string> {
  const { wasm, signals, waited } = program;
  const packed: Packed = { ...rest, wasm: toBase64(wasm), signals: [...signals], waited };
  const zipped = await through(new CompressionStream('gzip'), JSON.stringify(packed)).arrayBuffer();
  return toBase64(new Uint8Array(zipped));
}

export async function unpackCircuit(text: string): Promise<Circuit> {
  const unzipped = through(new DecompressionStream('gzip'), fromBase64(text));
  const { wasm, signals, waited, ...rest } = (await unzipped.json()) as Packed;
  return { ...rest, program: { lanes: 1, wasm: fromBase64(wasm), signals: new Map(signals), waited } };
}
