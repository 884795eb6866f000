import { Option } from 'commander';
import type { WorkerOptions } from '../actions/worker.ts';
import { type CommandDefinition, deviceOptions, nonEmpty } from '../command.ts';
import { natsFileOptions } from '../natsFlags.ts';

export const worker: CommandDefinition<WorkerOptions> = {
  name: 'worker',
  summary: 'serve a device to other machines, through a NATS server',
  description:
    'Does the work of engine, solve, perft and cosim when they are given the same --nats URL and the same ' +
    'design, until Ctrl-C. It uses one thread and one lane unless told otherwise. A password or a token goes ' +
    'in NATS_USER and NATS_PASSWORD, in NATS_TOKEN, or in the URL.',
  options: () => [
    new Option('--nats <url>', 'the server, as nats://HOST:PORT or tls://HOST:PORT')
      .argParser(nonEmpty)
      .makeOptionMandatory(),
    ...natsFileOptions(),
    ...deviceOptions(),
  ],
  examples: [
    'worker --nats nats://hub:4222 --device model --threads 8',
    'worker --nats tls://hub:4222 --nats-ca ca.pem --nats-creds worker.creds --device serial:/dev/ttyUSB1',
  ],
  load: () => import('../actions/worker.ts'),
};
