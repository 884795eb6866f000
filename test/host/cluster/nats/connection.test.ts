/** Credentials and TLS, against a real server. */
import { inspect } from 'node:util';
import { nkeys } from '@nats-io/transport-node';
import { describe, expect, test, type TestContext } from 'vitest';
import { parseAddress } from '../../../../src/host/cluster/nats/address.ts';
import { openCluster } from '../../../../src/host/cluster/nats/cluster.ts';
import { openConnection } from '../../../../src/host/cluster/nats/connection.ts';
import type { NatsSettings } from '../../../../src/host/cluster/nats/settings.ts';
import { START_POSITION as position } from '../../../../src/machine/chess/fen.ts';
import { InputError, ToolError } from '../../../../src/platform/errors.ts';
import { needs } from '../../../support/programs.ts';
import { fileOf, makeAccount, makeCertificate, seedOf } from './secrets.ts';
import { serve, startServer } from './server.ts';
import { design } from './world.ts';

async function expectWork(context: TestContext, settings: NatsSettings) {
  await serve(context, settings);
  const cluster = await openCluster({ ...settings, design });
  context.onTestFinished(() => cluster.close());
  expect(await cluster.device.run({ kind: 'perft', position, depth: 2 })).toMatchObject({ leaves: 400 });
}

async function expectRefusal(settings: NatsSettings, kind: typeof ToolError, cause: string | RegExp) {
  const error = await openConnection(settings, () => undefined).then(
    (bus) => bus.close(),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(cause);
  expect(inspect(error)).not.toMatch(/hunter|SU[A-Z2-7]{50}|PRIVATE KEY/);
}

describe('a URL', () => {
  test.each([
    ['hub', 'nats://hub:4222', undefined],
    [' TLS://[::1]:4443/ ', 'tls://[::1]:4443', undefined],
    ['nats://hunter2@hub:1', 'nats://hub:1', { token: 'hunter2' }],
    ['nats://ann:a%40b@hub', 'nats://hub:4222', { user: 'ann', password: 'a@b' }],
    ['nats://ann:12/#?@:%z@hub', 'nats://hub:4222', { user: 'ann', password: '12/#?@:%z' }],
  ])('%s is %s', (url, place, login) => expect(parseAddress(url)).toMatchObject({ place, login }));

  test.each([
    '',
    'nats://',
    'nats://:4222',
    'nats://ann:hunter2',
    'nats://ann:hunter2@',
    'ws://ann:hunter2@hub',
    'nats://ann:hunter2@hub:70000',
    'nats://ann:hunter2@one,nats://ann:hunter2@two',
  ])('%j is refused, and not quoted', (url) => {
    expect(() => parseAddress(url)).toThrow(InputError);
    expect(() => parseAddress(url)).not.toThrow('hunter');
  });
});

test('a user and a password, in the URL before anywhere else', async (context) => {
  const { url, host } = await startServer(context, 'authorization { user: ann, password: "hunter/2" }');
  await expectWork(context, { url, user: 'ann', password: 'hunter/2' });
  await expectWork(context, { url: `nats://ann:hunter/2@${host}`, user: 'bob', password: 'other' });
  await expectRefusal({ url: `nats://ann:hunter3@${host}` }, ToolError, `${url}: it wants other credentials`);
  await expectRefusal({ url }, ToolError, 'it wants other credentials');
  await expectRefusal({ url, password: 'hunter/2' }, InputError, 'needs a user');
});

test('a token', async (context) => {
  const { url, host } = await startServer(context, 'authorization { token: hunter2 }');
  await expectWork(context, { url: `nats://hunter2@${host}` });
  await expectRefusal({ url, token: 'hunter3' }, ToolError, 'it wants other credentials');
});

test('an NKey', async (context) => {
  const user = nkeys.createUser();
  const { url } = await startServer(context, `authorization { users: [{ nkey: ${user.getPublicKey()} }] }`);
  await expectWork(context, { url, nkeyFile: fileOf(`\ufeff${seedOf(user)}\r\n`) });
  await expectRefusal({ url, nkeyFile: fileOf(seedOf(nkeys.createUser())) }, ToolError, 'other credentials');
  await expectRefusal({ url, nkeyFile: fileOf('hunter2') }, InputError, "does not hold a user's NKey seed");
  await expectRefusal({ url, nkeyFile: seedOf(user) }, InputError, 'not its contents');
  await expectRefusal({ url, nkeyFile: `${fileOf('')}.not` }, InputError, 'no such file');
});

test('a credentials file, however its lines end', async (context) => {
  const { configuration, creds } = makeAccount();
  const { url } = await startServer(context, configuration);
  const fromWindows = Buffer.from(`\ufeff${creds.trim().replaceAll('\n', '\r\n')}`, 'utf16le');
  await expectWork(context, { url, credsFile: fileOf(fromWindows) });
  await expectRefusal({ url, credsFile: fileOf(makeAccount().creds) }, ToolError, 'other credentials');
  await expectRefusal(
    { url, credsFile: fileOf(creds.slice(0, -40)) },
    InputError,
    'does not hold a NATS user',
  );
});

test('a user who may not use our subjects is told so', async (context) => {
  const user = '{ user: ann, password: hunter2, permissions: { publish: "other.>" } }';
  const { host } = await startServer(context, `authorization { users: [${user}] }`);
  await expect(openCluster({ url: `ann:hunter2@${host}`, design })).rejects.toThrow('to "cassius.>"');
});

describe('TLS', () => {
  async function startTlsServer(context: TestContext, names: string) {
    needs(context, 'openssl');
    const authority = await makeCertificate('DNS:authority.test');
    const [own, client] = [
      await makeCertificate(names, authority),
      await makeCertificate('DNS:client.test', authority),
    ];
    const files = `cert_file: "${own.certFile}", key_file: "${own.keyFile}", ca_file: "${authority.certFile}"`;
    const { host } = await startServer(context, `tls { ${files}, verify: true, timeout: 10 }`);
    return { url: `tls://${host}`, caFile: authority.certFile, ...client };
  }

  test('with certificates on both sides', async (context) => {
    const settings = await startTlsServer(context, 'IP:127.0.0.1');
    const stranger = await makeCertificate('DNS:stranger.test');
    const { url, caFile, keyFile } = settings;
    await expectWork(context, settings);
    await expectRefusal({ ...settings, caFile: undefined }, ToolError, 'TLS failed');
    await expectRefusal({ ...settings, caFile: stranger.certFile }, ToolError, 'TLS failed');
    const unknownClients = [
      { url, caFile },
      { ...settings, ...stranger },
    ];
    await Promise.all(unknownClients.map((client) => expectRefusal(client, ToolError, '--nats-cert')));
    await expectRefusal({ ...settings, keyFile: stranger.keyFile }, InputError, 'is not the key of');
    await expectRefusal({ ...settings, keyFile: undefined }, InputError, 'needs both');
    await expectRefusal({ ...settings, caFile: keyFile }, InputError, 'does not hold a certificate');
  });

  test('refuses a certificate for another host', async (context) => {
    await expectRefusal(
      await startTlsServer(context, 'DNS:localhost'),
      ToolError,
      '127.0.0.1 is not in the cert',
    );
  });

  test('is never given up for a plain connection', async (context) => {
    const { host } = await startServer(context);
    await expectRefusal({ url: `tls://ann:hunter2@${host}` }, ToolError, 'it does not offer TLS');
  });
});
