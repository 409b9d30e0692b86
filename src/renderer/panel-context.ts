import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { PanelData } from '../protocol/ipc';

export type Screen = { name: 'list' | 'settings' | 'welcome' } | { name: 'sheet'; key: string };

/** What every part of the panel can read and do. */
export interface PanelContext extends PanelData {
  now: number;
  /** Each session's reminder, by the session's key. */
  reminders: ReadonlyMap<string, string>;
  go: (screen: Screen) => void;
  jump: (key: string, options?: { pick?: number; resume?: boolean }) => void;
  /** Shows the outcome of a request on the status line: its error, or else `done`. */
  act: (work: Promise<unknown>, done?: string) => void;
}

export const Panel = createContext<PanelContext | undefined>(undefined);

export function usePanel(): PanelContext {
  const context = useContext(Panel);
  if (!context) throw new Error('used outside of the panel');
  return context;
}

/** Asks when first drawn, and again whenever `revision` changes. */
export function useAnswer<T>(ask: () => Promise<T>, revision?: unknown): T | undefined {
  const { act } = usePanel();
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let current = true;
    act(ask().then((result) => current && setAnswer(result)));
    return () => (current = false);
  }, [revision]);
  return answer;
}
