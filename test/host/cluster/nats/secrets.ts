/** Certificates, keys and JWTs, made afresh for each run. */
import { join } from 'node:path';
import { nkeys } from '@nats-io/transport-node';
import { temporaryFolder, writeWholeFile } from '../../../../src/platform/files.ts';
import { runProgram } from '../../../../src/platform/processes.ts';

type KeyPair = ReturnType<typeof nkeys.createUser>;

export function fileOf(contents: string | Uint8Array) {
  const path = join(temporaryFolder(), 'a secret');
  writeWholeFile(path, contents);
  return path;
}

export const seedOf = (pair: KeyPair) => Buffer.from(pair.getSeed()).toString();

/** An authority if there is no signer. */
export async function makeCertificate(names: string, signer?: { certFile: string; keyFile: string }) {
  const folder = temporaryFolder();
  const [certFile, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  await runProgram('openssl', [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' '),
    ...['-subj', signer ? '/CN=holder' : '/CN=authority', '-addext', `subjectAltName=${names}`],
    ...['-out', certFile, '-keyout', keyFile],
    ...(signer ? ['-CA', signer.certFile, '-CAkey', signer.keyFile] : []),
  ]);
  return { certFile, keyFile };
}

function jwtOf(subject: KeyPair, issuer: KeyPair, nats: object) {
  const claims = {
    iat: 1,
    iss: issuer.getPublicKey(),
    sub: subject.getPublicKey(),
    nats: { ...nats, version: 2 },
  };
  const signed = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`;
}

/** A server's configuration with one operator and one account, and the credentials of a user of that account. */
export function makeAccount() {
  const [operator, account, user] = [nkeys.createOperator(), nkeys.createAccount(), nkeys.createUser()];
  const limits = { subs: -1, data: -1, payload: -1 };
  const accountJwt = jwtOf(account, operator, { type: 'account', limits: { ...limits, conn: -1 } });
  const block = (name: string, text: string) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  return {
    configuration: [
      `operator: "${jwtOf(operator, operator, { type: 'operator' })}"`,
      'resolver: MEMORY',
      `resolver_preload: { ${account.getPublicKey()}: "${accountJwt}" }`,
    ].join('\n'),
    creds: [
      block('NATS USER JWT', jwtOf(user, account, { type: 'user', ...limits })),
      block('USER NKEY SEED', seedOf(user)),
    ].join('\n'),
  };
}
