import { Menu, Tray } from 'electron';
import type { MenuItemConstructorOptions } from 'electron';
import { asset } from './assets';
import type { TrayLogo } from './logos';
import type { Area } from './placement';

const { platform } = process;

/** Linux scales one large image to its bar. macOS finds the `@2x` beside the small one. */
function imageOf({ provider, state }: TrayLogo): string {
  const ending = platform === 'win32' ? '.ico' : platform === 'linux' ? '-large.png' : '.png';
  return asset(`logos/${provider}-${state}${ending}`);
}

/** The logos on the bar. Each call to the system is made only when its value changes. */
export class Trays {
  private readonly slots: { tray: Tray; logo?: TrayLogo }[] = [];
  private menuShown = '';

  constructor(
    private readonly menu: () => MenuItemConstructorOptions[],
    private readonly clicked: (bounds: Area) => unknown,
  ) {}

  bounds(): Area | undefined {
    const bounds = this.slots[0]?.tray.getBounds();
    return bounds?.width ? bounds : undefined;
  }

  show(logos: TrayLogo[]): void {
    for (const { tray } of this.slots.splice(logos.length)) tray.destroy();
    for (const [index, logo] of logos.entries()) {
      const slot = (this.slots[index] ??= { tray: this.create(logo) });
      if (slot.logo && imageOf(slot.logo) !== imageOf(logo)) slot.tray.setImage(imageOf(logo));
      if (slot.logo?.tooltip !== logo.tooltip) slot.tray.setToolTip(logo.tooltip);
      if (platform === 'darwin' && slot.logo?.count !== logo.count) {
        slot.tray.setTitle(logo.count, { fontType: 'monospacedDigit' });
      }
      slot.logo = logo;
    }
    if (platform === 'linux') this.attachMenu();
  }

  /** Linux reports no right click, so its menu has to be there beforehand. */
  private attachMenu(): void {
    const items = this.menu();
    const identity = JSON.stringify(items);
    if (identity === this.menuShown) return;
    this.menuShown = identity;
    for (const { tray } of this.slots) tray.setContextMenu(Menu.buildFromTemplate(items));
  }

  private create(logo: TrayLogo): Tray {
    const tray = new Tray(imageOf(logo));
    this.menuShown = '';
    if (platform === 'darwin') tray.setIgnoreDoubleClickEvents(true);
    tray.on('click', (_event, bounds) => this.clicked(bounds));
    tray.on('right-click', () => tray.popUpContextMenu(Menu.buildFromTemplate(this.menu())));
    return tray;
  }
}
