/** Serves the one page, to this machine only. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../../../../platform/errors.ts';
import { describeSystemError } from '../../../../platform/files.ts';
import { SITE_FILE } from './site.ts';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 8064;
const ANY_PORT = 0;

export interface Serving {
  readonly url: string;
  readonly server: Server;
}

function statusFor({ method = '', url = '', headers: { host = '' } }: IncomingMessage): number {
  // A page elsewhere could point a name of its own at this address, and so read a user's design.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) return 403;
  if (!['GET', 'HEAD'].includes(method)) return 405;
  return ['/', `/${SITE_FILE}`].includes(url.replace(/\?.*/, '')) ? 200 : 404;
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isTaken ? 'another program is using it' : describeSystemError(error);
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`, {
      cause: error,
    });
  }
}

export async function serve(html: string, port?: number): Promise<Serving> {
  const page = Buffer.from(html);
  const server = createServer((request, response) => {
    const status = statusFor(request);
    response.writeHead(status, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' });
    response.end(status === 200 ? page : undefined);
  });
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, ANY_PORT));
  else await listen(server, port);
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}
