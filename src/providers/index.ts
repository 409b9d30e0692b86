import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { opencode } from './opencode';
import type { Provider } from './provider';

/** A new provider is one folder and one entry here. */
export const PROVIDERS: readonly Provider[] = [claude, codex, copilot, opencode, gemini];

export function providerById(id: string): Provider {
  const provider = PROVIDERS.find((each) => each.id === id);
  if (!provider) throw new Error(`there is no provider "${id}"`);
  return provider;
}
