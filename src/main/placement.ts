export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

const GAP = 6;

function clamp(value: number, least: number, most: number): number {
  return Math.round(Math.max(least, Math.min(value, most)));
}

/** The edge of the work area that the bar is on: the one that the logo lies beyond, or else nearest to. */
function edgeOf(x: number, y: number, area: Area): string {
  const distances = {
    top: y - area.y,
    bottom: area.y + area.height - y,
    left: x - area.x,
    right: area.x + area.width - x,
  };
  return Object.entries(distances).reduce((nearest, each) => (each[1] < nearest[1] ? each : nearest))[0];
}

/** Beside the logo, and wholly inside its display's work area. */
export function placePanel(logo: Area, size: { width: number; height: number }, area: Area): Area {
  const width = Math.min(size.width, area.width - 2 * GAP);
  const height = Math.round(Math.min(size.height, area.height - 2 * GAP));
  const [centreX, centreY] = [logo.x + logo.width / 2, logo.y + logo.height / 2];
  const edge = edgeOf(centreX, centreY, area);
  const x = { left: logo.x + logo.width + GAP, right: logo.x - width - GAP }[edge] ?? centreX - width / 2;
  const y = { top: logo.y + logo.height + GAP, bottom: logo.y - height - GAP }[edge] ?? centreY - height / 2;
  return {
    x: clamp(x, area.x + GAP, area.x + area.width - width - GAP),
    y: clamp(y, area.y + GAP, area.y + area.height - height - GAP),
    width,
    height,
  };
}

/** Where a tray usually is: at the right end of a bar, which is at the top unless the bottom has one. */
export function likelyLogo({ bounds, workArea }: { bounds: Area; workArea: Area }): Area {
  const bottom = workArea.y + workArea.height;
  const below = workArea.y === bounds.y && bottom < bounds.y + bounds.height;
  // Some bars reserve no room, and the panel must not cover the logo.
  const height = 32;
  return { x: workArea.x + workArea.width - 64, y: below ? bottom : bounds.y, width: 32, height };
}
