/** By the second half of a double click, or a held key's repeat, another button may have taken the place of the first. */
export function ignoreRepeatedPresses(): void {
  function ignore(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  const isOnButton = ({ target }: Event): boolean =>
    target instanceof Element && target.closest('button') !== null;
  window.addEventListener('click', (event) => event.detail > 1 && isOnButton(event) && ignore(event), true);
  window.addEventListener(
    'keydown',
    (event) => {
      const breaksLine = event.key === 'Enter' && event.target instanceof HTMLTextAreaElement;
      if (event.repeat && ['Enter', 'Escape'].includes(event.key) && !breaksLine) ignore(event);
    },
    true,
  );
}
