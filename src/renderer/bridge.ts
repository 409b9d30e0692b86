import type { Bridge, IpcArguments, IpcName, IpcResults } from '../protocol/ipc';

export const bridge: Bridge = (window as unknown as { turnlight: Bridge }).turnlight;

export async function request<Name extends IpcName>(
  name: Name,
  args: IpcArguments<Name>,
): Promise<IpcResults[Name]> {
  const reply = await bridge.request(name, args);
  if ('error' in reply) throw new Error(reply.error);
  return reply.result;
}
