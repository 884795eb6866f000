/** For the replay of one mismatch, and again for its shrinking. */
export const TIME_LIMIT_SECONDS = 10;

/** Says whether the time is up. */
export type Deadline = () => boolean;

/** A replay goes by the processor's time, so that a busy machine gives the same report as an idle one. */
const CLOCKS = {
  replay: () => process.cpuUsage().user / 1e6,
  device: () => performance.now() / 1e3,
};

export function deadline(workOn: keyof typeof CLOCKS = 'replay'): Deadline {
  const end = CLOCKS[workOn]() + TIME_LIMIT_SECONDS;
  return () => CLOCKS[workOn]() > end;
}
