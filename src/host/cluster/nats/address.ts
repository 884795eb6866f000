/** A server's URL, taken apart. No message quotes it, since even a mistyped one may hold a secret. */
import { InputError } from '../../../platform/errors.ts';

const DEFAULT_PORT = 4222;
const MAX_PORT = 65_535;
/** The credentials run to the last `@`, so a password needs no escapes but for `%`. */
const URL_FORM =
  /^(?:(?<scheme>[a-z]+):\/\/)?(?:(?<login>.*)@)?(?<host>[\w.-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?\/?$/i;

export interface Login {
  readonly user?: string;
  readonly password?: string;
  readonly token?: string;
}

export interface Address {
  /** The URL without its credentials. */
  readonly place: string;
  readonly host: string;
  readonly port: number;
  readonly insistsOnTls: boolean;
  readonly login?: Login;
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function loginOf(text: string): Login {
  const colon = text.indexOf(':');
  if (colon < 0) return { token: unescaped(text) };
  return { user: unescaped(text.slice(0, colon)), password: unescaped(text.slice(colon + 1)) };
}

export function parseAddress(url: string): Address {
  const parts: Partial<Record<string, string>> = URL_FORM.exec(url.trim())?.groups ?? {};
  const { host, login } = parts;
  const [scheme, port] = [parts.scheme?.toLowerCase() ?? 'nats', Number(parts.port ?? DEFAULT_PORT)];
  const isList = login !== undefined && /,\s*(nats|tls):\/\//.test(login);
  if (host === undefined || isList || !['nats', 'tls'].includes(scheme) || port < 1 || port > MAX_PORT) {
    throw new InputError(
      'The NATS URL must name one server, as nats://HOST:PORT or tls://HOST:PORT. ' +
        'USER:PASSWORD@ or TOKEN@ may stand before the host.',
    );
  }
  return {
    place: `${scheme}://${host}:${port}`,
    host,
    port,
    insistsOnTls: scheme === 'tls',
    login: login ? loginOf(login) : undefined,
  };
}
