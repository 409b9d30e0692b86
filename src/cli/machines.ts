import { withRequests, askOnce } from '../feed/brief';
import { machineWords } from '../presentation/wording';
import { machineName } from '../protocol/settings';
import type { System } from '../system/system';
import { paint, print, printJson } from './terminal';

export async function listMachines(system: System, { json }: { json?: boolean }): Promise<void> {
  const { machines, found } = await withRequests(
    system,
    (request) => request('machines', { discover: true }),
    { scope: 'index' },
  );
  if (json) return printJson({ version: 1, machines, found });
  print(
    ...machines.map((each) => (each.problem ? paint('amber', machineWords(each)) : machineWords(each))),
    ...(machines.length === 0
      ? ['No machine has been added. "turnlight machines add <host>" adds one that ssh reaches.']
      : []),
    ...found.map((name) => `Found in WSL: turnlight machines add ${name}`),
  );
}

export async function addMachine(
  system: System,
  name: string,
  command: string[],
  { anyway }: { anyway?: boolean },
): Promise<void> {
  const [issue] = machineName.safeParse(name).error?.issues ?? [];
  if (issue) throw new Error(`${JSON.stringify(name)} ${issue.message}`);
  if (!anyway) {
    await withRequests(system, (request) => request('tryMachine', { name, command }), {
      scope: 'index',
    }).catch((error: unknown) => {
      throw new Error(`${name} was not added. ${(error as Error).message}`);
    });
  }
  await askOnce(system, 'addMachine', { name, command });
  print(`Added ${name}.`);
}

export async function removeMachine(system: System, name: string): Promise<void> {
  await askOnce(system, 'removeMachine', { name });
  print(`Removed ${name}.`);
}
