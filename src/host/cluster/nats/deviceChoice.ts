/** Which workers a coordinator takes, by their device. */
import { InputError } from '../../../platform/errors.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { isSerial } from '../../device/openDevice.ts';
import { DEVICE_KINDS, type DeviceKind } from './messages.ts';
import { ANY_DEVICE } from './settings.ts';

/** Any device but the model. */
export const HARDWARE = 'hardware';

const CHOICES: readonly string[] = [...DEVICE_KINDS, HARDWARE, ANY_DEVICE];

export function checkChoice(choice: string): void {
  if (CHOICES.includes(choice)) return;
  throw new InputError(
    isSerial(choice)
      ? 'A port is for the worker to name. With --nats, --device serial takes every worker that has a board.'
      : `No worker can have the device ${quote(choice)}. Choose from ${CHOICES.join(', ')}.`,
  );
}

export function isChosen(device: DeviceKind, choice: string): boolean {
  return choice === device || choice === ANY_DEVICE || (choice === HARDWARE && device !== 'model');
}
