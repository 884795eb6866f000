/** As a `--device` beside `--nats`: whatever the workers have. */
export const ANY_DEVICE = 'any';

/** How to reach a NATS server. It may hold secrets, so it goes into no log and no report. */
export interface NatsSettings {
  /** `nats://HOST:PORT`, or `tls://` to insist on TLS. `USER:PASSWORD@` or `TOKEN@` may precede the host. */
  readonly url: string;
  /** These three count only if the URL has no credentials of its own. */
  readonly user?: string;
  readonly password?: string;
  readonly token?: string;
  /** A user's JWT with its seed. */
  readonly credsFile?: string;
  /** An NKey seed. */
  readonly nkeyFile?: string;
  /** PEM files. Naming any of them insists on TLS. */
  readonly caFile?: string;
  readonly certFile?: string;
  readonly keyFile?: string;
}
