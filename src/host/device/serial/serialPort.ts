/** A serial port as a line, through the `serialport` package. */
import type { SerialPort } from 'serialport';
import { ToolError } from '../../../platform/errors.ts';
import type { SerialLine } from './lineLink.ts';

/** The package gives the system's words, and no error code. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [
    /no such (file|device)|not found|not a directory/i,
    'there is no such port. Plug the board in, and look for /dev/ttyUSB* on Linux, /dev/tty.usb* on macOS, ' +
      'or a COM port on Windows',
  ],
  [
    /permission denied|not permitted/i,
    "permission denied. On Linux, join the port's group (often dialout or uucp) and log in again",
  ],
  [/lock|busy|access denied/i, 'another program is using it'],
  [/inappropriate ioctl|is a directory|not a tty/i, 'it is not a serial port'],
  [/baud/i, 'it cannot run at that baud rate'],
];

export function openingError(path: string, error: Error): ToolError {
  const words = error.message.replace(path, '');
  const cause = REFUSALS.find(([pattern]) => pattern.test(words))?.[1];
  return new ToolError(`Cannot open ${path}: ${cause ?? error.message.replace(/^Error: /, '')}.`, {
    cause: error,
  });
}

async function loadSerialPort(): Promise<typeof SerialPort> {
  try {
    return (await import('serialport')).SerialPort;
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new ToolError(`Cannot load the serialport package: ${cause}`, { cause: error });
  }
}

export async function openSerialPort(path: string, baudRate: number): Promise<SerialLine> {
  const port = new (await loadSerialPort())({ path, baudRate, autoOpen: false });
  await new Promise<void>((resolve, reject) =>
    port.open((error) => (error ? reject(openingError(path, error)) : resolve())),
  );
  return {
    write: (bytes) => void port.write(Buffer.from(bytes)),
    listen(listener) {
      const lose = (cause: unknown): void =>
        listener.failed(new ToolError(`Lost the serial port ${path}. Was the cable pulled?`, { cause }));
      port.on('data', (bytes: Buffer) => listener.received(bytes));
      port.on('error', lose).on('close', lose).on('end', lose);
    },
    // It can only fail if the port has gone already.
    close: () => new Promise((resolve) => port.close(() => resolve())),
  };
}
