/** The flags that name a NATS server. A password has no flag, since anyone can read a command line. */
import { Option } from 'commander';
import { ANY_DEVICE, type NatsSettings } from '../../host/cluster/nats/settings.ts';
import { InputError } from '../../platform/errors.ts';
import { nonEmpty } from './command.ts';

export interface NatsFlags {
  readonly nats?: string;
  readonly natsCreds?: string;
  readonly natsNkey?: string;
  readonly natsCa?: string;
  readonly natsCert?: string;
  readonly natsKey?: string;
}

const FILES = [
  { flag: '--nats-creds', key: 'natsCreds', help: "a NATS user's credentials file" },
  { flag: '--nats-nkey', key: 'natsNkey', help: 'a file with an NKey seed' },
  { flag: '--nats-ca', key: 'natsCa', help: "the authority that signed the server's TLS certificate" },
  { flag: '--nats-cert', key: 'natsCert', help: 'a TLS client certificate' },
  { flag: '--nats-key', key: 'natsKey', help: "that certificate's private key" },
] as const;

export function natsFileOptions(): Option[] {
  return FILES.map(({ flag, help }) => new Option(`${flag} <file>`, help).argParser(nonEmpty));
}

/** With `--nats` and no `--device`, the `device` option becomes `ANY_DEVICE`, which only a cluster takes. */
export function natsOptions(): Option[] {
  const help = 'give the work to the workers on this NATS server; --device then chooses among them';
  const server = new Option('--nats <url>', help).argParser(nonEmpty).implies({ device: ANY_DEVICE });
  return [server, ...natsFileOptions()];
}

/** The variables have the names that NATS's own command line reads. An empty one counts as unset. */
export function natsSettings(
  flags: NatsFlags,
  env: Readonly<Record<string, string | undefined>> = process.env,
): NatsSettings | undefined {
  if (flags.nats === undefined) {
    const stray = FILES.find(({ key }) => flags[key] !== undefined);
    if (stray) throw new InputError(`${stray.flag} needs --nats URL.`);
    return undefined;
  }
  const variable = (name: string): string | undefined => env[name] || undefined;
  return {
    url: flags.nats,
    user: variable('NATS_USER'),
    password: variable('NATS_PASSWORD'),
    token: variable('NATS_TOKEN'),
    credsFile: flags.natsCreds ?? variable('NATS_CREDS'),
    nkeyFile: flags.natsNkey ?? variable('NATS_NKEY'),
    caFile: flags.natsCa ?? variable('NATS_CA'),
    certFile: flags.natsCert ?? variable('NATS_CERT'),
    keyFile: flags.natsKey ?? variable('NATS_KEY'),
  };
}
