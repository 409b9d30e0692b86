import type { Desktop, Tools } from '../host';
import type { Site } from '../site';

/** A window system, reduced to three questions. */
export interface WindowSystem<Id> {
  /** The windows that may hold the site. */
  candidates(site: Site, tools: Tools): Promise<Id[]>;
  activate(window: Id, site: Site, tools: Tools): Promise<boolean>;
  active(site: Site, tools: Tools): Promise<Id | undefined>;
  /** What to say when no window can be found or raised. */
  advice: string;
}

export function windowed<Id>(system: WindowSystem<Id>): Desktop {
  return {
    async raise(site, tools) {
      const [window, ...others] = await system.candidates(site, tools);
      if (window === undefined || !(await system.activate(window, site, tools)))
        return { reached: 'nothing', note: system.advice };
      return others.length === 0
        ? { reached: 'window' }
        : { reached: 'app', note: 'It has several windows, and nothing tells which is the right one.' };
    },
    async front(site, tools) {
      const active = await system.active(site, tools);
      const candidates = active === undefined ? [] : await system.candidates(site, tools);
      if (active === undefined || !candidates.includes(active)) return 'elsewhere';
      return candidates.length === 1 ? 'window' : 'app';
    },
  };
}
