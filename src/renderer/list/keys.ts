import { isModified } from '../platform';

/** Rows mark their main button with the session's key, and their reminder's id if they have one. */
export interface RowActions {
  acknowledge(reminder: string): void;
  details(session: string): void;
  clearFilter(): void;
}

/** The list's keyboard. Focus really moves from row to row, so a screen reader follows it. */
export function handleListKey(event: KeyboardEvent, filter: HTMLInputElement, actions: RowActions): void {
  if (document.querySelector('dialog[open]')) return;
  const rows = [...document.querySelectorAll<HTMLElement>('[data-session]')];
  const inFilter = document.activeElement === filter;
  const focused = rows.findIndex((row) => row.closest('li')?.contains(document.activeElement));
  const row = rows[inFilter ? 0 : focused];
  const { session, reminder } = row?.dataset ?? {};
  const modified = isModified(event);

  if (event.key === 'ArrowDown') rows[Math.min(focused + 1, rows.length - 1)]?.focus();
  else if (event.key === 'ArrowUp') (rows[focused - 1] ?? filter).focus();
  else if (event.key === 'ArrowRight' && !inFilter && session) actions.details(session);
  else if (event.key === 'Enter' && modified) {
    if (reminder) actions.acknowledge(reminder);
    // The row is about to leave, and would take the focus with it.
    if (reminder && !inFilter) (rows[focused + 1] ?? filter).focus();
  } else if (event.key === 'Enter' && inFilter && !event.isComposing) row?.click();
  else if (modified && event.key.toLowerCase() === 'f') filter.focus();
  else if (event.key === 'Escape' && filter.value) actions.clearFilter();
  else {
    const types = (event.key.length === 1 && event.key !== ' ' && !modified) || event.key === 'Backspace';
    if (types) filter.focus();
    return;
  }
  event.preventDefault();
}
