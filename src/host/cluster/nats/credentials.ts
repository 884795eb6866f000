/** Reads and checks the credentials and the TLS files before connecting, and quotes none of their contents. */
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import {
  type Authenticator,
  credsAuthenticator,
  nkeyAuthenticator,
  type TlsOptions,
  tokenAuthenticator,
  usernamePasswordAuthenticator,
} from '@nats-io/transport-node';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { printable } from '../../../platform/wording/printable.ts';
import type { Address, Login } from './address.ts';
import type { NatsSettings } from './settings.ts';

const MAX_FILE_BYTES = 1 << 20;
const SEED = /\bSU[A-Z2-7]{56}\b/;

/** A secret that was given in the place of its file's name. */
function isSecret(path: string): boolean {
  return SEED.test(path) || path.includes('-----');
}

/** With plain line ends, whichever editor saved it. */
function readText(path: string): string {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error('it is larger than 1 MB');
  const bytes = readFileSync(path);
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  const lines = new TextDecoder(encoding).decode(bytes).split(/\r\n?|\n/);
  return lines.flatMap((line) => line.trim() || []).join('\n') + '\n';
}

function readAs<Value>(path: string, what: string, parse: (text: string) => Value): Value {
  if (isSecret(path)) throw new InputError(`Name a file that holds ${what}, not its contents.`);
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    throw new InputError(`Cannot read ${printable(path)}: ${describeSystemError(error)}.`);
  }
  try {
    return parse(text);
  } catch {
    throw new InputError(`${printable(path)} does not hold ${what}.`);
  }
}

/** The client parses a key only when it signs, so it is made to sign now. */
function tried(authenticator: Authenticator): Authenticator {
  authenticator('nonce');
  return authenticator;
}

function loginAuthenticators({ user, password, token }: Login): Authenticator[] {
  if (password !== undefined && !user) throw new InputError('A NATS password needs a user: set NATS_USER.');
  return [
    ...(user ? [usernamePasswordAuthenticator(user, password)] : []),
    ...(token ? [tokenAuthenticator(token)] : []),
  ];
}

export function authenticatorsOf(settings: NatsSettings, { login }: Address): Authenticator[] {
  const { credsFile, nkeyFile } = settings;
  if (credsFile !== undefined && nkeyFile !== undefined)
    throw new InputError('Give a NATS credentials file or an NKey file, not both.');
  const authenticators = loginAuthenticators(login ?? settings);
  if (credsFile !== undefined) {
    const parse = (text: string): Authenticator => tried(credsAuthenticator(Buffer.from(text)));
    authenticators.push(readAs(credsFile, "a NATS user's JWT and seed", parse));
  }
  if (nkeyFile !== undefined) {
    const parse = (text: string): Authenticator =>
      tried(nkeyAuthenticator(Buffer.from(SEED.exec(text)?.[0] ?? text)));
    authenticators.push(readAs(nkeyFile, "a user's NKey seed", parse));
  }
  return authenticators;
}

/** The whole text, since a file may hold a chain. */
function readPem(path: string, what: string, check: (text: string) => unknown): string {
  return readAs(path, `${what} in PEM form`, (text) => {
    check(text);
    return text;
  });
}

function readCertificate(path: string): string {
  return readPem(path, 'a certificate', (text) => new X509Certificate(text));
}

function clientIdentity({ certFile, keyFile }: NatsSettings): TlsOptions {
  if (certFile === undefined && keyFile === undefined) return {};
  if (certFile === undefined || keyFile === undefined)
    throw new InputError('A TLS client certificate needs both --nats-cert and --nats-key.');
  const cert = readCertificate(certFile);
  const key = readPem(keyFile, 'an unencrypted private key', createPrivateKey);
  if (new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) return { cert, key };
  throw new InputError(`${printable(keyFile)} is not the key of ${printable(certFile)}.`);
}

/** Undefined leaves it to the server whether TLS is used. */
export function tlsOf(settings: NatsSettings, address: Address): (TlsOptions & { host: string }) | undefined {
  const identity = clientIdentity(settings);
  const ca = settings.caFile === undefined ? undefined : readCertificate(settings.caFile);
  if (!address.insistsOnTls && ca === undefined && identity.cert === undefined) return undefined;
  // Without `host`, Node checks the certificate of a server that is named by its IP address against "localhost".
  return { ...identity, ca, host: address.host.replace(/^\[|\]$/g, '') };
}
