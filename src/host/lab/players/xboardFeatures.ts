/** The greeting of the XBoard protocol: what an engine says that it can do. */
import { printable } from '../../../platform/wording/printable.ts';
import { checkSetting, type DeclaredOption } from './declaredOptions.ts';
import { type EngineProcess, WrongProtocol } from './engineProcess.ts';

/** As they stand for an engine that declares nothing. */
const DEFAULTS = { setboard: false, usermove: false, san: false, ping: false, time: true, nps: false };
export type Features = Readonly<typeof DEFAULTS>;

/** These ask nothing of us, or only permit what we never do. */
const HARMLESS =
  /^(done|myname|option|variants|sigint|sigterm|colors|draw|analyze|debug|playother|reuse|memory|smp)$/;
/** An engine that declares no feature in this time speaks version 1. The protocol says two seconds. */
const FEATURE_WAIT_MS = 4_000;
const XBOARD_REFUSED = /^unknown command:? ['"]?xboard\b/i;

/** The commands that `feature memory=1` and `feature smp=1` enable are set like options. */
const SETTING_COMMANDS: Readonly<Record<string, DeclaredOption>> = {
  memory: { name: 'memory', type: 'spin', min: 1, max: 2 ** 20 },
  smp: { name: 'cores', type: 'spin', min: 1, max: 2 ** 10 },
};

function parseOption(text: string): DeclaredOption[] {
  const match = /^(.+?)\s+-(check|spin|slider|combo|button|save|reset|string|file|path)\b\s*(.*)$/.exec(text);
  if (!match) return [];
  const [, name, type, rest] = match;
  const [, min, max] = rest.split(/\s+/).map(Number);
  if (type === 'spin' || type === 'slider') return [{ name, type: 'spin', min, max }];
  if (type === 'combo') return [{ name, type, choices: rest.split(/\s*\/\/\/\s*\*?|^\*/).filter(Boolean) }];
  if (type === 'check') return [{ name, type }];
  return [{ name, type: /button|save|reset/.test(type) ? 'button' : 'string' }];
}

function settingCommand(text: string, declared: readonly DeclaredOption[], engine: string): string {
  const { option, value } = checkSetting(text, declared, engine);
  if (Object.values(SETTING_COMMANDS).includes(option)) return `${option.name} ${value}`;
  if (value === null) return `option ${option.name}`;
  return `option ${option.name}=${option.type === 'check' ? Number(value === 'true') : value}`;
}

/** Greets the engine, takes its name and features, and sets its options. */
export async function negotiate(engine: EngineProcess, settings: readonly string[]): Promise<Features> {
  const said = new Map<string, string>();
  const declared: DeclaredOption[] = [];
  const read = (line: string): true | undefined => {
    if (XBOARD_REFUSED.test(line))
      throw new WrongProtocol(`${engine.name} does not speak the XBoard protocol. It may be a UCI engine.`);
    if (!line.startsWith('feature ')) return undefined;
    for (const [, name, quoted, bare] of line.matchAll(/(\w+)=(?:"([^"]*)"|(\S*))/g)) {
      const value = (quoted as string | undefined) ?? bare;
      said.set(name, value);
      if (name === 'option') declared.push(...parseOption(value));
      if (value === '1' && Object.hasOwn(SETTING_COMMANDS, name)) declared.push(SETTING_COMMANDS[name]);
      engine.send(
        `${Object.hasOwn(DEFAULTS, name) || HARMLESS.test(name) ? 'accepted' : 'rejected'} ${name}`,
      );
    }
    return said.get('done') === '1' || undefined;
  };
  engine.send('xboard', 'protover 2');
  await engine.listen(read, { totalMs: Math.min(FEATURE_WAIT_MS, engine.patienceMs) });
  if (said.get('done') === '0') await engine.expect((line) => read(line) === true, 'finish its features');
  engine.name = printable(said.get('myname') || engine.name);
  engine.send(...settings.map((text) => settingCommand(text, declared, engine.name)));
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => [
    name,
    said.has(name) ? said.get(name) === '1' : usual,
  ]);
  return Object.fromEntries(entries) as Features;
}
