/** The user gave something wrong. The message names the cause; the command line exits with status 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** A tool or a device is missing or has failed; the command line exits with status 3. */
export class ToolError extends Error {
  override readonly name: string = 'ToolError';
}
