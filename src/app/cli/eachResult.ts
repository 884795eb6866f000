import type { Terminal } from './output/terminal.ts';

/** Takes each result as it comes, with a progress bar, and no faster than the output is read. Gives their number. */
export async function eachResult<Result>(
  terminal: Terminal,
  task: { readonly label: string; readonly total: number | null },
  results: AsyncIterable<Result>,
  take: (result: Result) => void,
): Promise<number> {
  let count = 0;
  terminal.progress.start(task.label, task.total);
  for await (const result of results) {
    take(result);
    count++;
    terminal.progress.advance();
    await terminal.drained();
  }
  terminal.progress.stop();
  return count;
}
