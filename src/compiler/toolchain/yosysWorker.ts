import { Exit, type OutputStream, runYosys, type Tree } from '@yowasp/yosys';
import { ToolError } from '../../platform/errors.ts';
import { serveRequests } from '../../platform/workers.ts';
import type { Invocation, Outcome } from './yosys.ts';

function textStream(take: (text: string) => void): OutputStream {
  const decoder = new TextDecoder();
  return (bytes) => {
    if (bytes) take(decoder.decode(bytes, { stream: true }));
  };
}

function textFiles(tree: Tree, names: readonly string[]): Record<string, string> {
  const entries = Object.entries(tree).filter(([name]) => names.includes(name));
  return Object.fromEntries(
    entries.map(([name, bytes]) => [name, new TextDecoder().decode(bytes as Uint8Array)]),
  );
}

serveRequests<Invocation, Outcome, string>(async ({ args, files, outputs }, reportLine) => {
  const printed: string[] = [];
  let unfinished = '';
  const stdout = textStream((text) => printed.push(text));
  const stderr = textStream((text) => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() ?? '';
    lines.forEach(reportLine);
  });
  try {
    const tree = await runYosys([...args], files, { stdout, stderr, decodeASCII: false });
    return { succeeded: true, stdout: printed.join(''), files: textFiles(tree ?? {}, outputs) };
  } catch (error) {
    if (!(error instanceof Exit))
      throw new ToolError(
        `Yosys crashed: ${String(error)}. The built-in one does so if it needs more than its 4 GB of memory.`,
      );
    reportLine(unfinished);
    return { succeeded: false, stdout: '', files: {} };
  }
});
