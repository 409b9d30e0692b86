import { useLayoutEffect, useRef } from 'preact/hooks';
import { request } from './bridge';

/** Tells the window how tall to be. A filter must not make it jump at every key. */
export function useWindowHeight(): void {
  const told = useRef(0);
  useLayoutEffect(() => {
    const content = document.querySelector('.screen:not([hidden]) .content');
    if (!content) return undefined;
    const tell = (): void => {
      const frame = window.innerHeight - (content.parentElement?.clientHeight ?? 0);
      const natural = Math.ceil(content.getBoundingClientRect().height + frame);
      const height = content.hasAttribute('data-keep-height') ? Math.max(natural, told.current) : natural;
      if (height !== told.current) void request('drawn', { height: (told.current = height) });
    };
    tell();
    const observer = new ResizeObserver(tell);
    observer.observe(content);
    return () => observer.disconnect();
  });
}
