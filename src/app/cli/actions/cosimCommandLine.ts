/** The command that reproduces a mismatch, quoted for a POSIX shell and to be run from the same folder. */
import { parseAddress } from '../../../host/cluster/nats/address.ts';
import { ANY_DEVICE } from '../../../host/cluster/nats/settings.ts';
import type { Trial } from '../../../host/verify/explain/shrink.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { formatStress } from '../commands/cosimStress.ts';
import type { CosimOptions } from './cosimInputs.ts';

type Flags = Readonly<Record<string, string | number | readonly string[] | undefined>>;

export function shellWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function wordsOf(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === '' ? [] : [`--${name}`, String(value)])),
  );
}

/** The URL goes without its credentials, which the environment can give instead. */
function clusterFlags(url: string, options: CosimOptions): Flags {
  const device: string = options.device;
  return {
    design: options.design,
    device: device === ANY_DEVICE ? undefined : device,
    nats: parseAddress(url).place,
    'nats-creds': options.natsCreds,
    'nats-nkey': options.natsNkey,
    'nats-ca': options.natsCa,
    'nats-cert': options.natsCert,
    'nats-key': options.natsKey,
  };
}

function subjectFlags(options: CosimOptions): Flags {
  if (options.nats !== undefined) return clusterFlags(options.nats, options);
  const { design, device, baud, part, rtl, top, filelist, define, gates, moves, maxCycles } = options;
  const isUsual = part === 'generator' ? options.defaulted?.includes('device') : device === 'sim';
  const verilog = { part, rtl, top, filelist, define, gates, moves, 'max-cycles': maxCycles };
  return { design, device: isUsual ? undefined : device, baud, ...verilog };
}

function trialFlags(
  { device, seed }: CosimOptions,
  { position, check, depth, stress, stalls }: Trial,
): Flags {
  const search = check === 'search' ? { depth, nodes: stress.nodeLimit } : check === 'perft' ? { depth } : {};
  return {
    fen: formatFen(position),
    check,
    ...search,
    stress: formatStress({ ...(check === 'search' ? stress : {}), stalls }),
    seed: stalls || device === 'verilator' ? seed : undefined,
  };
}

function pathsOf({ files }: CosimOptions): string[] {
  return files.map((file) => (/^-./.test(file) ? `./${file}` : file));
}

function runWords(options: CosimOptions, { lanes, threads }: { lanes: number; threads: number }): string[] {
  const { fen, first, random, seed, depth, nodes, check, stress = {} } = options;
  const flags = {
    fen,
    first,
    random,
    seed,
    depth,
    nodes,
    ...(options.nats === undefined && { lanes, threads }),
  };
  return [
    ...wordsOf({ ...flags, check: check?.join(','), stress: formatStress(stress) }),
    ...pathsOf(options),
  ];
}

/** For one position of a generator's, or with none for the whole run. */
export function generatorCommandLine(
  options: CosimOptions,
  one?: Pick<Trial, 'position' | 'stalls'>,
): string {
  const { fen, first, random, seed } = options;
  const stress = formatStress({ stalls: (one ?? options.stress)?.stalls });
  const work = one
    ? wordsOf({ fen: formatFen(one.position), stress })
    : [...wordsOf({ fen, first, random, seed, stress }), ...pathsOf(options)];
  return ['cassius', 'cosim', ...wordsOf(subjectFlags(options)), ...work].map(shellWord).join(' ');
}

export function commandLine(
  options: CosimOptions,
  setting: { lanes: number; threads: number },
  subject: Trial | 'protocol' | 'run',
): string {
  const work =
    subject === 'run'
      ? runWords(options, setting)
      : wordsOf(subject === 'protocol' ? { check: subject } : trialFlags(options, subject));
  return ['cassius', 'cosim', ...wordsOf(subjectFlags(options)), ...work].map(shellWord).join(' ');
}
