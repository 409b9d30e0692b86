import { isHandoff } from '../../core/states';
import { DAY } from '../../core/time-rules';
import { wordsFor } from '../../presentation/wording';
import type { SessionView, Snapshot } from '../../protocol/snapshot';

const SECTIONS = ['Pinned', 'Working', 'Latest', 'Waiting for you', 'Inactive'] as const;
type SectionName = (typeof SECTIONS)[number];

export interface ProjectCard {
  folder: string;
  name: string;
  sections: { name: SectionName; views: SessionView[] }[];
}

/** Where everything stands in the list, and when it was so arranged. */
export interface Arrangement {
  at: number;
  handoffs: SessionView[];
  projects: ProjectCard[];
  archived: SessionView[];
}

const MOST_LATEST = 3;

function matches(view: SessionView, filter: string): boolean {
  const text = [view.title, view.project?.name, view.branch, view.provider, wordsFor(view), view.wants]
    .join(' ')
    .toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function sectionOf(view: SessionView, now: number): SectionName {
  const { phase } = view;
  if (view.pinned) return 'Pinned';
  if (phase === 'working') return 'Working';
  // A stop that was dealt with long ago waits for nobody.
  const recent = view.open === true || now - view.activeAt < DAY;
  if (phase !== 'idle' && (recent || !view.acknowledged)) return 'Waiting for you';
  return recent ? 'Latest' : 'Inactive';
}

function cardOf(views: SessionView[], now: number): ProjectCard {
  const bySection = new Map<SectionName, SessionView[]>(SECTIONS.map((name) => [name, []]));
  // By the start of their state, which stands still while a session works.
  for (const view of views.toSorted((a, b) => b.since - a.since)) {
    const name = sectionOf(view, now);
    const crowded = name === 'Latest' && !view.open && (bySection.get(name)?.length ?? 0) >= MOST_LATEST;
    bySection.get(crowded ? 'Inactive' : name)?.push(view);
  }
  const sections = [...bySection]
    .map(([name, members]) => ({ name, views: members }))
    .filter((section) => section.views.length > 0);
  return { folder: '', name: 'No folder', ...views[0]?.project, sections };
}

/** Projects come in the order of their most urgent session. */
export function arrange({ sessions }: Snapshot, filter: string, now: number): Arrangement {
  const shown = sessions.filter((view) => !filter || matches(view, filter));
  const projects = new Map<string, SessionView[]>();
  const archived: SessionView[] = [];
  for (const view of shown) {
    const folder = view.project?.folder ?? '';
    if (view.state === 'archived') archived.push(view);
    else if (!projects.get(folder)?.push(view)) projects.set(folder, [view]);
  }
  const cards = [...projects.values()].map((views) => cardOf(views, now));
  const handoffs = shown.filter((view) => isHandoff(view.state) && !view.acknowledged);
  return { at: now, handoffs, projects: cards, archived };
}
