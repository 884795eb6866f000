import {
  describeFailure,
  type Difference,
  type Failed,
  identityOfFailed,
} from '../../../host/verify/failure.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { JsonList } from './json.ts';
import type { Terminal } from './terminal.ts';

/** One fault can spoil thousands of positions, and the first few say all that there is to say. */
const MAX_SHOWN = 5;

/** The positions that differ: all of them in JSON, and the first few, as they come, for a reader. */
export class Failures {
  readonly list = new JsonList();
  count = 0;

  constructor(
    private readonly terminal: Terminal,
    private readonly isJson: boolean,
  ) {}

  add(record: Failed, differences: readonly Difference[]): void {
    this.count++;
    if (this.isJson) this.list.add({ ...identityOfFailed(record), differences });
    else if (this.count <= MAX_SHOWN) {
      const [origin, ...details] = describeFailure(record, differences);
      this.terminal.print(`${this.terminal.paint('red', 'MISMATCH')} ${origin}`, ...details, '');
    }
  }

  printRemainder(): void {
    if (this.count <= MAX_SHOWN) return;
    this.terminal.print(
      `... and ${counted(this.count - MAX_SHOWN, 'more mismatch', 'more mismatches')}; --json lists them all.`,
      '',
    );
  }
}
