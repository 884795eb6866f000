/** A board's serial line, unless `--baud` says otherwise. The usual USB bridges all make this rate exactly. */
export const DEFAULT_BAUD = 1_000_000;
