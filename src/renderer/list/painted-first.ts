import { useEffect, useState } from 'preact/hooks';
import type { Arrangement } from './arrange';

/** The tallest window holds fewer rows than this. */
const FILLS_THE_WINDOW = 18;
const REST_AFTER_MS = 100;

/** Returns only enough rows to fill the window at first, and all of them once those have been painted. */
export function usePaintedFirst(arrangement: Arrangement): Arrangement {
  const [isPainted, setPainted] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setPainted(true), REST_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  if (isPainted) return arrangement;
  const needing = arrangement.needing.slice(0, FILLS_THE_WINDOW);
  let rows = needing.length;
  const projects = arrangement.projects.filter(({ views }) => {
    const startsInWindow = rows < FILLS_THE_WINDOW;
    rows += views.length;
    return startsInWindow;
  });
  return { ...arrangement, needing, projects, quiet: rows < FILLS_THE_WINDOW ? arrangement.quiet : [] };
}
