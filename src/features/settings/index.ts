import { isSamePath } from '../../core/paths';
import type { FeatureWith, Uses } from '../../monitor/feature';
import { isFolder } from '../../monitor/projects';
import { problemWith } from '../../monitor/root-folders';
import { fullPath } from '../../protocol/settings';
import { providerById, PROVIDERS } from '../../providers';
import { expandHome } from '../../system/places';

/** Changes to the settings file, which take effect at once. */
export function settingsCommands({
  system,
  views,
  settings,
  catchUp,
}: Uses<'system' | 'views' | 'settings' | 'catchUp'>): FeatureWith<
  'changeSettings' | 'muteProject' | 'folders' | 'changeFolder'
> {
  const { places } = system;
  return {
    commands: {
      changeSettings(values) {
        settings.change(values);
        catchUp();
        return settings.view();
      },
      muteProject({ target, muted }) {
        const project = views.projectOf(views.find(target).tracked);
        if (!project) throw new Error('that session has no folder');
        settings.changeList(
          ['mutedProjects'],
          (folder) => isFolder(folder, project, places),
          muted ? project.folder : undefined,
        );
        catchUp();
        return views.find(target).view;
      },
      folders: () =>
        PROVIDERS.flatMap((provider) => {
          const own = views.snapshot().roots.find((root) => root.provider === provider.id)?.folder ?? [];
          return [own, settings.written(['extraRoots', provider.id])].flat().map((folder, index) => ({
            provider: provider.id,
            folder,
            extra: index > 0,
            problem: problemWith(system, provider, folder),
          }));
        }),
      changeFolder({ provider, folder: typed, watched }) {
        // Windows' "Copy as path" puts quotes around it.
        const folder = watched ? typed.trim().replace(/^(["'])(.*)\1$/, '$2') : typed;
        if (watched && !fullPath.safeParse(folder).success)
          throw new Error('a folder needs its full path, or one that starts with ~');
        const isIt = (entry: string): boolean =>
          entry === folder ||
          (watched &&
            isSamePath(expandHome(entry, places.home), expandHome(folder, places.home), places.platform));
        settings.changeList(['extraRoots', providerById(provider).id], isIt, watched ? folder : undefined);
        catchUp();
        return null;
      },
    },
  };
}
